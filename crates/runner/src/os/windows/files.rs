//! Paths, disks and owners.

use std::ffi::OsString;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{ERROR_SUCCESS, FALSE, LocalFree};
use windows_sys::Win32::Security::Authorization::{GetNamedSecurityInfoW, SE_FILE_OBJECT};
use windows_sys::Win32::Security::{
    CheckTokenMembership, IsWellKnownSid, OWNER_SECURITY_INFORMATION, WinBuiltinAdministratorsSid,
    WinLocalSystemSid,
};
use windows_sys::Win32::Storage::FileSystem::{GetDiskFreeSpaceExW, GetShortPathNameW};

use super::checked;
use crate::os::plain_path;

/// A tool can open no longer path in any case.
const MAX_PATH: usize = 260;

/// GCC and the JVM read their arguments in the system's code page, which may lack the letters of a
/// name. Its short form, on a disk that keeps those, does without them.
pub(crate) fn path_for_tools(path: &Path) -> PathBuf {
    let plain = match path.to_str().and_then(|path| path.strip_prefix(r"\\?\UNC\")) {
        Some(share) => PathBuf::from(format!(r"\\{share}")),
        None => plain_path(path),
    };
    if plain.as_os_str().is_ascii() {
        return plain;
    }
    let mut short = [0; MAX_PATH];
    // SAFETY: the name ends in a null, and the call writes at most `MAX_PATH` units.
    let length =
        unsafe { GetShortPathNameW(wide(&plain).as_ptr(), short.as_mut_ptr(), MAX_PATH as u32) };
    match length as usize {
        length @ 1..MAX_PATH => OsString::from_wide(&short[..length]).into(),
        _ => plain,
    }
}

/// The bytes that can still be written where this folder is.
pub(crate) fn free_space(folder: &Path) -> Option<u64> {
    let mut free = 0;
    // SAFETY: the name ends in a null, and the other two figures are optional.
    let result =
        unsafe { GetDiskFreeSpaceExW(wide(folder).as_ptr(), &mut free, null_mut(), null_mut()) };
    checked(result).ok().map(|()| free)
}

/// Whether the file belongs to neither the user, a group of the user's, nor the administrators. On a
/// disk that knows no owners, such as a USB stick, it does not.
pub fn belongs_to_another_user(path: &Path) -> bool {
    let (mut owner, mut descriptor) = (null_mut(), null_mut());
    // SAFETY: the name ends in a null. The owner points into the descriptor, which is freed last.
    unsafe {
        let error = GetNamedSecurityInfoW(
            wide(path).as_ptr(),
            SE_FILE_OBJECT,
            OWNER_SECURITY_INFORMATION,
            &mut owner,
            null_mut(),
            null_mut(),
            null_mut(),
            &mut descriptor,
        );
        let mut is_own = FALSE;
        let is_anothers = error == ERROR_SUCCESS
            && !owner.is_null()
            && IsWellKnownSid(owner, WinBuiltinAdministratorsSid) == FALSE
            && IsWellKnownSid(owner, WinLocalSystemSid) == FALSE
            && CheckTokenMembership(null_mut(), owner, &mut is_own) != FALSE
            && is_own == FALSE;
        LocalFree(descriptor);
        is_anothers
    }
}

fn wide(path: &Path) -> Vec<u16> {
    path.as_os_str().encode_wide().chain([0]).collect()
}
