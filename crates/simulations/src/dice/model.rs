//! A plain exact total for any number of moves. It shares nothing with `core`, which finds its
//! cycles by another method, and is held to `naive` on every case that both can answer.

use super::input::Input;
use super::regions::Regions;
use super::rules::Die;
use super::walk::{self, Move};

/// Up to this many moves are simply made.
pub const STEPWISE: u64 = 1 << 17;

/// The walks on one map. They share its regions, so each is filled once.
pub struct ExactWalks<'a> {
    pub(super) input: &'a Input,
    regions: Regions<'a>,
}

impl<'a> ExactWalks<'a> {
    pub fn new(input: &'a Input) -> Self {
        Self { input, regions: Regions::new(input) }
    }

    pub fn moves(&self, die: Die) -> impl Iterator<Item = Move> + use<'a> {
        walk::after(Move::start(die), self.input, None)
    }

    #[inline(always)]
    pub fn score(&mut self, step: Move) -> u32 {
        self.regions.size(step.row, step.col) * u32::from(self.input.at(step.row, step.col))
    }

    pub fn total(&mut self, die: Die, moves: u64) -> u128 {
        if moves > STEPWISE {
            return self.by_laps(die, moves);
        }
        self.sum(self.moves(die), moves)
    }

    /// Floyd's method. A die has only so many places and states, so one that moves twice as fast as
    /// another meets it again. From there on, each lap of that many moves scores the same.
    pub fn by_laps(&mut self, die: Die, moves: u64) -> u128 {
        let (mut slow, mut fast) = (Move::start(die), Move::start(die));
        let (mut slow_total, mut fast_total) = (0, 0);
        for lap in 1..=moves {
            let between = fast.next(self.input, None);
            (slow, fast) = (slow.next(self.input, None), between.next(self.input, None));
            slow_total += u128::from(self.score(slow));
            fast_total += u128::from(self.score(between)) + u128::from(self.score(fast));
            if slow == fast {
                let laps = u128::from(moves / lap - 1) * (fast_total - slow_total);
                let rest = self.sum(walk::after(slow, self.input, None), moves % lap);
                return slow_total + laps + rest;
            }
        }
        slow_total
    }

    fn sum(&mut self, walk: impl Iterator<Item = Move>, moves: u64) -> u128 {
        walk.take(moves as usize).map(|step| u128::from(self.score(step))).sum()
    }
}
