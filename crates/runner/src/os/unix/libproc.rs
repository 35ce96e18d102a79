//! What macOS tells of live processes.

use std::mem;
use std::time::Duration;

use nix::libc::{RUSAGE_INFO_V2, c_int, proc_listchildpids, proc_pid_rusage, rusage_info_v2};
use nix::unistd::Pid;

use crate::os::Usage;

/// More children of one process than this are not followed.
const MAX_CHILDREN: usize = 1024;

unsafe extern "C" {
    /// Gives the nanoseconds in a tick, as a numerator and a denominator. libc's is deprecated.
    fn mach_timebase_info(ratio: *mut [u32; 2]) -> c_int;
}

/// What a process and its descendants have used: their CPU time, and the memory that they hold now.
pub(super) fn usage(root: Pid) -> Usage {
    let (mut ticks, mut memory) = (0, 0);
    let mut pending = vec![root];
    while let Some(process) = pending.pop() {
        pending.extend(children(process));
        let Some(used) = figures(process) else { continue };
        ticks += used.ri_user_time + used.ri_system_time;
        // These are of the children that it has waited for.
        ticks += used.ri_child_user_time + used.ri_child_system_time;
        memory += used.ri_resident_size;
    }
    Usage { time: duration(ticks), memory }
}

/// The peak of a live process is not told, so this is what it holds now.
pub(super) fn peak_memory(process: Pid) -> u64 {
    figures(process).map_or(0, |used| used.ri_resident_size)
}

fn figures(process: Pid) -> Option<rusage_info_v2> {
    // SAFETY: all zeros are a valid `rusage_info_v2`, which is what the call fills for this flavour.
    unsafe {
        let mut used: rusage_info_v2 = mem::zeroed();
        let status = proc_pid_rusage(process.as_raw(), RUSAGE_INFO_V2, (&raw mut used).cast());
        (status == 0).then_some(used)
    }
}

/// A tick is a nanosecond on Intel, and 125/3 of one on Apple's own processors.
fn duration(ticks: u64) -> Duration {
    let mut ratio = [1, 1];
    // SAFETY: the array has the layout of `mach_timebase_info_data_t`, and outlives the call.
    unsafe { mach_timebase_info(&mut ratio) };
    Duration::from_nanos(ticks) * ratio[0] / ratio[1].max(1)
}

pub(super) fn children(process: Pid) -> Vec<Pid> {
    let mut ids = [0; MAX_CHILDREN];
    let bytes = size_of_val(&ids) as c_int;
    // SAFETY: the call writes at most that many bytes.
    unsafe { proc_listchildpids(process.as_raw(), ids.as_mut_ptr().cast(), bytes) };
    ids.into_iter().take_while(|&id| id > 0).map(Pid::from_raw).collect()
}

/// Orphans go to launchd, so this process adopts none.
pub(super) fn adopted_with(_assignment: &str) -> Option<Pid> {
    None
}
