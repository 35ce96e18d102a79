//! Searches for an input that a program or a function gets wrong.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::examiner::{Answer, Candidate, Examiner};
use super::jury::Jury;
use super::task::{BuiltIn, Task};
use super::{folder, line_ends};
use crate::engine::cases::Cases;
use crate::engine::findings::{Findings, Reason};
use crate::engine::investigate;
use crate::engine::run::{Program, Run, Verdict};
use crate::engine::search::{self, Search, Searched};
use crate::engine::subject::Judgement;
use crate::error::Result;
use crate::event::{Listener, note};
use crate::file::InputFile;

/// Runs the samples and the saved cases, then those of the search's folder, then generated ones.
pub(crate) fn run<P: Task>(
    problem: &P,
    candidate: Candidate<P::Input>,
    jury: Jury,
    search: &Search,
    saved: Option<&Path>,
    listener: Listener,
) -> Result<Findings> {
    let mut examiner = Examiner::new(problem, jury);
    let mut given = folder::samples(&examiner, &search.samples, listener)?;
    given.extend(saved.map(|it| folder::saved(&examiner, it, listener)).unwrap_or_default());
    given.extend(folder::named(&examiner, search.from.as_deref(), listener)?);
    let cases = Cases::aimed_after(problem, examiner.admit(given), search.cases, search.seed)?;
    let Candidate::Program(program) = candidate else {
        return Ok(search_once(&examiner, candidate, &cases, search, listener)?.0);
    };
    let mut findings = search_program(&examiner, program, &cases, search, listener)?;
    match line_ends::examine(&examiner, program, &cases, &mut findings) {
        Err(error) if !error.is_interruption() => Err(error),
        _ => Ok(findings),
    }
}

/// Runs the program once, on the user's own input.
pub(crate) fn run_one<P: Task>(
    problem: &P,
    program: &dyn Program,
    jury: Jury,
    file: &InputFile,
    listener: Listener,
) -> Result<Findings> {
    let (examiner, input) = (Examiner::new(problem, jury), problem.read_file(file, listener)?);
    examiner.demand_valid(&input, file)?;
    let text = problem.print(&input);
    let expected = match examiner.answer(&input, &text)? {
        Answer::Known(expected) => Some(expected),
        Answer::Unknown | Answer::Doubtful => None,
    };
    let run = Run::guarded(|| program.confirm(&text))?;
    let unanswered = examiner.take_ledger().unanswered();
    let findings = match examiner.judge(&text, run.clone(), expected.clone())? {
        Judgement::Fail(failure) => {
            let subject = examiner.subject(Candidate::Program(program));
            investigate::show(problem, &subject, &input, failure)
        }
        _ => Findings::of_pass(problem, &input, expected, run),
    };
    Ok(Findings { unanswered, ..findings.with_case(|case| case.is_users_own = true) })
}

/// The findings, and whether the search met a failure with no shortcut to blame.
fn search_once<P: Task>(
    examiner: &Examiner<P>,
    candidate: Candidate<P::Input>,
    cases: &Cases<P::Input>,
    search: &Search,
    listener: Listener,
) -> Result<(Findings, bool)> {
    let (problem, mut subject) = (examiner.problem, examiner.subject(candidate));
    let usual = subject.budget;
    if matches!(candidate, Candidate::Program(_)) {
        subject.budget = usual.limited(search.shrink_time, search.shrink_runs);
    }
    examiner.take_ledger();
    let searched = search::first_failure(cases, &subject, problem.tally(), search, listener)?;
    let ledger = examiner.take_ledger();
    let failed_for_real = match &searched {
        Searched::Failed(first) => !first.failure.run.provisional,
        Searched::NoFailure { .. } => examiner.vouch_for(&ledger, usual).map(|()| false)?,
    };
    let findings = investigate::conclude(problem, cases, &subject, searched, search, listener)?;
    let unanswered = ledger.unanswered();
    let ledger = (!examiner.oracle_answers_all()).then_some(ledger);
    Ok((Findings { unanswered, ledger, ..findings }, failed_for_real))
}

fn search_program<P: Task>(
    examiner: &Examiner<P>,
    program: &dyn Program,
    cases: &Cases<P::Input>,
    search: &Search,
    listener: Listener,
) -> Result<Findings> {
    let attempt =
        |it: &dyn Program| search_once(examiner, Candidate::Program(it), cases, search, listener);
    let watched = Watched { program, took_shortcut: AtomicBool::new(false) };
    let (first, failed_for_real) = attempt(&watched)?;
    if first.verdict() != Verdict::Flaky || !watched.took_shortcut.into_inner() {
        return Ok(first);
    }

    // The shortcut may be to blame, so the search is made again without it.
    let (second, _) = attempt(&Confirming(program))?;
    let (runs, passed) = (first.runs + second.runs, second.verdict() == Verdict::Pass);
    if passed && !failed_for_real {
        note(listener, "a case failed once in a warm run, but none did in a fresh process");
    }
    Ok(Findings { runs, ..if passed && failed_for_real { first } else { second } })
}

struct Watched<'a> {
    program: &'a dyn Program,
    took_shortcut: AtomicBool,
}

impl Program for Watched<'_> {
    fn run(&self, input: &str) -> Result<Run> {
        let run = self.program.run(input)?;
        self.took_shortcut.fetch_or(run.provisional, Relaxed);
        Ok(run)
    }

    fn confirm(&self, input: &str) -> Result<Run> {
        self.program.confirm(input)
    }
}

struct Confirming<'a>(&'a dyn Program);

impl Program for Confirming<'_> {
    fn run(&self, input: &str) -> Result<Run> {
        self.0.confirm(input)
    }
}

/// Adds a reason if the program passes every aimed case of this other problem.
pub(crate) fn try_as(
    other: &impl BuiltIn,
    program: &dyn Program,
    findings: &mut Findings,
) -> Result<()> {
    let (aimed, examiner) = (other.aimed(), Examiner::new(other, Jury::default()));
    for input in &aimed {
        findings.runs += 1;
        match examiner.trial(input, Candidate::Program(program)) {
            Ok(Judgement::Pass) => {}
            Err(error) if !error.is_interruption() => return Err(error),
            _ => return Ok(()),
        }
    }
    let (name, summary) = (other.judge().name, other.judge().summary);
    findings.reasons.push(Reason::SolutionOf { name, summary, cases: aimed.len() });
    Ok(())
}

/// Adds a reason if a program that failed its very first case reads a named file.
pub(crate) fn note_file_read(program: &dyn Program, findings: &mut Findings) -> Result<()> {
    if let Some(case) = &findings.case
        && findings.cases == 1
        && findings.mistake().is_none()
    {
        let file = program.file_read(&case.input, &case.run.errors)?;
        findings.reasons.extend(file.map(Reason::ReadsFile));
    }
    Ok(())
}
