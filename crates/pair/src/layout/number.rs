//! Bytes that make one value, and leave the structure as it is.

use super::probe::{Prefix, Probe, Prober};
use crate::tokens::{self, tokens};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Number {
    pub(crate) form: Form,
    /// In bytes.
    pub(crate) width: usize,
    /// As those of `int_in_range` are.
    is_big_endian: bool,
    /// Whether the bytes count from `min`, and not in two's complement from zero.
    counts_from_min: bool,
    /// The bounds of its values. The value of a float is its bits, and of a character its code.
    pub(crate) min: i128,
    pub(crate) max: i128,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Integer,
    Float,
    Char,
    /// One byte, whose effect is not understood.
    Opaque,
}

/// What a byte is flipped by. It is odd, so that it also flips a flag.
const FLIP: u8 = 0x15;

impl Number {
    pub(crate) const OPAQUE: Self = Self::unsigned(Form::Opaque, 1);
    pub(crate) const CHAR: Self = Self { max: char::MAX as i128, ..Self::unsigned(Form::Char, 4) };

    /// A `u128` is taken as signed, so that an `i128` holds every value.
    pub(crate) const fn unsigned(form: Form, width: usize) -> Self {
        let (min, max) =
            if width == 16 { (i128::MIN, i128::MAX) } else { (0, (1 << (8 * width)) - 1) };
        Self { form, width, is_big_endian: false, counts_from_min: false, min, max }
    }

    pub(crate) const fn signed(width: usize) -> Self {
        let max = i128::MAX >> (128 - 8 * width);
        Self { min: -max - 1, max, ..Self::unsigned(Form::Integer, width) }
    }

    /// The value that wraps around to this one.
    pub(crate) fn wrap(&self, value: i128) -> i128 {
        if self.min <= value && value <= self.max {
            return value;
        }
        let count = self.max.abs_diff(self.min) + 1;
        self.min.wrapping_add((value.wrapping_sub(self.min) as u128 % count) as i128)
    }

    pub(super) fn write(&self, value: i128, bytes: &mut Vec<u8>) {
        let raw = if self.counts_from_min { value.wrapping_sub(self.min) } else { value };
        if self.is_big_endian {
            bytes.extend_from_slice(&raw.to_be_bytes()[16 - self.width..]);
        } else {
            bytes.extend_from_slice(&raw.to_le_bytes()[..self.width]);
        }
    }

    /// `bytes` holds the number's own, and then zeros.
    pub(super) fn value(&self, mut bytes: [u8; 16]) -> i128 {
        if self.is_big_endian {
            bytes[..self.width].reverse();
        }
        let raw = i128::from_le_bytes(bytes);
        self.wrap(if self.counts_from_min { raw.wrapping_add(self.min) } else { raw })
    }

    pub(super) fn bytes_of_raw(&self, raw: u128) -> Vec<u8> {
        let mut bytes = Vec::new();
        Self { counts_from_min: false, ..*self }.write(raw as i128, &mut bytes);
        bytes
    }

    pub(crate) fn float(&self, bits: i128) -> f64 {
        if self.width == 4 {
            f32::from_bits(bits as u32).into()
        } else {
            f64::from_bits(bits as u64)
        }
    }

    pub(crate) fn bits(&self, float: f64) -> i128 {
        if self.width == 4 { (float as f32).to_bits().into() } else { float.to_bits().into() }
    }

    /// The number that starts with the next byte, which is known to change a value.
    pub(super) fn learn(prober: &mut Prober, prefix: &Prefix, base: &Probe) -> Self {
        let Some((width, flipped)) = measure(prober, prefix, base) else { return Self::OPAQUE };
        let example = new_values(base, &flipped).first().copied().unwrap_or_default();
        if example.starts_with('\'') && width == 4 {
            return Self::CHAR;
        }
        if integer(example).is_none() {
            let is_float = example.parse::<f64>().is_ok() && matches!(width, 4 | 8);
            return if is_float { Self::unsigned(Form::Float, width) } else { Self::OPAQUE };
        }
        let mut value_of = |number: Self, raw: u128| {
            let probe = prober.complete(prefix, &number.bytes_of_raw(raw))?;
            // The value is not new beside an input that has it already.
            let new = [base, &flipped].map(|other| new_values(other, &probe)).concat();
            integer(new.first()?)
        };
        let little = Self::unsigned(Form::Integer, width);
        let big = Self { is_big_endian: true, ..little };
        let mut bounded = [little, big].into_iter().filter_map(|it| it.with_bounds(&mut value_of));
        bounded.next().unwrap_or(Self::OPAQUE)
    }

    /// `None` unless consecutive bytes in this order give consecutive values.
    fn with_bounds(self, value_of: &mut dyn FnMut(Self, u128) -> Option<i128>) -> Option<Self> {
        // Zero itself may be an exception, as it is for a `NonZero`.
        let min = value_of(self, 1)?.wrapping_sub(1);
        let mut is_in_line = |raw: u128| value_of(self, raw) == Some(min.wrapping_add(raw as i128));
        let all_ones = u128::MAX >> (128 - 8 * self.width);
        if !is_in_line(2) {
            return None;
        }
        if min == 0 && is_in_line(all_ones) {
            return Some(self);
        }
        if min == 0 && is_in_line(all_ones / 2) && value_of(self, all_ones) == Some(-1) {
            return Some(Self { is_big_endian: self.is_big_endian, ..Self::signed(self.width) });
        }
        let (mut last, mut beyond) = (2, all_ones.saturating_add(1));
        while beyond - last > 1 {
            let middle = u128::midpoint(last, beyond);
            if value_of(self, middle) == Some(min.wrapping_add(middle as i128)) {
                last = middle;
            } else {
                beyond = middle;
            }
        }
        Some(Self { counts_from_min: true, min, max: min.checked_add_unsigned(last)?, ..self })
    }
}

/// Flips one more byte for as long as that changes the same values again, and no other. Gives the
/// width, and the input with all those bytes flipped.
fn measure(prober: &mut Prober, prefix: &Prefix, base: &Probe) -> Option<(usize, Probe)> {
    let flipped = [base.filler ^ FLIP; 16];
    let mut latest = prober.complete(prefix, &flipped[..1])?;
    let changed = new_values(base, &latest).len();
    let mut width = 1;
    while width < flipped.len()
        && let Some(wider) = prober.complete(prefix, &flipped[..=width])
        && wider.structure() == base.structure()
        && wider.sums != latest.sums
        && new_values(base, &wider).len() == changed
    {
        latest = wider;
        width += 1;
    }
    Some((width, latest))
}

/// The numbers and strings that the second text has more often than the first.
fn new_values<'a>(first: &Probe, second: &'a Probe) -> Vec<&'a str> {
    fn values(text: &str) -> Vec<&str> {
        let is_value = |kind| matches!(kind, tokens::Kind::Number | tokens::Kind::Quoted);
        tokens(text).iter().filter(|it| is_value(it.kind)).map(|it| it.text).collect()
    }
    let (old, new) = (values(&first.text), values(&second.text));
    // Most of two long texts is the same, at their starts and their ends.
    let start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let (old, new) = (&old[start..], &new[start..]);
    let end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
    let mut old = old[..old.len() - end].to_vec();
    let mut is_new = |value: &&str| {
        let place = old.iter().position(|it| it == value);
        place.map(|place| old.swap_remove(place)).is_none()
    };
    new[..new.len() - end].iter().copied().filter(&mut is_new).collect()
}

fn integer(text: &str) -> Option<i128> {
    text.parse().ok().or_else(|| Some(text.parse::<u128>().ok()? as i128))
}
