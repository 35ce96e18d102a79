//! Whole numbers that collide in the hash tables of the standard libraries, which hash a number to
//! itself. Each list fills the table, and then asks again and again for the key that lies deepest.

use std::fmt;

use rustc_hash::FxHashSet;

use super::pattern::Column;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum HashTable {
    /// `unordered_map` and `unordered_set`.
    Libstdcxx,
    /// GNU's `gp_hash_table` and `cc_hash_table`, which take the low bits of a key.
    PolicyBased,
    PythonDict,
    PythonSet,
}

/// The numbers of buckets that a table of libstdc++ has as it grows, from GCC 9 on.
const BUCKETS: [usize; 17] = [
    13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061,
    712_697, 1_447_153,
];

impl fmt::Display for HashTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Libstdcxx => "libstdc++'s unordered_map and unordered_set",
            Self::PolicyBased => "a hash table whose size is a power of two",
            Self::PythonDict => "Python's dict",
            Self::PythonSet => "Python's set",
        })
    }
}

/// Different keys, and one that then costs much to find.
struct Keys {
    different: Vec<i64>,
    deepest: i64,
}

pub(super) fn keys(table: HashTable, column: &Column) -> Vec<i64> {
    let hull = column.domain.hull();
    let (low, high) = (hull.low.max(1) as i64, hull.high.max(1) as i64);
    let Keys { mut different, deepest } = match table {
        HashTable::Libstdcxx => in_one_bucket(low, high, column),
        HashTable::PolicyBased => with_equal_low_bits(low, high, column.count),
        HashTable::PythonDict => along_probes(low, high, column.count, dict_probes),
        HashTable::PythonSet => along_probes(low, high, column.count, set_probes),
    };
    if column.may_repeat {
        different.resize(column.count, deepest);
    } else {
        pad(&mut different, low, column.count);
    }
    different
}

/// Makes it `count` keys, by adding the least that it lacks.
fn pad(keys: &mut Vec<i64>, low: i64, count: usize) {
    let taken = FxHashSet::from_iter(keys.iter().copied());
    let others = (low..=i64::MAX).filter(|it| !taken.contains(it));
    keys.extend(others.take(count.saturating_sub(keys.len())));
    keys.truncate(count);
}

fn multiples(low: i64, high: i64, of: usize) -> impl Iterator<Item = i64> {
    (low..=high).step_by(of)
}

/// Multiples of the number of buckets, after enough other keys to make the table that large.
fn in_one_bucket(low: i64, high: i64, column: &Column) -> Keys {
    let count = column.count;
    let chain =
        |buckets: usize| ((high - low).max(0) as usize / buckets + 1).min(buckets).min(count);
    let steps = |&[fewer, buckets]: &[usize; 2]| {
        let searches = if column.may_repeat { count.saturating_sub(buckets) } else { 0 };
        let inserted = chain(buckets).min(count.saturating_sub(fewer));
        chain(buckets) * (searches + inserted / 2)
    };
    let sizes = BUCKETS.windows(2).map(|it| [it[0], it[1]]);
    let [fewer, buckets] = sizes.max_by_key(steps).unwrap_or_default();
    let colliding = chain(buckets);
    let mut different = Vec::from_iter(multiples(low, high, buckets).take(colliding));
    pad(&mut different, low, colliding.max(fewer + 1));
    different.reverse();
    // Growing the table reverses a bucket, so only its middle is deep for certain.
    Keys { different, deepest: low.saturating_add((colliding / 2 * buckets) as i64) }
}

fn with_equal_low_bits(low: i64, high: i64, count: usize) -> Keys {
    let span = (high - low).max(1) as usize;
    let step = (2 * span.isqrt()).min(2 * count).next_power_of_two();
    let different = Vec::from_iter(multiples(low, high, step).take((step / 2).min(count)));
    Keys { deepest: different.last().copied().unwrap_or(low), different }
}

/// The slots that a search for a key looks at, each with the size of its table.
type Probes = Box<dyn Iterator<Item = (u64, u64)>>;

/// Takes every slot that a search for one key looks at, in CPython's table and in PyPy's.
fn along_probes(low: i64, high: i64, count: usize, cpython: fn(u64, u64) -> Probes) -> Keys {
    // Just under two thirds of a power of four, both dicts have that size and a set has twice that.
    let filling = |size: u64| (size * 21 / 32) as usize;
    let fits = |&size: &u64| 2 * filling(size) <= count && size as i64 <= high - low;
    let size = [64, 256, 1 << 10, 1 << 12, 1 << 14, 1 << 16, 1 << 18].into_iter().rfind(fits);
    let size = size.unwrap_or(16);
    let deepest = low;
    let key_at = |(slot, size): (u64, u64)| {
        let ahead = slot.wrapping_sub(low as u64 + 1) % size;
        low.saturating_add(1 + ahead as i64)
    };
    let slots = cpython(deepest as u64, size).zip(pypy_probes(deepest as u64, size));
    let mut taken = FxHashSet::default();
    let keys = slots.flat_map(<[_; 2]>::from).map(key_at).filter(|&key| taken.insert(key));
    Keys { different: keys.take(filling(size)).collect(), deepest }
}

/// `perturbation` is what the first step adds to five times the slot, plus one.
fn open_addressing(key: u64, perturbation: u64, size: u64) -> impl Iterator<Item = u64> {
    let step = move |&(slot, rest): &(u64, u64)| Some(((5 * slot + 1 + rest) % size, rest >> 5));
    std::iter::successors(Some((key % size, perturbation)), step).map(|(slot, _)| slot)
}

fn dict_probes(key: u64, size: u64) -> Probes {
    Box::new(open_addressing(key, key >> 5, size).map(move |slot| (slot, size)))
}

/// PyPy keeps a set in a dict.
fn pypy_probes(key: u64, size: u64) -> Probes {
    Box::new(open_addressing(key, key, size).map(move |slot| (slot, size)))
}

/// CPython's set also looks at the nine slots after each, unless they would pass its end.
fn set_probes(key: u64, size_of_dict: u64) -> Probes {
    let size = 2 * size_of_dict;
    let run = move |slot: u64| slot..=if slot + 9 < size { slot + 9 } else { slot };
    Box::new(open_addressing(key, key >> 5, size).flat_map(run).map(move |slot| (slot, size)))
}
