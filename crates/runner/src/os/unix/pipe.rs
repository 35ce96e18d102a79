//! A pipe from a program, which can be read with a time limit.

use std::fs::File;
use std::io::Read;
use std::os::fd::{AsFd, OwnedFd};
use std::time::Duration;

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

pub(crate) struct Pipe(File);

impl Pipe {
    /// How long it may take until what has been written can be read.
    pub(crate) const DELAY: Duration = Duration::ZERO;

    pub(super) fn new(pipe: impl Into<OwnedFd>) -> Self {
        Self(File::from(pipe.into()))
    }

    /// How many bytes it read, which is 0 once the pipe is closed. `None` if none came in time.
    pub(crate) fn read(&mut self, buffer: &mut [u8], wait: Duration) -> Option<usize> {
        let mut polled = [PollFd::new(self.0.as_fd(), PollFlags::POLLIN)];
        // A signal only cuts the wait short.
        let _ = poll(&mut polled, PollTimeout::try_from(wait).unwrap_or(PollTimeout::MAX));
        (polled[0].any() != Some(false)).then(|| self.0.read(buffer).unwrap_or(0))
    }
}
