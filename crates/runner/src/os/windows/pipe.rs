//! A pipe from a program, which can be read with a time limit. Windows cannot poll one, so a thread
//! reads it. That ends when the program's job does.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const CHUNK_BYTES: usize = 32 << 10;

pub(crate) struct Pipe {
    chunks: Receiver<Vec<u8>>,
    unread: VecDeque<u8>,
}

impl Pipe {
    /// How long it may take until what has been written can be read.
    pub(crate) const DELAY: Duration = Duration::from_secs(5);

    pub(super) fn new(mut pipe: impl Read + Send + 'static) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(1);
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; CHUNK_BYTES];
            while let Ok(length @ 1..) = pipe.read(&mut chunk) {
                if sender.send(chunk[..length].to_vec()).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self { chunks, unread: VecDeque::new() })
    }

    /// How many bytes it read, which is 0 once the pipe is closed. `None` if none came in time.
    pub(crate) fn read(&mut self, buffer: &mut [u8], wait: Duration) -> Option<usize> {
        if self.unread.is_empty() {
            match self.chunks.recv_timeout(wait) {
                Ok(chunk) => self.unread = chunk.into(),
                Err(RecvTimeoutError::Timeout) => return None,
                Err(RecvTimeoutError::Disconnected) => {}
            }
        }
        self.unread.read(buffer).ok()
    }
}
