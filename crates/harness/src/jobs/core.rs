//! Holds `core` to the oracle. Each call is made in a child process, but for the fuzzer's.

use std::thread;
use std::time::{Duration, Instant};

use gridcheck_calls::{Calls, Mismatch, SHORTAGE, Script};
use gridcheck_model::Explain;
use serde_json::{Value, json};

use super::task::BuiltIn;
use crate::engine::findings::Findings;
use crate::engine::investigate::investigate;
use crate::engine::isolate::{self, Isolated};
use crate::engine::panics;
use crate::engine::run::{Run, Verdict};
use crate::engine::subject::{Budget, Failure, Judgement, Subject};
use crate::engine::trials::Trials;
use crate::error::{Error, Result};
use crate::event::Listener;

/// `core` hangs if it takes this much CPU time, and on top of that `SLOWER` times the oracle's time
/// and its own estimate.
const HANG: Duration = Duration::from_millis(250);
const SLOWER: u32 = 5;
/// That is what the shrinker asks. A search and a rerun wait this many times as long, and a replay half
/// of that.
const SURE: u32 = 4;
/// The stack of an ordinary thread. A rerun or a replay has a little less, so that a case which was shrunk to
/// the very edge of an overflow still fails there.
const STACK: usize = 2 << 20;
const REPLAY_STACK: usize = STACK * 7 / 8;

/// A kind of case for `core`: a script of calls, or a plain input of a problem.
pub(crate) trait CoreCases: Explain {
    fn expected(&self, input: &Self::Input) -> String;
    /// Asks the oracle, and then gives `timed` the part that holds `core` to its answers, with an
    /// estimate of its time.
    fn compare<R>(&self, input: &Self::Input, timed: impl FnOnce(Duration, Check) -> R) -> R;
}

/// Gives what `core` got wrong, if anything: its output, and the cause in a sentence.
pub(crate) type Check<'a> = &'a dyn Fn() -> Option<[String; 2]>;

impl<P: BuiltIn> CoreCases for Calls<P> {
    fn expected(&self, script: &Script) -> String {
        script.answered().to_string()
    }

    fn compare<R>(&self, script: &Script, timed: impl FnOnce(Duration, Check) -> R) -> R {
        let answered = script.answered();
        timed(script.most_time(), &|| {
            let Mismatch { call, actual, cause } = answered.execute()?;
            Some([format!("call {call}:\n{actual}"), format!("Call {call}: {cause}")])
        })
    }
}

impl<P: BuiltIn> CoreCases for P {
    fn expected(&self, input: &P::Input) -> String {
        self.oracle(input)
    }

    fn compare<R>(&self, input: &P::Input, timed: impl FnOnce(Duration, Check) -> R) -> R {
        let script = self.plain(input);
        let answered = script.answered();
        timed(script.most_time(), &|| {
            answered.execute().map(|it| [self.output(input, &it.actual), it.cause])
        })
    }
}

pub(crate) fn subject<C: CoreCases>(cases: &C) -> Subject<'_, C::Input> {
    with_patience(cases, SURE)
}

fn with_patience<C: CoreCases>(cases: &C, patience: u32) -> Subject<'_, C::Input> {
    // A child could wait for ever for the lock on the hook.
    panics::install_hook();
    let trial = move |input: &C::Input| try_once(cases, input, patience);
    let rerun = |input: &C::Input, _expected| {
        let mut judgement = on_stack(REPLAY_STACK, || try_once(cases, input, SURE))?;
        if let Judgement::Fail(Failure { run, .. }) = &mut judgement
            && run.verdict != Verdict::WrongAnswer
        {
            run.cause.extend(place(cases, input, &run.errors)?);
        }
        Ok(judgement)
    };
    Subject { trial: Box::new(trial), rerun: Some(Box::new(rerun)), budget: Budget::CORE }
}

/// Tries the input in this process, where a fuzzer sees it. No timer ends a hang here, so `on_start` is
/// told how long `core` may take, once the oracle has answered.
pub(crate) fn try_here<C: CoreCases>(
    cases: &C,
    input: &C::Input,
    on_start: &dyn Fn(Duration),
) -> Result<Judgement> {
    judge(cases, input, Isolated::Returned(call(cases, input, SURE, on_start), String::new()))
}

/// How the input fails when it is replayed, if it does.
pub(crate) fn failure<C: CoreCases>(cases: &C, input: &C::Input) -> Result<Option<Failure>> {
    panics::install_hook();
    on_stack(REPLAY_STACK, || Ok(try_once(cases, input, SURE / 2)?.failure().cloned()))
}

pub(crate) fn shrink<C: CoreCases>(
    cases: &C,
    input: C::Input,
    failure: Failure,
    listener: Listener,
) -> Result<Findings> {
    on_stack(STACK, || {
        investigate(Trials::new(cases, &with_patience(cases, 1)), input, failure, listener)
    })
}

/// Of some cases that ran one after another, the last by itself if that fails. Or else the last 2, 4,
/// 8 and so on as one case, since `core` may keep something from call to call.
pub(crate) fn failing_end<C: CoreCases>(
    cases: &C,
    count: usize,
    last: impl Fn(usize) -> C::Input,
) -> Result<Option<(C::Input, Failure)>> {
    for doublings in 0..=count.next_power_of_two().ilog2() {
        let input = last(count.min(1 << doublings));
        if let Some(failure) = failure(cases, &input)? {
            return Ok(Some((input, failure)));
        }
    }
    Ok(None)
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

/// `patience` multiplies the time that `core` may take.
fn try_once<C: CoreCases>(cases: &C, input: &C::Input, patience: u32) -> Result<Judgement> {
    judge(cases, input, isolate::run(|| call(cases, input, patience, &|_| {}))?)
}

fn judge<C: CoreCases>(cases: &C, input: &C::Input, ended: Isolated) -> Result<Judgement> {
    let run = match ended {
        Isolated::Died(run) => run,
        Isolated::Returned(Value::Null, _) => return Ok(Judgement::Pass),
        Isolated::Returned(found, errors) => {
            let text = |key: &str| found[key].as_str().map(str::to_owned);
            if let Some(fault) = text("oracle") {
                return Err(Error::new(format!("the oracle is at fault, and not core: {fault}")));
            }
            match text("panic") {
                Some(panic) if panic.contains(SHORTAGE) => {
                    let line = panic.lines().find(|it| it.contains(SHORTAGE));
                    return Err(Error::new(line.unwrap_or(SHORTAGE)));
                }
                Some(panic) => Run::panicked(errors + &panic),
                None => Run {
                    verdict: Verdict::WrongAnswer,
                    cause: text("cause").unwrap_or_default(),
                    errors,
                    ..Run::finished(text("output").unwrap_or_default())
                },
            }
        }
    };
    Ok(Judgement::Fail(Failure { expected: Some(cases.expected(input)), run }))
}

/// What went wrong, in a form that can leave a child, or null.
fn call<C: CoreCases>(
    cases: &C,
    input: &C::Input,
    patience: u32,
    on_start: &dyn Fn(Duration),
) -> Value {
    let started = Instant::now();
    let timed = |estimate: Duration, check: Check| {
        let limit = (HANG + SLOWER * (started.elapsed() + estimate)) * patience;
        on_start(limit);
        match isolate::within(limit, || panics::catch(check)) {
            Ok(None) => Value::Null,
            Ok(Some([output, cause])) => json!({ "output": output, "cause": cause }),
            Err(panic) => json!({ "panic": panic }),
        }
    };
    panics::catch(|| cases.compare(input, timed)).unwrap_or_else(|panic| json!({ "oracle": panic }))
}

/// Where in `core` a child dies, as a sentence, if `errors` does not say and a backtrace does.
fn place<C: CoreCases>(cases: &C, input: &C::Input, errors: &str) -> Result<Option<String>> {
    if errors.contains("crates/core/") {
        return Ok(None);
    }
    let traced = || {
        isolate::trace_death();
        call(cases, input, 1, &|_| {})
    };
    let Isolated::Died(Run { errors, .. }) = isolate::run(traced)? else { return Ok(None) };
    let first = |start: &str| errors[errors.find(start)?..].lines().next();
    // A release build has names but no lines.
    let place = first("crates/core/").or(first("gridcheck_core::"));
    Ok(place.map(|place| format!(" It was in {place}.")))
}
