//! The problems. A sibling is one more entry in this file.

use std::time::Duration;

use gridcheck_model::Site;

use crate::best_tile::rules::BestTile;
use crate::dice::rules::{Dice, Die};
use crate::judge::Judge;
use crate::simulation::Bounds;
use crate::tiles::rules::Tiles;

const MIB: u64 = 1 << 20;

pub static BOJ_23796: Tiles = Tiles {
    bounds: Bounds::Judge,
    judge: &Judge {
        name: "boj-23796",
        aliases: &["23796", "2048"],
        summary: "one move of 2048 on 8×8, tiles to 2^30",
        time: Duration::from_secs(1),
        memory: 512 * MIB,
        site: Site::Baekjoon,
    },
    side: 8,
    max_exponent: 30,
    keys: ["L", "R", "U", "D"],
};

pub static BOJ_23288: Dice = Dice {
    bounds: Bounds::Judge,
    judge: &Judge {
        name: "boj-23288",
        aliases: &["23288", "dice"],
        summary: "a die rolling on an N×M map of 1 to 9",
        time: Duration::from_secs(2),
        memory: 1024 * MIB,
        site: Site::Baekjoon,
    },
    square: false,
    max_side: 20,
    max_moves: 1000,
    max_value: 9,
    die: Die::Standard,
};

pub static BOJ_12100: BestTile = BestTile {
    bounds: Bounds::Judge,
    judge: &Judge {
        name: "boj-12100",
        aliases: &["12100"],
        summary: "the best tile after five moves of 2048",
        ..*BOJ_23796.judge
    },
};

static KATTIS_2048: Tiles = Tiles {
    bounds: Bounds::Judge,
    judge: &Judge {
        name: "kattis-2048",
        aliases: &[],
        summary: "4×4, tiles up to 1024, directions 0 to 3",
        site: Site::Kattis,
        ..*BOJ_23796.judge
    },
    side: 4,
    max_exponent: 10,
    keys: ["0", "2", "1", "3"],
};

static CODETREE_2048: Tiles = Tiles {
    bounds: Bounds::Judge,
    judge: &Judge {
        name: "codetree-2048",
        aliases: &[],
        summary: "4×4, tiles up to 2048",
        time: Duration::from_millis(500),
        memory: 64 * MIB,
        site: Site::Codetree,
    },
    side: 4,
    max_exponent: 11,
    keys: ["L", "R", "U", "D"],
};

static CODETREE_CUBE: Dice = Dice {
    bounds: Bounds::Judge,
    judge: &Judge {
        name: "codetree-cube",
        aliases: &[],
        summary: "a mirrored die on an n×n map of 1 to 6",
        site: Site::Codetree,
        ..*BOJ_23288.judge
    },
    square: true,
    max_side: 20,
    max_moves: 1000,
    max_value: 6,
    die: Die::Mirrored,
};

#[derive(Clone, Copy)]
pub enum AnySimulation {
    Tiles(&'static Tiles),
    Dice(&'static Dice),
    BestTile(&'static BestTile),
}

pub static ALL: &[AnySimulation] = &[
    AnySimulation::Tiles(&BOJ_23796),
    AnySimulation::Dice(&BOJ_23288),
    AnySimulation::Tiles(&KATTIS_2048),
    AnySimulation::Tiles(&CODETREE_2048),
    AnySimulation::Dice(&CODETREE_CUBE),
    AnySimulation::BestTile(&BOJ_12100),
];

/// Evaluates code that is generic over `Simulation` on an `AnySimulation`.
#[macro_export]
macro_rules! with_simulation {
    ($any:expr, |$problem:ident| $body:expr) => {
        match $any {
            $crate::AnySimulation::Tiles($problem) => $body,
            $crate::AnySimulation::Dice($problem) => $body,
            $crate::AnySimulation::BestTile($problem) => $body,
        }
    };
}
