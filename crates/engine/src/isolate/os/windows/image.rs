//! This program as it is loaded in memory. `process::abort` and `process::exit` end a process without
//! asking any handler, so they are changed there, as a debugger sets a breakpoint. The file stays as it is.

use std::ffi::{CStr, c_void};
use std::hint::black_box;
use std::ops::Range;
use std::sync::LazyLock;
use std::{mem, ptr, slice};

use windows_sys::Win32::System::Diagnostics::Debug::{
    IMAGE_DIRECTORY_ENTRY_IAT, IMAGE_NT_HEADERS64, IMAGE_OPTIONAL_HEADER64,
};
use windows_sys::Win32::System::LibraryLoader::{GetModuleHandleA, GetProcAddress};
use windows_sys::Win32::System::Memory::{PAGE_EXECUTE_READWRITE, VirtualProtect};

/// `mov ecx, 7` and `int 0x29`, the "fast fail" that every abort of Rust's is compiled to.
static ABORT: [u8; 7] = [0xB9, 7, 0, 0, 0, 0xCD, 0x29];
const INTERRUPT_AT: usize = 5;
const BREAKPOINT: u8 = 0xCC;
/// Where a program's file gives the place of its headers.
const HEADERS_AT: usize = 0x3C;

type Exit = extern "system" fn(u32) -> !;

unsafe extern "C" {
    fn memchr(bytes: *const c_void, byte: i32, count: usize) -> *mut c_void;
}

/// Where the program starts in memory, and the header that says what lies where.
fn headers() -> (usize, IMAGE_OPTIONAL_HEADER64) {
    // SAFETY: the program's own module is always loaded, and starts with these headers.
    unsafe {
        let start = GetModuleHandleA(ptr::null()).cast::<u8>();
        let offset = start.add(HEADERS_AT).cast::<u32>().read();
        let headers = start.add(offset as usize).cast::<IMAGE_NT_HEADERS64>().read_unaligned();
        (start as usize, headers.OptionalHeader)
    }
}

/// The first use is not in a handler, since `make_aborts_breakpoints` comes before any request.
static CODE: LazyLock<Range<usize>> = LazyLock::new(|| {
    let (start, header) = headers();
    let code = start + header.BaseOfCode as usize;
    code..code + header.SizeOfCode as usize
});

/// Whether this is the program's own code, and not that of a library of the system.
pub(super) fn has_code_at(address: u64) -> bool {
    CODE.contains(&(address as usize))
}

pub(super) fn make_aborts_breakpoints() {
    // Or else the pattern itself could be compiled into the code.
    let abort = black_box(&ABORT[..]);
    let mut from = CODE.start + INTERRUPT_AT;
    // SAFETY: all that is read lies in the code. The change is of one byte, so a thread that runs it
    // meanwhile sees one whole instruction or the other.
    unsafe {
        loop {
            let found = memchr(from as _, abort[INTERRUPT_AT].into(), CODE.end - 1 - from);
            if found.is_null() {
                return;
            }
            if slice::from_raw_parts(found.cast::<u8>().sub(INTERRUPT_AT), abort.len()) == abort {
                overwrite(found.cast(), BREAKPOINT);
            }
            from = found as usize + 1;
        }
    }
}

/// Has this program call `replacement` wherever it would call `ExitProcess`.
pub(super) fn replace_exit_process(replacement: Exit) {
    let (start, header) = headers();
    let imports = header.DataDirectory[IMAGE_DIRECTORY_ENTRY_IAT as usize];
    let first = start + imports.VirtualAddress as usize;
    let real = exported(c"kernel32.dll", c"ExitProcess");
    for slot in (first..first + imports.Size as usize).step_by(size_of::<usize>()) {
        // SAFETY: the table holds the address of each imported function, and the two have one signature.
        unsafe {
            if Some((slot as *const usize).read()) == real {
                overwrite(slot as *mut usize, replacement as usize);
            }
        }
    }
}

/// The real `ExitProcess`.
pub(super) fn exit_process(status: u32) -> ! {
    let real = exported(c"kernel32.dll", c"ExitProcess").expect("it was found before");
    // SAFETY: this is its signature.
    unsafe { mem::transmute::<usize, Exit>(real)(status) }
}

/// The address of a function in a library that is loaded.
pub(super) fn exported(library: &CStr, name: &CStr) -> Option<usize> {
    // SAFETY: both strings end with a NUL.
    let found =
        unsafe { GetProcAddress(GetModuleHandleA(library.as_ptr().cast()), name.as_ptr().cast()) };
    found.map(|function| function as usize)
}

/// Does nothing where the system forbids it.
///
/// # Safety
///
/// The program must be right with either value in that place.
unsafe fn overwrite<T>(place: *mut T, value: T) {
    let mut protection = 0;
    // SAFETY: the page is writable for the write, and stays executable for the other threads.
    unsafe {
        if VirtualProtect(place.cast(), size_of::<T>(), PAGE_EXECUTE_READWRITE, &mut protection)
            != 0
        {
            place.write_volatile(value);
            VirtualProtect(place.cast(), size_of::<T>(), protection, &mut protection);
        }
    }
}
