//! Finds primes below 2^64.

use crate::Interval;

const SMALL: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
const GREATEST_U64_PRIME: u64 = u64::MAX - 58;

/// The Miller–Rabin test, with bases that are known to make no mistake in this range.
pub(crate) fn is_prime(number: u64) -> bool {
    if number < 2 || SMALL.iter().any(|&prime| number.is_multiple_of(prime)) {
        return SMALL.contains(&number);
    }
    let bases: &[u64] = match number {
        ..1681 => &[], // The least composite without a small factor is 41 * 41.
        1681..4_759_123_141 => &[2, 7, 61],
        _ => &[2, 325, 9375, 28178, 450_775, 9_780_504, 1_795_265_022],
    };
    let times = |a: u64, b: u64| match a.checked_mul(b) {
        Some(product) => product % number,
        None => (u128::from(a) * u128::from(b) % u128::from(number)) as u64,
    };
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    bases.iter().all(|&base| {
        let power = (0..odd.ilog2()).rev().fold(base, |power, bit| {
            let square = times(power, power);
            if odd >> bit & 1 == 1 { times(square, base) } else { square }
        });
        let squares = std::iter::successors(Some(power), |&it| Some(times(it, it)));
        power == 1 || squares.take(twos as usize).any(|it| it == number - 1)
    })
}

/// Moves both ends of the range inward to primes. An end beyond 64 bits stays where it is.
pub(crate) fn narrowed(range: Interval) -> Interval {
    let Ok(low) = u64::try_from(range.low.max(2)) else { return range };
    let low = (low..=GREATEST_U64_PRIME).find(|&it| is_prime(it)).map_or(range.low, i128::from);
    Interval::new(low, at_most(range.high))
}

/// The greatest prime up to `most`, or `most` itself if that is below 2 or beyond 64 bits.
pub(crate) fn at_most(most: i128) -> i128 {
    let prime = u64::try_from(most).ok().and_then(|most| (2..=most).rfind(|&it| is_prime(it)));
    prime.map_or(most, i128::from)
}
