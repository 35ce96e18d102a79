//! Holds a Rust function to the oracle, or to another function.

use gridcheck_engine::cases::Cases;
use gridcheck_engine::domain::Input;
use gridcheck_engine::findings::Findings;
use gridcheck_engine::investigate::try_one;
use gridcheck_engine::jury::{Candidate, Examiner, Hearing, Jury};
use gridcheck_engine::{Listener, Problem, Program, Report, Result, Search};

pub(crate) type Function<'a> = &'a (dyn Fn(&Input) -> String + Sync);

pub(crate) fn test(
    problem: &dyn Problem,
    reference: Option<&dyn Program>,
    function: Function,
    search: &Search,
) -> Result<Report> {
    let examiner = &Examiner::new(problem, Jury { reference, ..Jury::default() });
    let cases = &Cases::aimed_after(problem.domain(), Vec::new(), search.cases, search.seed)?;
    let hearing = Hearing { examiner, cases, seeds: &[], search, listener: &|_| {} };
    let findings = hearing.run(Candidate::Function(function))?.findings;
    Ok(Findings { warnings: examiner.warnings(), ..findings }.into())
}

/// The findings of one input, if the function does not give the oracle's answer to it.
pub(crate) fn try_input(
    problem: &dyn Problem,
    function: Function,
    input: &Input,
    listener: Listener,
) -> Result<Option<Findings>> {
    let examiner = Examiner::new(problem, Jury::default());
    try_one(problem.domain(), &examiner.subject(Candidate::Function(function)), input, listener)
}
