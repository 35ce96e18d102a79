//! One run in a fresh process, watched until it ends or passes a limit.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::mem;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use gridcheck_model::text::encoding;

use crate::confinement::Confinement;
use crate::error::{Context, Error, Result};
use crate::messages;
use crate::options::Limits;
use crate::os::{self, Ended, Group, Pipe, Usage};
use crate::outcome::{Ending, Outcome};
use crate::scratch::{self, Scratch};
use crate::supervisor::Supervisor;

/// How often a running program is looked at.
pub(crate) const TICK: Duration = Duration::from_millis(10);
/// The same, when only looking can tell whether it passes the limit of memory.
const QUICK_TICK: Duration = Duration::from_millis(1);
/// How much is kept of each end of standard error.
const KEPT_ERRORS: usize = 64 << 10;
/// How much is kept of the output of a program that passed a limit.
const KEPT_OUTPUT: usize = 4096;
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
    // A warm run that Ctrl-C has ended must not be made again, since even its start can change a file.
    if Supervisor::is_interrupted() {
        return Err(Error::Interrupted);
    }
    let Place { scratch, outputs, confinement } = place;
    // A file, as on a judge. Node's `process.exit` drops what it has yet to write to a pipe.
    let output = tempfile::tempfile_in(outputs).or_cannot(scratch::using_it)?;
    command.stdout(output.try_clone().or_cannot(scratch::using_it)?).stderr(Stdio::piped());
    let (mut group, pipes) =
        Group::spawn(command, limits.stack(), Some(limits.time), scratch.watchdog(), confinement)
            .or_cannot(|| format!("start {}", command.get_program().display()))?;
    let mut capture = Capture { output, pipe: pipes.errors, errors: Vec::new() };
    let mut seen_memory = 0;
    let stopped = watch(&group, &mut capture, limits, &mut seen_memory)?;
    let was_stopped = stopped.is_some();
    let (status, mut used) = group.end();
    // The final figure is 0 for a program that is smaller than gridcheck.
    used.memory = used.memory.max(seen_memory);
    // A pipe holds at most 1 MiB. The bound is for a writer that got away.
    for _ in 0..32 {
        if !capture.read(Pipe::DELAY) {
            break;
        }
    }

    let errors = os::with_line_feeds(mem::take(&mut capture.errors));
    let errors = messages::fold_repeats(&String::from_utf8_lossy(&errors));
    let mut ending = if capture.printed_more_than(limits.output) {
        Ending::TooMuchOutput(limits.output)
    } else if os::free_space(scratch.path()) == Some(0) {
        // An output that the disk cut short must not pass for a wrong answer.
        return Err(Error::Unusable(format!("cannot {}: it is full", scratch::using_it())));
    } else {
        ending(stopped, status, used, &errors, limits)
    };
    let has_ended = matches!(ending, Ending::Finished | Ending::Crashed(_));
    let output = capture.printed(if has_ended { limits.output } else { KEPT_OUTPUT });
    let mut output = output.or_cannot(|| "read the program's output".to_owned())?;
    if has_ended && output.len() > limits.output {
        // Only now is it known how much of the file was not the system's line ends.
        ending = Ending::TooMuchOutput(limits.output);
        output.truncate(KEPT_OUTPUT);
    }
    let Usage { time, memory } = used;
    let outcome = Outcome {
        lacked_stack: limits.may_lack_stack
            && matches!(ending, Ending::Crashed(_))
            && os::has_overflowed_stack(status, &errors),
        ending,
        status: if was_stopped { None } else { os::exit_of(status, &errors).status() },
        output: encoding::from_bytes(output),
        errors,
        time,
        memory,
        warm: false,
    };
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
    os::other_cause(&run, limits).map_or(Ok(()), |cause| Err(Error::Unusable(cause)))
}

/// The final figures outrank the reason for stopping: where a live process cannot be looked at,
/// they are the only ones.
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
        None => Ending::Crashed(os::exit_of(status, errors).sentence()),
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
        if capture.pipe.is_some() {
            capture.read(tick);
        } else {
            // A closed pipe nearly always means that the end is microseconds away.
            std::thread::sleep(nap);
            nap = tick.min(nap * 3 / 2);
        }
        if Supervisor::is_interrupted() {
            return Err(Error::Interrupted);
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
    pipe: Option<Pipe>,
    errors: Vec<u8>,
}

impl Capture {
    /// Takes what is in the pipe, and says whether anything was.
    fn read(&mut self, wait: Duration) -> bool {
        let mut chunk = [0; 32 << 10];
        let length = self.pipe.as_mut().and_then(|pipe| pipe.read(&mut chunk, wait));
        match length {
            Some(0) => self.pipe = None,
            Some(length) => self.errors.extend_from_slice(&chunk[..length]),
            None => {}
        }
        if self.errors.len() > 4 * KEPT_ERRORS {
            self.errors.drain(KEPT_ERRORS..self.errors.len() - KEPT_ERRORS);
        }
        length.is_some()
    }

    /// Whether that is so even if all of it is line ends.
    fn printed_more_than(&self, bytes: usize) -> bool {
        self.printed_bytes() > bytes.saturating_mul(os::LINE_END_BYTES) as u64
    }

    fn printed_bytes(&self) -> u64 {
        self.output.metadata().map_or(0, |file| file.len())
    }

    /// The start of standard output, as a judge would get it. It is whole if it has at most so many bytes.
    fn printed(&mut self, most: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(4096);
        self.output.rewind()?;
        (&self.output)
            .take(most.saturating_mul(os::LINE_END_BYTES) as u64)
            .read_to_end(&mut bytes)?;
        Ok(os::with_line_feeds(bytes))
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
