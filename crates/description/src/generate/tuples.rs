//! Drafts columns in which no tuple occurs twice, for `distinct`.

use rustc_hash::FxHashSet;

use super::styles::shuffle;
use crate::Set;
use gridcheck_model::Draw;

/// One column for each set, or `None` if the sets have too few tuples.
pub(super) fn distinct(
    sets: &[&Set],
    count: usize,
    is_modest: bool,
    draw: &mut Draw,
) -> Option<Vec<Vec<i64>>> {
    let whole: Vec<u128> = sets.iter().map(|set| u128::from(set.last_index()) + 1).collect();
    let product = |sides: &[u128]| sides.iter().fold(1, |all, &side| side.saturating_mul(all));
    if product(&whole) < count as u128 {
        return None;
    }
    // Tuples drawn from a small corner of the sets are often adjacent; others seldom are.
    let room = count as u128 * if is_modest { 2 } else { draw.pick(&[1, 2, 4, u64::MAX.into()]) };
    let mut side = 1;
    let sides = loop {
        let sides: Vec<_> = whole.iter().map(|&length| length.min(side)).collect();
        if product(&sides) >= room || sides == whole {
            break sides;
        }
        side += side.div_ceil(8);
    };
    let mut tuples = sample(product(&sides), count, draw);
    match draw.below(6) {
        0 => tuples.sort_unstable(),
        1 => tuples.sort_unstable_by(|a, b| b.cmp(a)),
        _ => {}
    }
    let from_top = !is_modest && draw.below(3) == 2;
    let column = |(set, &side): (&&Set, &u128)| {
        let first = if from_top { set.last_index() - (side - 1) as u64 } else { 0 };
        let digit = |tuple: &mut u128| {
            let index = (*tuple % side) as u64;
            *tuple /= side;
            set.nth(first + index)
        };
        tuples.iter_mut().map(digit).collect()
    };
    Some(sets.iter().zip(&sides).map(column).collect())
}

/// `count` different numbers below `total`, in random order.
pub(super) fn sample(total: u128, count: usize, draw: &mut Draw) -> Vec<u128> {
    // Shuffling them all is faster than hashing most of them.
    if total <= 2 * count as u128 {
        let mut numbers = Vec::from_iter(0..total);
        shuffle(&mut numbers, draw);
        numbers.truncate(count);
        return numbers;
    }
    let mut seen = FxHashSet::default();
    // Floyd's algorithm: one draw for each number, however few are left.
    let take = |last: u128| {
        let drawn = u128::from_le_bytes(draw.array()) % (last + 1);
        let number = if seen.contains(&drawn) { last } else { drawn };
        seen.insert(number);
        number
    };
    let mut numbers: Vec<_> = (total - count as u128..total).map(take).collect();
    shuffle(&mut numbers, draw);
    numbers
}
