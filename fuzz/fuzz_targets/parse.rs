//! The reader never panics, and what it accepts survives printing and reading again.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridcheck_harness::fuzz::parse(bytes));
