//! The passes that leave parts out.
//!
//! From one part up to the next of the same field is a *round*: an element of a list, a character of a
//! string, or the end of one inner list with the start of the next. Without it, the rest reads the same.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use gridcheck_model::{Draw, Steps};

use super::values::changed;
use super::{Edits, Space, powers_up_to, spread};
use crate::layout::{Part, RAW, Role};

/// The places of one field's parts, which are the bounds of its rounds.
type Rounds = Rc<[usize]>;

/// A pass over every two rounds, or every round and value, takes only inputs of this many parts.
const MAX_SMALL_PARTS: usize = 80;

/// Leaves out all the rounds of a field, then each half, and so on down to each one.
pub(super) fn chunks<'a>(_: &'a Space, parts: &'a [Part]) -> Edits<'a> {
    let spans = lists(parts).into_iter().flat_map(move |rounds| aligned_spans(rounds, parts));
    Steps::lazy(spans, move |span| Some(without(parts, &[span])))
}

/// Leaves out a few rounds from any place, also from the middle of one element to that of another.
pub(super) fn windows<'a>(_: &'a Space, parts: &'a [Part]) -> Edits<'a> {
    let spans = rounds(parts, |_| true).into_iter().flat_map(move |rounds| {
        [1, 2, 3, 4, 5, 6, 8, 9, 12, 16].into_iter().flat_map(move |count| {
            let rounds = Rc::clone(&rounds);
            let starts = spread(rounds.len().saturating_sub(count), parts);
            starts.map(move |start| rounds[start]..rounds[start + count])
        })
    });
    let is_affordable = parts.len() <= 4 * MAX_SMALL_PARTS;
    Steps::lazy(spans.take_while(move |_| is_affordable), move |span| Some(without(parts, &[span])))
}

/// Leaves the same rounds out of two lists, whose lengths may have to stay equal.
pub(super) fn in_step<'a>(_: &'a Space, parts: &'a [Part]) -> Edits<'a> {
    let lists = lists(parts);
    let mut pairs = Vec::new();
    for (place, first) in lists.iter().enumerate().take(8) {
        let is_later = |second: &&Rounds| second.first() >= first.last();
        let later = lists[place + 1..].iter().filter(is_later).take(2);
        pairs.extend(later.map(|second| [Rc::clone(first), Rc::clone(second)]));
    }
    let spans = pairs.into_iter().flat_map(move |[first, second]| {
        let common = Rounds::from_iter(0..first.len().min(second.len()));
        aligned_spans(common, parts)
            .map(move |it| [first[it.start]..first[it.end], second[it.start]..second[it.end]])
    });
    Steps::lazy(spans, move |spans| Some(without(parts, &spans)))
}

/// Leaves out two rounds that undo each other, such as a push and its pop, or two brackets.
pub(super) fn any_two<'a>(_: &'a Space, parts: &'a [Part]) -> Edits<'a> {
    let singles = if parts.len() <= MAX_SMALL_PARTS { single_rounds(parts) } else { Vec::new() };
    let mut pairs = Vec::new();
    for first in &singles {
        let later = singles.iter().filter(|second| second.start >= first.end);
        pairs.extend(later.map(|second| [first.clone(), second.clone()]));
    }
    Steps::lazy(pairs, move |spans| Some(without(parts, &spans)))
}

/// Leaves out a round and repeats a shorter one, as when a push joins the batch before it.
pub(super) fn for_a_repeat<'a>(_: &'a Space, parts: &'a [Part]) -> Edits<'a> {
    let singles = if parts.len() <= MAX_SMALL_PARTS { single_rounds(parts) } else { Vec::new() };
    let mut pairs = Vec::new();
    for lost in &singles {
        let is_apart = |other: &Range<usize>| other.end <= lost.start || other.start >= lost.end;
        let shorter = singles.iter().filter(|&it| it.len() < lost.len() && is_apart(it));
        pairs.extend(shorter.map(|repeated| (lost.clone(), repeated.clone())));
    }
    Steps::lazy(pairs, move |(lost, repeated)| {
        let at = repeated.start - if lost.start < repeated.start { lost.len() } else { 0 };
        let kept = without(parts, &[lost]);
        Some([&kept[..at], &parts[repeated], &kept[at..]].concat())
    })
}

#[derive(Clone, Copy)]
enum Amends {
    /// Each integer that is left goes down by the count of rounds, as an index after them must.
    ShiftAll,
    /// Each becomes the greatest of its field, so that fewer make up a sum.
    Fill,
    /// The nearest one of the same field takes over their sum.
    Gather,
    /// This one goes down by one, or up.
    Step(usize, i128),
    /// This one takes over the value of that one.
    Absorb { kept: usize, lost: usize },
}

/// Leaves rounds out, and changes what is left to make up for them.
pub(super) fn with_a_change<'a>(_: &'a Space, parts: &'a [Part]) -> Edits<'a> {
    let bulk = lists(parts).into_iter().flat_map(move |rounds| aligned_spans(rounds, parts));
    let bulk = bulk.flat_map(|span| {
        [Amends::ShiftAll, Amends::Fill, Amends::Gather].map(|amends| (span.clone(), amends))
    });
    let singles = if parts.len() <= MAX_SMALL_PARTS { single_rounds(parts) } else { Vec::new() };
    let one_value = singles.into_iter().flat_map(move |span| {
        let integers = (0..parts.len()).filter(|&at| parts[at].is_integer());
        let (lost, kept): (Vec<_>, Vec<_>) = integers.partition(|at| span.contains(at));
        let mut amends = Vec::new();
        for kept in kept {
            amends.extend([Amends::Step(kept, -1), Amends::Step(kept, 1)]);
            let alike = lost.iter().filter(|&&lost| parts[lost].role == parts[kept].role);
            amends.extend(alike.map(|&lost| Amends::Absorb { kept, lost }));
        }
        amends.into_iter().map(move |amends| (span.clone(), amends))
    });
    Steps::lazy(bulk.chain(one_value), move |(span, amends)| {
        Some(without(&changed(parts, &changes(parts, &span, amends))?, &[span]))
    })
}

fn changes(parts: &[Part], span: &Range<usize>, amends: Amends) -> Vec<(usize, i128)> {
    let kept = (0..parts.len()).filter(|at| !span.contains(at) && parts[*at].is_integer());
    match amends {
        Amends::ShiftAll => {
            let is_round = |part: &&Part| part.field == parts[span.start].field;
            let count = parts[span.clone()].iter().filter(is_round).count() as i128;
            let shifted = kept.filter(|&at| parts[at].value >= count);
            shifted.map(|at| (at, parts[at].value - count)).collect()
        }
        Amends::Fill => {
            let mut greatest = BTreeMap::new();
            for part in parts[span.clone()].iter().filter(|it| it.is_integer()) {
                let Some(number) = part.number() else { continue };
                greatest.insert(part.field, if part.value < 0 { number.min } else { number.max });
            }
            kept.filter_map(|at| Some((at, *greatest.get(&parts[at].field)?))).collect()
        }
        Amends::Gather => {
            let lost = || parts[span.clone()].iter().filter(|it| it.is_integer());
            let field = lost().next_back().map(|it| it.field);
            let of_field = lost().filter(|it| Some(it.field) == field);
            let sum = of_field.fold(0, |sum: i128, it| sum.wrapping_add(it.value));
            let heirs = kept.filter(|&at| Some(parts[at].field) == field);
            let heir = heirs.min_by_key(|at| at.abs_diff(span.end));
            Vec::from_iter(heir.and_then(|at| increased(parts, at, sum)))
        }
        Amends::Step(at, by) => vec![(at, parts[at].value.saturating_add(by))],
        Amends::Absorb { kept, lost } => Vec::from_iter(increased(parts, kept, parts[lost].value)),
    }
}

/// The change that adds to a value, and wraps around as its type does.
fn increased(parts: &[Part], at: usize, amount: i128) -> Option<(usize, i128)> {
    Some((at, parts[at].number()?.wrap(parts[at].value.wrapping_add(amount))))
}

/// The parts without one round, if they have any.
pub(super) fn at_random(parts: &[Part], draw: &mut Draw) -> Vec<Part> {
    let singles = single_rounds(parts);
    if singles.is_empty() {
        return parts.to_vec();
    }
    without(parts, &[singles[draw.below(singles.len())].clone()])
}

pub(super) fn single_rounds(parts: &[Part]) -> Vec<Range<usize>> {
    let singles = |rounds: &Rounds| Vec::from_iter(rounds.windows(2).map(|it| it[0]..it[1]));
    let mut singles = Vec::from_iter(lists(parts).iter().flat_map(singles));
    singles.sort_by_key(|span| span.start);
    singles
}

/// The rounds of the fields at which something may be repeated.
fn lists(parts: &[Part]) -> Vec<Rounds> {
    rounds(parts, |part| part.field == RAW || !matches!(part.role, Role::Number(_)))
}

/// The outermost first.
fn rounds(parts: &[Part], is_wanted: fn(&Part) -> bool) -> Vec<Rounds> {
    let mut places: Vec<Vec<usize>> = vec![Vec::new(); RAW + 1];
    for (at, part) in parts.iter().enumerate().filter(|(_, part)| is_wanted(part)) {
        places.resize(places.len().max(part.field + 1), Vec::new());
        places[part.field].push(at);
    }
    // The last unknown byte has none after it.
    places[RAW].push(parts.len());
    places.retain(|places| places.len() > 1);
    places.sort_by_key(|places| places[0]);
    places.into_iter().map(Rounds::from).collect()
}

fn aligned_spans(rounds: Rounds, parts: &[Part]) -> impl Iterator<Item = Range<usize>> {
    let count = rounds.len() - 1;
    powers_up_to(2 * count - 1).flat_map(move |length| {
        let rounds = Rc::clone(&rounds);
        let starts = spread(count.div_ceil(length), parts).map(move |it| it * length);
        starts.map(move |start| rounds[start]..rounds[count.min(start + length)])
    })
}

/// The spans are in order, and do not overlap.
fn without(parts: &[Part], spans: &[Range<usize>]) -> Vec<Part> {
    let mut kept = Vec::with_capacity(parts.len());
    let mut next = 0;
    for span in spans {
        kept.extend_from_slice(&parts[next..span.start]);
        next = span.end;
    }
    kept.extend_from_slice(&parts[next..]);
    kept
}
