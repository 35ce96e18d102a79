//! Holds `core` to the oracle. Each call is made in a child process, but for the fuzzer's.

use std::hint::black_box;
use std::thread;
use std::time::{Duration, Instant};

use gridcheck_calls::{SHORTAGE, Script};
use gridcheck_engine::domain::{Domain, Input};
use gridcheck_engine::findings::Findings;
use gridcheck_engine::investigate::investigate;
use gridcheck_engine::isolate::{self, Isolated, Limit};
use gridcheck_engine::subject::{Budget, Failure, Judgement, Subject};
use gridcheck_engine::trials::Trials;
use gridcheck_engine::{Error, Listener, Result, Run, Verdict, panics};
use serde_json::{Value, json};

use crate::Harness;

/// `core` hangs if it takes this much CPU time, and on top of that `SLOWER` times the oracle's time
/// and its own estimate.
const HANG: Duration = Duration::from_millis(250);
const SLOWER: u32 = 5;
/// A search and a rerun wait this many times as long as the shrinker before they call it a hang, and a
/// replay half of that, so that a case which was shrunk to the edge of the limit still fails.
const SURE: u32 = 4;
/// The stack of an ordinary thread. A rerun or a replay has a little less, so that a case which was shrunk to
/// the very edge of an overflow still fails there.
const STACK: usize = 2 << 20;
const UNUSED_IN_REPLAY: usize = STACK / 8;

/// A kind of case for `core`: a script of calls, or a plain input of a problem.
pub(crate) trait CoreCases: Sync {
    fn inputs(&self) -> &dyn Domain;
    fn expected(&self, input: &Input) -> String;
    /// Asks the oracle, and then gives `timed` the part that holds `core` to its answers, with an
    /// estimate of its time.
    fn compare(&self, input: &Input, timed: Timed) -> Value;
}

pub(crate) type Timed<'a> = &'a dyn Fn(Duration, Check) -> Value;

/// Gives what `core` got wrong, if anything: its output, and the cause in a sentence.
pub(crate) type Check<'a> = &'a dyn Fn() -> Option<[String; 2]>;

/// The scripts that test one problem's part of `core`.
pub(crate) struct Scripts(Box<dyn Domain>);

impl Harness {
    pub(crate) fn scripts(&self) -> Scripts {
        Scripts(self.0.calls())
    }
}

impl CoreCases for Scripts {
    fn inputs(&self) -> &dyn Domain {
        &*self.0
    }

    fn expected(&self, script: &Input) -> String {
        script.get::<Script>().answered().to_string()
    }

    fn compare(&self, script: &Input, timed: Timed) -> Value {
        let script: &Script = script.get();
        let answered = script.answered();
        timed(script.most_time(), &|| {
            let mismatch = answered.execute()?;
            Some([mismatch.to_string(), format!("Call {}: {}", mismatch.call, mismatch.cause)])
        })
    }
}

impl CoreCases for Harness {
    fn inputs(&self) -> &dyn Domain {
        &*self.0
    }

    fn expected(&self, input: &Input) -> String {
        self.0.oracle(input)
    }

    fn compare(&self, input: &Input, timed: Timed) -> Value {
        let script = self.0.plain(input);
        let answered = script.answered();
        timed(script.most_time(), &|| {
            answered.execute().map(|it| [self.0.output(input, &it.actual), it.cause])
        })
    }
}

pub(crate) fn subject(cases: &dyn CoreCases) -> Subject<'_> {
    with_time_factor(cases, SURE)
}

fn with_time_factor(cases: &dyn CoreCases, factor: u32) -> Subject<'_> {
    // A child could wait for ever for the lock on the hook.
    panics::install_hook();
    let trial = move |input: &Input| try_once(cases, input, factor);
    let rerun = |input: &Input, _expected, _mode| {
        let mut judgement = on_less_stack(|| try_once(cases, input, SURE))?;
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
pub(crate) fn try_here(
    cases: &dyn CoreCases,
    input: &Input,
    on_start: &dyn Fn(Duration),
) -> Result<Judgement> {
    judge(cases, input, Isolated::Returned(call(cases, input, SURE, on_start), String::new()))
}

/// How the input fails when it is replayed, if it does.
pub(crate) fn failure(cases: &dyn CoreCases, input: &Input) -> Result<Option<Failure>> {
    panics::install_hook();
    on_less_stack(|| Ok(try_once(cases, input, SURE / 2)?.failure().cloned()))
}

pub(crate) fn shrink(
    cases: &dyn CoreCases,
    input: Input,
    failure: Failure,
    listener: Listener,
) -> Result<Findings> {
    on_stack(STACK, || {
        investigate(
            Trials::new(cases.inputs(), &with_time_factor(cases, 1)),
            input,
            failure,
            listener,
        )
    })
}

/// Of some cases that ran one after another, the last by itself if that fails. Or else the last 2, 4,
/// 8 and so on as one case, since `core` may keep something from call to call.
pub(crate) fn failing_end(
    cases: &dyn CoreCases,
    count: usize,
    last: &dyn Fn(usize) -> Input,
) -> Result<Option<(Input, Failure)>> {
    for doublings in 0..=count.next_power_of_two().ilog2() {
        let input = last(count.min(1 << doublings));
        if let Some(failure) = failure(cases, &input)? {
            return Ok(Some((input, failure)));
        }
    }
    Ok(None)
}

/// Asking for a smaller stack would not do, since glibc gives a thread any larger one that it has kept.
fn on_less_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    on_stack(STACK, || {
        let unused = [0_u8; UNUSED_IN_REPLAY];
        black_box(&unused);
        let result = work();
        black_box(&unused);
        result
    })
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

/// `factor` multiplies the time that `core` may take.
fn try_once(cases: &dyn CoreCases, input: &Input, factor: u32) -> Result<Judgement> {
    judge(cases, input, isolate::run(|| call(cases, input, factor, &|_| {}))?)
}

fn judge(cases: &dyn CoreCases, input: &Input, ended: Isolated) -> Result<Judgement> {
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
fn call(cases: &dyn CoreCases, input: &Input, factor: u32, on_start: &dyn Fn(Duration)) -> Value {
    let started = Instant::now();
    let timed = |estimate: Duration, check: Check| {
        let limit = (HANG + SLOWER * (started.elapsed() + estimate)) * factor;
        on_start(limit);
        match isolate::within(Limit { cpu: limit, idle: 20 * limit }, || panics::catch(check)) {
            Ok(None) => Value::Null,
            Ok(Some([output, cause])) => json!({ "output": output, "cause": cause }),
            Err(panic) => json!({ "panic": panic }),
        }
    };
    panics::catch(|| cases.compare(input, &timed))
        .unwrap_or_else(|panic| json!({ "oracle": panic }))
}

/// Where in `core` a child dies, as a sentence, if `errors` does not say and a backtrace does.
fn place(cases: &dyn CoreCases, input: &Input, errors: &str) -> Result<Option<String>> {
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
