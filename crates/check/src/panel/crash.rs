//! Tells a program that crashed from one that said no. Many say no by a failed assertion or by an
//! exception of their own, and a runtime gives those the same status as a typo.

use gridcheck_runner::{Ending, Outcome};

/// How a line starts, in Node, Go or glibc, after a fault that the program did not mean.
const FAULT_LINES: [&str; 9] = [
    "ReferenceError:",
    "TypeError:",
    "RangeError:",
    "panic: runtime error",
    "fatal error:",
    "free(): ",
    "malloc(): ",
    "double free",
    "*** stack smashing",
];
/// The same within what C++ or Rust says as it aborts or panics.
const FAULT_WORDS: [&str; 7] = [
    "std::out_of_range",
    "std::length_error",
    "index out of bounds",
    "out of range for slice",
    "::unwrap()` on",
    "attempt to ",
    "overflowed its stack",
];
/// The classes of `java.lang` that a program throws itself.
const THROWN: [&str; 6] = [
    "AssertionError",
    "Error",
    "Exception",
    "IllegalArgumentException",
    "IllegalStateException",
    "RuntimeException",
];
const RUST_PANIC: i32 = 101;

pub(super) fn has_crashed(outcome: &Outcome) -> bool {
    let Outcome { ending, status, errors, .. } = outcome;
    let has_fault_words = || FAULT_WORDS.iter().any(|it| errors.contains(it));
    let has_fault_line =
        || errors.lines().any(|line| FAULT_LINES.iter().any(|it| line.starts_with(it)));
    match (ending, status) {
        (Ending::Finished, _) => false,
        (Ending::Crashed(how), None) => {
            !how.contains("SIGABRT") || has_fault_words() || has_fault_line()
        }
        (Ending::Crashed(_), Some(1 | 2)) => {
            in_python(errors).or_else(|| in_java(errors)).unwrap_or_else(has_fault_line)
        }
        (Ending::Crashed(_), Some(status)) => *status == RUST_PANIC && has_fault_words(),
        _ => true,
    }
}

/// Whether a traceback ends in anything but a failed `assert` or the exception of a `raise`.
fn in_python(errors: &str) -> Option<bool> {
    let (_, traceback) = errors.rsplit_once("Traceback (most recent call last):")?;
    let (_, frame) = traceback.rsplit_once("\n  File \"")?;
    let exception = frame.lines().skip(1).find(|line| !line.starts_with(' '))?;
    let name = exception.split(':').next()?.rsplit('.').next()?;
    let mut code = frame.lines().skip(1).take_while(|line| line.starts_with(' '));
    let is_raised =
        code.any(|line| line.split_once("raise ").is_some_and(|it| it.1.contains(name)));
    Some(name != "AssertionError" && !is_raised)
}

/// Whether an uncaught exception is one that the JVM or its library threw.
fn in_java(errors: &str) -> Option<bool> {
    let line = errors.lines().find(|line| line.starts_with("Exception in thread \""))?;
    let class = line.split_once("\" ")?.1.split(':').next()?;
    let is_thrown = class.strip_prefix("java.lang.").is_some_and(|it| THROWN.contains(&it));
    Some(class.starts_with("java.") && !is_thrown)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exception_is_a_crash_unless_the_program_meant_it() {
        let python = |code: &str, exception: &str| {
            let frame = format!("  File \"a.py\", line 1, in <module>\n    {code}\n    ^^^");
            in_python(&format!("Traceback (most recent call last):\n{frame}\n{exception}\n"))
        };
        assert_eq!(python("assert n < 9", "AssertionError"), Some(false));
        assert_eq!(python("if n: raise ValueError('n')", "ValueError: n"), Some(false));
        assert_eq!(python("raise Illegal", "rules.Illegal"), Some(false));
        assert_eq!(python("assert n < LIMT", "NameError: name 'LIMT'"), Some(true));
        assert_eq!(python("raise ValueError(a[9])", "IndexError: list index"), Some(true));
        let java = |class: &str| in_java(&format!("Exception in thread \"main\" {class}\n\tat A"));
        assert_eq!(java("java.lang.RuntimeException: n is even"), Some(false));
        assert_eq!(java("Validator$Illegal"), Some(false));
        assert_eq!(java("java.lang.NullPointerException"), Some(true));
        assert_eq!(java("java.util.InputMismatchException: For input"), Some(true));
    }
}
