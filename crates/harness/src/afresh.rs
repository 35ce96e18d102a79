//! Shrinks a script, and starts again from smaller failures that are drawn afresh.
//!
//! The shrinker's own guesses cost a process each. These run as a search does, hundreds to a
//! process, so there can be enough of them to meet a rare failure again.

use std::time::{Duration, Instant};

use gridcheck_calls::Script;
use gridcheck_engine::cases::{Cases, Request};
use gridcheck_engine::domain::Input;
use gridcheck_engine::findings::Findings;
use gridcheck_engine::search::{self, Aids, Searched};
use gridcheck_engine::subject::Failure;
use gridcheck_engine::{Listener, Result, Search, Verdict};
use gridcheck_model::Draw;

use crate::core::{self, CoreCases};

/// How many draws in a row may pass, or rank no lower, before the shrunk case stands.
const DRAWS: u64 = 40_000;
/// The same in time. Only long searches of `best_tile` come to it.
const TIME: Duration = Duration::from_secs(4);
/// Each start is smaller than the last, and most failures need two or three.
const MAX_STARTS: u64 = 12;

pub(crate) fn shrink(
    calls: &dyn CoreCases,
    script: Input,
    failure: Failure,
    listener: Listener,
) -> Result<Findings> {
    let mut findings = core::shrink(calls, script, failure, listener)?;
    let verdict = findings.verdict();
    // Each hang would have to be waited for, and a flaky failure is no evidence of anything smaller.
    if !matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
        return Ok(findings);
    }
    for round in 0..MAX_STARTS {
        let Some(shrunk) = script_of(&findings) else { break };
        let Some(drawn) = failing_below(calls, &shrunk, round)? else { break };
        // It may have failed only by what the draws before it left behind.
        let failure = core::failure(calls, &drawn)?.filter(|it| it.run.verdict == verdict);
        let Some(failure) = failure else { break };
        let again = core::shrink(calls, drawn, failure, listener)?;
        if again.verdict() != verdict {
            break;
        }
        findings = continued(findings, again);
    }
    Ok(findings)
}

/// The case of some findings, if it is a script.
pub(crate) fn script_of(findings: &Findings) -> Option<Script> {
    Script::parse(&findings.case.as_ref()?.input)?.ok()
}

/// The later findings, told as the end of the shrinking that the earlier ones began.
pub(crate) fn continued(earlier: Findings, mut later: Findings) -> Findings {
    later.runs += earlier.runs;
    if let (Some(start), Some(end)) = (earlier.shrinking, &mut later.shrinking) {
        end.before = start.before;
        end.runs += start.runs;
    }
    later
}

fn failing_below(calls: &dyn CoreCases, script: &Script, seed: u64) -> Result<Option<Input>> {
    let domain = calls.inputs();
    let size = domain.rank(&Input::new(script.clone())).size;
    let deadline = Instant::now() + TIME;
    let source = move |Request { number, .. }: Request| {
        if Instant::now() > deadline {
            return Ok(None);
        }
        let drawn = script.afresh(&mut Draw::seeded(seed, number)).map(Input::new);
        Ok(drawn.filter(|it| domain.rank(it).size < size))
    };
    let cases = Cases { source: Box::new(source), ..Cases::seeded(domain, DRAWS, seed) };
    let (subject, search) = (core::subject(calls), Search::new(DRAWS, seed));
    Ok(match search::first_failure(&cases, &subject, Aids::default(), &search, &|_| {})? {
        Searched::Failed(failing) => Some(failing.input),
        Searched::NoFailure { .. } => None,
    })
}
