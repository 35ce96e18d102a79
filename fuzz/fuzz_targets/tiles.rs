//! One move of 2048: every backend of `core` against `naive`.

#![no_main]

use gridcheck_harness::fuzz::TilesCase;

libfuzzer_sys::fuzz_target!(|case: TilesCase| case.check());
