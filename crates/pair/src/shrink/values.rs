//! The passes that make values simpler, and leave the structure as it is.

use std::rc::Rc;

use gridcheck_engine::lock;
use gridcheck_model::Draw;

use super::simpler::{exhaustive, likely, simplest};
use super::{Edits, Space, places, powers_up_to, spread};
use crate::layout::{Form, Number, Part, Role};

/// A pass over every two values takes only this many.
const MAX_PAIRED: usize = 16;

/// Makes all the values of a span the simplest, or the next simplest.
pub(super) fn simplify_spans<'a>(space: Space<'a>, parts: &'a [Part], edits: &mut Edits<'a>) {
    for length in powers_up_to(2 * parts.len()).into_iter().filter(|&length| length > 2) {
        for span in spread(parts.len().div_ceil(length), parts.len()) {
            for is_next in [false, true] {
                edits.add(move || simplified(space, parts, span * length, length, is_next));
            }
        }
    }
}

fn simplified(
    space: Space,
    parts: &[Part],
    start: usize,
    length: usize,
    is_next: bool,
) -> Option<Vec<Part>> {
    let layout = lock(space.layout);
    let mut edited = parts.to_vec();
    let mut has_changed = false;
    for part in &mut edited[start..parts.len().min(start + length)] {
        let value = match part.number() {
            None => layout.first_of_alike_options(part.field).unwrap_or(part.value),
            Some(number) if !is_next || part.value == simplest(number) => simplest(number),
            Some(number) if number.form == Form::Float => number.bits(1.0),
            Some(number) => number.wrap(simplest(number) + 1),
        };
        has_changed |= std::mem::replace(&mut part.value, value) != value;
    }
    has_changed.then_some(edited)
}

pub(super) fn lower_each<'a>(_: Space<'a>, parts: &'a [Part], edits: &mut Edits<'a>) {
    for (at, number) in lowerable(parts) {
        for value in likely(number, parts[at].value) {
            edits.add(move || changed(parts, &[(at, value?)]));
        }
    }
}

/// Lowers equal values together, such as a key that is inserted and then looked up.
pub(super) fn lower_equals<'a>(_: Space<'a>, parts: &'a [Part], edits: &mut Edits<'a>) {
    for (at, number) in different_lowerable(parts) {
        if equals(parts, at).len() > 1 {
            for value in likely(number, parts[at].value) {
                edits.add(move || with_equals_set(parts, at, value?));
            }
        }
    }
}

pub(super) fn try_each_lesser<'a>(_: Space<'a>, parts: &'a [Part], edits: &mut Edits<'a>) {
    /// Each takes hundreds of runs.
    const MAX_VALUES: usize = 24;
    for (at, number) in different_lowerable(parts).into_iter().take(MAX_VALUES) {
        for value in exhaustive(number, parts[at].value) {
            edits.add(move || with_equals_set(parts, at, value));
        }
    }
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
pub(super) fn lower_all<'a>(_: Space<'a>, parts: &'a [Part], edits: &mut Edits<'a>) {
    let mut groups = vec![places(parts, &Part::is_integer)];
    let mut roles = Vec::new();
    for part in parts {
        if part.is_integer() && !roles.contains(&part.role) {
            roles.push(part.role);
            groups.push(places(parts, &|other| other.role == part.role));
        }
    }
    if roles.len() < 2 {
        groups.truncate(roles.len());
    }
    for group in groups {
        let values = group.iter().map(|&at| parts[at].value).filter(|&value| value != 0);
        let least = values.min_by_key(|value| value.unsigned_abs()).unwrap_or(0);
        let mut mappings = vec![Mapping::Ordinal];
        mappings.extend([-1, 256, 2].map(Mapping::Divide));
        mappings.extend([16, 256, 65536].map(Mapping::Remainder));
        mappings.extend(amounts(least).into_iter().map(Mapping::Subtract));
        let group = Rc::new(group);
        for mapping in mappings {
            let group = Rc::clone(&group);
            edits.add(move || mapped(parts, &group, mapping));
        }
    }
}

fn mapped(parts: &[Part], group: &[usize], mapping: Mapping) -> Option<Vec<Part>> {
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
}

/// Swaps two values, lowers them while keeping their difference, or one while keeping their sum.
pub(super) fn change_two<'a>(_: Space<'a>, parts: &'a [Part], edits: &mut Edits<'a>) {
    let values = places(parts, &|part| part.number().is_some());
    for (first, _) in lowerable(parts).into_iter().take(MAX_PAIRED) {
        let start = values.partition_point(|&at| at < first).saturating_sub(MAX_PAIRED / 2);
        for &second in &values[start..values.len().min(start + MAX_PAIRED)] {
            let Some(number) = parts[second].number().filter(|_| second != first) else { continue };
            let [a, b] = [parts[first].value, parts[second].value];
            let mut add = |a, b| edits.add(move || changed(parts, &[(first, a), (second, b)]));
            add(b, a);
            if !parts[first].is_integer() || !parts[second].is_integer() {
                continue;
            }
            for amount in if first < second { amounts(a) } else { Vec::new() } {
                add(a - amount, b.saturating_sub(amount));
            }
            for amount in amounts(a) {
                add(a - amount, number.wrap(b.wrapping_add(amount)));
            }
        }
    }
}

/// What may be taken from a value: all of it, all but one, and each lesser power of two.
fn amounts(value: i128) -> Vec<i128> {
    let mut amounts = vec![value, value - value.signum()];
    for exponent in (0..127).rev() {
        if 1 << exponent < value.unsigned_abs() {
            amounts.push((1 << exponent) * value.signum());
        }
    }
    amounts
}

/// Gives the numbers and characters of a guess tiny values, or those of the failing input.
pub(super) fn redraw(parts: &mut [Part], failing: &[Part], draw: &mut Draw) {
    let tiny = draw.pick(&[2, 2, 3, 5, 10]);
    let kept_in_four = draw.pick(&[0, 0, 2, 3]);
    let failing = &failing[..failing.len().min(64)];
    for part in parts {
        let Some(number) = part.number() else { continue };
        let alike = places(failing, &|old| old.number() == Some(number));
        let keeps = part.role == Role::Text || draw.below(4) < kept_in_four;
        part.value = if keeps && !alike.is_empty() {
            failing[draw.pick(&alike)].value
        } else if number.form == Form::Float {
            number.bits(draw.below(tiny) as f64)
        } else {
            number.wrap(simplest(number).saturating_add(draw.below(tiny) as i128))
        };
    }
}

/// The places of the values that are not yet the simplest, or of some of them if the input is long.
fn lowerable(parts: &[Part]) -> Vec<(usize, Number)> {
    /// Each value has many steps, so fewer can be afforded than of other places.
    const WEIGHT: usize = 5;
    let all = places(parts, &|part| part.number().is_some_and(|it| part.value != simplest(it)));
    let mut some = Vec::new();
    for place in spread(all.len(), WEIGHT * parts.len()) {
        if let Some(number) = parts[all[place]].number() {
            some.push((all[place], number));
        }
    }
    some
}

fn different_lowerable(parts: &[Part]) -> Vec<(usize, Number)> {
    let mut different: Vec<(usize, Number)> = Vec::new();
    for (at, number) in lowerable(parts) {
        if !different.iter().any(|&(earlier, _)| are_equal(&parts[earlier], &parts[at])) {
            different.push((at, number));
        }
    }
    different
}

/// Integers of two types may be equal too.
fn are_equal(first: &Part, second: &Part) -> bool {
    let form = |part: &Part| part.number().map(|number| number.form);
    first.value == second.value && form(first) == form(second)
}

fn equals(parts: &[Part], at: usize) -> Vec<usize> {
    places(parts, &|other| are_equal(other, &parts[at]))
}

fn with_equals_set(parts: &[Part], at: usize, value: i128) -> Option<Vec<Part>> {
    changed(parts, &Vec::from_iter(equals(parts, at).iter().map(|&place| (place, value))))
}

/// The parts with these values at these places. `None` if one is out of range, or nothing changes.
pub(super) fn changed(parts: &[Part], changes: &[(usize, i128)]) -> Option<Vec<Part>> {
    let mut edited = parts.to_vec();
    let mut has_changed = false;
    for &(at, value) in changes {
        if parts[at].number()?.wrap(value) != value {
            return None;
        }
        has_changed |= std::mem::replace(&mut edited[at].value, value) != value;
    }
    has_changed.then_some(edited)
}
