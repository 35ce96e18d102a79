//! Holds an edited source, built as the user would build it, to searches of its own.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use gridcheck_engine::location::{Fix, Removal};
use gridcheck_engine::{Error, Event, Report, Verdict};
use gridcheck_locate::{Evidence, Standing};
use gridcheck_runner::Runner;

use super::aiming::{self, Trial};
use super::sampling::Sample;
use super::screen::Screen;
use super::{COMMON_PRIOR, Locator, Suspect};
use crate::given::Fixed;
use crate::{search, solution};

const MAX_CASES: u64 = 3000;
/// For a convincing edit. Its search gets no less time, which the large cases need.
const BRIEF_CASES: u64 = 600;
/// An edit is convincing once it has passed this many aimed cases, and cured this many of them.
const CONVINCING_CASES: u64 = 240;
const CONVINCING_CURES: u64 = 30;
/// A search that the clock ends before this many cases is too weak to vouch for a fix.
const MIN_CASES: u64 = 100;
/// The same for the aimed cases, if the edit may remove a condition.
const MIN_AIMED_CASES: u64 = 300;

/// Why an edit is not shown as a fix.
pub(super) enum Rejection {
    /// It fails this case.
    Refuted(Sample),
    /// The clock ended a search too early.
    OutOfTime,
    /// Nothing speaks against it, but no search can vouch for it.
    Unconfirmed,
}

/// What a search that an edit has passed consisted of.
struct Passed {
    different_cases: u64,
    longest_input: Option<usize>,
}

impl Locator<'_> {
    /// The edit as a fix, if it is one line and passes the searches. The evidence learns the result.
    pub(super) fn verify(
        &self,
        index: usize,
        screen: &mut Screen,
        evidence: &mut Evidence,
    ) -> Result<Fix, Rejection> {
        let result = self.as_fix(index, screen, evidence);
        let mut stand =
            |standing| _ = evidence.effects.entry(index).and_modify(|it| it.standing = standing);
        match &result {
            Ok(_) => stand(Standing::Verified),
            Err(Rejection::Refuted(sample)) => {
                stand(Standing::Refuted);
                screen.learn(sample.clone(), evidence);
            }
            Err(Rejection::OutOfTime | Rejection::Unconfirmed) => {}
        }
        result
    }

    fn as_fix(
        &self,
        index: usize,
        screen: &mut Screen,
        evidence: &Evidence,
    ) -> Result<Fix, Rejection> {
        let edit = &evidence.edits[index];
        let [before, after] = self.source.changed_line(edit).ok_or(Rejection::Unconfirmed)?;
        self.stage("building an edit");
        let runner = match screen.built.iter().position(|it| it.0 == index) {
            Some(at) => screen.built.swap_remove(at).1,
            None => {
                self.build(&self.source.edited(edit), &[]).map_err(|_| Rejection::Unconfirmed)?
            }
        };
        // The search that the edit cannot do without comes first, and so gets the most time.
        let mut removal = None;
        if self.source.may_remove_condition(edit) {
            removal = Some(self.pass_as_removal(&runner)?);
        }
        let is_convincing = removal.is_none() && self.is_convincing(index, &runner, evidence)?;
        let passed = self.pass_search(&runner, if is_convincing { BRIEF_CASES } else { MAX_CASES });
        if is_convincing && matches!(passed, Err(Rejection::Refuted(_))) {
            self.was_misled.store(true, Relaxed);
        }
        let Passed { different_cases, longest_input } = passed?;
        if removal.is_none() && !is_convincing {
            removal = self.pass_as_other_edit(&runner, evidence)?;
        }
        Ok(Fix { line: edit.line, before, after, cases: different_cases, longest_input, removal })
    }

    /// Whether the edit is of a common kind and cures many aimed cases.
    fn is_convincing(
        &self,
        index: usize,
        runner: &Runner,
        evidence: &Evidence,
    ) -> Result<bool, Rejection> {
        if evidence.edits[index].prior < COMMON_PRIOR
            || self.was_misled.load(Relaxed)
            || self.has_plausible_removal(evidence)
            || self.suspect.search.cases < CONVINCING_CASES
        {
            return Ok(false);
        }
        match self.try_aimed_cases(runner, CONVINCING_CASES) {
            Trial::Failed(sample) => Err(Rejection::Refuted(sample)),
            Trial::Passed { cases, cured, .. } => {
                Ok(cases >= CONVINCING_CASES && cured >= CONVINCING_CURES)
            }
        }
    }

    fn has_plausible_removal(&self, evidence: &Evidence) -> bool {
        let may_remove = |index: usize| self.source.may_remove_condition(&evidence.edits[index]);
        evidence.plausible().into_iter().any(may_remove)
    }

    fn pass_as_removal(&self, runner: &Runner) -> Result<Removal, Rejection> {
        match self.try_aimed_cases(runner, aiming::MAX_CASES) {
            Trial::Failed(sample) => Err(Rejection::Refuted(sample)),
            Trial::Passed { cases, is_cut_short: true, .. } if cases < MIN_AIMED_CASES => {
                Err(Rejection::OutOfTime)
            }
            Trial::Passed { cases: 0, .. } => Err(Rejection::Unconfirmed),
            Trial::Passed { cases, cured, .. } => Ok(Removal { cases, cured }),
        }
    }

    /// Any edit may switch a condition off in a way that its form does not show, as by making a
    /// loop empty. The sign of that is a plain removal that does as well on the small cases.
    fn pass_as_other_edit(
        &self,
        runner: &Runner,
        evidence: &Evidence,
    ) -> Result<Option<Removal>, Rejection> {
        let acts_as_removal = self.has_plausible_removal(evidence);
        let wanted = match acts_as_removal {
            true => aiming::MAX_CASES,
            false => self.suspect.search.cases.clamp(MIN_CASES, aiming::MAX_CASES),
        };
        match self.try_aimed_cases(runner, wanted) {
            Trial::Failed(sample) => Err(Rejection::Refuted(sample)),
            Trial::Passed { cases, cured, .. } => {
                Ok(acts_as_removal.then_some(Removal { cases, cured }))
            }
        }
    }

    /// A search like the one that found the failure.
    fn pass_search(&self, runner: &Runner, max_cases: u64) -> Result<Passed, Rejection> {
        let Suspect { problem, jury, search, files, .. } = self.suspect;
        self.stage("searching with an edit");
        let mut files = files.clone();
        let failing = Fixed::stated(
            "the failing case",
            &self.example.input,
            self.example.expected.as_deref(),
        );
        files.fixed = [&[failing], &*files.fixed].concat().into();
        let mut search = search.clone();
        if problem.can_generate() || jury.generator.is_some() {
            search.cases = search.cases.clamp(MIN_CASES, max_cases);
        }
        search.start_with = self.suspect.report.start_with;
        // A large case that starts at the last moment must still end in time.
        search.time = Some(self.left().mul_f32(0.6));

        // Once a case has failed, the search has nothing more to tell.
        let has_failed = AtomicBool::new(false);
        let longest_input = AtomicUsize::new(0);
        let edited = |input: &str, mode| {
            if has_failed.load(Relaxed) || self.is_past(1.0) {
                return Err(Error::interrupted());
            }
            longest_input.fetch_max(input.len(), Relaxed);
            solution::run(runner, input, solution::in_runner(mode))
        };
        let listener = |event: Event| {
            has_failed.fetch_or(matches!(event, Event::Shrinking), Relaxed);
        };
        let findings = search::run(problem, &edited, jury, &files, &search, None, &listener);
        let report = Report::from(findings.map_err(|_| Rejection::Unconfirmed)?);
        let answered = report.cases.saturating_sub(report.unanswered);
        // A problem may have fewer inputs than that.
        let is_whole = !report.is_out_of_time && report.unanswered == 0;
        match (report.verdict, report.example) {
            (Verdict::Pass, _) if answered >= MIN_CASES || is_whole => Ok(Passed {
                different_cases: report.compared.unwrap_or(0),
                longest_input: (report.unanswered == 0).then(|| longest_input.into_inner()),
            }),
            (Verdict::Pass, _) | (Verdict::Inconclusive, None)
                if report.is_out_of_time && answered < MIN_CASES =>
            {
                Err(Rejection::OutOfTime)
            }
            // It may well be the right line, in a program that is too slow in any case.
            (
                Verdict::Pass | Verdict::Inconclusive | Verdict::TimeLimit | Verdict::MemoryLimit,
                _,
            )
            | (_, None) => Err(Rejection::Unconfirmed),
            (_, Some(example)) => Err(Rejection::Refuted(Sample {
                input: example.input,
                answer: example.expected,
                has_passed: false,
            })),
        }
    }
}
