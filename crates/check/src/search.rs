//! Searches for an input that a built program gets wrong.

use std::path::Path;

use gridcheck_engine::cases::Cases;
use gridcheck_engine::domain::Input;
use gridcheck_engine::findings::{Findings, Reason};
use gridcheck_engine::jury::{Answer, Attempt, Candidate, Examiner, Hearing, Jury, Pacing};
use gridcheck_engine::subject::Judgement;
use gridcheck_engine::{
    Event, Extent, InputFile, Listener, Mode, Problem, Program, Result, Search, investigate,
};
use gridcheck_harness::Harness;
use gridcheck_model::text::output::counted;

use crate::given::{self, Files, Fixed};
use crate::line_ends;
use crate::solution::Solution;
use crate::workbench::Job;

/// Runs the tests, the samples and the saved cases, then those of `--from`, then generated ones.
pub fn run(
    problem: &dyn Problem,
    program: &dyn Program,
    jury: Jury,
    files: &Files,
    search: &Search,
    pacing: Option<&dyn Pacing>,
    listener: Listener,
) -> Result<Findings> {
    let mut examiner = Examiner::new(problem, jury);
    let mut given = given::tests(&examiner, &files.tests, listener)?;
    given.extend(given::fixed(&examiner, &files.fixed, listener)?);
    let samples = given.len();
    if let Some(saved) = &files.saved {
        given.extend(saved.cases(&examiner, listener));
    }
    let saved = samples..given.len();
    given.extend(given::named(&examiner, search.from.as_deref(), listener)?);
    let mut given = examiner.admit(given);
    // What was saved changes from run to run, and the cases of a seed must not.
    let seeds = &[&given[..saved.start], &given[saved.end..]].concat();
    let saved_inputs = given[saved.clone()].to_vec();
    if files.saved_first {
        given[..saved.end].rotate_left(saved.start);
    }
    let drawn = Cases::aimed_after(problem.domain(), given, search.cases, search.seed)?;
    let drawn = examiner.supply_mixed(drawn, search.seed);
    let cases = &examiner.only_valid(&drawn);
    let hearing = Hearing { examiner: &examiner, cases, seeds, search, listener, pacing };
    let Attempt { mut findings, failed, .. } =
        hearing.run(Candidate::Program(program, Mode::Quick))?;
    let names = files.fixed.iter().map(|it| it.name.clone());
    let mut named = seeds[files.tests.len()..samples].iter().zip(names);
    if let Some((_, name)) = named.find(|(input, _)| Some(*input) == failed.as_ref()) {
        findings.label = Some(name);
    }
    findings.warnings.extend(examiner.warnings());
    if findings.case.is_none() && findings.cases >= saved.end as u64 {
        let was_run = |it: &&Input| examiner.is_valid(&examiner.domain.print(it)).unwrap_or(false);
        if let count @ 1.. = saved_inputs.iter().filter(was_run).count() as u64 {
            findings
                .remarks
                .push(format!("The cases included {}.", counted(count, "saved failure")));
        }
    }
    match line_ends::examine(&examiner, program, cases, failed, &mut findings) {
        Err(error) if !error.is_interruption() => Err(error),
        _ => Ok(findings),
    }
}

/// The findings of a legal input that a follow-up has met, if the jury fails the program on it.
pub(crate) fn retry(
    problem: &dyn Problem,
    solution: &Solution,
    job: &Job,
    input: &str,
) -> Result<Option<Findings>> {
    let search = Search { cases: 0, from: None, start_with: None, ..job.search.clone() };
    let files =
        Files { fixed: [Fixed::stated("the input", input, None)].into(), ..Files::default() };
    let listener = &|event: Event| {
        solution.listen(&event);
        (job.listener)(event);
    };
    listener(Event::Stage("", Extent::Unknown));
    let findings = run(problem, solution, job.panel.jury(), &files, &search, None, listener)?;
    Ok(findings.case.is_some().then_some(Findings { label: None, ..findings }))
}

/// Runs the program once, on the user's own input.
pub(crate) fn run_one(
    problem: &dyn Problem,
    program: &dyn Program,
    jury: Jury,
    file: &InputFile,
    listener: Listener,
) -> Result<Findings> {
    let mut examiner = Examiner::new(problem, jury);
    let input = problem.read(file, listener)?;
    examiner.demand_valid(&input, file)?;
    let given = given::own(&examiner, input.clone(), file, Path::new(file.name()), listener)?;
    examiner.admit(vec![given]);
    let text = problem.domain().print(&input);
    let expected = match examiner.answer(&input, &text)? {
        Answer::Known(expected) => Some(expected),
        Answer::Unknown | Answer::Doubtful => None,
    };
    let run = program.run(&text, Mode::confirming(&text))?;
    let ledger = examiner.take_ledger();
    let findings = match examiner.judge_case(&input, &text, run.clone(), expected.clone())? {
        Judgement::Fail(failure) => {
            let subject = examiner.subject(Candidate::Program(program, Mode::Quick));
            investigate::show(problem.domain(), &subject, &input, failure)
        }
        _ => Findings {
            doubts: examiner.doubts_of_pass(&ledger, 0, false),
            ..Findings::of_pass(problem.domain(), &input, expected, run)
        },
    };
    let unanswered = ledger.unanswered();
    let warnings = examiner.warnings();
    Ok(Findings { unanswered, warnings, ..findings.with_case(|case| case.is_users_own = true) })
}

/// Where no known mistake explains a failure in a simulation, adds a reason for each other
/// simulation whose aimed cases the program passes.
pub(crate) fn try_as_other_simulations(
    problem: &dyn Problem,
    program: &dyn Program,
    findings: &mut Findings,
) -> Result<()> {
    if problem.oracle().is_none() || !findings.is_unexplained() {
        return Ok(());
    }
    'others: for other in Harness::all().filter(|it| it.name() != problem.name()) {
        let examiner = Examiner::new(&other, Jury::default());
        let aimed = other.domain().aimed();
        for input in &aimed {
            match examiner.trial(input, Candidate::Program(program, Mode::Quick)) {
                Ok(Judgement::Pass) => {}
                Err(error) if !error.is_interruption() => return Err(error),
                _ => continue 'others,
            }
        }
        let judge = other.judge();
        let cases = aimed.len();
        findings.reasons.push(Reason::SolutionOf {
            name: judge.name,
            summary: judge.summary,
            cases,
        });
    }
    Ok(())
}
