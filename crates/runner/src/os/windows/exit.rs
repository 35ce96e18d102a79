//! What a process's status says of its end. An exception that ends a process becomes its status.

use std::process::ExitStatus;

use windows_sys::Win32::Foundation::{
    STATUS_ACCESS_VIOLATION, STATUS_BREAKPOINT, STATUS_COMMITMENT_LIMIT, STATUS_CONTROL_C_EXIT,
    STATUS_DLL_INIT_FAILED, STATUS_DLL_NOT_FOUND, STATUS_ENTRYPOINT_NOT_FOUND,
    STATUS_HEAP_CORRUPTION, STATUS_ILLEGAL_INSTRUCTION, STATUS_INTEGER_DIVIDE_BY_ZERO,
    STATUS_INTEGER_OVERFLOW, STATUS_INVALID_IMAGE_FORMAT, STATUS_NO_MEMORY,
    STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW,
};

use crate::options::Limits;
use crate::os::{ABORT, Ended, Exit};

/// The status of `abort()` in the older C runtime. Only what the program said tells it from `exit(3)`.
const ABORT_STATUS: i32 = 3;
const ABORT_WORDS: [&str; 3] =
    ["terminate called", "Assertion failed", "requested the Runtime to terminate"];

pub(crate) fn exit_of(status: ExitStatus, errors: &str) -> Exit {
    let code = status.code().unwrap_or(-1);
    let fault = match code {
        STATUS_ACCESS_VIOLATION => "an access violation (a bad memory access)",
        STATUS_STACK_OVERFLOW => "a stack overflow (recursion without end, or a huge local array)",
        STATUS_HEAP_CORRUPTION => "a corrupted heap (a bad memory access)",
        STATUS_INTEGER_DIVIDE_BY_ZERO => "a division by zero",
        STATUS_INTEGER_OVERFLOW => "a division that overflows",
        STATUS_ILLEGAL_INSTRUCTION | STATUS_BREAKPOINT => {
            "a trap (often a function that returns no value)"
        }
        // The newer C runtime and Rust abort with this, whatever its name says.
        STATUS_STACK_BUFFER_OVERRUN => ABORT,
        ABORT_STATUS if ABORT_WORDS.iter().any(|words| errors.contains(words)) => ABORT,
        _ if matches!(code as u32 >> 16, 0xC000 | 0x8000) => &format!("the exception {code:#010X}"),
        _ => return Exit::Status(code),
    };
    Exit::Fault(fault.to_owned())
}

/// Node notices by itself.
pub(crate) fn has_overflowed_stack(status: ExitStatus, errors: &str) -> bool {
    status.code() == Some(STATUS_STACK_OVERFLOW) || errors.contains("Maximum call stack size")
}

/// What the judge does not have and may have ended this run, as the text of an error.
pub(crate) fn other_cause(run: &Ended, _judge: Limits) -> Option<String> {
    let cause = match run.status.code()? {
        STATUS_DLL_NOT_FOUND | STATUS_ENTRYPOINT_NOT_FOUND | STATUS_INVALID_IMAGE_FORMAT => {
            "a program cannot start, since a DLL that it needs is missing or is the wrong one; put \
             its compiler's folder first on the PATH"
        }
        STATUS_NO_MEMORY | STATUS_COMMITMENT_LIMIT | STATUS_DLL_INIT_FAILED => {
            "Windows could not start a program, as when it runs out of memory; free some memory and \
             try again"
        }
        STATUS_CONTROL_C_EXIT => "a program was ended from outside, by Ctrl-Break",
        _ => return None,
    };
    Some(cause.to_owned())
}
