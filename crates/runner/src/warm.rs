//! A host that keeps Python, a JVM or Node up between runs. The hosts themselves are in `support/`.
//!
//! A host gives no verdict. It returns the output of a run that ended cleanly and far inside
//! every limit, and anything else is left to a fresh process. Python's also runs a *tool*, such as
//! a validator, which has arguments and answers by its exit status.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, Command, Stdio};
use std::time::{Duration, Instant};

use gridcheck_model::text::encoding;

use crate::options::Limits;
use crate::os::{self, Exit, Group, Pipe, SHELL};
use crate::outcome::{Ending, Outcome};
use crate::process::{Place, TICK};
use crate::supervisor::Supervisor;

const START_UP: Duration = Duration::from_secs(10);

pub(crate) enum Reply {
    Finished(Outcome),
    /// The program failed, or did something that the host refuses. The host can go on.
    Failed(Outcome),
    /// The host has ended, is stuck or has grown too large.
    Lost,
}

pub(crate) struct Host {
    requests: ChildStdin,
    replies: Pipe,
    /// The file that holds the arguments of a tool.
    arguments: PathBuf,
    output: PathBuf,
    limits: Limits,
    runs: u64,
    runs_tools: bool,
    group: Group,
}

impl Host {
    /// `None` if the host does not take this program. Each run reads the file `input`.
    pub(crate) fn start(
        mut command: Command,
        input: &Path,
        fresh: Limits,
        place: Place,
    ) -> Option<Self> {
        // Only a fresh run can tell that the shell's limit has cut an output short.
        if SHELL.limits_output(fresh.output) {
            return None;
        }
        let output = place.outputs.join("output");
        let limits = fresh.warm();
        command.args([input, &output]).args([limits.output.to_string(), limits.memory.to_string()]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let (group, pipes) = Group::spawn(
            &mut command,
            fresh.stack(),
            None,
            place.scratch.watchdog(),
            place.confinement,
        )
        .ok()?;
        let mut host = Self {
            requests: pipes.input?,
            replies: pipes.output?,
            arguments: input.with_extension("arguments"),
            output,
            limits,
            runs: 0,
            runs_tools: false,
            group,
        };
        let greeting = host.reply(START_UP)?;
        host.runs_tools = greeting == b't';
        (greeting == b'y' || host.runs_tools).then_some(host)
    }

    pub(crate) fn run(&mut self, time: Duration) -> Reply {
        let _ = fs::remove_file(&self.output);
        let (started, time) = (Instant::now(), time.min(self.limits.time));
        let reply = self.requests.write_all(b"r").ok().and_then(|()| self.reply(time));
        self.runs += 1;
        match (reply, fs::read(&self.output)) {
            (Some(b'y'), Ok(output)) if output.len() <= self.limits.output => {
                Reply::Finished(outcome(Ending::Finished, Some(0), output, started))
            }
            (Some(b'n'), output) => failed(output.unwrap_or_default(), started),
            _ => Reply::Lost,
        }
    }

    /// Any exit status is a finished run. A signal or a limit is left to a fresh process.
    pub(crate) fn run_tool(&mut self, arguments: &[&OsStr], time: Duration) -> Reply {
        let terminated = arguments.iter().flat_map(|it| [it.as_encoded_bytes(), b"\0"]);
        let words = Vec::from_iter(terminated).concat();
        if !self.runs_tools || fs::write(&self.arguments, words).is_err() {
            return Reply::Lost;
        }
        let started = Instant::now();
        let reply = self.requests.write_all(b"t").ok().and_then(|()| self.reply(time / 3));
        self.runs += 1;
        let status = match reply {
            Some(b's') => self.reply(START_UP).map(i32::from),
            Some(_) => return failed(Vec::new(), started),
            None => None,
        };
        let Some(status) = status else { return Reply::Lost };
        let texts = [self.output.clone(), self.output.with_extension("errors")].map(|path| {
            let bytes = fs::read(&path).ok().filter(|it| it.len() <= self.limits.output);
            let _ = fs::remove_file(path);
            bytes
        });
        let [Some(output), Some(errors)] = texts else { return failed(Vec::new(), started) };
        let ending = match status {
            0 => Ending::Finished,
            _ => Ending::Crashed(Exit::Status(status).sentence()),
        };
        let errors = String::from_utf8_lossy(&errors).into_owned();
        Reply::Finished(Outcome { errors, ..outcome(ending, Some(status), output, started) })
    }

    pub(crate) fn runs(&self) -> u64 {
        self.runs
    }

    fn reply(&mut self, wait: Duration) -> Option<u8> {
        let (started, mut byte) = (Instant::now(), [0]);
        while started.elapsed() < wait && !Supervisor::is_interrupted() {
            let length = self.replies.read(&mut byte, TICK);
            if self.group.leaders_peak_memory() > self.limits.resident() {
                break;
            }
            if let Some(length) = length {
                return (length > 0).then_some(byte[0]);
            }
        }
        None
    }
}

fn outcome(ending: Ending, status: Option<i32>, output: Vec<u8>, started: Instant) -> Outcome {
    let output = encoding::from_bytes(os::with_line_feeds(output));
    let time = started.elapsed();
    Outcome {
        ending,
        status,
        output,
        errors: String::new(),
        time,
        memory: 0,
        lacked_stack: false,
        warm: true,
    }
}

fn failed(output: Vec<u8>, started: Instant) -> Reply {
    let ending = Ending::Crashed("It failed in a warm run.".to_owned());
    Reply::Failed(outcome(ending, None, output, started))
}
