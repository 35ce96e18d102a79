//! A host that keeps Python or a JVM up between runs. The hosts themselves are in `support/`.
//!
//! A host gives no verdict. It returns the output of a run that ended cleanly and far inside
//! every limit, and anything else is left to a fresh process.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::limits::Limits;
use crate::process::{self, TICK};
use crate::supervisor;
use crate::unix::{self, Group};

const START_UP: Duration = Duration::from_secs(10);

/// The memory that a warm run may use.
pub(crate) fn memory(limits: Limits) -> u64 {
    limits.memory / 3
}

pub(crate) enum Reply {
    Finished(String),
    /// The program failed, or did something that the host refuses. The host can go on.
    Failed,
    /// The host has ended or is stuck.
    Lost,
}

pub(crate) struct Host {
    requests: File,
    replies: File,
    output: PathBuf,
    limits: Limits,
    _group: Group,
}

impl Host {
    /// `None` if the host does not take this program. Each run reads the file `input`.
    pub(crate) fn start(mut command: Command, input: &Path, limits: Limits) -> Option<Self> {
        let output = input.with_file_name("output");
        command
            .args([input, &output])
            .args([limits.output.to_string(), memory(limits).to_string()]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let (_group, [requests, replies, _]) =
            Group::spawn(&mut command, process::stack(limits), None).ok()?;
        let mut host = Self { requests: requests?, replies: replies?, output, limits, _group };
        (host.reply(START_UP)? == b'y').then_some(host)
    }

    pub(crate) fn run(&mut self) -> Reply {
        let _ = fs::remove_file(&self.output);
        // Warm code is faster than fresh, so a run anywhere near the limit is not trusted.
        let reply =
            self.requests.write_all(b"r").ok().and_then(|()| self.reply(self.limits.time / 3));
        match (reply, fs::read(&self.output)) {
            (Some(b'y'), Ok(output)) if output.len() <= self.limits.output => {
                Reply::Finished(String::from_utf8_lossy(&output).into_owned())
            }
            (Some(b'n'), _) => Reply::Failed,
            _ => Reply::Lost,
        }
    }

    fn reply(&mut self, wait: Duration) -> Option<u8> {
        let (started, mut byte) = (Instant::now(), [0]);
        while started.elapsed() < wait && !supervisor::interrupted() {
            if unix::readable([Some(&self.replies)], TICK) == [true] {
                return self.replies.read_exact(&mut byte).ok().map(|()| byte[0]);
            }
        }
        None
    }
}
