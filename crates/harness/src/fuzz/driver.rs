//! Runs a fuzzer's cases in its own process, and explains a failure in a clean one.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use gridcheck_calls::Script;
use gridcheck_engine::domain::Input;
use gridcheck_engine::investigate::unrepeated;
use gridcheck_engine::isolate::{self, Standby};
use gridcheck_engine::subject::Budget;
use gridcheck_engine::{Oracle, Report, Result, lock};
use gridcheck_model::Draw;
use gridcheck_simulations::Bounds;
use serde_json::{Value, json};

use super::PLANT;
use crate::{Harness, core};

/// libFuzzer waits twenty minutes for a hang, so a thread looks this often whether `core` is overdue.
const LOOK_EVERY: Duration = Duration::from_millis(500);

/// The message to panic with, if there is a failure.
type Complaint = Option<String>;

pub(super) struct Driver {
    /// With the limits that its cases have.
    problem: Harness,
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
    pub(super) fn start(problem: Harness) -> Self {
        let examined = problem.clone();
        let explain = move |cases: Value| {
            let cases: Vec<Vec<u8>> = serde_json::from_value(cases).unwrap_or_default();
            json!(complaint(examine(&examined, &cases)))
        };
        let standby = cfg!(fuzzing).then(|| Standby::start(&explain).ok()).flatten();
        let history =
            History { cases: VecDeque::new(), deadline: None, explain: Box::new(explain), standby };
        let history = Arc::new(Mutex::new(history));
        // Or else a stack overflow would end libFuzzer before it saved the case.
        isolate::handle_overflow_too();
        let watched = Arc::clone(&history);
        thread::spawn(move || watch(&watched));
        Self { problem, history }
    }

    pub(super) fn check(&self, bytes: &[u8]) {
        let mut history = lock(&self.history);
        history.cases.truncate(Budget::CORE.chunk as usize - 1);
        history.cases.push_front(bytes.to_vec());
        drop(history);
        let set_deadline = |limit| lock(&self.history).deadline = Some(Instant::now() + limit);
        let unshrunk = complaint(try_here(&self.problem, bytes, &set_deadline));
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

fn examine(problem: &Harness, newest_first: &[Vec<u8>]) -> Result<Option<Report>> {
    let earlier = |back: usize| problem.0.script_of_bytes(&newest_first[back]);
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
