//! Runs a fuzzer's cases in its own process, and explains a failure in a clean one.

use std::time::Duration;

use gridcheck_calls::Script;
use gridcheck_engine::domain::Input;
use gridcheck_engine::investigate::unrepeated;
use gridcheck_engine::isolate::Guard;
use gridcheck_engine::subject::Budget;
use gridcheck_engine::{Oracle, Report, Result};
use gridcheck_model::Draw;
use gridcheck_simulations::Bounds;

use super::PLANT;
use crate::{Harness, core};

/// The message to panic with, if there is a failure.
type Complaint = Option<String>;

pub(super) struct Driver {
    /// With the limits that its cases have.
    problem: Harness,
    guard: Guard,
}

impl Driver {
    pub(super) fn start(problem: Harness) -> Self {
        let explain = |cases: &[&[u8]]| complaint(examine(&problem, cases));
        let guard = Guard::start(Budget::CORE.chunk as usize, &explain);
        Self { problem, guard }
    }

    pub(super) fn check(&self, bytes: &[u8]) {
        let tried = self.guard.run(bytes, |allow| try_here(&self.problem, bytes, allow));
        let Some(unshrunk) = complaint(tried) else { return };
        let explain = |cases: &[&[u8]]| complaint(examine(&self.problem, cases));
        // A planted mistake is explained already.
        let shrunk = if PLANT.is_none() { self.guard.explain(&explain) } else { None };
        panic!("{}", shrunk.unwrap_or(unshrunk));
    }
}

fn complaint(report: Result<Option<Report>>) -> Complaint {
    report.map_or_else(|error| Some(error.to_string()), |report| report?.complaint())
}

/// The report of a planted mistake, or the one that stands if a failure of `core` does not repeat.
fn try_here(
    problem: &Harness,
    bytes: &[u8],
    on_start: &dyn Fn(Duration),
) -> Result<Option<Report>> {
    if PLANT.is_some() {
        let input = problem.0.generate(&mut Draw::of_bytes(bytes));
        return Ok(problem.examine(&input, PLANT.as_deref(), &|_| {})?.map(Report::from));
    }
    let calls = &problem.scripts();
    let script = Input::new(problem.0.script_of_bytes(bytes));
    let failure = core::try_here(calls, &script, on_start)?.failure().cloned();
    Ok(failure.map(|it| unrepeated(script.get::<Script>().to_string(), it).into()))
}

fn examine(problem: &Harness, newest_first: &[&[u8]]) -> Result<Option<Report>> {
    let earlier = |back: usize| problem.0.script_of_bytes(newest_first[back]);
    Ok(problem.examine_scripts(newest_first.len(), &earlier, &|_| {})?.map(Report::from))
}

pub(super) fn first_input(problem: &Harness, bytes: &[u8]) -> String {
    let script = problem.0.script_of_bytes(bytes);
    let of_script = if PLANT.is_none() { problem.0.inputs_in(&script).next() } else { None };
    let within_limits = || problem.within(Bounds::Judge).0.generate(&mut Draw::of_bytes(bytes));
    problem.0.print(&of_script.unwrap_or_else(within_limits))
}

/// The command that inspects the case of these bytes.
pub(super) fn command(problem: &Harness, bytes: &[u8]) -> String {
    let (text, expected) = if PLANT.is_some() {
        let input = problem.0.generate(&mut Draw::of_bytes(bytes));
        (problem.0.print(&input), problem.answer(&input))
    } else {
        let script = problem.0.script_of_bytes(bytes);
        (script.to_string(), script.answered().to_string())
    };
    problem.command(&text, Some(&expected), PLANT.as_deref(), false)
}
