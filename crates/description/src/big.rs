//! Big integers: comparing them as they are written, and the arithmetic of their bounds.
//!
//! The arithmetic is decimal, so that a bound such as `10^1000000` costs time in proportion to its
//! digits. A binary library would take seconds to print it.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::Interval;

pub(crate) const MINUS: i64 = '-' as i64;
pub(crate) const ZERO: i64 = '0' as i64;
pub(crate) const NINE: i64 = '9' as i64;

pub(crate) const LIMB_DIGITS: usize = 9;
const BASE: i128 = 10i128.pow(LIMB_DIGITS as u32);

/// The characters of a number, as the column of a big integer holds them.
pub(crate) type Numeral = Arc<[i64]>;

pub(crate) fn numeral(text: &str) -> Numeral {
    text.bytes().map(i64::from).collect()
}

pub(crate) fn is_negative(numeral: &[i64]) -> bool {
    numeral.first() == Some(&MINUS)
}

pub(crate) fn is_well_formed(numeral: &[i64]) -> bool {
    let digits = &numeral[usize::from(is_negative(numeral))..];
    let starts_well = digits.first().is_some_and(|&first| first != ZERO) || numeral == [ZERO];
    starts_well && digits.iter().all(|digit| (ZERO..=NINE).contains(digit))
}

/// Whether the numeral is a one and zeros, with or without a sign.
pub(crate) fn is_power_of_ten(numeral: &[i64]) -> bool {
    let mut digits = numeral.iter().skip(is_negative(numeral).into());
    digits.next() == Some(&(ZERO + 1)) && digits.all(|&digit| digit == ZERO)
}

pub(crate) fn compare(left: &[i64], right: &[i64]) -> Ordering {
    let by_size = || left.len().cmp(&right.len()).then_with(|| left.cmp(right));
    match (is_negative(left), is_negative(right)) {
        (false, false) => by_size(),
        (true, true) => by_size().reverse(),
        (left, right) => right.cmp(&left),
    }
}

/// The lengths of the numerals from `low` to `high`: those from 0 up, and then the negative ones.
pub(crate) fn lengths([low, high]: &[Numeral; 2]) -> [Interval; 2] {
    let [of_low, of_high] = [low, high].map(|it| it.len() as i128);
    match (is_negative(low), is_negative(high)) {
        (false, false) => [Interval::new(of_low, of_high), Interval::EMPTY],
        (true, false) => [Interval::new(1, of_high), Interval::new(2, of_low)],
        (true, true) => [Interval::EMPTY, Interval::new(of_high, of_low)],
        (false, true) => [Interval::EMPTY; 2],
    }
}

/// The value of a numeral, if it fits.
pub(crate) fn small(numeral: &[i64]) -> Option<i128> {
    let (sign, digits) = if is_negative(numeral) { (-1, &numeral[1..]) } else { (1, numeral) };
    let push =
        |value: i128, &digit: &i64| value.checked_mul(10)?.checked_add((digit - ZERO).into());
    digits.iter().try_fold(0, push).map(|value| sign * value)
}

/// The numeral that is `amount` greater.
pub(crate) fn shifted(numeral: &Numeral, amount: i128) -> Numeral {
    if amount == 0 { numeral.clone() } else { Big::of(numeral).plus(&amount.into()).numeral() }
}

/// Limbs of nine digits, the least significant first. Each has the sign of the number.
#[derive(Clone)]
pub(crate) struct Big(Vec<i128>);

impl From<i128> for Big {
    fn from(value: i128) -> Self {
        Self::carried(&[value])
    }
}

impl Big {
    /// The numeral may start with zeros.
    pub(crate) fn of(numeral: &[i64]) -> Self {
        let (sign, digits) = if is_negative(numeral) { (-1, &numeral[1..]) } else { (1, numeral) };
        let limbs = digits.rchunks(LIMB_DIGITS).map(|limb| sign * small(limb).unwrap_or(0));
        Self::carried(&Vec::from_iter(limbs))
    }

    /// Normalizes limbs of any size and sign.
    fn carried(limbs: &[i128]) -> Self {
        let with_sign = |sign: i128| {
            let (mut result, mut carry) = (Vec::new(), 0);
            while result.len() < limbs.len() || carry > 0 {
                carry += sign * limbs.get(result.len()).unwrap_or(&0);
                result.push(sign * carry.rem_euclid(BASE));
                carry = carry.div_euclid(BASE);
            }
            result.truncate(result.iter().rposition(|&limb| limb != 0).map_or(0, |last| last + 1));
            (carry == 0).then_some(result)
        };
        Self(with_sign(1).or_else(|| with_sign(-1)).unwrap_or_default())
    }

    pub(crate) fn numeral(&self) -> Numeral {
        let mut limbs = self.0.iter().rev();
        let first = limbs.next().unwrap_or(&0).to_string();
        numeral(&limbs.fold(first, |text, limb| text + &format!("{:0LIMB_DIGITS$}", limb.abs())))
    }

    pub(crate) fn limbs(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn negated(&self) -> Self {
        Self(self.0.iter().map(|limb| -limb).collect())
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        let sum = |at| self.0.get(at).unwrap_or(&0) + other.0.get(at).unwrap_or(&0);
        Self::carried(&Vec::from_iter((0..self.limbs().max(other.limbs())).map(sum)))
    }

    /// How many products of limbs `times` takes. A power of ten has one limb that is not zero.
    pub(crate) fn cost_of_times(&self, other: &Self) -> usize {
        self.0.iter().filter(|&&limb| limb != 0).count().saturating_mul(other.limbs())
    }

    pub(crate) fn times(&self, other: &Self) -> Self {
        let mut limbs = vec![0; self.limbs() + other.limbs()];
        for (at, factor) in self.0.iter().enumerate().filter(|(_, limb)| **limb != 0) {
            limbs[at..].iter_mut().zip(&other.0).for_each(|(sum, limb)| *sum += factor * limb);
        }
        Self::carried(&limbs)
    }
}
