//! The values that are simpler than one number, character or float.

use crate::layout::{Form, Number};

/// The characters that are easiest to read, in order. The others follow by their codes.
const PLAIN: &str = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";

pub(super) fn complexity_of_char(character: char) -> u128 {
    match character {
        'a'..='z' => character as u128 - 'a' as u128,
        _ => PLAIN.find(character).unwrap_or(PLAIN.len() + character as usize) as u128,
    }
}

pub(super) fn simplest(number: Number) -> i128 {
    if number.form == Form::Char { 'a' as i128 } else { 0.clamp(number.min, number.max) }
}

/// The boldest first. A number's list always has the same length, so that after a success the
/// shrinker goes on from the same step, which makes it a binary search.
pub(super) fn likely(number: Number, value: i128) -> Vec<Option<i128>> {
    let mut values = match number.form {
        Form::Integer | Form::Opaque => integers(simplest(number), value, 8 * number.width as u32),
        Form::Char => {
            let notable =
                ['a', 'b', 'c', '0', '1', 'A', ' ', '\u{80}', 'é', '\u{800}', '\u{10000}'];
            [notable.map(|it| Some(it as i128)).to_vec(), integers(0x80, value.max(0x80), 21)]
                .concat()
        }
        Form::Float => floats(number.float(value)).map(|it| Some(number.bits(it?))).collect(),
    };
    for step in &mut values {
        step.take_if(|other| *other == value || !(number.min..=number.max).contains(other));
    }
    values
}

fn integers(goal: i128, value: i128, bits: u32) -> Vec<Option<i128>> {
    let distance = value.abs_diff(goal);
    let at = |nearer: u128| match nearer < distance {
        true if value > goal => goal.checked_add_unsigned(nearer),
        true => goal.checked_sub_unsigned(nearer),
        false => None,
    };
    let small = [at(0), at(1), at(2), value.checked_neg().filter(|_| value < 0)];
    let shifted =
        [64, 32, 16, 8, 4, 2, 1].map(|shift| at(distance >> shift).filter(|_| shift < bits));
    let lessened = (0..bits).rev().map(|bit| at(distance.checked_sub(1 << bit)?));
    small.into_iter().chain(shifted).chain(lessened).collect()
}

fn floats(value: f64) -> impl Iterator<Item = Option<f64>> {
    let notable =
        [0.0, 1.0, -1.0, 2.0, 0.5, 0.1, value.abs(), value.trunc(), value.ceil(), f64::MAX];
    let nearer_one = [256, 64, 16, 4, 1].map(|exponent| {
        let is_large = value.abs() > 1.0;
        value * 10f64.powi(if is_large { -exponent } else { exponent })
    });
    let rounded = (0..16).map(move |digits| format!("{value:.digits$e}").parse().ok());
    let is_whole = value.fract() == 0.0 && value.abs() < 1e16;
    let whole = integers(0, if is_whole { value as i128 } else { 0 }, 54);
    let whole = whole.into_iter().map(|it| Some(it? as f64));
    notable.into_iter().chain(nearer_one).map(Some).chain(rounded).chain(whole)
}

/// For a value of which only a remainder or a class matters, so that no halving keeps the failure.
pub(super) fn exhaustive(number: Number, value: i128) -> Vec<i128> {
    match number.form {
        Form::Float => Vec::new(),
        Form::Char => {
            let complexity = complexity_of_char(char::from_u32(value as u32).unwrap_or_default());
            PLAIN.chars().take(complexity as usize).map(|it| it as i128).collect()
        }
        Form::Integer | Form::Opaque => {
            let goal = simplest(number);
            let near = (0..256).flat_map(|distance| [goal + distance, goal - distance - 1]);
            let powers = (8..127).map(|exponent| 1 << exponent);
            let moduli = powers.chain((3..38).map(|exponent| 10i128.pow(exponent)));
            let remainders = moduli.chain([998_244_353, 1_000_000_007]).map(|it| value % it);
            let mut values = Vec::from_iter(near.chain(remainders));
            values.retain(|it| it.abs_diff(goal) < value.abs_diff(goal));
            values.retain(|it| (number.min..=number.max).contains(it));
            values
        }
    }
}
