//! A child process that answers requests over a socket.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitStatus;
use std::sync::{Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use libc::pid_t;

use super::signals;
use crate::error::{Error, Result};
use crate::isolate::message::{Reply, Serve, pack};
use crate::{lock, panics};

/// Another thread's child must not inherit this child's end of a socket, and keep it open.
static FORKING: Mutex<()> = Mutex::new(());

/// How much of the end of a child's standard error is kept.
const KEPT_ERRORS: usize = 1 << 16;
/// How often a silent child is looked at, to see whether it is still alive.
const LOOK_EVERY: Duration = Duration::from_millis(50);
/// Sent where the length of a message would be, it stands for a milestone.
const MILESTONE: usize = usize::MAX;

pub(super) struct Process {
    socket: BufReader<Child>,
    errors: UnixStream,
    /// It reads `errors` all the time, or else a child that writes much would block.
    reader: Option<JoinHandle<Vec<u8>>>,
}

/// Reads what the child sends, as far as its death.
struct Child {
    id: pid_t,
    socket: UnixStream,
    deadline: Option<Instant>,
    status: Option<ExitStatus>,
}

impl Read for Child {
    /// A process that the child has started may hold the socket open, so its end is not waited for.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.socket.read(buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock && self.status.is_none() => {}
                result => return result,
            }
            if self.deadline.is_some_and(|deadline| deadline < Instant::now()) {
                // SAFETY: the id is that of a child which has not been waited for.
                unsafe { libc::kill(self.id, libc::SIGKILL) };
            }
            let mut status = 0;
            // SAFETY: the pointer is to a local.
            if unsafe { libc::waitpid(self.id, &mut status, libc::WNOHANG) } != 0 {
                self.status = Some(ExitStatus::from_raw(status));
                return Ok(0);
            }
        }
    }
}

impl Process {
    /// `spawn` is given the child's ends of the socket and of its standard error.
    pub(super) fn start(
        spawn: impl FnOnce(MutexGuard<()>, [&UnixStream; 2], UnixStream, OwnedFd) -> io::Result<pid_t>,
    ) -> io::Result<Self> {
        let forking = lock(&FORKING);
        let (socket, its_socket) = UnixStream::pair()?;
        let (errors, its_errors) = UnixStream::pair()?;
        let id = spawn(forking, [&socket, &errors], its_socket, its_errors.into())?;
        socket.set_read_timeout(Some(LOOK_EVERY))?;
        let socket = BufReader::new(Child { id, socket, deadline: None, status: None });
        let mut process = Self { socket, errors, reader: None };
        let errors = process.errors.try_clone()?;
        process.reader = Some(thread::Builder::new().spawn(|| read_the_end_of(errors))?);
        Ok(process)
    }

    /// A copy of this process as it is now, but with only this thread. It calls `prepare` first.
    pub(super) fn forked(prepare: &dyn Fn(), serve: Serve) -> Result<Self> {
        // A child could wait for ever for the lock on the hook.
        panics::install_hook();
        Self::start(|forking, parents_ends, socket, errors| {
            fork(forking, errors, move || {
                let nowhere = File::create("/dev/null")?;
                // SAFETY: the child never returns to the owners of these descriptors. With them
                // open, it would not see its parent end.
                unsafe {
                    libc::dup2(nowhere.as_raw_fd(), libc::STDOUT_FILENO);
                    for end in parents_ends {
                        libc::close(end.as_raw_fd());
                    }
                }
                prepare();
                answer_all(&socket, serve)
            })
        })
        .map_err(|cause| Error::new(format!("cannot start a process: {cause}")))
    }

    /// Unless it answers before the deadline, the child is killed.
    pub(super) fn ask(&mut self, request: &[u8], deadline: Option<Instant>) -> Reply {
        self.socket.get_mut().deadline = deadline;
        // A child that is dead already shows as one below.
        let _ = send(&self.socket.get_ref().socket, request);
        let mut milestones = 0;
        loop {
            match receive(&mut self.socket) {
                Ok(Some(reply)) => return Reply::Answered(reply),
                Ok(None) => milestones += 1,
                Err(_) => {
                    let (status, errors) = self.end();
                    return Reply::Died { run: signals::death(status, errors), milestones };
                }
            }
        }
    }

    /// Waits for the child, which ends with its socket, and gives the end of its standard error.
    pub(super) fn end(&mut self) -> (ExitStatus, String) {
        let child = self.socket.get_mut();
        let _ = child.socket.shutdown(Shutdown::Both);
        let status = *child.status.get_or_insert_with(|| wait(child.id));
        // A process that the child has left behind may hold its standard error open.
        let _ = self.errors.shutdown(Shutdown::Read);
        let errors = self.reader.take().and_then(|it| it.join().ok()).unwrap_or_default();
        (status, String::from_utf8_lossy(&errors).into_owned())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

/// The child's side, until the parent closes the socket.
pub(super) fn answer_all(socket: &UnixStream, serve: Serve) -> io::Result<()> {
    let mut requests = BufReader::new(socket);
    let milestone = || {
        let mut socket = socket;
        // If the parent is gone, the reply will fail too.
        let _ = socket.write_all(&MILESTONE.to_le_bytes());
    };
    while let Ok(Some(request)) = receive(&mut requests) {
        let reply = serve(&request, &milestone);
        send(socket, &reply)?;
    }
    Ok(())
}

pub(super) fn send(mut socket: &UnixStream, message: &[u8]) -> io::Result<()> {
    socket.write_all(&pack(&[message]))
}

/// A message, or `None` for a milestone.
pub(super) fn receive(socket: &mut impl Read) -> io::Result<Option<Vec<u8>>> {
    let mut length = [0; size_of::<usize>()];
    socket.read_exact(&mut length)?;
    match usize::from_le_bytes(length) {
        MILESTONE => Ok(None),
        length => {
            let mut message = vec![0; length];
            socket.read_exact(&mut message)?;
            Ok(Some(message))
        }
    }
}

fn read_the_end_of(mut stream: UnixStream) -> Vec<u8> {
    let mut kept = Vec::new();
    while (&mut stream).take(KEPT_ERRORS as u64).read_to_end(&mut kept).is_ok_and(|it| it > 0) {
        kept.drain(..kept.len().saturating_sub(KEPT_ERRORS));
    }
    kept
}

/// Starts a child that does `work` with `errors` as its standard error, and exits.
fn fork(
    forking: MutexGuard<()>,
    errors: OwnedFd,
    work: impl FnOnce() -> io::Result<()>,
) -> io::Result<pid_t> {
    // SAFETY: the child never returns from here. The C library keeps the allocator's lock usable
    // across a fork, and the code under test, which may wait for any other lock, runs under a timer.
    match unsafe { libc::fork() } {
        ..0 => Err(io::Error::last_os_error()),
        0 => {
            drop(forking);
            signals::become_expendable();
            // SAFETY: both descriptors are open.
            unsafe { libc::dup2(errors.as_raw_fd(), libc::STDERR_FILENO) };
            // A panic must not unwind into the frames of the parent.
            let is_done = matches!(catch_unwind(AssertUnwindSafe(work)), Ok(Ok(())));
            signals::exit(i32::from(!is_done))
        }
        child => {
            // The child's ends are closed before another thread may fork.
            drop((errors, work));
            Ok(child)
        }
    }
}

fn wait(child: pid_t) -> ExitStatus {
    let mut status = 0;
    // SAFETY: the pointer is to a local.
    while unsafe { libc::waitpid(child, &mut status, 0) } < 0
        && io::Error::last_os_error().kind() == ErrorKind::Interrupted
    {}
    ExitStatus::from_raw(status)
}
