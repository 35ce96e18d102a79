//! Numbers with a structure that problems ask about, and that a uniform draw never has.

use gridcheck_model::Draw;

/// Programs reduce their answers by these, and go wrong on their multiples.
const MODULI: [u64; 2] = [998_244_353, 1_000_000_007];
const FACTORS: [u64; 10] = [2, 2, 2, 3, 3, 5, 5, 7, 11, 13];

/// A notable number that is about as large as `most`, and seldom larger.
pub(super) fn notable(most: u64, draw: &mut Draw) -> u64 {
    let most = most.max(2);
    let places = most.ilog10() as usize + 1;
    match draw.below(8) {
        0 => draw.up_to(most).isqrt().pow(2),
        1 => {
            let exponent = draw.between(2, 5) as u32;
            ((draw.up_to(most) as f64).powf(1.0 / f64::from(exponent)) as u64)
                .saturating_pow(exponent)
        }
        2 => {
            let base = draw.between(2, 12) as u64;
            base.pow(most.ilog(base))
        }
        3 | 4 => {
            let kinds = draw.between(3, FACTORS.len());
            let larger =
                |it: &u64| it.checked_mul(draw.pick(&FACTORS[..kinds])).filter(|&it| it <= most);
            std::iter::successors(Some(1), larger).last().unwrap_or(1)
        }
        5 if most >= MODULI[0] => {
            let (modulus, any) = (draw.pick(&MODULI), draw.up_to(most));
            (any - any % modulus).max(modulus)
        }
        // Two digits only, and now and then a palindrome of them.
        kind => {
            let pair = [draw.pick(&[0, 1, 9]), draw.below(10) as u64];
            let mut digits = Vec::from_iter((1..places.max(2)).map(|_| draw.pick(&pair)));
            if kind == 6 {
                (0..digits.len() / 2).for_each(|at| digits[at] = digits[digits.len() - 1 - at]);
            }
            digits.into_iter().fold(0, |number, digit| number * 10 + digit)
        }
    }
}
