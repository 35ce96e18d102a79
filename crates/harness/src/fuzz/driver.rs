//! Runs a fuzzer's cases in its own process, and explains a failure in a clean one.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use gridcheck_calls::{Calls, Script};
use gridcheck_model::Draw;
use serde_json::{Value, json};

use super::PLANT;
use crate::engine::investigate::unrepeated;
use crate::engine::isolate::{self, Standby};
use crate::engine::report::Report;
use crate::engine::subject::Budget;
use crate::error::Result;
use crate::jobs::core::{self, CoreCases};
use crate::jobs::replay;
use crate::jobs::task::BuiltIn;

/// libFuzzer waits twenty minutes for a hang, so a thread looks this often whether `core` is overdue.
const LOOK_EVERY: Duration = Duration::from_millis(500);

/// The message to panic with, if there is a failure.
type Complaint = Option<String>;
type Trial = dyn Fn(&[u8], &dyn Fn(Duration)) -> Complaint + Send + Sync;

pub(super) struct Driver {
    try_here: Box<Trial>,
    history: Arc<Mutex<History>>,
}

struct History {
    /// The bytes of the latest cases, newest first. `core` may have kept something of any of them.
    cases: VecDeque<Vec<u8>>,
    /// When `core` should have answered the newest, while it has not.
    deadline: Option<Instant>,
    explain: Box<dyn Fn(Value) -> Value + Send>,
    /// Forked before `core` was first called. Here, a case could shrink to one that fails only because
    /// of earlier calls, and its command would then pass.
    standby: Option<Standby>,
}

impl Driver {
    pub(super) fn start<P: BuiltIn>(problem: &'static P) -> Self {
        let explain = |cases: Value| {
            let cases: Vec<Vec<u8>> = serde_json::from_value(cases).unwrap_or_default();
            json!(complaint(examine(problem, &cases)))
        };
        let standby = cfg!(fuzzing).then(|| Standby::start(explain).ok()).flatten();
        let history =
            History { cases: VecDeque::new(), deadline: None, explain: Box::new(explain), standby };
        let history = Arc::new(Mutex::new(history));
        // Or else a stack overflow would end libFuzzer before it saved the case.
        isolate::handle_overflow_too();
        let watched = Arc::clone(&history);
        thread::spawn(move || watch(&watched));
        Self {
            try_here: Box::new(|bytes, on_start| complaint(try_here(problem, bytes, on_start))),
            history,
        }
    }

    pub(super) fn check(&self, bytes: &[u8]) {
        let mut history = lock(&self.history);
        history.cases.truncate(Budget::CORE.chunk as usize - 1);
        history.cases.push_front(bytes.to_vec());
        drop(history);
        let set_deadline = |limit| lock(&self.history).deadline = Some(Instant::now() + limit);
        let unshrunk = (self.try_here)(bytes, &set_deadline);
        let mut history = lock(&self.history);
        history.deadline = None;
        if let Some(unshrunk) = unshrunk {
            // A planted mistake is explained already.
            panic!(
                "{}",
                PLANT.is_none().then(|| history.explained()).flatten().unwrap_or(unshrunk)
            );
        }
    }
}

impl History {
    fn explained(&mut self) -> Complaint {
        let cases = json!(self.cases);
        let reply = self.standby.as_mut().and_then(|it| it.ask(&cases).ok());
        reply.unwrap_or_else(|| (self.explain)(cases)).as_str().map(str::to_owned)
    }
}

fn lock(history: &Mutex<History>) -> MutexGuard<'_, History> {
    history.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Its panic ends the fuzzer.
fn watch(history: &Mutex<History>) {
    loop {
        thread::sleep(LOOK_EVERY);
        let mut history = lock(history);
        if history.deadline.take_if(|it| *it < Instant::now()).is_some()
            && let Some(complaint) = history.explained()
        {
            panic!("{complaint}");
        }
    }
}

fn complaint(report: Result<Option<Report>>) -> Complaint {
    report.map_or_else(|error| Some(error.to_string()), |report| report?.complaint())
}

fn calls<P: BuiltIn>(problem: &P) -> Calls<P> {
    Calls(replay::widened(problem, None))
}

fn script(problem: &impl BuiltIn, bytes: &[u8]) -> Script {
    calls(problem).of_bytes(bytes)
}

/// The report of a planted mistake, or the one that stands if a failure of `core` does not repeat.
fn try_here<P: BuiltIn>(
    problem: &P,
    bytes: &[u8],
    on_start: &dyn Fn(Duration),
) -> Result<Option<Report>> {
    if PLANT.is_some() {
        let input = problem.generate(&mut Draw::of_bytes(bytes));
        return Ok(replay::examine(problem, &input, PLANT.as_deref(), &|_| {})?.map(Report::from));
    }
    let script = script(problem, bytes);
    let failure = core::try_here(&calls(problem), &script, on_start)?.failure().cloned();
    Ok(failure.map(|it| unrepeated(script.to_string(), it).into()))
}

fn examine<P: BuiltIn>(problem: &P, newest_first: &[Vec<u8>]) -> Result<Option<Report>> {
    let earlier = |back: usize| script(problem, &newest_first[back]);
    let findings =
        replay::examine_scripts(&calls(problem).0, newest_first.len(), earlier, &|_| {})?;
    Ok(findings.map(Report::from))
}

pub(super) fn first_input<P: BuiltIn>(problem: &P, bytes: &[u8]) -> String {
    let (wide, script) = (calls(problem).0, script(problem, bytes));
    match wide.inputs_in(&script).next().filter(|_| PLANT.is_none()) {
        Some(input) => wide.print(&input),
        None => problem.print(&problem.generate(&mut Draw::of_bytes(bytes))),
    }
}

/// The command that inspects the case of these bytes.
pub(super) fn command<P: BuiltIn>(problem: &P, bytes: &[u8]) -> String {
    let (text, expected) = if PLANT.is_some() {
        let input = problem.generate(&mut Draw::of_bytes(bytes));
        (problem.print(&input), problem.oracle(&input))
    } else {
        let script = script(problem, bytes);
        (script.to_string(), calls(problem).expected(&script))
    };
    replay::command(problem, &text, Some(&expected), PLANT.as_deref(), false)
}
