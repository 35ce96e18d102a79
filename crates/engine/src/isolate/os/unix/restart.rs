//! Starts this program again, and lets the copy run as far as the call that started it. Unlike a fork,
//! the copy has every thread that the code before the call starts, such as those of a pool.

use std::cell::RefCell;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, parent_id};
use std::process::{self, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use super::process::{Process, answer_all, receive, send};
use super::signals;
use crate::isolate::message::{Reply, Serve, pack, unpack};
use crate::isolate::test_name;

/// Holds the parent's id and the descriptor of the socket. The id keeps a program that the copy runs
/// from taking itself for a copy too.
const VARIABLE: &str = "GRIDCHECK_WORKER";
/// A copy that takes longer to come to its first call is taken to wait for something that the
/// original holds, such as a lock on a file.
const MAX_SETUP: Duration = Duration::from_secs(60);

/// The calls of one thread so far. A copy is told what they gave, and does not make them again.
#[derive(Default)]
pub(super) struct Calls {
    pub(super) results: Vec<Vec<u8>>,
    /// In a copy, its socket and the greeting: the wanted call's place, then the earlier results.
    wanted: Option<(UnixStream, Vec<u8>)>,
}

thread_local! {
    pub(super) static CALLS: RefCell<Calls> = RefCell::default();
}

/// Whether a copy of the program can be made to come to this thread's calls, in their order.
pub(super) fn is_restartable() -> bool {
    test_name().is_some() || thread::current().name() == Some("main")
}

/// A copy that waits for requests in the call at `place`, unless it does not get there.
pub(super) fn start(place: &str) -> Option<Process> {
    let mut command = Command::new(env::current_exe().ok()?);
    match test_name() {
        Some(test) => command.args([&test, "--exact", "--include-ignored", "--nocapture"]),
        None => command.args(env::args_os().skip(1)),
    };
    let mut process = Process::start(|_forking, _, socket, errors| {
        let descriptor = socket.as_raw_fd();
        // SAFETY: `fcntl` may be called between a fork and an exec.
        let inherit = move || match unsafe { libc::fcntl(descriptor, libc::F_SETFD, 0) } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        };
        // SAFETY: as above.
        unsafe { command.pre_exec(inherit) };
        command.env(VARIABLE, format!("{} {descriptor}", process::id()));
        let child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(errors).spawn();
        drop((command, socket));
        Ok(child?.id() as libc::pid_t)
    })
    .ok()?;

    let greeting = CALLS.with_borrow(|calls| {
        let earlier = calls.results.iter().map(Vec::as_slice);
        pack(&Vec::from_iter([place.as_bytes()].into_iter().chain(earlier)))
    });
    let reply = process.ask(&greeting, Some(Instant::now() + MAX_SETUP));
    matches!(reply, Reply::Answered(_)).then_some(process)
}

/// In a copy, gives the result of a call before the wanted one, and never returns from that one.
pub(super) fn follow(place: &str, serve: Serve) -> Option<Vec<u8>> {
    let (socket, greeting) = CALLS.with_borrow_mut(|it| it.wanted.take()).or_else(be_greeted)?;
    let made = CALLS.with_borrow(|calls| calls.results.len());
    let fields = unpack(&greeting);
    if let Some(result) = fields.get(1 + made).map(|it| it.to_vec()) {
        CALLS.with_borrow_mut(|calls| {
            calls.results.push(result.clone());
            calls.wanted = Some((socket, greeting));
        });
        return Some(result);
    }
    // At another place, the copy has gone another way than the original.
    if fields[0] == place.as_bytes() && send(&socket, &[]).is_ok() {
        signals::become_expendable();
        let _ = answer_all(&socket, serve);
    }
    // Unlike `_exit`, this lets a coverage tool write its counts.
    process::exit(0)
}

/// The socket and the parent's first message, if this is a copy and this is the thread that it is for.
fn be_greeted() -> Option<(UnixStream, Vec<u8>)> {
    static IS_TAKEN: std::sync::Once = std::sync::Once::new();
    let variable = env::var(VARIABLE).ok()?;
    let (parent, descriptor) = variable.split_once(' ')?;
    if parent != parent_id().to_string() || !is_restartable() {
        return None;
    }
    let descriptor = descriptor.parse().ok()?;
    let mut socket = None;
    // SAFETY: the parent has left this descriptor open, and only one caller gets to own it.
    IS_TAKEN.call_once(|| unsafe {
        libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
        socket = Some(UnixStream::from_raw_fd(descriptor));
    });
    let mut socket = socket?;
    let Ok(Some(greeting)) = receive(&mut socket) else { process::exit(0) };
    Some((socket, greeting))
}
