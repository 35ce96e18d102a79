//! Looks for inputs on which a program is too slow, and reports them as growth.
//!
//! `hunt` compares shapes at a modest size, `climber` times the costliest at growing sizes, `ladder`
//! foretells its time at the bounds, and `pursuit` has the program judged there. Only that last run
//! can fail the program, so the noise of the other timings decides no verdict.

mod climber;
mod hunt;
mod ladder;
mod pursuit;
mod weaknesses;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use gridcheck_description::Described;
use gridcheck_engine::domain::Input;
use gridcheck_engine::findings::Findings;
use gridcheck_engine::jury::{Examiner, Pacing};
use gridcheck_engine::subject::Failure;
use gridcheck_engine::{Doubt, Event, Extent, MAX_HANGING_BYTES, Problem, Result, Search};
use gridcheck_model::Inputs;

use crate::plan::Plan;
use crate::search;
use crate::solution::Solution;
use crate::workbench::Job;
use climber::Climber;
use hunt::Hunt;
use pursuit::Catch;

/// The part of the default time that is the hunt's, and not the search's.
const SHARE: Duration = Duration::from_secs(3);
/// After a search that ended early, the hunt takes one second for so many of the search's.
const SEARCH_PER_HUNT: u32 = 6;
/// One in so many of the search's cases gives way to the hunt, which makes up for that.
const CASES_PER_HUNT: u64 = 5;
/// With no answers to compare, the search can show only crashes, which come early. Slowness is likelier.
const SEARCH_WITHOUT_ANSWERS: Duration = Duration::from_secs(8);
const WITHOUT_ANSWERS: Duration = Duration::from_secs(14);
/// For a program that is known to be slow on some input.
const AFTER_OVERRUN: Duration = Duration::from_secs(8);
/// A leap of the time on an input whose values are so few and sum to so little is an endless loop.
const TINY: u128 = 12;

pub(crate) struct Slowness<'a> {
    problem: &'a dyn Problem,
    /// `None` unless the job's inputs are made from a description.
    description: Option<&'a Described>,
    solution: &'a Solution,
    job: &'a Job<'a>,
    has_hunted: AtomicBool,
}

impl<'a> Slowness<'a> {
    pub(crate) fn new(plan: &'a Plan, solution: &'a Solution, job: &'a Job) -> Self {
        let is_own = job.search.cases > 0 && job.panel.jury().generator.is_none();
        let description = plan.rules.description.as_ref().filter(|_| is_own);
        Self {
            problem: plan.problem(),
            description,
            solution,
            job,
            has_hunted: AtomicBool::new(false),
        }
    }

    fn hunts_afterward(&self) -> bool {
        self.description.is_some() && self.job.follows_up && self.job.search.time.is_some()
    }

    /// The job's search, less the hunt's share of its time and of its cases, so that a pass takes no longer for the hunt.
    pub(crate) fn search(&self) -> Search {
        let mut search = self.job.search.clone();
        if self.hunts_afterward() {
            search.cases -= search.cases / CASES_PER_HUNT;
            search.time = search.time.map(|time| match self.can_compare() {
                true => time.saturating_sub(SHARE),
                false => time.min(SEARCH_WITHOUT_ANSWERS),
            });
        }
        search
    }

    fn can_compare(&self) -> bool {
        let jury = self.job.panel.jury();
        jury.reference.is_some() || jury.checker.is_some()
    }

    /// Hunts after a search against the clock that took this long and found no failure.
    pub(crate) fn follow_up(&self, findings: &mut Findings, searched: Duration) -> Result<()> {
        if !self.hunts_afterward() || findings.verdict().is_failure() {
            return Ok(());
        }
        let time = if self.can_compare() {
            SHARE.min(searched / SEARCH_PER_HUNT)
        } else {
            WITHOUT_ANSWERS
        };
        let catch = match self.hunt(time) {
            // The case that is in doubt is still shown.
            Err(error) if error.is_interruption() && findings.case.is_some() => None,
            catch => catch?,
        };
        if catch.is_none() && findings.case.is_none() && !self.can_compare() {
            findings
                .remarks
                .push("A search among shapes of input found none that is too slow.".to_owned());
        }
        let found = match catch {
            Some(Catch::Slow(found)) => Some(*found),
            Some(Catch::Other(input)) => {
                let text = self.problem.domain().print(&input);
                search::retry(self.problem, self.solution, self.job, &text)?
            }
            None => None,
        };
        if let Some(found) = found
            && (found.verdict().is_failure() || findings.case.is_none())
        {
            *findings = std::mem::take(findings).superseded_by(found);
        }
        Ok(())
    }

    /// A job has one hunt, since another would try the same shapes.
    fn hunt(&self, time: Duration) -> Result<Option<Catch>> {
        let Self { problem, solution, job, .. } = *self;
        let (Some(description), false) = (self.description, self.has_hunted.swap(true, Relaxed))
        else {
            return Ok(None);
        };
        (job.listener)(Event::Stage("looking for slow inputs", Extent::AtMost(time)));
        let deadline = (job.search.clock)() + time;
        let examiner = &Examiner::new(problem, job.panel.jury());
        let least = description.print(description.simplest());
        let Some(climber) = &Climber::new(description.shapes(), examiner, solution, &least)? else {
            return Ok(None);
        };
        let weaknesses = weaknesses::of(solution.runner.source());
        Hunt::new(climber, &job.search, &weaknesses, deadline).run()
    }
}

impl Pacing for Slowness<'_> {
    fn set_hasty(&self, is_hasty: bool) {
        self.solution.pace().is_hasty = is_hasty;
    }

    fn explain_slowness(&self, input: &Input, failure: &Failure) -> Result<Option<Findings>> {
        let domain = self.problem.domain();
        let rank = domain.rank(input);
        let was_asleep = failure.run.time < self.solution.runner.time_limit() / 2;
        let text = domain.print(input);
        let is_growing = text.len() > MAX_HANGING_BYTES || self.solution.pace().has_slowed_down();
        let is_tiny = rank.values().max(rank.magnitude()) <= TINY;
        if self.description.is_none() || was_asleep || (is_tiny && !is_growing) {
            return Ok(None);
        }
        // What looks like an endless loop is not kept waiting: only the plain shape and the attacks are tried.
        let time = if is_growing { AFTER_OVERRUN } else { Duration::ZERO };
        let catch = self.hunt(time)?;
        let is_near = catch.as_ref().is_some_and(Catch::is_near_limit);
        let Some(Catch::Slow(found)) = catch else { return Ok(None) };
        // The input that the search met may be further over the limit than any shape.
        if is_near && self.solution.run_expecting_slowness(&text)?.is_certain_overrun() {
            return Ok(None);
        }
        // Under a limit that is not known, only an endless loop can fail, and this input may show one.
        let may_hang = !is_near && text.len() <= MAX_HANGING_BYTES;
        if may_hang && found.doubts.iter().any(Doubt::is_about_a_limit) {
            return Ok(None);
        }
        Ok(Some(*found))
    }
}
