//! None of these tests but the ignored ones calls `core`: the harness does that in child processes.

mod public_api;
mod scripts;

use gridcheck_model::{Draw, Generate};
use gridcheck_simulations::{BOJ_12100, BOJ_23288, BOJ_23796, Bounds, Simulation};

use crate::{Calls, Script};

/// The first cases of each of `core`'s modules, in turn.
fn generated(numbers: std::ops::Range<u64>) -> impl Iterator<Item = Script> {
    numbers.flat_map(|number| {
        [
            Calls(BOJ_23796.within(Bounds::Core)).generate(&mut Draw::seeded(1, number)),
            Calls(BOJ_23288.within(Bounds::Core)).generate(&mut Draw::seeded(1, number)),
            Calls(BOJ_12100.within(Bounds::Core)).generate(&mut Draw::seeded(1, number)),
        ]
    })
}

/// The judge of `scripts/mutants`: cases of `cargo test`, with no harness to build and nothing shrunk.
#[test]
#[ignore = "for mutation testing"]
fn mutants_core_agrees_with_the_oracle() {
    for script in generated(0..20_000) {
        assert!(script.answered().execute().is_none());
    }
}
