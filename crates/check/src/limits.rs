//! Decides whether a run that exceeds a limit of time or memory would exceed it on the judge too.
//!
//! It must exceed a limit that is known, by a margin, under the fastest runtime that judges offer.

use std::collections::HashSet;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use gridcheck_engine::{Doubt, Mode, Resource, Result, Run, Verdict, lock};
use gridcheck_model::fingerprint;
use gridcheck_runner::{self as runner, Options, Runner};

use crate::rules::Known;
use crate::solution::run;

/// A judge's machine may be up to this many times as fast.
const MARGIN: u32 = 2;
/// Memory depends on the machine far less: on its libraries, by up to a quarter.
const MEMORY_MARGIN: f64 = 1.25;
/// Twice the longest limit that contests set. A run this long on an input that cannot be shrunk,
/// which is what an endless loop looks like, fails under any limit.
const BEYOND_ANY_TIME: Duration = Duration::from_secs(20);
/// The same for memory, as a multiple of the 512 MiB that are assumed.
const BEYOND_ANY_MEMORY: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    /// A flag has set it for this machine.
    Exact,
    Stated,
    Assumed,
}

pub(crate) struct Limits {
    time: Standing,
    memory: Standing,
    /// The same program under PyPy. It is built at the first overrun.
    pypy: OnceLock<Result<Option<Runner>, runner::Error>>,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    last_overrun: Option<Resource>,
    /// The fingerprints of the inputs that only PyPy has finished in time.
    rescued: HashSet<u64>,
}

impl Limits {
    pub(crate) fn new(options: &Options, known: Known) -> Self {
        let standing = |is_exact, is_stated| match (is_exact, is_stated) {
            (true, _) => Standing::Exact,
            (false, true) => Standing::Stated,
            (false, false) => Standing::Assumed,
        };
        Self {
            time: standing(options.time.is_some(), known.time),
            memory: standing(options.memory.is_some(), known.memory),
            pypy: OnceLock::new(),
            seen: Mutex::default(),
        }
    }

    /// Whether PyPy has stood in for CPython on any input.
    pub(crate) fn needed_pypy(&self) -> bool {
        !lock(&self.seen).rescued.is_empty()
    }

    pub(crate) fn run(&self, runner: &Runner, input: &str, mode: Mode) -> Result<Run> {
        let run = match mode {
            Mode::Quick => self.quickly(runner, input)?,
            Mode::Fresh | Mode::Patient => self.surely(runner, input, mode == Mode::Patient)?,
        };
        if let Some(resource) = overrun(&run) {
            lock(&self.seen).last_overrun = Some(resource);
        }
        Ok(run)
    }

    /// Spares the next sure run the exact one, which would only be stopped.
    pub(crate) fn expect_slowness(&self) {
        lock(&self.seen).last_overrun = Some(Resource::Time);
    }

    /// The time after which a sure run is stopped, unless it is patient.
    pub(crate) fn longest_run(&self, runner: &Runner) -> Duration {
        runner.time_limit() * if self.time == Standing::Exact { 1 } else { MARGIN }
    }

    pub(crate) fn pypy(&self, runner: &Runner) -> Option<&Runner> {
        if self.time == Standing::Exact {
            return None;
        }
        self.pypy.get_or_init(|| runner.faster_runtime()).as_ref().ok()?.as_ref()
    }

    /// Within the limits, under CPython and then under PyPy.
    fn quickly(&self, runner: &Runner, input: &str) -> Result<Run> {
        // Once PyPy has been needed, CPython is not waited for as long.
        let is_cut_short = self.needed_pypy();
        let time = runner.time_limit() / if is_cut_short { 4 } else { 1 };
        let own = run(runner, input, runner::Mode::Within(time))?;
        if own.verdict != Verdict::TimeLimit {
            return Ok(own);
        }
        let Some(pypy) = self.pypy(runner) else { return Ok(own) };
        let faster = run(pypy, input, runner::Mode::Usual)?;
        if faster.verdict == Verdict::Pass {
            lock(&self.seen).rescued.insert(fingerprint(&input));
            return Ok(faster);
        }
        if is_cut_short { run(runner, input, runner::Mode::Usual) } else { Ok(own) }
    }

    /// In a fresh process, and past the limits if that is what it takes to be sure.
    fn surely(&self, runner: &Runner, input: &str, is_patient: bool) -> Result<Run> {
        let (last_overrun, was_rescued) = {
            let seen = lock(&self.seen);
            (seen.last_overrun, seen.rescued.contains(&fingerprint(&input)))
        };
        let expects_slowness = last_overrun == Some(Resource::Time) && self.time != Standing::Exact;
        if !expects_slowness && !was_rescued {
            let exact = run(runner, input, runner::Mode::Fresh)?;
            match overrun(&exact) {
                Some(Resource::Time) if self.time != Standing::Exact => {}
                Some(Resource::Memory) if self.memory != Standing::Exact => {
                    return self.judge_memory(runner, input, exact, is_patient);
                }
                _ => return Ok(exact),
            }
        }
        let timed = self.judge_time(runner, input, is_patient, was_rescued)?;
        // That run had more memory too, so a need of it shows only now.
        let is_hungry = runner.resident_limit().is_some_and(|limit| timed.memory > limit);
        if timed.verdict == Verdict::MemoryLimit
            || (is_hungry && timed.verdict != Verdict::TimeLimit && !self.needed_pypy())
        {
            let exact = run(runner, input, runner::Mode::Fresh)?;
            return match overrun(&exact) {
                Some(Resource::Memory) if self.memory == Standing::Exact => Ok(exact),
                Some(Resource::Memory) => self.judge_memory(runner, input, exact, is_patient),
                _ => Ok(Run {
                    doubts: vec![Doubt::Unrepeated],
                    verdict: Verdict::MemoryLimit,
                    ..timed
                }),
            };
        }
        Ok(timed)
    }

    fn judge_time(
        &self,
        runner: &Runner,
        input: &str,
        is_patient: bool,
        was_rescued: bool,
    ) -> Result<Run> {
        let limit = runner.time_limit();
        let is_in_time = |run: &Run| run.verdict != Verdict::TimeLimit && run.time <= limit;
        let beyond_any = (BEYOND_ANY_TIME.div_duration_f32(limit).ceil() as u32).max(MARGIN);
        let generously = |runner, is_sure: bool| {
            let factor = if is_patient && !is_sure { beyond_any } else { MARGIN };
            run(runner, input, runner::Mode::Generous(factor))
        };
        let is_stated = self.time == Standing::Stated;

        // CPython goes first where it may well be in time, so that its output is the one judged.
        let mut own = None;
        if !is_patient && !was_rescued {
            own = Some(generously(runner, is_stated)?);
        }
        if let Some(own) = own.take_if(|it| is_in_time(it)) {
            return Ok(own);
        }
        let mut untried =
            runner.lacks_faster_runtime().then(|| "it is not installed here".to_owned());
        let faster = match self.pypy(runner).map(|pypy| generously(pypy, is_stated)).transpose()? {
            Some(faster) if matches!(faster.verdict, Verdict::Pass | Verdict::TimeLimit) => {
                Some(faster)
            }
            Some(failed) => {
                untried = Some(format!("it cannot run the program here ({})", failed.last_words()));
                None
            }
            None => None,
        };
        if let Some(Err(error)) = self.pypy.get() {
            untried = Some(format!("under the PyPy here, {error}"));
        }
        let mut best = match (own, faster) {
            (Some(own), Some(faster)) => {
                if own.time < faster.time {
                    own
                } else {
                    faster
                }
            }
            (Some(only), None) | (None, Some(only)) => only,
            (None, None) => generously(runner, is_stated && untried.is_none())?,
        };
        if is_in_time(&best) {
            return Ok(best);
        }

        let has_ended = best.verdict != Verdict::TimeLimit;
        let used = format!("{:.1} s of CPU time", best.time.as_secs_f64());
        // One that was asleep keeps its own cause.
        if has_ended || best.time > limit {
            let how = if has_ended { "it took" } else { "it was stopped after" };
            best.cause =
                format!("It needs more than {} s, its limit: {how} {used}.", limit.as_secs_f64());
        }
        if has_ended || !is_patient {
            best.doubts.extend((!is_stated).then_some(Doubt::UnknownLimit(Resource::Time)));
            best.doubts.extend(untried.map(Doubt::SlowRuntime));
        }
        if best.doubts.is_empty() && has_ended && best.time < limit * MARGIN {
            best.doubts.push(Doubt::NearLimit(Resource::Time, used));
        }
        Ok(Run { verdict: Verdict::TimeLimit, ..best })
    }

    /// `exact` has run out of memory.
    fn judge_memory(
        &self,
        runner: &Runner,
        input: &str,
        mut exact: Run,
        is_patient: bool,
    ) -> Result<Run> {
        let is_stated = self.memory == Standing::Stated;
        let factor = if is_patient && !is_stated { BEYOND_ANY_MEMORY } else { MARGIN };
        let generous = run(runner, input, runner::Mode::Generous(factor))?;
        let is_beyond = generous.verdict == Verdict::MemoryLimit;
        // What a JVM keeps resident includes garbage, so it says nothing of its need.
        let resident = runner.resident_limit();
        let is_well_past =
            resident.is_some_and(|it| generous.memory as f64 > it as f64 * MEMORY_MARGIN);
        if !(is_stated || is_patient && is_beyond) {
            exact.doubts.push(Doubt::UnknownLimit(Resource::Memory));
        } else if !is_beyond && !is_well_past {
            let used = match resident {
                Some(_) => format!("{} MiB", generous.memory >> 20),
                None => "less than twice the heap".to_owned(),
            };
            exact.doubts.push(Doubt::NearLimit(Resource::Memory, used));
        }
        Ok(exact)
    }
}

fn overrun(run: &Run) -> Option<Resource> {
    match run.verdict {
        Verdict::TimeLimit => Some(Resource::Time),
        Verdict::MemoryLimit => Some(Resource::Memory),
        _ => None,
    }
}
