//! Tries each edit on the shrunk case, and those that cure it on the other small cases.

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use gridcheck_locate::{Edit, Effect, Evidence, Schema, Standing};
use gridcheck_runner::{Ending, Error, Mode, Outcome, Runner};

use super::samples::Case;
use super::sampling::{self, Sample};
use super::{COMMON_PRIOR, Locator, Suspect};
use crate::submissions::for_each;

/// A compiler reports its errors in phases, and each costs a build.
const MAX_BUILDS: usize = 4;
const MAX_EDITS: usize = 3000;
const MAX_STANDALONE: usize = 24;
/// An edit's effect is measured on this many cases, unless it breaks this many before that.
const MEASURED_CASES: usize = 12;
const MAX_BROKEN: u32 = 3;
/// Once an edit is plausible, the time past this share is kept for its search.
const SCREENING_SHARE: f32 = 0.55;
const BATCH: usize = 32;

pub(super) struct Screen<'a> {
    locator: &'a Locator<'a>,
    edits: &'a [Edit],
    schema: Schema<'a>,
    /// The schema's program, if it built and fails as the source does.
    switched: Option<Runner>,
    cases: Vec<Case>,
    /// The time of one run, beyond which an edit is taken to have made a loop endless.
    run_time: Duration,
    waiting: VecDeque<usize>,
    /// The programs of the plausible edits that needed a build of their own.
    pub(super) built: Vec<(usize, Runner)>,
    /// Whether the edits of the schema go untried, because its program is of no use.
    pub(super) has_lost_schema: bool,
}

impl<'a> Screen<'a> {
    pub(super) fn new(
        locator: &'a Locator,
        edits: &'a [Edit],
        mut schema: Schema<'a>,
        cases: Vec<Case>,
    ) -> Self {
        let has_edits = !schema.held().is_empty();
        let switched = build(locator, &mut schema);
        let mut screen = Self {
            locator,
            edits,
            schema,
            switched,
            cases,
            run_time: locator.suspect.runner.time_limit() / 2,
            waiting: VecDeque::new(),
            built: Vec::new(),
            has_lost_schema: false,
        };
        screen.calibrate();
        if screen.switched.is_some() {
            screen.waiting.extend(screen.schema.held().into_iter().take(MAX_EDITS));
        } else {
            screen.has_lost_schema = has_edits;
        }
        screen.waiting.extend(screen.schema.standalone.iter().take(MAX_STANDALONE));
        screen
    }

    /// Runs the schema with no edit. A case that it judges otherwise than the source is of no use,
    /// and the times of the others set the time of a run.
    fn calibrate(&mut self) {
        let Self { locator, switched: Some(runner), .. } = &*self else { return };
        let first = &self.cases[..self.cases.len().min(MEASURED_CASES + 1)];
        let runs = for_each(first, locator.suspect.search.threads, |case| {
            let outcome = self.run(runner, None, &case.sample).filter(|_| !locator.is_past(1.0))?;
            let time = (outcome.ending == Ending::Finished).then_some(outcome.time);
            (self.accepts(&case.sample, outcome) == case.sample.has_passed).then_some(time)
        });
        let mut times = Vec::from_iter(runs.iter().flatten().flatten().copied());
        times.sort();
        // The shrunk case may be far larger than the others, and the first run starts a host.
        let own = self
            .run(runner, None, &self.cases[0].sample)
            .filter(|it| it.ending == Ending::Finished);
        let usual = times.get(times.len() / 2).copied().max(own.map(|it| it.time));
        self.run_time =
            self.run_time.min(usual.unwrap_or(self.run_time / 20) * 3 + Duration::from_millis(20));

        let is_faithful = |at: usize| runs.get(at).is_none_or(Option::is_some);
        let failing =
            (0..runs.len()).find(|&at| is_faithful(at) && !self.cases[at].sample.has_passed);
        let agreeing = runs.iter().flatten().count();
        let Some(failing) = failing.filter(|_| 2 * agreeing > runs.len()) else {
            self.switched = None;
            return;
        };
        let mut cases = Vec::from_iter(std::mem::take(&mut self.cases).into_iter().enumerate());
        cases.retain(|(at, _)| is_faithful(*at));
        cases.sort_by_key(|(at, _)| *at != failing);
        self.cases = cases.into_iter().map(|(_, case)| case).collect();
    }

    /// Tries edits until it is time to search with one. Says whether any are left.
    pub(super) fn advance(&mut self, evidence: &mut Evidence, searched: &BTreeSet<usize>) -> bool {
        let (locator, threads) = (self.locator, self.locator.suspect.search.threads);
        loop {
            let is_standalone = |edit: usize| self.schema.standalone.contains(&edit);
            let candidate = evidence.plausible().into_iter().find(|it| !searched.contains(it));
            // A removal that does as well as the candidate shows what the candidate really does.
            let comes_before_search = |edit: usize| {
                let Some(candidate) = candidate else { return true };
                let is_rival =
                    self.edits[edit].prior >= COMMON_PRIOR.min(self.edits[candidate].prior);
                !is_standalone(edit)
                    && (is_rival || locator.source.may_remove_condition(&self.edits[edit]))
            };
            let mut due =
                self.waiting.iter().copied().filter(|&it| comes_before_search(it)).peekable();
            let Some(&next) = due.peek() else { break };
            if locator.is_past(if candidate.is_some() { SCREENING_SHARE } else { 1.0 }) {
                break;
            }
            locator.stage("trying edits");
            let size =
                if is_standalone(next) { threads.get() } else { BATCH.max(4 * threads.get()) };
            let alike = due.take(size).take_while(|&it| is_standalone(it) == is_standalone(next));
            let batch = Vec::from_iter(alike);
            self.waiting.retain(|it| !batch.contains(it));
            for (edit, tried) in
                batch.iter().zip(for_each(&batch, threads, |&edit| self.attempt(edit)))
            {
                let Some((effect, built)) = tried else { continue };
                evidence.effects.insert(*edit, effect);
                self.built.extend(
                    built.filter(|_| effect.standing == Standing::Plausible).map(|it| (*edit, it)),
                );
            }
        }
        !self.waiting.is_empty()
    }

    /// The edit's effect, if it cures the first case, and its own program if it needs one.
    fn attempt(&self, edit: usize) -> Option<(Effect, Option<Runner>)> {
        let locator = self.locator;
        if !self.schema.standalone.contains(&edit) {
            let runner = self.switched.as_ref()?;
            return Some((
                self.effect(edit, &|sample| self.run(runner, Some(edit), sample))?,
                None,
            ));
        }
        let runner = locator.build(&locator.source.edited(&self.edits[edit]), &[]).ok()?;
        let run =
            |it: &Sample| runner.run(it.input.as_bytes(), Mode::Guess(runner.time_limit())).ok();
        Some((self.effect(edit, &run)?, Some(runner)))
    }

    fn effect(&self, edit: usize, run: &dyn Fn(&Sample) -> Option<Outcome>) -> Option<Effect> {
        let passes = |Case { sample, never_ran, .. }: &Case| {
            if never_ran.contains(&self.edits[edit].line) {
                return Some(sample.has_passed);
            }
            (!self.locator.is_past(1.0)).then(|| Some(self.accepts(sample, run(sample)?)))?
        };
        passes(&self.cases[0])?.then_some(())?;
        let mut effect = Effect { cured: [1, 0], broken: [0, 0], standing: Standing::Partial };
        let (measured, rest) = self.cases[1..].split_at(MEASURED_CASES.min(self.cases.len() - 1));
        for case in measured {
            let passed = passes(case)?;
            match case.sample.has_passed {
                true => effect.broken[usize::from(passed)] += 1,
                false => effect.cured[usize::from(!passed)] += 1,
            }
            if effect.broken[0] == MAX_BROKEN {
                break;
            }
        }
        if effect.cured[1] + effect.broken[0] == 0 {
            let passes_all = rest.iter().all(|case| passes(case) == Some(true));
            effect.standing = if passes_all { Standing::Plausible } else { Standing::Close };
        }
        Some(effect)
    }

    /// Holds the plausible edits, and all later ones, to a case that a search found.
    pub(super) fn learn(&mut self, sample: Sample, evidence: &mut Evidence) {
        let Some(runner) = &self.switched else { return };
        // The schema is too slow for a large case, and cannot then tell a wrong edit from a right one.
        let Some(unedited) = self.run(runner, None, &sample).filter(|it| it.time < self.run_time)
        else {
            return;
        };
        let sample = Sample { has_passed: self.accepts(&sample, unedited), ..sample };
        let mut plausible = evidence.plausible();
        plausible.retain(|it| !self.schema.standalone.contains(it));
        let fails = for_each(&plausible, self.locator.suspect.search.threads, |&edit| {
            self.run(runner, Some(edit), &sample).is_some_and(|it| !self.accepts(&sample, it))
        });
        for (edit, _) in plausible.into_iter().zip(fails).filter(|it| it.1) {
            evidence.effects.entry(edit).and_modify(|it| it.standing = Standing::Refuted);
        }
        self.cases.push(Case { sample, lines: None, never_ran: BTreeSet::new() });
    }

    fn run(&self, runner: &Runner, edit: Option<usize>, sample: &Sample) -> Option<Outcome> {
        let input = self.schema.input(edit, self.run_time, &sample.input);
        runner.run(input.as_bytes(), Mode::Guess(self.run_time)).ok()
    }

    fn accepts(&self, sample: &Sample, outcome: Outcome) -> bool {
        let Suspect { problem, jury, .. } = self.locator.suspect;
        sampling::accepts(problem, jury, sample, outcome).unwrap_or(false)
    }
}

/// Builds the schema, less the edits that do not compile.
fn build(locator: &Locator, schema: &mut Schema) -> Option<Runner> {
    let file = locator.suspect.path.file_name()?.to_string_lossy();
    for _ in 0..MAX_BUILDS {
        schema.held().first()?;
        locator.stage("building edits");
        match locator.build(&schema.text(), locator.source.language().draft_flags()) {
            Err(Error::Compile(log)) if schema.drop_refused(&log, &file) => {}
            built => return built.ok(),
        }
    }
    None
}
