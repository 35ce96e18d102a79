//! Reruns the shrunk case with no shortcut, so that only a failure that repeats is reported as one.

use gridcheck_model::{Comparison, Inputs};

use super::shrink::Shrinker;
use super::subject::Judgement;
use super::trials::Trials;
use crate::error::Result;

/// What is asked of the reruns.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    pub(super) reruns: u32,
    /// Whether a wrong answer must be the same one each time.
    pub(super) same_answer: bool,
}

pub(super) enum Confirmation {
    Repeats,
    /// With how a rerun differed, in a clause.
    Flaky(String),
}

pub(super) fn confirm<P: Inputs>(
    trials: &mut Trials<P>,
    shrinker: &mut Shrinker<P>,
    demand: Demand,
) -> Result<Confirmation> {
    loop {
        match rerun(trials, shrinker, demand)? {
            // A guess that was wrong says nothing of the inputs before it.
            settled if shrinker.failure.run.provisional => return Ok(settled),
            // A slow program shrinks to the very edge of its limit, which does not make it flaky.
            Confirmation::Flaky(_) if shrinker.retreat() => {}
            settled => return Ok(settled),
        }
    }
}

fn rerun<P: Inputs>(
    trials: &mut Trials<P>,
    shrinker: &mut Shrinker<P>,
    demand: Demand,
) -> Result<Confirmation> {
    let Some(rerun) = &trials.subject.rerun else { return Ok(Confirmation::Repeats) };
    let flaky = |how: &str| Ok(Confirmation::Flaky(how.to_owned()));
    for _ in 0..demand.reruns {
        trials.runs += 1;
        let first = &shrinker.failure;
        let Judgement::Fail(again) = rerun(&shrinker.input, first.expected.clone())? else {
            return flaky("the program passed");
        };
        if again.run.verdict != first.run.verdict {
            return flaky(&format!("it gave {}", again.run.verdict));
        }
        let differs =
            again.wrong_answer().is_some_and(|it| !Comparison::Lines.agrees(it, &first.run.output));
        if demand.same_answer && differs {
            return flaky("it gave another wrong answer");
        }
        shrinker.failure = again;
    }
    Ok(Confirmation::Repeats)
}
