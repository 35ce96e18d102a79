//! The rolling die: `core` against `naive`.

#![no_main]

use gridcheck_harness::fuzz::DiceCase;

libfuzzer_sys::fuzz_target!(|case: DiceCase| case.check());
