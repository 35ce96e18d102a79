//! A job object, which holds processes and all that they start, and ends them when it is closed.

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::time::Duration;
use std::{io, ptr};

use windows_sys::Win32::Foundation::{FILETIME, HANDLE};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_JOB_TIME, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};

use super::checked;

/// Windows counts time in these.
const TICK_NANOS: u64 = 100;
/// More processes of one job than this are not listed.
const MAX_LISTED: usize = 1024;

pub(super) struct Job(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one.
#[repr(C)]
struct IdList {
    assigned: u32,
    listed: u32,
    ids: [usize; MAX_LISTED],
}

impl Job {
    /// Windows ends its processes once they have used this CPU time together.
    ///
    /// It has no limit of memory. That would count what is committed, such as a huge array that is
    /// never touched, and a judge counts only what is resident.
    pub(super) fn new(cpu: Option<Duration>) -> io::Result<Self> {
        // SAFETY: both arguments are optional, and the result is a new handle or null.
        let job = Self(unsafe { owned(CreateJobObjectW(ptr::null(), ptr::null())) }?);
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        let basic = &mut limits.BasicLimitInformation;
        basic.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let ticks = cpu.and_then(|cpu| i64::try_from(cpu.as_nanos() / u128::from(TICK_NANOS)).ok());
        if let Some(ticks) = ticks {
            basic.LimitFlags |= JOB_OBJECT_LIMIT_JOB_TIME;
            basic.PerJobUserTimeLimit = ticks;
        }
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the structure is the one of that class, and outlives the call.
        checked(unsafe {
            SetInformationJobObject(job.handle(), class, (&raw const limits).cast(), size)
        })?;
        Ok(job)
    }

    pub(super) fn add(&self, process: HANDLE) -> io::Result<()> {
        // SAFETY: the call checks both handles.
        checked(unsafe { AssignProcessToJobObject(self.handle(), process) })
    }

    /// The CPU time of all its processes, past and present.
    pub(super) fn time(&self) -> Duration {
        let mut totals = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: the structure is the one of that class.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut totals) };
        Duration::from_nanos((totals.TotalUserTime + totals.TotalKernelTime) as u64 * TICK_NANOS)
    }

    /// The ids of its live processes.
    pub(super) fn members(&self) -> Vec<u32> {
        let mut list = IdList { assigned: 0, listed: 0, ids: [0; MAX_LISTED] };
        // SAFETY: the structure has the layout of that class.
        unsafe { self.query(JobObjectBasicProcessIdList, &mut list) };
        list.ids.iter().take(list.listed as usize).map(|&id| id as u32).collect()
    }

    /// Its processes end soon after this returns.
    pub(super) fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.handle(), 1) };
    }

    /// A query that fails leaves `answer` as it is.
    ///
    /// # Safety
    ///
    /// `T` must be the structure that Windows writes for this class.
    unsafe fn query<T>(&self, class: i32, answer: &mut T) {
        let (answer, size) = (ptr::from_mut(answer).cast(), size_of::<T>() as u32);
        // SAFETY: it writes at most `size` bytes, which the caller says make a `T`.
        unsafe { QueryInformationJobObject(self.handle(), class, answer, size, ptr::null_mut()) };
    }

    fn handle(&self) -> HANDLE {
        self.0.as_raw_handle()
    }
}

pub(super) fn duration(time: FILETIME) -> Duration {
    let ticks = u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos(ticks * TICK_NANOS)
}

/// # Safety
///
/// The handle must be null, or open and nobody else's.
pub(super) unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    // SAFETY: the caller says so.
    let handle = unsafe { HandleOrNull::from_raw_handle(handle) };
    OwnedHandle::try_from(handle).map_err(|_| io::Error::last_os_error())
}
