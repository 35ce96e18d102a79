//! Tests of the harness, and of `core` through it.

mod agreement;
mod broken_core;
mod properties;
mod reading;
mod refusals;
mod symptoms;

use gridcheck_engine::domain::Input;
use gridcheck_engine::{InputFile, Problem, Report, Run, Search};
use gridcheck_model::text::output::grid;
use gridcheck_model::{Catalogue, Draw, Generate, Inputs, Rank, Steps};
use gridcheck_simulations::{BOJ_12100, BOJ_23288, BOJ_23796, Bounds, Simulation, dice, tiles};
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed};

use crate::strategy::Generated;
use crate::{Checkout, Harness, Replayer, read};

/// Seeded and quick, unless `PROPTEST_RNG_SEED` or `PROPTEST_CASES` says otherwise.
fn config(cases: u32) -> Config {
    let is_set = |name| std::env::var_os(name).is_some();
    let given = Config::default();
    Config {
        cases: if is_set("PROPTEST_CASES") { given.cases } else { cases },
        rng_seed: if is_set("PROPTEST_RNG_SEED") { given.rng_seed } else { RngSeed::Fixed(1) },
        // A stored seed changes meaning with the generator. Regressions are kept as text.
        failure_persistence: None,
        ..given
    }
}

fn in_this_checkout() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..").into();
    Checkout { root, replayer: Replayer::Light }.enter();
}

fn file(text: impl AsRef<[u8]>) -> InputFile {
    InputFile::read("case.in", text.as_ref()).unwrap()
}

/// An 8×8 input whose first rows start with these values.
fn board(rows: &[&str], key: &str) -> String {
    let row =
        |at: usize| rows.get(at).copied().unwrap_or("").split_whitespace().chain(["0"; 8]).take(8);
    grid((0..8).map(row)) + key + "\n"
}

fn boards() -> Generated {
    Generated(Harness::of(BOJ_23796).0)
}

fn maps() -> Generated {
    Generated(Harness::of(BOJ_23288).0)
}
