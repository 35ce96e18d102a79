//! The best tile after some moves: every backend of `core` against `naive`.

#![no_main]

use gridcheck_harness::fuzz::BestTileCase;

libfuzzer_sys::fuzz_target!(
    init: gridcheck_harness::replay_from_checkout(concat!(env!("CARGO_MANIFEST_DIR"), "/..").into()),
    |case: BestTileCase| case.check()
);
