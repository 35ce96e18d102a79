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
        Form::Float => floats(number, number.float(value)),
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
    let mut values = vec![at(0), at(1), at(2), if value < 0 { value.checked_neg() } else { None }];
    for shift in [64, 32, 16, 8, 4, 2, 1] {
        values.push(if shift < bits { at(distance >> shift) } else { None });
    }
    for bit in (0..bits).rev() {
        values.push(distance.checked_sub(1 << bit).and_then(at));
    }
    values
}

fn floats(number: Number, value: f64) -> Vec<Option<i128>> {
    let mut values = Vec::new();
    let mut add = |float: Option<f64>| values.push(float.map(|it| number.bits(it)));
    for notable in
        [0.0, 1.0, -1.0, 2.0, 0.5, 0.1, value.abs(), value.trunc(), value.ceil(), f64::MAX]
    {
        add(Some(notable));
    }
    for exponent in [256, 64, 16, 4, 1] {
        add(Some(value * 10f64.powi(if value.abs() > 1.0 { -exponent } else { exponent })));
    }
    for digits in 0..16 {
        add(format!("{value:.digits$e}").parse().ok());
    }
    let is_whole = value.fract() == 0.0 && value.abs() < 1e16;
    for whole in integers(0, if is_whole { value as i128 } else { 0 }, 54) {
        add(whole.map(|it| it as f64));
    }
    values
}

/// For a value of which only a remainder or a class matters, so that no halving keeps the failure.
pub(super) fn exhaustive(number: Number, value: i128) -> Vec<i128> {
    let mut values = Vec::new();
    match number.form {
        Form::Float => {}
        Form::Char => {
            let complexity = complexity_of_char(char::from_u32(value as u32).unwrap_or_default());
            for &byte in &PLAIN.as_bytes()[..PLAIN.len().min(complexity as usize)] {
                values.push(byte.into());
            }
        }
        Form::Integer | Form::Opaque => {
            let goal = simplest(number);
            for distance in 0..256 {
                values.push(goal.saturating_add(distance));
                values.push(goal.saturating_sub(distance + 1));
            }
            for exponent in 8..127 {
                values.push(value % (1 << exponent));
            }
            for exponent in 3..38 {
                values.push(value % 10i128.pow(exponent));
            }
            values.extend_from_slice(&[value % 998_244_353, value % 1_000_000_007]);
            values.retain(|&it| it.abs_diff(goal) < value.abs_diff(goal) && number.wrap(it) == it);
        }
    }
    values
}
