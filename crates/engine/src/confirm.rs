//! Reruns the shrunk case with no shortcut, so that only a failure that repeats is reported as one.

use gridcheck_model::Comparison;

use crate::doubt::Doubt;
use crate::error::Result;
use crate::program::Mode;
use crate::shrink::{Minimality, Shrinker};
use crate::subject::{Judgement, Rerun};
use crate::trials::Trials;

/// What is asked of the reruns.
#[derive(Clone, Copy)]
pub struct Demand {
    pub reruns: u32,
    /// Whether a wrong answer must be the same one each time.
    pub same_answer: bool,
}

pub enum Confirmation {
    Repeats,
    /// With how a rerun differed, in a clause.
    Flaky(String),
}

pub fn confirm(
    trials: &mut Trials,
    shrinker: &mut Shrinker,
    demand: Demand,
) -> Result<Confirmation> {
    let Some(rerun) = &trials.subject.rerun else { return Ok(Confirmation::Repeats) };
    if shrinker.failure.is_at_limit() {
        return confirm_limit(trials, shrinker, rerun);
    }
    for _ in 0..demand.reruns {
        trials.runs += 1;
        let first = &shrinker.failure;
        let again = match rerun(&shrinker.input, first.expected.clone(), Mode::Fresh)? {
            Judgement::Fail(again) if again.run.verdict == first.run.verdict => again,
            other => return Ok(flaky(&other)),
        };
        let differs =
            again.wrong_answer().is_some_and(|it| !Comparison::Lines.agrees(it, &first.run.output));
        if demand.same_answer && differs {
            return Ok(Confirmation::Flaky("it gave another wrong answer".to_owned()));
        }
        shrinker.failure = again;
    }
    Ok(Confirmation::Repeats)
}

/// A slow program shrinks to the very edge of its limit, so this goes back toward the first input
/// until one is well past it. An endless loop has no such edge, and fails at its smallest input.
fn confirm_limit(
    trials: &mut Trials,
    shrinker: &mut Shrinker,
    rerun: &Rerun,
) -> Result<Confirmation> {
    loop {
        let mode = match shrinker.minimality {
            Minimality::Proven | Minimality::Local => Mode::Patient,
            _ if shrinker.runs == 0 => Mode::confirming(&trials.domain.print(&shrinker.input)),
            _ => Mode::Fresh,
        };
        trials.runs += 1;
        match rerun(&shrinker.input, shrinker.failure.expected.clone(), mode)? {
            Judgement::Fail(again) if again.is_at_limit() => {
                let is_near = again.run.doubts.iter().any(Doubt::is_near_limit);
                shrinker.failure = again;
                if !is_near || !shrinker.retreat() {
                    return Ok(Confirmation::Repeats);
                }
            }
            _ if shrinker.retreat() => {}
            other => return Ok(flaky(&other)),
        }
    }
}

fn flaky(rerun: &Judgement) -> Confirmation {
    Confirmation::Flaky(match rerun.failure() {
        Some(failure) => format!("it gave {}", failure.run.verdict),
        None => "the program passed".to_owned(),
    })
}
