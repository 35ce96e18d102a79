//! Steers the die. Left alone it stays near its start, so a track sets the cells that it meets.

use super::input::Input;
use super::rules::Die;
use super::walk::Move;

pub struct Track<'a> {
    input: &'a mut Input,
    /// The cells that the die has met. Changing one of them would change the walk so far.
    laid: Vec<bool>,
    last: Move,
}

impl<'a> Track<'a> {
    pub fn new(input: &'a mut Input, die: Die) -> Self {
        Self { laid: vec![false; input.cells.len()], input, last: Move::start(die) }
    }

    /// Takes the die to this row and column, if the cells already laid allow it. Keeping the value of a
    /// cell where that serves makes the track part of regions.
    pub fn head_for(&mut self, goal: (usize, usize), keeps_cells: bool) {
        let (rows, cols) = (self.input.rows, self.input.cols);
        let distance = |step: Move| step.row.abs_diff(goal.0) + step.col.abs_diff(goal.1);
        for _ in 0..2 * (rows + cols) {
            self.roll(|step, old| {
                let turned = |value: u8| Move { turn: step.bottom.cmp(&value), ..step };
                let ahead = |value: &u8| distance(turned(*value).rolled(rows, cols, None));
                let values = [if keeps_cells { old } else { step.bottom }, step.bottom, old, 1, 6];
                values.into_iter().min_by_key(ahead).filter(|_| distance(step) > 0).unwrap_or(old)
            });
            if distance(self.last) == 0 {
                break;
            }
        }
    }

    /// Sends the die straight on, so that it may go to and fro between two walls: a long cycle.
    pub fn shuttle(&mut self) {
        for _ in 0..2 * self.input.rows.max(self.input.cols) {
            self.roll(|step, _| step.bottom);
        }
    }

    /// Makes one move, and gives a cell that is met for the first time the value that `choose` says.
    fn roll(&mut self, choose: impl FnOnce(Move, u8) -> u8) {
        let step = self.last.rolled(self.input.rows, self.input.cols, None);
        let at = step.row * self.input.cols + step.col;
        if !std::mem::replace(&mut self.laid[at], true) {
            self.input.cells[at] = choose(step, self.input.cells[at]);
        }
        self.last = Move { turn: step.bottom.cmp(&self.input.cells[at]), ..step };
    }
}
