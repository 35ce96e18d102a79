//! A plain exact total for any number of moves. It shares nothing with `core`, which finds its
//! cycles by another method, and is held to `naive` on every case that both can answer.

use super::input::Input;
use super::regions::Regions;
use super::rules::Die;
use super::walk::{self, Move};

/// Up to this many moves are simply made.
pub const STEPWISE: u64 = 1 << 17;

pub struct ExactWalk<'a> {
    input: &'a Input,
    die: Die,
    regions: Regions<'a>,
}

/// Every walk ends in a cycle, because the die has only so many places and states.
#[derive(Clone, Copy)]
pub struct Course {
    pub lead_in: u64,
    pub cycle: u64,
}

impl<'a> ExactWalk<'a> {
    pub fn new(input: &'a Input, die: Die) -> Self {
        Self { input, die, regions: Regions::new(input) }
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> + use<'a> {
        walk::endless(self.input, self.die, None)
    }

    pub fn score(&mut self, step: Move) -> u32 {
        self.regions.size(step.row, step.col) * u32::from(self.input.at(step.row, step.col))
    }

    /// By Floyd's method.
    pub fn course(&self) -> Course {
        let next = |step: Move| step.next(self.input, None);
        let start = Move::start(self.die);
        let (mut slow, mut fast) = (next(start), next(next(start)));
        while slow != fast {
            (slow, fast) = (next(slow), next(next(fast)));
        }
        let mut course = Course { lead_in: 0, cycle: 1 };
        slow = start;
        while slow != fast {
            (slow, fast, course.lead_in) = (next(slow), next(fast), course.lead_in + 1);
        }
        fast = next(slow);
        while slow != fast {
            (fast, course.cycle) = (next(fast), course.cycle + 1);
        }
        course
    }

    pub fn total(&mut self, moves: u64) -> u128 {
        if moves > STEPWISE {
            return self.by_laps(self.course(), moves);
        }
        self.scores().take(moves as usize).sum()
    }

    /// Each move of the lead-in is made once, and each of the cycle as often as it comes round.
    pub fn by_laps(&mut self, Course { lead_in, cycle }: Course, moves: u64) -> u128 {
        let in_cycle = moves.saturating_sub(lead_in);
        let (laps, rest) = (in_cycle / cycle, in_cycle % cycle);
        let times = |at: u64| at.checked_sub(lead_in).map_or(1, |at| laps + u64::from(at < rest));
        let made = 0..moves.min(lead_in + cycle);
        made.zip(self.scores()).map(|(at, score)| u128::from(times(at)) * score).sum()
    }

    fn scores(&mut self) -> impl Iterator<Item = u128> {
        self.moves().map(|step| self.score(step).into())
    }
}
