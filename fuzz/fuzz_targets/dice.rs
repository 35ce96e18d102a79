//! The rolling die: `core` against `naive`.

#![no_main]

use gridcheck_harness::fuzz::{Case, DICE};

libfuzzer_sys::fuzz_target!(|case: Case<DICE>| case.check());
