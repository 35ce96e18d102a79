//! Small cases that are aimed at where an edit decides the outcome.
//!
//! An edit that has been right so far changes the outcome of just the cases that the program fails.
//! If it is wrong, it breaks a case that takes the same way through the program, and that differs
//! little from those: a path beside a cycle, where the failing cases are paths. So these cases are
//! mutants of failing ones, and of those that take a rare branch or have a rare answer. They do not
//! depend on the edit, so all edits share them.

use std::collections::HashSet;

use gridcheck_engine::corpus::Corpus;
use gridcheck_engine::domain::Input;
use gridcheck_engine::jury::Examiner;
use gridcheck_engine::{Result, lock};
use gridcheck_model::{Draw, fingerprint};
use gridcheck_runner::{Mode, Runner};

use super::sampling::{self, Sample, SmallInputs};
use super::{Locator, Suspect, balanced};
use crate::solution;
use crate::submissions::for_each;

/// About as many as a warm Python and its reference judge in a third of the default time.
pub(super) const MAX_CASES: u64 = 1000;
/// Most draws are repeats where a problem has few small inputs.
const DRAWS_PER_CASE: u64 = 6;
/// The cases of a batch run at once, and only later batches learn from them. The size is fixed, so
/// that the cases do not depend on the number of threads.
const BATCH: u64 = 24;
/// Of the time that is left, the share for gathering, and then for holding one edit to the cases.
const SHARE: f32 = 0.4;
/// A longer output is too seldom repeated to be a kind of answer.
const MAX_WORD_BYTES: usize = 12;

#[derive(Default)]
pub(super) struct Aimed {
    samples: Vec<Sample>,
    /// How many were asked for.
    wanted: u64,
    /// Whether the clock ended the gathering.
    is_cut_short: bool,
}

pub(super) enum Trial {
    /// The edited program fails this case.
    Failed(Sample),
    Passed {
        cases: u64,
        /// How many of them the unedited program fails.
        cured: u64,
        is_cut_short: bool,
    },
}

/// The inputs that are worth mutating.
struct Parents {
    failing: Vec<Input>,
    by_feature: Corpus,
}

impl Locator<'_> {
    /// Holds an edited program to about so many aimed cases, or to all that an earlier call gathered.
    pub(super) fn try_aimed_cases(&self, edited: &Runner, wanted: u64) -> Trial {
        let Suspect { problem, jury, search, .. } = self.suspect;
        self.stage("aiming cases at an edit");
        let mut aimed = lock(&self.aimed);
        // A second gathering would have less time than one that the clock has ended.
        if aimed.wanted < wanted && !aimed.is_cut_short {
            *aimed = self.gather(wanted).unwrap_or_default();
        }
        let ends = self.after_share(SHARE);
        let (mut cases, mut cured) = (0, 0);
        for batch in aimed.samples.chunks(BATCH as usize) {
            if self.has_reached(ends) {
                return Trial::Passed { cases, cured, is_cut_short: true };
            }
            let results = for_each(batch, search.threads, |sample| {
                let outcome = edited.run(sample.input.as_bytes(), Mode::Usual).ok()?;
                sampling::accepts(problem, jury, sample, outcome).ok()
            });
            for (sample, is_accepted) in batch.iter().zip(results) {
                match is_accepted {
                    Some(false) => return Trial::Failed(sample.clone()),
                    Some(true) => {
                        cases += 1;
                        cured += u64::from(!sample.has_passed);
                    }
                    None => {}
                }
            }
        }
        Trial::Passed { cases, cured, is_cut_short: aimed.is_cut_short }
    }

    fn gather(&self, wanted: u64) -> Result<Aimed> {
        let Suspect { problem, jury, search, .. } = self.suspect;
        let ends = self.after_share(SHARE);
        let examiner = Examiner::new(problem, jury);
        let failing = &self.example.input;
        let first = sampling::read(problem, failing)?;
        // Another seed gives other generated cases than those that the edit has already passed.
        let seed = !search.seed;
        let mut small = SmallInputs::new(&examiner, failing, seed);
        let constants = self.source.constants();
        let mut seen = HashSet::from([fingerprint(&first)]);
        let mut parents = Parents { failing: vec![first], by_feature: Corpus::new() };
        let mut samples = Vec::new();
        for start in (0..wanted * DRAWS_PER_CASE).step_by(BATCH as usize) {
            if samples.len() as u64 >= wanted {
                break;
            }
            if self.has_reached(ends) {
                return Ok(Aimed { samples, wanted, is_cut_short: true });
            }
            let mut batch = Vec::new();
            for number in start..start + BATCH {
                let draw = &mut Draw::seeded(seed, number);
                let input = match parents.mutant(&examiner, &constants, draw) {
                    Some(mutant) => Some(mutant),
                    None => small.generate()?,
                };
                batch.extend(input.filter(|it| small.fits(it) && seen.insert(fingerprint(it))));
            }
            let observed = for_each(&batch, search.threads, |it| self.observe(&examiner, it));
            for (input, observed) in batch.into_iter().zip(observed) {
                let Some((sample, features)) = observed? else { continue };
                if !sample.has_passed {
                    parents.failing.push(input.clone());
                }
                parents.by_feature.add(input, features);
                samples.push(sample);
            }
        }
        Ok(Aimed { samples, wanted, is_cut_short: false })
    }

    /// Judges the unedited program. A feature is a branch together with the outcome, so that a
    /// common branch is still rare in a run that fails, or that has a rare answer.
    fn observe(&self, examiner: &Examiner, input: &Input) -> Result<Option<(Sample, Vec<u64>)>> {
        let runner = self.suspect.runner;
        let brief = runner.time_limit() / 4;
        let mut branches = Vec::new();
        let sample = sampling::judge(examiner, input, |text| match self.traced.get() {
            Some(traced) => {
                let (outcome, trace) = traced.trace(text, brief).map_err(solution::stopped)?;
                branches.extend(trace.features());
                Ok(solution::judged(outcome))
            }
            None => solution::run(runner, text, Mode::Guess(brief)),
        })?;
        let Some(sample) = sample else { return Ok(None) };
        let outcome = (sample.has_passed, sample.answer.as_deref().and_then(kind_of_answer));
        let mut features = vec![fingerprint(&outcome)];
        features.extend(branches.iter().map(|branch| fingerprint(&(outcome, branch))));
        Ok(Some((sample, features)))
    }
}

impl Parents {
    /// `None` where a generated case is to take its place, which brings in new shapes and sizes.
    fn mutant(&mut self, examiner: &Examiner, constants: &[i64], draw: &mut Draw) -> Option<Input> {
        // The jury's generator may keep promises that an edited input would not.
        if examiner.jury.generator.is_some() {
            return None;
        }
        if draw.below(6) == 0 {
            return None;
        }
        let parent = self.choose(draw);
        let Examiner { problem, domain, .. } = examiner;
        let Some(mutator) = examiner.mutator() else {
            return Some(domain.guess_below(&parent, draw));
        };
        if draw.below(2) == 0 {
            let other = domain.print(&self.choose(draw));
            let text = balanced::mutate(&domain.print(&parent), &other, draw);
            if let Some(legal) = text.and_then(|it| sampling::read(*problem, &it).ok()) {
                return Some(legal);
            }
        }
        Some(mutator.mutate(&parent, constants, draw))
    }

    fn choose(&mut self, draw: &mut Draw) -> Input {
        if draw.below(2) == 0
            && let Some(rare) = self.by_feature.choose(draw)
        {
            return rare;
        }
        self.failing[draw.below(self.failing.len())].clone()
    }
}

/// The answer, if it is one such as `Yes`, `0` or `-1`, which a condition is likely to have chosen.
fn kind_of_answer(answer: &str) -> Option<&str> {
    let answer = answer.trim();
    let is_word = answer.len() <= MAX_WORD_BYTES && answer.chars().all(char::is_alphabetic);
    (is_word || matches!(answer, "0" | "-1")).then_some(answer)
}
