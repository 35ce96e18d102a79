//! What Linux's `/proc` tells of live processes. Elsewhere these reads find nothing.

use std::fs;
use std::path::Path;
use std::time::Duration;

use nix::unistd::{Pid, SysconfVar, sysconf};

use crate::os::Usage;

/// What a process and its descendants have used: their CPU time, and the most memory that they
/// are known to have held at once.
pub(super) fn usage(root: Pid) -> Usage {
    let (mut time, mut resident, mut peak) = (Duration::ZERO, 0, 0);
    let mut pending = vec![root];
    while let Some(process) = pending.pop() {
        pending.extend(children(process));
        let status = read(process, "status");
        time += cpu_time(process);
        resident += bytes(&status, "VmRSS:");
        peak = peak.max(bytes(&status, "VmHWM:"));
    }
    Usage { time, memory: resident.max(peak) }
}

/// The most memory that one process has held.
pub(super) fn peak_memory(process: Pid) -> u64 {
    bytes(&read(process, "status"), "VmHWM:")
}

/// With that of the children that it has waited for.
fn cpu_time(process: Pid) -> Duration {
    let ticks_a_second = sysconf(SysconfVar::CLK_TCK).ok().flatten().unwrap_or(100) as u32;
    let stat = read(process, "stat");
    // These are fields 14 to 17. The second is the name, which may hold spaces.
    let from_third = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    let ticks = from_third.skip(14 - 3).take(4).flat_map(str::parse::<u64>).sum();
    Duration::from_secs(ticks) / ticks_a_second
}

fn bytes(status: &str, label: &str) -> u64 {
    let value = status.lines().find_map(|line| line.strip_prefix(label)?.split_whitespace().next());
    value.and_then(|kib| kib.parse::<u64>().ok()).unwrap_or(0) << 10
}

pub(super) fn children(process: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    threads.flat_map(|thread| children_of_thread(&thread.path())).collect()
}

/// A child of this process's first thread, which is the one that adopts orphans, that has this in its
/// environment.
pub(super) fn adopted_with(assignment: &str) -> Option<Pid> {
    let adopted = children_of_thread(Path::new(&format!("/proc/self/task/{}", Pid::this())));
    let has_it = |child: &Pid| read(*child, "environ").split('\0').any(|entry| entry == assignment);
    adopted.into_iter().find(has_it)
}

fn children_of_thread(thread: &Path) -> Vec<Pid> {
    let list = fs::read_to_string(thread.join("children")).unwrap_or_default();
    list.split_whitespace().flat_map(str::parse).map(Pid::from_raw).collect()
}

fn read(process: Pid, file: &str) -> String {
    String::from_utf8_lossy(&fs::read(format!("/proc/{process}/{file}")).unwrap_or_default()).into()
}
