//! Holds `core` to the oracle. Every call of it is made in a child process, but for the fuzzer's.

use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::engine::findings::Findings;
use crate::engine::investigate::investigate;
use crate::engine::isolate::{self, Isolated};
use crate::engine::panics;
use crate::engine::run::{Run, Verdict};
use crate::engine::subject::{Budget, Failure, Judgement, Subject};
use crate::engine::trials::Trials;
use crate::error::{Error, Result};
use crate::event::Listener;
use gridcheck_model::fingerprint;
use gridcheck_simulations::{Mismatch, Simulation};

/// `core` hangs if it takes this much CPU time, and `SLOWER` times the oracle's on top.
const HANG: Duration = Duration::from_millis(250);
const SLOWER: u32 = 5;
/// A hang is reported only if it lasts this many times as long. A replay asks half of that.
const SURE: u32 = 4;
/// The stack of an ordinary thread. A replay has a little less, so that a case which was shrunk to
/// the very edge of an overflow still fails there.
const STACK: usize = 2 << 20;

/// The subject of a search, which gives each input the one setup that falls to it.
pub(crate) fn subject<P: Simulation>(problem: &P) -> Subject<'_, P::Input> {
    prepare(problem);
    let trial = |input: &P::Input| try_once(problem, input, setup_of(problem, input), 1);
    Subject { trial: Box::new(trial), rerun: None, budget: Budget::CORE }
}

/// Whether the input passes the setup that falls to it, in this process, where a fuzzer sees it.
pub(crate) fn passes_here<P: Simulation>(problem: &P, input: &P::Input) -> bool {
    call(problem, input, setup_of(problem, input), 1).is_null()
}

/// Tries every setup, and reports the first that fails with the input shrunk. `None` is a pass.
pub(crate) fn examine<P: Simulation>(
    problem: &P,
    input: &P::Input,
    listener: Listener,
) -> Result<Option<Findings>> {
    prepare(problem);
    let Some((setup, failure)) = on_stack(STACK * 7 / 8, || first_failing_setup(problem, input))?
    else {
        return Ok(None);
    };
    on_stack(STACK, || shrink(problem, input, setup, failure, listener)).map(Some)
}

fn first_failing_setup<P: Simulation>(
    problem: &P,
    input: &P::Input,
) -> Result<Option<(usize, Failure)>> {
    let setups = 0..problem.setups(input);
    let all_pass = || setups.clone().all(|setup| call(problem, input, setup, 1).is_null()).into();
    if let Isolated::Returned(Value::Bool(true), _) = isolate::run(all_pass)? {
        return Ok(None);
    }
    for setup in setups {
        if let Judgement::Fail(failure) = try_once(problem, input, setup, SURE / 2)? {
            return Ok(Some((setup, failure)));
        }
    }
    Ok(None)
}

fn shrink<P: Simulation>(
    problem: &P,
    input: &P::Input,
    setup: usize,
    failure: Failure,
    listener: Listener,
) -> Result<Findings> {
    let rerun = move |input: &P::Input, _expected| {
        let mut judgement = try_once(problem, input, setup, SURE)?;
        if let Judgement::Fail(Failure { run, .. }) = &mut judgement
            && run.verdict != Verdict::WrongAnswer
        {
            run.cause += &format!(" {}", problem.describe_setup(setup));
            run.cause.extend(place(problem, input, setup, &run.errors)?);
        }
        Ok(judgement)
    };
    let subject = Subject {
        trial: Box::new(move |input| try_once(problem, input, setup, 1)),
        rerun: Some(Box::new(rerun)),
        budget: Budget::CORE,
    };
    investigate(Trials::new(problem, &subject), input.clone(), failure, listener)
}

/// Makes what the children share, before there are any.
fn prepare(problem: &impl Simulation) {
    panics::install_hook();
    problem.warm_up();
}

/// A child has the stack of the thread that forks it.
fn on_stack<T: Send>(bytes: usize, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| {
        let started = thread::Builder::new().stack_size(bytes).spawn_scoped(scope, work);
        let started =
            started.map_err(|cause| Error::new(format!("cannot start a thread: {cause}")))?;
        started.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn setup_of<P: Simulation>(problem: &P, input: &P::Input) -> usize {
    problem.setup(input, fingerprint(input))
}

/// `patience` multiplies the time that `core` may take.
fn try_once<P: Simulation>(
    problem: &P,
    input: &P::Input,
    setup: usize,
    patience: u32,
) -> Result<Judgement> {
    let run = match isolate::run(|| call(problem, input, setup, patience))? {
        Isolated::Died(run) => run,
        Isolated::Returned(Value::Null, _) => return Ok(Judgement::Pass),
        Isolated::Returned(found, errors) => {
            let text = |key: &str| found[key].as_str().map(str::to_owned);
            if let Some(fault) = text("oracle") {
                return Err(Error::new(format!("the oracle is at fault, and not core: {fault}")));
            }
            let wrong = || Run {
                verdict: Verdict::WrongAnswer,
                cause: text("cause").unwrap_or_default(),
                errors,
                ..Run::finished(text("output").unwrap_or_default())
            };
            text("panic").map_or_else(wrong, Run::panicked)
        }
    };
    Ok(Judgement::Fail(Failure { expected: Some(problem.oracle(input)), run }))
}

/// What went wrong, in a form that can leave a child, or null.
fn call<P: Simulation>(problem: &P, input: &P::Input, setup: usize, patience: u32) -> Value {
    let started = Instant::now();
    let comparison = match panics::catch(|| problem.comparison(input, setup)) {
        Ok(comparison) => comparison,
        Err(panic) => return json!({ "oracle": panic }),
    };
    let limit = (HANG + SLOWER * started.elapsed()) * patience;
    match isolate::within(limit, || panics::catch(comparison)) {
        Ok(None) => Value::Null,
        Ok(Some(Mismatch { output, cause })) => json!({ "output": output, "cause": cause }),
        Err(panic) => json!({ "panic": panic }),
    }
}

/// Where in `core` a child dies, as a sentence, if `errors` does not say and a backtrace does.
fn place<P: Simulation>(
    problem: &P,
    input: &P::Input,
    setup: usize,
    errors: &str,
) -> Result<Option<String>> {
    if errors.contains("crates/core/") {
        return Ok(None);
    }
    let traced = || {
        isolate::trace_death();
        call(problem, input, setup, 1)
    };
    let Isolated::Died(Run { errors, .. }) = isolate::run(traced)? else { return Ok(None) };
    let first = |start: &str| errors[errors.find(start)?..].lines().next();
    // A release build has names but no lines.
    let place = first("crates/core/").or(first("gridcheck_core::"));
    Ok(place.map(|place| format!(" It was in {place}.")))
}
