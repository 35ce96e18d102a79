//! Holds an edited source, built as the user would build it, to a search of its own.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use gridcheck_harness::{Error, Event, Program, Run, Sample, Verdict};
use gridcheck_locate::{Evidence, Standing};
use gridcheck_runner::{Outcome, Runner};

use super::screen::Screen;
use super::{Fix, Locator, Suspect};
use crate::solution::{judged, stopped};

const MAX_CASES: u64 = 3000;
/// A search that the clock ends before this many cases is too weak to vouch for a fix.
const MIN_CASES: u64 = 100;

struct Edited<'a> {
    runner: &'a Runner,
    locator: &'a Locator<'a>,
    /// Once a case has failed, the search has nothing more to tell.
    has_failed: AtomicBool,
    longest_input: AtomicUsize,
}

impl Edited<'_> {
    fn attempt(
        &self,
        input: &str,
        run: impl FnOnce() -> Result<Outcome, gridcheck_runner::Error>,
    ) -> Result<Run, Error> {
        if self.has_failed.load(Relaxed) || self.locator.is_past(1.0) {
            return Err(Error::interrupted());
        }
        self.longest_input.fetch_max(input.len(), Relaxed);
        run().map(judged).map_err(stopped)
    }
}

impl Program for Edited<'_> {
    fn run(&self, input: &str) -> Result<Run, Error> {
        self.attempt(input, || self.runner.run(input))
    }

    fn confirm(&self, input: &str) -> Result<Run, Error> {
        self.attempt(input, || self.runner.run_fresh(input))
    }
}

impl Locator<'_> {
    /// The edit as a fix, if it is one line and passes the search.
    pub(super) fn verify(
        &self,
        index: usize,
        screen: &mut Screen,
        evidence: &mut Evidence,
    ) -> Option<Fix> {
        let (Suspect { problem, jury, search, store, .. }, edit) =
            (self.suspect, &evidence.edits[index]);
        let (line, [before, after]) = (edit.line, self.source.changed_line(edit)?);
        self.stage("searching with an edit");
        let runner = match screen.built.iter().position(|it| it.0 == index) {
            Some(at) => screen.built.swap_remove(at).1,
            None => self.build(&self.source.edited(edit), &[]).ok()?,
        };
        let mut search = search.clone();
        search
            .samples
            .insert(0, (self.example.input.clone(), self.example.answer().map(str::to_owned)));
        if problem.can_generate(jury) {
            search.cases = search.cases.clamp(MIN_CASES, MAX_CASES);
        }
        search.start_with = self.suspect.report.start_with;
        // A large case that starts at the last moment must still end in time.
        search.patience = Some(self.left().mul_f32(0.6));

        let (has_failed, longest_input) = Default::default();
        let edited = Edited { runner: &runner, locator: self, has_failed, longest_input };
        let listener = |event: Event| {
            edited.has_failed.fetch_or(matches!(event, Event::Shrinking), Relaxed);
        };
        let report = problem.check(&edited, jury, &search, Some(store), &listener).ok()?;
        let compared = report.cases.saturating_sub(report.unanswered);
        // A problem may have fewer inputs than that.
        let is_whole = !report.is_out_of_time && report.unanswered == 0;
        let mut stand =
            |standing| _ = evidence.effects.entry(index).and_modify(|it| it.standing = standing);
        match (report.verdict, report.example) {
            (Verdict::Pass, _) if compared >= MIN_CASES || is_whole => {
                stand(Standing::Verified);
                let longest_input =
                    (report.unanswered == 0).then(|| edited.longest_input.into_inner());
                return Some(Fix { line, before, after, cases: compared, longest_input });
            }
            // It may well be the right line, in a program that is too slow in any case.
            (Verdict::Pass | Verdict::TimeLimit | Verdict::MemoryLimit, _) | (_, None) => {}
            (_, Some(example)) => {
                stand(Standing::Refuted);
                let answer = example.answer().map(str::to_owned);
                screen.learn(Sample { input: example.input, answer, has_passed: false }, evidence);
            }
        }
        None
    }
}
