//! The rolling die: `core` against `naive`.

#![no_main]

use gridcheck_harness::fuzz::DiceCase;

libfuzzer_sys::fuzz_target!(
    init: gridcheck_harness::replay_from_checkout(concat!(env!("CARGO_MANIFEST_DIR"), "/..").into()),
    |case: DiceCase| case.check()
);
