//! One move of 2048: every backend of `core` against `naive`.

#![no_main]

use gridcheck_harness::fuzz::TilesCase;
use gridcheck_harness::{Checkout, Replayer};

libfuzzer_sys::fuzz_target!(
    init: Checkout { root: concat!(env!("CARGO_MANIFEST_DIR"), "/..").into(), replayer: Replayer::Light }.enter(),
    |case: TilesCase| case.check()
);
