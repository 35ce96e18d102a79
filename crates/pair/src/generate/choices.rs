//! Picks the variants of enums, and the values of `bool`s and `Option`s.

use gridcheck_model::Draw;

use crate::layout::{Choice, FieldId};

pub(super) struct Choices {
    /// Whether the choices of one family have the same weights, as the cells of a grid should.
    is_shared: bool,
    /// One pick in this many is made anew, and the others repeat the one before.
    run: usize,
    /// After about this many picks the weights are drawn again, so a container may fill and then drain.
    phase: Option<usize>,
    habits: Vec<Habit>,
}

struct Habit {
    key: u64,
    weights: Vec<usize>,
    last: Option<usize>,
}

impl Choices {
    pub(super) fn new(draw: &mut Draw, size: usize) -> Self {
        Self {
            is_shared: draw.below(2) == 0,
            run: draw.pick(&[1, 1, 1, 1, 3, 10]),
            phase: draw.pick(&[None, None, Some(size / 2 + 1), Some(size / 8 + 2)]),
            habits: Vec::new(),
        }
    }

    /// Unless it `may_grow`, one of the options that are nearest to the end.
    pub(super) fn next(
        &mut self,
        draw: &mut Draw,
        field: FieldId,
        choice: &Choice,
        may_grow: bool,
    ) -> usize {
        let key = if self.is_shared { choice.family } else { field as u64 };
        let count = choice.options.len();
        let place = self.habits.iter().position(|habit| habit.key == key).unwrap_or_else(|| {
            self.habits.push(Habit { key, weights: weights(draw, count), last: None });
            self.habits.len() - 1
        });
        let habit = &mut self.habits[place];
        if self.phase.is_some_and(|phase| draw.below(phase) == 0) {
            habit.weights = weights(draw, count);
        }
        let option = match habit.last {
            Some(last) if self.run > 1 && draw.below(self.run) > 0 => last,
            _ => weighted(draw, &habit.weights),
        };
        habit.last = Some(option);
        let shortest = choice.options[choice.shortest].distance;
        if may_grow || choice.options[option].distance == shortest {
            option
        } else {
            choice.shortest
        }
    }
}

fn weights(draw: &mut Draw, count: usize) -> Vec<usize> {
    let palette: &[usize] = match draw.below(4) {
        0 => &[1],
        1 => &[0, 1, 1],
        2 => &[0, 1, 2, 4, 8],
        _ => &[1, 4, 16, 32],
    };
    let mut weights = Vec::from_iter((0..count).map(|_| draw.pick(palette)));
    if weights.iter().all(|&weight| weight == 0) {
        weights[draw.below(count)] = 1;
    }
    weights
}

fn weighted(draw: &mut Draw, weights: &[usize]) -> usize {
    let mut lot = draw.below(weights.iter().sum());
    let mut option = 0;
    while lot >= weights[option] {
        lot -= weights[option];
        option += 1;
    }
    option
}
