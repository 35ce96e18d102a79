//! What the scripts of a search exercised, for the summary of a pass.

use std::iter::repeat;

use gridcheck_model::Tally;

use crate::Calls;
use crate::driven::{Driven, Module};
use crate::refusals::{MAX_MAP_SIDE, refusal};
use crate::script::Action::{BestTile, FromTiles, NewMap, Score, SlideAll, Steps};
use crate::script::{Call, Placement, Script};

/// A kind of call, with its name.
type Event = (&'static str, fn(&Call) -> bool);

const OF_ANY: [Event; 5] = [
    ("calls", |_| true),
    ("refusals", |it| refusal(&it.action).is_some()),
    ("slices at a page's end", |it| it.placement == Placement::PageEnd),
    ("calls on a new thread", |it| it.on_new_thread),
    ("calls made 2^8 times over", |it| it.times >= 1 << 8),
];

const OF_TILES: &[Event] = &[
    ("boards above 2^32", |it| matches!(&it.action, FromTiles { tiles, .. } if is_wide(tiles))),
    ("batches past 2^8", |it| matches!(it.action, SlideAll { .. }) && it.action.values() > 1 << 8),
    ("batches past 2^16", |it| {
        matches!(it.action, SlideAll { .. }) && it.action.values() > 1 << 16
    }),
];

const OF_DICE: &[Event] = &[
    ("totals past 2^32 moves", |it| matches!(it.action, Score { moves, .. } if moves > 1 << 32)),
    (
        "walks with nth",
        |it| matches!(&it.action, Steps { strides, .. } if strides.iter().any(|it| it.nth.is_some())),
    ),
    (
        "sides of 4096",
        |it| matches!(it.action, NewMap { rows, cols, .. } if rows.max(cols) == MAX_MAP_SIDE),
    ),
    ("maps past 2^10 cells", |it| it.action.values() > 1 << 10),
    ("maps past 2^20 cells", |it| it.action.values() > 1 << 20),
];

const OF_BEST_TILE: &[Event] = &[
    ("boards of 1×1", |it| matches!(it.action, BestTile { side: 1, .. })),
    ("boards of 2×2 to 9×9", |it| matches!(it.action, BestTile { side: 2..=9, .. })),
    ("boards from 10×10", |it| matches!(it.action, BestTile { side: 10..=32, .. })),
    ("boards past 20×20", |it| matches!(it.action, BestTile { side: 21..=32, .. })),
    ("boards above 2^32", |it| matches!(&it.action, BestTile { tiles, .. } if is_wide(tiles))),
    ("searches of 0 to 4 moves", |it| matches!(it.action, BestTile { moves: 0..=4, .. })),
    ("searches of 5 to 7 moves", |it| matches!(it.action, BestTile { moves: 5..=7, .. })),
    ("searches of 8 to 10 moves", |it| matches!(it.action, BestTile { moves: 8..=10, .. })),
    (
        "of those, with 2^8 tiles",
        |it| matches!(it.action, BestTile { moves: 8..=10, .. } if it.action.tiles() >= 1 << 8),
    ),
];

fn is_wide(tiles: &[u64]) -> bool {
    tiles.iter().any(|&tile| tile > 1 << 32)
}

impl<P: Driven> Calls<P> {
    /// The best tile's own tally counts only sides, which the calls show without being read as inputs.
    fn rules(&self) -> Option<&dyn Tally<P::Input>> {
        self.0.tally().filter(|_| P::MODULE != Module::BestTile)
    }

    /// Each with whether a refused call counts, which tests nothing of what its arguments ask for.
    fn events_of_calls(&self) -> impl Iterator<Item = (&Event, bool)> + Clone {
        let own = match P::MODULE {
            Module::Tiles => OF_TILES,
            Module::Dice => OF_DICE,
            Module::BestTile => OF_BEST_TILE,
        };
        let all = OF_ANY.iter().zip(repeat(true)).chain(own.iter().zip(repeat(false)));
        all.filter(|_| !self.0.is_sibling())
    }
}

/// The problem's own rules are counted on the first input of each script.
impl<P: Driven> Tally<Script> for Calls<P> {
    fn events(&self) -> Vec<String> {
        let of_rules = self.rules().into_iter().flat_map(|it| it.events());
        of_rules.chain(self.events_of_calls().map(|((name, _), _)| name.to_string())).collect()
    }

    fn count(&self, script: &Script, counts: &mut [u64]) {
        let events = self.events_of_calls();
        let (of_rules, of_calls) = counts.split_at_mut(counts.len() - events.clone().count());
        if let Some(tally) = self.rules()
            && let Some(input) = self.0.inputs_in(script).next()
        {
            tally.count(&input, of_rules);
        }
        for (count, ((_, holds), with_refusals)) in of_calls.iter_mut().zip(events) {
            let calls = script.calls.iter().filter(|call| holds(call));
            *count +=
                calls.filter(|it| with_refusals || refusal(&it.action).is_none()).count() as u64;
        }
    }
}
