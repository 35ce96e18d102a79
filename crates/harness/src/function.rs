//! Holds a user's Rust function to the oracle, or to another function. Both are called in a worker.

use std::num::NonZero;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use gridcheck_engine::cases::Cases;
use gridcheck_engine::domain::Input;
use gridcheck_engine::findings::Findings;
use gridcheck_engine::investigate::try_one;
use gridcheck_engine::isolate::{self, Job, Limit, Reply, Request, Worker, pack, unpack};
use gridcheck_engine::jury::{Candidate, Examiner, Hearing, Jury};
use gridcheck_engine::{
    Error, Example, Mode, Problem, Program, Report, Result, Run, Search, Verdict, panics,
};
use serde_json::{Value, json};

/// From the text of an input to that of its output.
pub(crate) type Function<'a> = &'a dyn Fn(&str) -> String;

/// A function that is only slow on a long input must not be said to hang.
const TIME_FOR_A_BYTE: Duration = Duration::from_micros(100);

/// Searches for an input on which the function fails.
#[track_caller]
pub(crate) fn test(
    problem: &dyn Problem,
    reference: Option<Function>,
    function: Function,
    search: &Search,
) -> Result<Report> {
    isolated(&[function, reference.unwrap_or(function)], &|worker| {
        let (function, plain) = (Remote::new(worker, 0), Remote::new(worker, 1));
        let reference = reference.map(|_| &plain as &dyn Program);
        let examiner = &Examiner::new(problem, Jury { reference, ..Jury::default() });
        let cases = &Cases::aimed_after(problem.domain(), Vec::new(), search.cases, search.seed)?;
        let search = &Search { threads: NonZero::<usize>::MIN, ..search.clone() };
        let hearing =
            Hearing { examiner, cases, seeds: &[], search, listener: &|_| {}, pacing: None };
        let findings = hearing.run(Candidate::Program(&function, Mode::Quick))?.findings;
        Ok(Findings { warnings: examiner.warnings(), ..findings }.into())
    })
}

/// The shrunk report of one input, which is a pass if the function gives the oracle's answer.
#[track_caller]
pub(crate) fn examine(problem: &dyn Problem, function: Function, input: &Input) -> Result<Report> {
    isolated(&[function], &|worker| {
        let function = Remote::new(worker, 0);
        let examiner = Examiner::new(problem, Jury::default());
        let subject = examiner.subject(Candidate::Program(&function, Mode::Quick));
        Ok(try_one(problem.domain(), &subject, input, &|_| {})?.unwrap_or_default().into())
    })
}

#[track_caller]
fn isolated(functions: &[Function], work: &dyn Fn(&Worker) -> Result<Report>) -> Result<Report> {
    let serve = |Request { kind, limit, bytes }: Request, _: &dyn Fn()| {
        let (function, input) = (functions[usize::from(kind)], String::from_utf8_lossy(bytes));
        match isolate::within(Limit::of(limit), || panics::catch(|| function(&input))) {
            Ok(output) => pack(&[output.as_bytes()]),
            Err(panic) => pack(&[&[], panic.as_bytes()]),
        }
    };
    let has_passed = |reply: &[u8]| Some(unpack(reply).len() == 1);
    Worker::run(Job { serve: &serve, has_passed, work, memorize, recall })
}

/// One of the worker's functions, as a program.
struct Remote<'a> {
    worker: &'a Worker<'a>,
    number: u8,
    /// Once it has, a quick run no longer waits to be sure.
    has_hung: AtomicBool,
    /// The input of its first crash or hang, and what is known of that.
    first_crash: OnceLock<String>,
}

impl<'a> Remote<'a> {
    fn new(worker: &'a Worker, number: u8) -> Self {
        Self { worker, number, has_hung: false.into(), first_crash: OnceLock::new() }
    }

    fn call(&self, input: &str, limit: Duration) -> Result<Run> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let request = Request { kind: self.number, limit, bytes: input.as_bytes() };
        let reply = self.worker.try_case(request).map_err(|error| match self.first_crash.get() {
            Some(crash) if self.worker.unfitness().is_some() => {
                Error::new(format!("{error}\n\n{crash}"))
            }
            _ => error,
        });
        Ok(match reply? {
            Reply::Died { run, .. } => run,
            Reply::Answered(ref reply) => match unpack(reply)[..] {
                [_, panic] => Run::panicked(text(panic)),
                ref output => Run::finished(text(&output.concat())),
            },
        })
    }
}

impl Program for Remote<'_> {
    fn run(&self, input: &str, mode: Mode) -> Result<Run> {
        let limit = if mode == Mode::Quick && self.has_hung.load(Relaxed) {
            Limit::QUICK_HANG
        } else {
            Limit::HANG + TIME_FOR_A_BYTE * input.len() as u32
        };
        if mode != Mode::Quick {
            self.worker.renew();
        }
        let mut run = self.call(input, self.worker.paced(limit))?;
        if run.verdict == Verdict::Pass {
            return Ok(run);
        }
        self.has_hung.fetch_or(run.verdict == Verdict::TimeLimit, Relaxed);
        let Run { cause, errors, .. } = &run;
        self.first_crash
            .get_or_init(|| format!("The first such input:\n{input}\n{cause}\n{errors}"));
        if mode != Mode::Quick && !run.has_panicked() {
            run.cause.extend(self.worker.place_of_death(self.number, input.as_bytes()));
        }
        Ok(run)
    }

    fn is_function(&self) -> bool {
        true
    }
}

/// Enough of a result for a second run of the test to get past what it asserts of it.
fn memorize(result: &Result<Report>) -> Vec<u8> {
    let memory = match result {
        Err(error) => json!({ "error": error.to_string() }),
        Ok(report) => json!({
            "verdict": report.verdict.to_string(),
            "cases": report.cases,
            "explanation": report.explanation(),
            "example": report.example.as_ref().map(|it| (&it.input, &it.expected, &it.actual)),
        }),
    };
    memory.to_string().into()
}

fn recall(memory: &[u8]) -> Result<Report> {
    use Verdict::{Flaky, Inconclusive, Pass, RuntimeError, TimeLimit, WrongAnswer};

    let memory: Value = serde_json::from_slice(memory).unwrap_or_default();
    let text = |key: &str| memory[key].as_str().unwrap_or_default().to_owned();
    let verdicts = [Pass, WrongAnswer, RuntimeError, TimeLimit, Flaky, Inconclusive];
    let verdict = verdicts.into_iter().find(|it| it.to_string() == text("verdict"));
    let mut report = Report::default();
    report.verdict = verdict.ok_or_else(|| Error::new(text("error")))?;
    report.cases = memory["cases"].as_u64().unwrap_or_default();
    report.reasons = vec![text("explanation")];
    let example = serde_json::from_value(memory["example"].clone()).ok();
    report.example = example.map(|(input, expected, actual)| Example { input, expected, actual });
    Ok(report)
}
