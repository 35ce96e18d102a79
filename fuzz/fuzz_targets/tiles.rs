//! One move of 2048: every backend of `core` against `naive`.

#![no_main]

use gridcheck_harness::fuzz::TilesCase;

libfuzzer_sys::fuzz_target!(
    init: gridcheck_harness::replay_from_checkout(concat!(env!("CARGO_MANIFEST_DIR"), "/..").into()),
    |case: TilesCase| case.check()
);
