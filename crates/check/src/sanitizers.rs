//! After a pass in C or C++, looks for undefined behaviour that happened to give the right answer.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use gridcheck_engine::cases::Cases;
use gridcheck_engine::domain::Input;
use gridcheck_engine::findings::Findings;
use gridcheck_engine::jury::{Candidate, Examiner};
use gridcheck_engine::search::{Aids, Searched, first_failure};
use gridcheck_engine::shrink::Shrinker;
use gridcheck_engine::subject::{Failure, Judgement, Subject};
use gridcheck_engine::trials::Trials;
use gridcheck_engine::{Doubt, Error, Event, Listener, Problem, Program, Result, Run, Search};
use gridcheck_locate::crash_line;

use crate::sanitized::{Sanitized, SanitizedCopy};
use crate::search;
use crate::solution::Solution;
use crate::workbench::Job;

/// The share of a search against the clock.
const TIME: Duration = Duration::from_secs(3);
const CASES: u64 = 400;
/// A search of so many cases gets one in this many, but at least enough to reach every bound.
const ONE_IN: u64 = 100;
const LEAST_CASES: u64 = 64;
/// Most wrong programs fail before this many cases, and so are spared the sanitizers' build.
const HEAD_START: u64 = 48;
/// Each report costs the time to find its line.
const SHRINK_RUNS: u64 = 80;
const SHOWN_CHARACTERS: usize = 200;
const UNAVAILABLE: &str =
    "No sanitizer could be used here, so undefined behaviour was not looked for.";

/// What a sanitizer reported on one input.
struct Alarm {
    case: Input,
    input: String,
    /// As `file:line`.
    place: Option<String>,
    what: String,
}

/// The search of a solution's sanitized copy, which is built and searched while the solution itself is.
pub(crate) struct Sanitizers<'a> {
    problem: &'a dyn Problem,
    solution: &'a Solution,
    job: &'a Job<'a>,
    copy: &'a SanitizedCopy<'a>,
    /// The result of the copy's search, if that was finished beside the solution's.
    searched: OnceLock<Option<Alarm>>,
}

impl<'a> Sanitizers<'a> {
    pub(crate) fn new(problem: &'a dyn Problem, copy: &'a SanitizedCopy, job: &'a Job) -> Self {
        Self { problem, solution: copy.solution, job, copy, searched: OnceLock::new() }
    }

    /// Makes the solution's own search, and meanwhile what it can of [`Self::follow_up`].
    pub(crate) fn beside<T>(&self, listener: Listener, search: impl FnOnce(Listener) -> T) -> T {
        let passed = &AtomicU64::new(0);
        let is_needless = &AtomicBool::new(false);
        thread::scope(|scope| {
            search(&|event| {
                if let (Event::Passed(more), true) = (&event, self.job.follows_up) {
                    let before = passed.fetch_add(*more, Relaxed);
                    if (before..before + more).contains(&HEAD_START) {
                        // What this leaves undone is done in the follow-up, which tells any error.
                        let work = || drop(self.work_ahead(is_needless));
                        let _ = thread::Builder::new().spawn_scoped(scope, work);
                    }
                }
                is_needless.fetch_or(matches!(event, Event::Shrinking), Relaxed);
                listener(event);
            })
        })
    }

    /// A search that the clock may end keeps the cores to itself, or it would try fewer cases. That
    /// of a simulation has only small inputs, and ends long before its time.
    fn work_ahead(&self, is_needless: &AtomicBool) -> Result<()> {
        let has_time_to_spare = self.job.search.time.is_none() || self.problem.oracle().is_some();
        if self.has_copy()? && has_time_to_spare {
            // It gets twice the time, since it has half of the cores.
            let alarm = self.search(2 * TIME, is_needless)?;
            let _ = self.searched.set(alarm);
        }
        Ok(())
    }

    fn has_copy(&self) -> Result<bool> {
        Ok(self.job.search.cases > 0 && self.copy.runner()?.is_some())
    }

    /// Judges the real program on the input that a sanitizer reports. A right answer gets a warning, a
    /// wrong one is a failure, and one that is not known leaves a doubt. Returns the input of a doubt.
    pub(crate) fn follow_up(mut self, findings: &mut Findings) -> Result<Option<Input>> {
        let Self { problem, solution, job, .. } = self;
        let alarm = match self.searched.take() {
            Some(alarm) => alarm,
            None => self.search(TIME, &AtomicBool::new(false))?,
        };
        let is_c_family = matches!(solution.runner.source(), Some(("C" | "C++", _)));
        if is_c_family && job.search.cases > 0 && !self.has_copy()? {
            findings.remarks.push(UNAVAILABLE.to_owned());
        }
        let Some(alarm) = alarm else { return Ok(None) };
        let real = Candidate::Program(solution, gridcheck_engine::Mode::Quick);
        let judgement = Examiner::new(problem, job.panel.jury()).trial(&alarm.case, real)?;
        let judgement = judgement.tolerating(&[]);
        // What the report says of sizes and bounds must cover the input that it shows.
        *findings = std::mem::take(findings).after(1);
        if let Some(ledger) = &mut findings.ledger {
            let is_compared = !matches!(judgement, Judgement::Unanswered);
            ledger.add_late(problem.domain(), &alarm.case, is_compared);
            findings.unanswered = ledger.unanswered();
        }
        match judgement {
            Judgement::Pass => findings.warnings.push(alarm.warning()),
            Judgement::Fail(_) => {
                if let Some(retried) = search::retry(problem, solution, job, &alarm.input)? {
                    *findings = retried;
                }
                findings.warnings.push(format!("{}.", alarm.summary()));
            }
            Judgement::Unanswered => {
                let run = solution.run(&alarm.input, gridcheck_engine::Mode::Quick)?;
                let shown = Findings::of_pass(problem.domain(), &alarm.case, None, run);
                findings.case = shown.with_case(|case| case.is_users_own = true).case;
                findings.doubts.push(Doubt::Sanitizer(alarm.summary()));
                return Ok(Some(alarm.case));
            }
        }
        Ok(None)
    }

    /// Searches for an input on which a sanitizer reports, and shrinks it by the cheap passes.
    fn search(&self, time: Duration, is_needless: &AtomicBool) -> Result<Option<Alarm>> {
        let Self { problem, solution, job, .. } = *self;
        if !self.has_copy()? {
            return Ok(None);
        }
        let go_on = || if is_needless.load(Relaxed) { Err(Error::interrupted()) } else { Ok(()) };
        let search = share_of(&job.search, time);

        let domain = problem.domain();
        let examiner = Examiner::new(problem, job.panel.jury());
        let trial = |input: &Input| {
            go_on()?;
            let text = domain.print(input);
            if examiner.is_loose_edit(&text) || !examiner.is_valid(&text)? {
                return Ok(Judgement::Pass);
            }
            Ok(match self.copy.run(&text)? {
                Sanitized::Reported(run) => Judgement::Fail(Failure { expected: None, run }),
                Sanitized::Clean(_) | Sanitized::Unknown => Judgement::Pass,
            })
        };
        let budget = examiner.budget_of_program().limited(search.time, Some(SHRINK_RUNS));
        let subject = Subject { trial: Box::new(trial), rerun: None, budget };
        // One of them may have been saved for this very report, which a search need not meet again.
        let saved = job.files.saved.iter().flat_map(|saved| saved.cases(&examiner, &|_| {}));
        let saved = saved.map(|(input, _)| input).collect();
        let drawn = Cases::aimed_after(domain, saved, search.cases, search.seed)?;
        let drawn = examiner.supply(drawn, search.seed);
        let searched = first_failure(
            &examiner.only_valid(&drawn),
            &subject,
            Aids::default(),
            &search,
            &|_| {},
        )?;
        let Searched::Failed(first) = searched else { return Ok(None) };
        let mut trials = Trials::new(domain, &subject);
        let mut shrinker = Shrinker::new(&mut trials, first.input, first.failure, &|_| {});
        // The real program is judged on the result, so it must stay legal.
        if !examiner.doubts_every_edit() {
            shrinker.descend(&mut trials)?;
        }
        // A shrinker that is stopped ends as if it had finished.
        go_on()?;
        let Run { errors, cause, .. } = shrinker.failure.run;
        let place = solution.source.as_ref().and_then(|source| {
            Some(format!("{}:{}", source.display(), crash_line(&errors, source)?))
        });
        let input = domain.print(&shrinker.input);
        Ok(Some(Alarm { case: shrinker.input, input, place, what: cause }))
    }
}

/// The part of a search that a follow-up repeats, in this time if the search has a clock.
pub(crate) fn share_of(search: &Search, time: Duration) -> Search {
    let most = match search.time {
        Some(_) => CASES,
        None => LEAST_CASES.max(search.cases / ONE_IN),
    };
    let time = search.time.map(|_| time);
    Search { cases: search.cases.min(most), time, start_with: None, ..search.clone() }
}

impl Alarm {
    fn summary(&self) -> String {
        let place = self.place.as_ref().map(|it| format!(" at {it}")).unwrap_or_default();
        format!("A sanitizer reports undefined behaviour{place}: {}", self.what)
    }

    fn warning(&self) -> String {
        let start = String::from_iter(self.input.chars().take(SHOWN_CHARACTERS));
        let rest = if start.len() < self.input.len() { " …" } else { "" };
        format!(
            "{}. The answer was right here, but may not be on the judge. The input, with / \
             between its lines: {}{rest}",
            self.summary(),
            start.trim_end().replace('\n', " / ")
        )
    }
}
