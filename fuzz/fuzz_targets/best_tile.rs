//! The best tile after some moves: every backend of `core` against `naive`.

#![no_main]

use gridcheck_harness::fuzz::BestTileCase;
use gridcheck_harness::{Checkout, Replayer};

libfuzzer_sys::fuzz_target!(
    init: Checkout { root: concat!(env!("CARGO_MANIFEST_DIR"), "/..").into(), replayer: Replayer::Light }.enter(),
    |case: BestTileCase| case.check()
);
