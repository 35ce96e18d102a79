//! Primes and big integers, against plain arithmetic.

use std::collections::HashSet;

use super::described;
use crate::big::{self, Big};
use crate::primes::is_prime;
use gridcheck_model::{Draw, Generate, Inputs};

#[test]
fn primes_are_those_of_trial_division() {
    let has_no_factor =
        |number: u64| number > 1 && (2..=number.isqrt()).all(|it| !number.is_multiple_of(it));
    for number in (0..20_000).chain(4_759_123_000..4_759_123_300) {
        assert_eq!(is_prime(number), has_no_factor(number), "{number}");
    }
    // Strong pseudoprimes to many small bases, and the square of a prime.
    for composite in
        [3_215_031_751, 341_550_071_728_321, 3_825_123_056_546_413_051, 1_000_000_007u64.pow(2)]
    {
        assert!(!is_prime(composite), "{composite}");
    }
    assert!([(1 << 61) - 1, u64::MAX - 58].into_iter().all(is_prime));
}

#[test]
fn big_arithmetic_agrees_with_128_bits() {
    let sizes = [0, 1, 7, 999_999_999, 1_000_000_000, 10i128.pow(18) - 1, 10i128.pow(18), 1 << 63];
    let values = sizes.map(|it| [it, -it]);
    let numeral = |value: i128| big::numeral(&value.to_string());
    for &a in values.as_flattened() {
        for &b in values.as_flattened() {
            let (left, right) = (Big::from(a), Big::of(&numeral(b)));
            assert_eq!(left.plus(&right).numeral(), numeral(a + b), "{a} + {b}");
            assert_eq!(left.times(&right).numeral(), numeral(a * b), "{a} * {b}");
            assert_eq!(big::compare(&numeral(a), &numeral(b)), a.cmp(&b), "{a}, {b}");
        }
    }
}

#[test]
fn a_big_integer_reaches_both_its_bounds() {
    for (bounds, low, high) in [
        ("1 <= N < 10^200000", "1".to_owned(), "9".repeat(200_000)),
        ("0 <= N <= 1e100", "0".to_owned(), format!("1{}", "0".repeat(100))),
        (
            "2^64 < N < 3 * 10^30 + 7",
            ((1u128 << 64) + 1).to_string(),
            (3 * 10u128.pow(30) + 6).to_string(),
        ),
        ("-2^100 < N <= 2^64", (1 - (1i128 << 100)).to_string(), (1u128 << 64).to_string()),
        ("-10^30 <= N <= -17", (-10i128.pow(30)).to_string(), "-17".to_owned()),
    ] {
        let problem = described("N", bounds);
        let case = |number| problem.print(&problem.generate(&mut Draw::seeded(1, number)));
        let cases: HashSet<_> = (0..64).map(case).collect();
        assert!([low, high].iter().all(|end| cases.contains(&format!("{end}\n"))), "{bounds}");
    }
}

#[test]
fn the_largest_big_integers_are_not_all_their_bound() {
    let problem = described("N", "1 <= N <= 10^100");
    let cases =
        (44..54).map(|number| problem.print(&problem.generate(&mut Draw::seeded(1, number))));
    let long: HashSet<_> = cases.filter(|text| text.trim().len() == 100).collect();
    assert!(long.len() >= 5, "{long:?}");
}

#[test]
fn the_smaller_big_integers_are_listed_in_full() {
    let problem = described("N", "-23 <= N < 10^30");
    let below = |text| {
        let input = problem.read(text).unwrap();
        let inputs = problem.all_below(&input).unwrap();
        HashSet::from_iter(inputs.map(|it| problem.print(&it).trim().parse::<i32>().unwrap()))
    };
    assert_eq!(below("21"), HashSet::<i32>::from_iter(-9..21));
    assert_eq!(below("120"), HashSet::from_iter(-19..120));
}

#[test]
fn a_name_that_fits_64_bits_is_not_big_for_a_loose_bound() {
    let problem = described("a b", "1 <= a <= 10^30;1 <= b <= 9;a * b <= 100");
    assert_eq!(["50 2", "51 2"].map(|it| problem.read(it).is_ok()), [true, false]);
}
