//! A shell that sleeps beside this process, and cleans up after it if it is killed outright.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use nix::unistd::Pid;

use crate::os::unix::signals;

pub(crate) struct Watchdog {
    /// Its standard input is a pipe, which the kernel closes however this process ends.
    shell: Child,
    leaders: Mutex<Vec<Pid>>,
    /// The same on one line. Unlike a pipe, a file does not wake the shell for every run.
    list: File,
}

impl Watchdog {
    /// It will remove this folder too.
    pub(crate) fn start(folder: &Path) -> io::Result<Self> {
        signals::keep_exit_statuses();
        signals::survive_large_writes();
        let list = File::create(folder.join("leaders"))?;
        fs::write(folder.join("watchdog.sh"), include_str!("../../../support/watchdog.sh"))?;
        let mut shell = Command::new("/bin/sh");
        shell.arg("watchdog.sh").current_dir(folder).env_clear().process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(Self { shell: shell.spawn()?, leaders: Mutex::default(), list })
    }

    pub(crate) fn watch(&self, leader: Pid) {
        self.update(|leaders| leaders.push(leader));
    }

    /// Call this before the leader is reaped, while its id can be nobody else's.
    pub(crate) fn forget(&self, leader: Pid) {
        self.update(|leaders| leaders.retain(|&it| it != leader));
    }

    fn update(&self, change: impl FnOnce(&mut Vec<Pid>)) {
        let mut leaders = self.leaders.lock().unwrap_or_else(PoisonError::into_inner);
        change(&mut leaders);
        let ids: Vec<_> = leaders.iter().map(Pid::to_string).collect();
        // This fails only on a full disk, of which the next run will tell.
        let _ = self.list.write_all_at((ids.join(" ") + "\n").as_bytes(), 0);
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        let _ = self.shell.kill().and_then(|()| self.shell.wait());
    }
}
