//! Near copies of earlier strings, arrays and rows. Problems often ask whether one can become the
//! other, and for two that are drawn apart the answer is always no.

use super::styles::shuffle;
use crate::Set;
use gridcheck_model::Draw;

/// Makes the values a near copy of one of the `earlier` arrays, or their rows of each other.
pub(super) fn apply(
    values: &mut [i64],
    width: usize,
    earlier: &[Vec<i64>],
    domain: &Set,
    draw: &mut Draw,
) {
    if !earlier.is_empty() && draw.below(4) > 0 {
        let original = &earlier[draw.below(earlier.len())];
        if original.iter().all(|&it| domain.contains(it)) {
            return near_copy(original, values, domain, draw);
        }
    }
    for start in (width..values.len()).step_by(width.max(1)) {
        let (before, rest) = values.split_at_mut(start);
        if draw.below(2) == 0 && rest.len() >= width {
            let original = &before[draw.below(start / width) * width..][..width];
            near_copy(original, &mut rest[..width], domain, draw);
        }
    }
}

/// Overwrites `copy`, whose own values fill any places that the original leaves.
fn near_copy(original: &[i64], copy: &mut [i64], domain: &Set, draw: &mut Draw) {
    let (length, common) = (copy.len(), original.len().min(copy.len()));
    let stray = draw.pick(copy);
    // The lengths differ by one gap: at the start, at the end, or anywhere.
    let anywhere = draw.below(common + 1);
    let head = draw.pick(&[0, common, anywhere, anywhere]);
    copy[..head].copy_from_slice(&original[..head]);
    copy[length - (common - head)..].copy_from_slice(&original[original.len() - (common - head)..]);

    let [at, other] = [(); 2].map(|()| draw.below(length));
    match draw.below(12) {
        // The gap is an edit already.
        kind if kind % 2 == 0 && length != original.len() => {}
        0..3 => {}
        3 | 4 => copy[at] = stray,
        5 => copy.swap(at, other),
        6 => copy.swap(at, (at + 1) % length),
        7 => copy.reverse(),
        8 => copy.rotate_left(at),
        9 => shuffle(copy, draw),
        10 => copy.iter_mut().zip(original.iter().cycle()).for_each(|(to, from)| *to = *from),
        // Each value moves the same number of steps round its domain, as in Caesar's cipher.
        _ => {
            let members = u128::from(domain.last_index()) + 1;
            let steps = u128::from(domain.index_of(stray));
            for value in copy {
                *value =
                    domain.nth(((u128::from(domain.index_of(*value)) + steps) % members) as u64);
            }
        }
    }
}
