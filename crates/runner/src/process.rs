//! One run in a fresh process, watched until it ends or passes a limit.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use gridcheck_model::text::encoding;

use crate::confinement::Confinement;
use crate::error::{Context, Error, Result};
use crate::messages;
use crate::options::Limits;
use crate::outcome::{Ending, Outcome};
use crate::scratch::{self, Scratch};
use crate::unix::group::Group;
use crate::unix::procfs::Usage;
use crate::unix::ulimit::{Ended, SHELL};
use crate::unix::{self, signals};

/// How often a running program is looked at.
pub(crate) const TICK: Duration = Duration::from_millis(10);
/// The same, when only looking can tell whether it passes the limit of memory.
const QUICK_TICK: Duration = Duration::from_millis(1);
/// How much is kept of each end of standard error.
const KEPT_ERRORS: usize = 64 << 10;
/// What runtimes say when an allocation fails before the memory is ever resident.
const OUT_OF_MEMORY: [&str; 5] =
    ["bad_alloc", "OutOfMemoryError", "MemoryError", "out of memory", "memory allocation of"];

/// Where a process is started.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub(crate) scratch: &'a Scratch,
    /// The folder of its standard output. It must be free to write there, to open `/dev/stdout`.
    pub(crate) outputs: &'a Path,
    pub(crate) confinement: Option<&'a Confinement>,
}

impl<'a> Place<'a> {
    pub(crate) fn unconfined(scratch: &'a Scratch) -> Self {
        Self { scratch, outputs: scratch.path(), confinement: None }
    }
}

pub(crate) fn run(command: &mut Command, limits: Limits, place: Place) -> Result<Outcome> {
    let Place { scratch, outputs, confinement } = place;
    // A file, as on a judge. Node's `process.exit` drops what it has yet to write to a pipe.
    let output = tempfile::tempfile_in(outputs).or_cannot(scratch::using_it)?;
    command.stdout(output.try_clone().or_cannot(scratch::using_it)?).stderr(Stdio::piped());
    let (mut group, [_, _, pipe]) =
        Group::spawn(command, limits.stack(), Some(limits.time), scratch.watchdog(), confinement)
            .or_cannot(|| format!("start {}", command.get_program().display()))?;
    let mut capture = Capture { output, pipe, errors: Vec::new() };
    let mut seen_memory = 0;
    let stopped = watch(&group, &mut capture, limits, &mut seen_memory)?;
    let was_stopped = stopped.is_some();
    let (status, mut used) = group.end();
    // The final figure is 0 for a program that is smaller than gridcheck.
    used.memory = used.memory.max(seen_memory);
    // A pipe holds at most 1 MiB. The bound is for a writer that got away.
    for _ in 0..32 {
        if !capture.read(Duration::ZERO) {
            break;
        }
    }

    let errors = messages::fold_repeats(&String::from_utf8_lossy(&capture.errors));
    let ending = if capture.printed_more_than(limits.output) {
        Ending::TooMuchOutput(limits.output)
    } else if unix::free_space(scratch.path()) == Some(0) {
        // An output that the disk cut short must not pass for a wrong answer.
        return Err(Error::Unusable(format!("cannot {}: it is full", scratch::using_it())));
    } else {
        ending(stopped, status, used, &errors, limits)
    };
    let has_ended = matches!(ending, Ending::Finished | Ending::Crashed(_));
    let output = capture.printed(if has_ended { limits.output } else { 4096 });
    let output = output.or_cannot(|| "read the program's output".to_owned())?;
    let Usage { time, memory } = used;
    let outcome =
        Outcome { ending, status: status.code(), output, errors, time, memory, warm: false };
    // Past the judge's own limits, it does not matter what ended it.
    if !was_stopped && memory <= limits.resident() && time <= limits.time {
        rule_out_other_causes(&outcome, status, capture.printed_bytes(), limits)?;
    }
    Ok(outcome)
}

/// Fails if something that the judge does not have may have ended the run.
fn rule_out_other_causes(
    outcome: &Outcome,
    status: ExitStatus,
    printed_bytes: u64,
    limits: Limits,
) -> Result<()> {
    if matches!(outcome.ending, Ending::TooMuchOutput(_)) {
        return Ok(());
    }
    let mut said = String::new();
    if !status.success() {
        said.extend(outcome.errors.chars().chain(outcome.output.chars().take(1000)));
    }
    let run = Ended { status, time: outcome.time, printed_bytes, said: &said };
    if let Some(limit) = SHELL.to_blame(&run, limits) {
        return Err(Error::Unusable(format!(
            "a program seems to have been stopped by {limit}, which is not the judge's; \
             run gridcheck in a shell without that limit"
        )));
    }
    // GCC's driver reports the same of the compiler proper.
    if unix::was_killed(status) || said.contains("Killed signal terminated program") {
        return Err(Error::Unusable(
            "a program was killed from outside (SIGKILL) within the judge's limits, as when the \
             system runs out of memory; free some memory and try again"
                .to_owned(),
        ));
    }
    Ok(())
}

/// The final figures outrank the reason for stopping: without `/proc` they are the only ones.
fn ending(
    stopped: Option<Ending>,
    status: ExitStatus,
    used: Usage,
    errors: &str,
    limits: Limits,
) -> Ending {
    match stopped {
        _ if used.memory > limits.resident() => Ending::OutOfMemory(limits.memory),
        None if !status.success() && OUT_OF_MEMORY.iter().any(|it| errors.contains(it)) => {
            Ending::OutOfMemory(limits.memory)
        }
        None | Some(Ending::Stalled(_)) if used.time > limits.time => {
            Ending::OutOfTime(limits.time)
        }
        Some(ending) => ending,
        None if status.success() => Ending::Finished,
        None => Ending::Crashed(unix::describe(status)),
    }
}

/// Returns when the program has ended, or with the limit for which it must be stopped.
///
/// Time is CPU time, so that a busy machine fails no right program. The clock counts only against
/// a program that makes no progress at all, or next to none for very long.
fn watch(
    group: &Group,
    capture: &mut Capture,
    limits: Limits,
    seen_memory: &mut u64,
) -> Result<Option<Ending>> {
    let idle_limit = limits.time + Duration::from_secs(2);
    let clock_limit = idle_limit * 10;
    let tick = if group.hidden_memory() > limits.resident() { QUICK_TICK } else { TICK };
    let started = Instant::now();
    let (mut looked, mut progressed, mut time) = (started, started, Duration::ZERO);
    let mut nap = Duration::from_micros(20);
    loop {
        if signals::interrupted() {
            return Err(Error::Interrupted);
        }
        if capture.pipe.is_some() {
            capture.read(tick);
        } else {
            // A closed pipe nearly always means that the end is microseconds away.
            std::thread::sleep(nap);
            nap = tick.min(nap * 3 / 2);
        }
        if group.has_exited() {
            return Ok(None);
        }
        if looked.elapsed() < tick {
            continue;
        }
        looked = Instant::now();
        let used = group.usage();
        *seen_memory = used.memory.max(*seen_memory);
        if used.time > time {
            (time, progressed) = (used.time, looked);
        }
        return Ok(Some(match () {
            () if capture.printed_more_than(limits.output) => Ending::TooMuchOutput(limits.output),
            () if used.memory > limits.resident() => Ending::OutOfMemory(limits.memory),
            () if time > limits.time => Ending::OutOfTime(limits.time),
            () if progressed.elapsed() > idle_limit => Ending::Stalled(idle_limit),
            () if started.elapsed() > clock_limit => Ending::Stalled(clock_limit),
            () => continue,
        }));
    }
}

struct Capture {
    output: File,
    /// Standard error, until it is closed.
    pipe: Option<File>,
    errors: Vec<u8>,
}

impl Capture {
    /// Takes what is in the pipe, and says whether anything was.
    fn read(&mut self, wait: Duration) -> bool {
        let [is_ready] = unix::readable([self.pipe.as_ref()], wait);
        let mut chunk = [0; 32 << 10];
        match self.pipe.as_mut().filter(|_| is_ready).map(|pipe| pipe.read(&mut chunk)) {
            Some(Ok(0) | Err(_)) => self.pipe = None,
            Some(Ok(length)) => self.errors.extend_from_slice(&chunk[..length]),
            None => {}
        }
        if self.errors.len() > 4 * KEPT_ERRORS {
            self.errors.drain(KEPT_ERRORS..self.errors.len() - KEPT_ERRORS);
        }
        is_ready
    }

    fn printed_more_than(&self, bytes: usize) -> bool {
        self.printed_bytes() > bytes as u64
    }

    fn printed_bytes(&self) -> u64 {
        self.output.metadata().map_or(0, |file| file.len())
    }

    /// At most so many bytes from the start of standard output.
    fn printed(&mut self, most: usize) -> io::Result<String> {
        let mut bytes = Vec::with_capacity(4096);
        self.output.rewind()?;
        (&self.output).take(most as u64).read_to_end(&mut bytes)?;
        Ok(encoding::from_bytes(bytes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Without `/proc`, every program that does not end by itself is stopped as stalled.
    #[test]
    fn a_stalled_program_is_judged_by_what_it_used() {
        let second = Duration::from_secs(1);
        let limits = Limits { time: second, memory: 64 << 20, ..Limits::TOOL };
        let stalled = Ending::Stalled(3 * second);
        let judge = |time, memory| {
            ending(Some(stalled.clone()), ExitStatus::default(), Usage { time, memory }, "", limits)
        };
        assert_eq!(judge(3 * second, 1 << 20), Ending::OutOfTime(second));
        assert_eq!(judge(3 * second, 65 << 20), Ending::OutOfMemory(64 << 20));
        assert_eq!(judge(second / 2, 1 << 20), stalled);
    }
}
