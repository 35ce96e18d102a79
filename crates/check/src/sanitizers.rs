//! After a pass in C or C++, looks for undefined behaviour that happened to give the right answer.

use std::time::Duration;

use gridcheck_engine::cases::Cases;
use gridcheck_engine::domain::Input;
use gridcheck_engine::findings::Findings;
use gridcheck_engine::jury::{Candidate, Examiner};
use gridcheck_engine::search::{Aids, Searched, first_failure};
use gridcheck_engine::shrink::Shrinker;
use gridcheck_engine::subject::{Failure, Judgement, Subject};
use gridcheck_engine::trials::Trials;
use gridcheck_engine::{Doubt, Problem, Program, Result, Run, Search, Verdict};
use gridcheck_locate::crash_line;
use gridcheck_runner::Mode;

use crate::given::Files;
use crate::search;
use crate::solution::{self, Solution};
use crate::workbench::Job;

/// The share of a search against the clock.
const TIME: Duration = Duration::from_secs(3);
const CASES: u64 = 400;
/// A search of so many cases gets one in this many, but at least enough to reach every bound.
const ONE_IN: u64 = 100;
const LEAST_CASES: u64 = 64;
/// Each report costs the time to find its line.
const SHRINK_RUNS: u64 = 80;
const SHOWN_CHARACTERS: usize = 200;

/// How each tool starts the line that says what it found.
const HEADINGS: [&str; 3] = ["runtime error: ", "Assertion '", "ERROR: AddressSanitizer: "];

/// What a sanitizer reported on one input.
struct Alarm {
    case: Input,
    input: String,
    /// Of the real program.
    judgement: Judgement,
    line: Option<usize>,
    what: String,
}

/// Judges the real program on the input that a sanitizer reports. A right answer gets a warning, a
/// wrong one is a failure, and one that is not known leaves a doubt.
pub(crate) fn follow_up(
    problem: &dyn Problem,
    solution: &Solution,
    job: &Job,
    findings: &mut Findings,
) -> Result<()> {
    let Some(alarm) = examine(problem, solution, job)? else { return Ok(()) };
    match alarm.judgement.clone().tolerating(&[]) {
        Judgement::Pass => findings.warnings.push(alarm.warning()),
        Judgement::Fail(_) => {
            let retry = Search { cases: 0, from: None, start_with: None, ..job.search.clone() };
            let files = Files { samples: vec![(alarm.input.clone(), None)], ..Files::default() };
            let retried =
                search::run(problem, solution, job.panel.jury(), &files, &retry, &|_| {})?;
            if retried.case.is_some() {
                *findings = Findings { label: None, ..retried };
            }
            findings.warnings.push(format!("{}.", alarm.summary()));
        }
        Judgement::Unanswered => {
            let run = solution.run(&alarm.input, gridcheck_engine::Mode::Quick)?;
            let shown = Findings::of_pass(problem.domain(), &alarm.case, None, run);
            findings.case = shown.with_case(|case| case.is_users_own = true).case;
            findings.doubts.push(Doubt::Sanitizer(alarm.summary()));
        }
    }
    Ok(())
}

/// Searches for an input on which a sanitizer reports, and shrinks it by the cheap passes. `None`
/// also if the source is in another language, or the toolchain has no sanitizers.
fn examine(problem: &dyn Problem, solution: &Solution, job: &Job) -> Result<Option<Alarm>> {
    let mut search = job.search.clone();
    search.cases = search.cases.min(match search.time {
        Some(_) => CASES,
        None => LEAST_CASES.max(search.cases / ONE_IN),
    });
    search.time = search.time.map(|_| TIME);
    search.start_with = None;
    if search.cases == 0 {
        return Ok(None);
    }
    let Some(runner) = solution.runner.sanitized(None).map_err(solution::stopped)? else {
        return Ok(None);
    };

    let domain = problem.domain();
    let examiner = Examiner::new(problem, job.panel.jury());
    // Only a report counts, since the sanitizers themselves cost time, memory and stack.
    let trial = |input: &Input| {
        let text = domain.print(input);
        if examiner.is_loose_edit(&text) || !examiner.is_valid(&text)? {
            return Ok(Judgement::Pass);
        }
        let run = solution::run(&runner, &text, Mode::Usual)?;
        Ok(match (run.verdict, report_in(&run.errors)) {
            (Verdict::RuntimeError, Some(cause)) => {
                Judgement::Fail(Failure { expected: None, run: Run { cause, ..run } })
            }
            _ => Judgement::Pass,
        })
    };
    let budget = examiner.budget_of_program().limited(search.time, Some(SHRINK_RUNS));
    let subject = Subject { trial: Box::new(trial), rerun: None, budget };
    let drawn = Cases::aimed_after(domain, Vec::new(), search.cases, search.seed)?;
    let drawn = examiner.supply(drawn, search.seed);
    let searched =
        first_failure(&examiner.only_valid(&drawn), &subject, Aids::default(), &search, &|_| {})?;
    let Searched::Failed(first) = searched else { return Ok(None) };
    let mut trials = Trials::new(domain, &subject);
    let mut shrinker = Shrinker::new(&mut trials, first.input, first.failure, &|_| {});
    // The real program is judged on the result, so it must stay legal.
    if !examiner.doubts_every_edit() {
        shrinker.descend(&mut trials)?;
    }
    let Run { errors, cause, .. } = shrinker.failure.run;
    let line = solution.source.as_ref().and_then(|source| crash_line(&errors, source));
    let input = domain.print(&shrinker.input);
    let judgement = examiner
        .trial(&shrinker.input, Candidate::Program(solution, gridcheck_engine::Mode::Quick))?;
    Ok(Some(Alarm { case: shrinker.input, input, judgement, line, what: cause }))
}

impl Alarm {
    fn summary(&self) -> String {
        let place = self.line.map(|line| format!(" at line {line}")).unwrap_or_default();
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

fn report_in(errors: &str) -> Option<String> {
    let (heading, rest) = errors.lines().find_map(|line| {
        HEADINGS.into_iter().find_map(|heading| Some((heading, line.split_once(heading)?.1)))
    })?;
    let what = match heading {
        "Assertion '" => format!("the assertion '{}", rest.trim_end_matches('.')),
        "runtime error: " => rest.chars().take(160).collect(),
        _ => rest.split(' ').next()?.to_owned(),
    };
    (what != "stack-overflow").then_some(what)
}
