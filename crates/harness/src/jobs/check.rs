//! Searches for an input that a program or a function gets wrong.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::examiner::{Answer, Candidate, Examiner};
use super::guide::Feedback;
use super::jury::Jury;
use super::task::{BuiltIn, Task};
use super::{folder, line_ends};
use crate::engine::cases::Cases;
use crate::engine::costs;
use crate::engine::findings::{Findings, Reason};
use crate::engine::investigate;
use crate::engine::run::{Program, Run, Verdict};
use crate::engine::search::{self, Aids, Search, Searched};
use crate::engine::shrink::Shrinker;
use crate::engine::subject::{Failure, Judgement, Subject};
use crate::engine::trials::Trials;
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
    let mut given = folder::tests(&examiner, &search.tests, listener)?;
    given.extend(folder::samples(&examiner, &search.samples, listener)?);
    let samples = given.len();
    given.extend(saved.map(|it| folder::saved(&examiner, it, listener)).unwrap_or_default());
    let saved = samples..given.len();
    given.extend(folder::named(&examiner, search.from.as_deref(), listener)?);
    let given = examiner.admit(given);
    // What was saved changes from run to run, and the cases of a seed must not.
    let seeds = &[&given[..saved.start], &given[saved.end..]].concat();
    let drawn = Cases::aimed_after(problem, given, search.cases, search.seed)?;
    let (examiner, drawn) = (&examiner, examiner.supply(drawn, search.seed));
    let job = Job { examiner, cases: &examiner.only_valid(&drawn), seeds, search, listener };
    let Candidate::Program(program) = candidate else {
        return Ok(examiner.qualify(job.search_once(candidate)?.findings, None));
    };
    let Attempt { mut findings, failed, .. } = job.search_program(program)?;
    match line_ends::examine(examiner, program, job.cases, failed.clone(), &mut findings) {
        Err(error) if !error.is_interruption() => Err(error),
        _ => Ok(examiner.qualify(findings, failed)),
    }
}

/// Searches for an input that the program does not finish, and shrinks it by the cheap passes.
pub(crate) fn find_crash<P: Task>(
    problem: &P,
    program: &dyn Program,
    jury: Jury,
    search: &Search,
) -> Result<Option<(String, Run)>> {
    let examiner = Examiner::new(problem, jury);
    let trial = |input: &P::Input| {
        let text = problem.print(input);
        let run = examiner.is_valid(&text)?.then(|| program.run(&text)).transpose()?;
        let crash = run.filter(|run| run.verdict != Verdict::Pass);
        Ok(crash.map_or(Judgement::Pass, |run| Judgement::Fail(Failure { expected: None, run })))
    };
    let budget = problem.budget_of_program().limited(search.shrink_time, search.shrink_runs);
    let subject = Subject { trial: Box::new(trial), rerun: None, budget };
    let drawn = Cases::aimed_after(problem, Vec::new(), search.cases, search.seed)?;
    let drawn = examiner.supply(drawn, search.seed);
    let cases = examiner.only_valid(&drawn);
    let searched = search::first_failure(&cases, &subject, Aids::default(), search, &|_| {})?;
    let Searched::Failed(first) = searched else { return Ok(None) };
    let mut trials = Trials::new(problem, &subject);
    let mut shrinker = Shrinker::new(&mut trials, first.input, first.failure, &|_| {});
    // The caller judges the real program on the result, so it must stay legal.
    if P::KNOWS_FORMAT || jury.validator.is_some() {
        shrinker.descend(&mut trials)?;
    }
    Ok(Some((problem.print(&shrinker.input), shrinker.failure.run)))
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
    examiner.note_own(&input);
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
    let warnings = examiner.warnings();
    Ok(Findings { unanswered, warnings, ..findings.with_case(|case| case.is_users_own = true) })
}

struct Job<'a, P: Task> {
    examiner: &'a Examiner<'a, P>,
    cases: &'a Cases<'a, P::Input>,
    /// The inputs from which the guided cases start.
    seeds: &'a [P::Input],
    search: &'a Search,
    listener: Listener<'a>,
}

/// The result of one search.
struct Attempt<Input> {
    findings: Findings,
    /// The failing input before it was shrunk.
    failed: Option<Input>,
    /// Whether the search met a failure with no shortcut to blame.
    failed_for_real: bool,
}

impl<P: Task> Job<'_, P> {
    fn search_once(&self, candidate: Candidate<P::Input>) -> Result<Attempt<P::Input>> {
        let Self { examiner, cases, seeds, search, listener } = *self;
        let (problem, mut subject) = (examiner.problem, examiner.subject(candidate));
        let usual = subject.budget;
        if matches!(candidate, Candidate::Program(_)) {
            subject.budget = usual.limited(search.shrink_time, search.shrink_runs);
        }
        examiner.take_ledger();
        let feedback = Feedback::new(examiner, candidate, cases, search, seeds);
        let has_reference = examiner.jury.reference.is_some();
        let measure = |input: &P::Input| costs::measures(problem, input);
        let measures = problem.mutator().map(|_| &measure as _);
        let aids = Aids { tally: problem.tally(), guide: Some(&feedback), measures, has_reference };
        let searched = search::first_failure(cases, &subject, aids, search, listener)?;
        let mut ledger = examiner.take_ledger();
        let (failed, failed_for_real) = match &searched {
            Searched::Failed(first) => (Some(first.input.clone()), !first.failure.run.provisional),
            Searched::NoFailure { is_out_of_time, .. } => {
                examiner.vouch_for(&ledger, usual)?;
                let could_be_longer = *is_out_of_time || search.patience.is_none();
                ledger.note_pass(&problem.bounds(), could_be_longer);
                (None, false)
            }
        };
        let findings = investigate::conclude(problem, cases, &subject, searched, search, listener)?;
        let unanswered = ledger.unanswered();
        let ledger = (!examiner.oracle_answers_all()).then_some(ledger);
        Ok(Attempt {
            findings: Findings { unanswered, ledger, ..findings },
            failed,
            failed_for_real,
        })
    }

    fn search_program(&self, program: &dyn Program) -> Result<Attempt<P::Input>> {
        let watched = Watched { program, took_shortcut: AtomicBool::new(false) };
        let first = self.search_once(Candidate::Program(&watched))?;
        if first.findings.verdict() != Verdict::Flaky || !watched.took_shortcut.into_inner() {
            return Ok(first);
        }

        // The shortcut may be to blame, so the search is made again without it.
        let second = self.search_once(Candidate::Program(&Confirming(program)))?;
        let runs = first.findings.runs + second.findings.runs;
        let passed = second.findings.verdict() == Verdict::Pass;
        if passed && !first.failed_for_real {
            note(
                self.listener,
                "a case failed once in a warm run, but none did in a fresh process",
            );
        }
        let mut kept = if passed && first.failed_for_real { first } else { second };
        kept.findings.runs = runs;
        Ok(kept)
    }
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

    fn constants(&self) -> Vec<i64> {
        self.program.constants()
    }

    fn trace(&self, input: &str) -> Result<Option<(Run, Vec<u64>)>> {
        self.program.trace(input)
    }
}

struct Confirming<'a>(&'a dyn Program);

impl Program for Confirming<'_> {
    fn run(&self, input: &str) -> Result<Run> {
        self.0.confirm(input)
    }

    fn constants(&self) -> Vec<i64> {
        self.0.constants()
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
