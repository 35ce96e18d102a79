//! The passes that make values simpler, and leave the structure as it is.

use gridcheck_engine::lock;
use gridcheck_model::{Draw, Steps};

use super::simpler::{exhaustive, likely, simplest};
use super::{Edits, Space, powers_up_to, spread};
use crate::layout::{Form, Part, Role};

/// A pass over every two values takes only this many.
const MAX_PAIRED: usize = 16;

/// Makes all the values of a span the simplest, or the next simplest.
pub(super) fn simplify_spans<'a>(space: &'a Space, parts: &'a [Part]) -> Edits<'a> {
    let lengths = powers_up_to(2 * parts.len()).filter(|&length| length > 2);
    let spans = lengths.flat_map(move |length| {
        let starts = spread(parts.len().div_ceil(length), parts).map(move |it| it * length);
        starts.flat_map(move |start| [0, 1].map(|above| (start, length, above)))
    });
    Steps::lazy(spans, move |(start, length, above)| {
        let mut edited = parts.to_vec();
        let mut has_changed = false;
        let layout = lock(space.layout);
        for part in edited.iter_mut().skip(start).take(length) {
            if let Some(value) = layout.first_of_alike_options(part.field) {
                has_changed |= std::mem::replace(&mut part.value, value) != value;
            }
            let Some(number) = part.number() else { continue };
            let step = if number.form == Form::Float { number.bits(1.0) } else { 1 };
            if part.value != simplest(number) {
                let value = number.wrap(simplest(number) + above * step);
                has_changed |= std::mem::replace(&mut part.value, value) != value;
            }
        }
        has_changed.then_some(edited)
    })
}

pub(super) fn lower_each<'a>(_: &'a Space, parts: &'a [Part]) -> Edits<'a> {
    let steps = lowerable(parts).into_iter().flat_map(move |at| {
        let values = parts[at].number().map(|number| likely(number, parts[at].value));
        values.into_iter().flatten().map(move |value| (at, value))
    });
    Steps::lazy(steps, move |(at, value)| changed(parts, &[(at, value?)]))
}

pub(super) fn try_each_lesser<'a>(_: &'a Space, parts: &'a [Part]) -> Edits<'a> {
    /// Each takes hundreds of runs.
    const MAX_VALUES: usize = 24;
    let steps = classes(parts).into_iter().take(MAX_VALUES).flat_map(move |class| {
        let part = parts[class[0]];
        let values = part.number().map(|number| exhaustive(number, part.value));
        values.into_iter().flatten().map(move |value| (class.clone(), value))
    });
    Steps::lazy(steps, move |(class, value)| all_set(parts, &class, value))
}

/// Lowers equal values together, such as a key that is inserted and then looked up.
pub(super) fn lower_equals<'a>(_: &'a Space, parts: &'a [Part]) -> Edits<'a> {
    let steps = classes(parts).into_iter().filter(|it| it.len() > 1).flat_map(move |class| {
        let part = parts[class[0]];
        let values = part.number().map(|number| likely(number, part.value));
        values.into_iter().flatten().map(move |value| (class.clone(), value))
    });
    Steps::lazy(steps, move |(class, value)| all_set(parts, &class, value?))
}

#[derive(Clone, Copy)]
enum Mapping {
    /// Each value becomes the count of the lesser ones, which keeps their order.
    Ordinal,
    Subtract(i128),
    Divide(i128),
    Remainder(i128),
}

/// Maps all the integers, or all those of one type, in a way that keeps their order or their distances.
pub(super) fn lower_all<'a>(_: &'a Space, parts: &'a [Part]) -> Edits<'a> {
    let integers = Vec::from_iter((0..parts.len()).filter(|&at| parts[at].is_integer()));
    let mut groups = vec![integers.clone()];
    for &at in &integers {
        let roles = groups[1..].iter().map(|group| parts[group[0]].role);
        match roles.into_iter().position(|role| role == parts[at].role) {
            Some(place) => groups[1 + place].push(at),
            None => groups.push(vec![at]),
        }
    }
    groups.dedup();
    let steps = groups.into_iter().filter(|it| it.len() > 1).flat_map(move |group| {
        let values = group.iter().map(|&at| parts[at].value).filter(|&value| value != 0);
        let least = values.min_by_key(|value| value.unsigned_abs()).unwrap_or(0);
        let mappings =
            [Mapping::Ordinal, Mapping::Divide(-1), Mapping::Divide(256), Mapping::Divide(2)]
                .into_iter()
                .chain([16, 256, 65536].map(Mapping::Remainder))
                .chain(amounts(least).map(Mapping::Subtract));
        mappings.map(move |mapping| (group.clone(), mapping))
    });
    Steps::lazy(steps, move |(group, mapping)| {
        let mut distinct = Vec::from_iter(group.iter().map(|&at| parts[at].value));
        distinct.sort_unstable();
        distinct.dedup();
        let map = |value: i128| match mapping {
            Mapping::Ordinal => distinct.partition_point(|&other| other < value) as i128,
            Mapping::Subtract(_) if value == 0 => 0,
            Mapping::Subtract(amount) => value.saturating_sub(amount),
            Mapping::Divide(divisor) => value.saturating_div(divisor),
            Mapping::Remainder(modulus) => value.rem_euclid(modulus),
        };
        changed(parts, &Vec::from_iter(group.iter().map(|&at| (at, map(parts[at].value)))))
    })
}

#[derive(Clone, Copy)]
enum Trade {
    Swap,
    /// The first is lowered by this much, and the second by the same, which keeps their difference.
    Both(i128),
    /// The second is raised by as much, which keeps their sum.
    Move(i128),
}

pub(super) fn change_two<'a>(_: &'a Space, parts: &'a [Part]) -> Edits<'a> {
    let values = Vec::from_iter((0..parts.len()).filter(|&at| parts[at].number().is_some()));
    let mut pairs = Vec::new();
    for first in lowerable(parts).into_iter().take(MAX_PAIRED) {
        let place = values.partition_point(|&at| at < first);
        let near = values.iter().skip(place.saturating_sub(MAX_PAIRED / 2)).take(MAX_PAIRED);
        pairs.extend(near.filter(|&&second| second != first).map(|&second| (first, second)));
    }
    let steps = pairs.into_iter().flat_map(move |(first, second)| {
        let [a, b] = [parts[first], parts[second]];
        let mut trades = vec![Trade::Swap];
        if a.is_integer() && b.is_integer() {
            if first < second {
                trades.extend(amounts(a.value).map(Trade::Both));
            }
            trades.extend(amounts(a.value).map(Trade::Move));
        }
        trades.into_iter().map(move |trade| (first, second, trade))
    });
    Steps::lazy(steps, move |(first, second, trade)| {
        let [a, b] = [parts[first].value, parts[second].value];
        let [a, b] = match trade {
            Trade::Swap => [b, a],
            Trade::Both(amount) => [a - amount, b.checked_sub(amount)?],
            Trade::Move(amount) => {
                [a - amount, parts[second].number()?.wrap(b.checked_add(amount)?)]
            }
        };
        changed(parts, &[(first, a), (second, b)])
    })
}

/// What may be taken from a value: all of it, all but one, and each lesser power of two.
fn amounts(value: i128) -> impl Iterator<Item = i128> {
    let powers = (0..127).rev().map(|exponent| 1i128 << exponent);
    let lesser = powers.filter(move |power| power.unsigned_abs() < value.unsigned_abs());
    [value, value - value.signum()].into_iter().chain(lesser.map(move |it| it * value.signum()))
}

/// Gives the numbers and characters of a guess tiny values, or those of the failing input.
pub(super) fn redraw(parts: &mut [Part], failing: &[Part], draw: &mut Draw) {
    let tiny = draw.pick(&[2, 2, 3, 5, 10]);
    let kept_in_four = draw.pick(&[0, 0, 2, 3]);
    let is_like = |part: &Part, old: &Part| old.number() == part.number();
    for part in parts.iter_mut() {
        let Some(number) = part.number() else { continue };
        let old = Vec::from_iter(failing.iter().take(64).filter(|old| is_like(part, old)));
        if !old.is_empty() && draw.below(4) < kept_in_four
            || matches!(part.role, Role::Text) && !old.is_empty()
        {
            part.value = draw.pick(&old).value;
        } else if number.form == Form::Float {
            part.value = number.bits(draw.below(tiny) as f64);
        } else {
            part.value = number.wrap(simplest(number) + draw.below(tiny) as i128);
        }
    }
}

/// The places of the values that are not yet the simplest.
fn lowerable(parts: &[Part]) -> Vec<usize> {
    /// Each has a dozen steps or more.
    const AFFORDABLE_PARTS: usize = 20_000;
    let is_lowerable = |part: &Part| part.number().is_some_and(|it| part.value != simplest(it));
    let places = Vec::from_iter((0..parts.len()).filter(|&at| is_lowerable(&parts[at])));
    let affordable = (AFFORDABLE_PARTS / parts.len().max(1)).max(8);
    places.iter().copied().step_by(places.len().div_ceil(affordable).max(1)).collect()
}

/// The places of each value that can be lowered, in the order of the first.
fn classes(parts: &[Part]) -> Vec<Vec<usize>> {
    let key = |part: &Part| part.number().map(|number| (number.form, part.value));
    let mut classes: Vec<Vec<usize>> = Vec::new();
    for at in lowerable(parts) {
        let wanted = key(&parts[at]);
        if classes.iter().all(|class| key(&parts[class[0]]) != wanted) {
            let is_equal = |&other: &usize| {
                parts[other].value == parts[at].value && key(&parts[other]) == wanted
            };
            classes.push((0..parts.len()).filter(is_equal).collect());
        }
    }
    classes
}

fn all_set(parts: &[Part], places: &[usize], value: i128) -> Option<Vec<Part>> {
    changed(parts, &Vec::from_iter(places.iter().map(|&at| (at, value))))
}

/// `None` if a value is out of its field's range, or nothing changes.
pub(super) fn changed(parts: &[Part], changes: &[(usize, i128)]) -> Option<Vec<Part>> {
    let fits =
        |&(at, value): &(usize, i128)| parts[at].number().is_some_and(|it| it.wrap(value) == value);
    if !changes.iter().all(fits) || changes.iter().all(|&(at, value)| parts[at].value == value) {
        return None;
    }
    let mut edited = parts.to_vec();
    changes.iter().for_each(|&(at, value)| edited[at].value = value);
    Some(edited)
}
