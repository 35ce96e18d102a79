//! CPU time under Wine, where the tests can be run from Linux. A job there always reports none, and
//! `GetProcessTimes` gives the caller's own. Only a live thread tells the truth.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::os::windows::io::{AsRawHandle, HandleOrInvalid, OwnedHandle};
use std::sync::LazyLock;
use std::time::Duration;

use windows_sys::Win32::Foundation::{FALSE, FILETIME};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::LibraryLoader::{GetModuleHandleA, GetProcAddress};
use windows_sys::Win32::System::Threading::{GetThreadTimes, OpenThread, THREAD_QUERY_INFORMATION};
use windows_sys::s;

use super::job::{duration, owned};

static IS_WINE: LazyLock<bool> = LazyLock::new(|| {
    // SAFETY: both names end in a null, and ntdll is in every process.
    unsafe { GetProcAddress(GetModuleHandleA(s!("ntdll.dll")), s!("wine_get_version")).is_some() }
});

/// The time at which each thread was last seen, by its id.
#[derive(Default)]
pub(super) struct Clock(RefCell<BTreeMap<u32, Duration>>);

impl Clock {
    /// That of these processes, and of those of earlier calls. It is zero on Windows itself.
    pub(super) fn time_of(&self, processes: &[u32]) -> Duration {
        let mut seen = self.0.borrow_mut();
        if *IS_WINE && !processes.is_empty() {
            for thread in threads_of(processes) {
                let time = seen.entry(thread).or_default();
                *time = time_of_thread(thread).unwrap_or_default().max(*time);
            }
        }
        seen.values().sum()
    }
}

fn threads_of(processes: &[u32]) -> Vec<u32> {
    // SAFETY: the call gives a new handle, or the invalid one.
    let snapshot =
        unsafe { HandleOrInvalid::from_raw_handle(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0)) };
    let Ok(snapshot) = OwnedHandle::try_from(snapshot) else { return Vec::new() };
    let mut entry =
        THREADENTRY32 { dwSize: size_of::<THREADENTRY32>() as u32, ..Default::default() };
    let mut threads = Vec::new();
    // SAFETY: the handle is open, and the entry has its size in it.
    unsafe {
        let mut has_one = Thread32First(snapshot.as_raw_handle(), &mut entry);
        while has_one != FALSE {
            if processes.contains(&entry.th32OwnerProcessID) {
                threads.push(entry.th32ThreadID);
            }
            has_one = Thread32Next(snapshot.as_raw_handle(), &mut entry);
        }
    }
    threads
}

fn time_of_thread(id: u32) -> Option<Duration> {
    // SAFETY: it gives a new handle or null.
    let thread = unsafe { owned(OpenThread(THREAD_QUERY_INFORMATION, FALSE, id)) }.ok()?;
    let [mut start, mut end, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the handle is open, and the pointers are to locals.
    unsafe { GetThreadTimes(thread.as_raw_handle(), &mut start, &mut end, &mut kernel, &mut user) };
    Some(duration(kernel) + duration(user))
}
