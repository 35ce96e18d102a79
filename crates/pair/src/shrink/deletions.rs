//! The passes that leave parts out.
//!
//! From one part up to the next of the same field is a *round*: an element of a list, a character of a
//! string, or the end of one inner list with the start of the next. Without it, the rest reads the same.

use gridcheck_model::Draw;

use super::values::changed;
use super::{Edits, Space, places, powers_up_to, spread};
use crate::layout::{Part, RAW, Role};

/// A pass over every two rounds, or every round and value, takes only inputs of this many parts.
const MAX_SMALL_PARTS: usize = 80;

/// The parts from `start` up to `end`. Unlike a `Range`, it is `Copy`.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Span {
    pub(super) fn of(self, parts: &[Part]) -> &[Part] {
        &parts[self.start..self.end]
    }

    fn contains(self, at: usize) -> bool {
        self.start <= at && at < self.end
    }

    /// The parts of these rounds, given the places at which the rounds start.
    fn within(self, bounds: &[usize]) -> Self {
        Self { start: bounds[self.start], end: bounds[self.end] }
    }
}

/// Leaves out all the rounds of a field, then each half, and so on down to each one.
pub(super) fn chunks<'a>(_: Space<'a>, parts: &'a [Part], edits: &mut Edits<'a>) {
    for span in all_chunks(parts) {
        edits.add(move || Some(without(parts, &[span])));
    }
}

/// Leaves out a few rounds from any place, also from the middle of one element to that of another.
pub(super) fn windows<'a>(_: Space<'a>, parts: &'a [Part], edits: &mut Edits<'a>) {
    if parts.len() > 4 * MAX_SMALL_PARTS {
        return;
    }
    for bounds in bounds_of_rounds(parts, |_| true) {
        for count in [1, 2, 3, 4, 5, 6, 8, 9, 12, 16] {
            for start in 0..bounds.len().saturating_sub(count) {
                let span = Span { start, end: start + count }.within(&bounds);
                edits.add(move || Some(without(parts, &[span])));
            }
        }
    }
}

/// Leaves the same rounds out of two lists, whose lengths may have to stay equal.
pub(super) fn in_step<'a>(_: Space<'a>, parts: &'a [Part], edits: &mut Edits<'a>) {
    const MAX_LISTS: usize = 8;
    let mut lists = lists(parts);
    lists.truncate(MAX_LISTS);
    for first in &lists {
        for second in lists.iter().filter(|second| second.first() >= first.last()) {
            for rounds in chunks_of(first.len().min(second.len()) - 1, parts) {
                let spans = [rounds.within(first), rounds.within(second)];
                edits.add(move || Some(without(parts, &spans)));
            }
        }
    }
}

/// Leaves out two rounds that undo each other, such as a push and its pop, or two brackets.
pub(super) fn any_two<'a>(_: Space<'a>, parts: &'a [Part], edits: &mut Edits<'a>) {
    let rounds = rounds_if_few(parts);
    for &first in &rounds {
        for &second in rounds.iter().filter(|second| second.start >= first.end) {
            edits.add(move || Some(without(parts, &[first, second])));
        }
    }
}

/// Leaves out a round and repeats a shorter one, as when a push joins the batch before it.
pub(super) fn for_a_repeat<'a>(_: Space<'a>, parts: &'a [Part], edits: &mut Edits<'a>) {
    let rounds = rounds_if_few(parts);
    for &lost in &rounds {
        for &round in &rounds {
            let (repeated, removed) = (round.of(parts), lost.of(parts).len());
            let is_apart = round.end <= lost.start || round.start >= lost.end;
            if is_apart && repeated.len() < removed {
                let at = round.start - if lost.start < round.start { removed } else { 0 };
                edits.add(move || {
                    let kept = without(parts, &[lost]);
                    Some([&kept[..at], repeated, &kept[at..]].concat())
                });
            }
        }
    }
}

/// New values for some of the places outside a span that is left out.
type Amends = fn(&[Part], Span) -> Vec<(usize, i128)>;

/// Leaves rounds out, and changes what is left to make up for them.
pub(super) fn with_a_change<'a>(_: Space<'a>, parts: &'a [Part], edits: &mut Edits<'a>) {
    for span in all_chunks(parts) {
        for amends in [shift_indices, fill_to_the_bounds, gather_the_sum] as [Amends; 3] {
            edits.add(move || Some(without(&changed(parts, &amends(parts, span))?, &[span])));
        }
    }
    for span in rounds_if_few(parts) {
        for kept in integers_outside(parts, span) {
            let mut amounts = vec![-1, 1];
            for lost in span.of(parts) {
                if lost.role == parts[kept].role {
                    amounts.push(lost.value);
                }
            }
            for amount in amounts {
                let change = increased(parts, kept, amount);
                edits.add(move || Some(without(&changed(parts, &[change?])?, &[span])));
            }
        }
    }
}

/// Each integer goes down by the count of the rounds, as an index after them must.
fn shift_indices(parts: &[Part], span: Span) -> Vec<(usize, i128)> {
    let count = places(span.of(parts), &|part| part.field == parts[span.start].field).len() as i128;
    let mut changes = Vec::new();
    for at in integers_outside(parts, span) {
        if parts[at].value >= count {
            changes.push((at, parts[at].value - count));
        }
    }
    changes
}

/// The values of the last field that was lost go to their bound, so that fewer make up a sum.
fn fill_to_the_bounds(parts: &[Part], span: Span) -> Vec<(usize, i128)> {
    let mut changes = Vec::new();
    for at in heirs(parts, span) {
        if let Some(number) = parts[at].number() {
            changes.push((at, if parts[at].value < 0 { number.min } else { number.max }));
        }
    }
    changes
}

/// The next value of that field takes over the sum of the lost ones.
fn gather_the_sum(parts: &[Part], span: Span) -> Vec<(usize, i128)> {
    let heirs = heirs(parts, span);
    let Some(&heir) = heirs.iter().find(|&&at| at >= span.end).or(heirs.last()) else {
        return Vec::new();
    };
    let lost = span.of(parts).iter().filter(|part| part.field == parts[heir].field);
    let sum = lost.fold(0, |sum: i128, part| sum.wrapping_add(part.value));
    increased(parts, heir, sum).as_slice().to_vec()
}

/// The places outside the span that have the field of its last integer.
fn heirs(parts: &[Part], span: Span) -> Vec<usize> {
    let field = span.of(parts).iter().rfind(|part| part.is_integer()).map(|part| part.field);
    let mut heirs = integers_outside(parts, span);
    heirs.retain(|&at| Some(parts[at].field) == field);
    heirs
}

fn integers_outside(parts: &[Part], span: Span) -> Vec<usize> {
    let mut integers = places(parts, &Part::is_integer);
    integers.retain(|&at| !span.contains(at));
    integers
}

/// The change that adds to a value, and wraps around as its type does.
fn increased(parts: &[Part], at: usize, amount: i128) -> Option<(usize, i128)> {
    Some((at, parts[at].number()?.wrap(parts[at].value.wrapping_add(amount))))
}

/// The parts without one round, if they have any.
pub(super) fn at_random(parts: &[Part], draw: &mut Draw) -> Vec<Part> {
    match &rounds(parts)[..] {
        [] => parts.to_vec(),
        rounds => without(parts, &[draw.pick(rounds)]),
    }
}

/// List by list, each in order.
pub(super) fn rounds(parts: &[Part]) -> Vec<Span> {
    let mut rounds = Vec::new();
    for bounds in lists(parts) {
        for start in 0..bounds.len() - 1 {
            rounds.push(Span { start, end: start + 1 }.within(&bounds));
        }
    }
    rounds
}

fn rounds_if_few(parts: &[Part]) -> Vec<Span> {
    if parts.len() <= MAX_SMALL_PARTS { rounds(parts) } else { Vec::new() }
}

/// The bounds of the rounds of each field at which something may be repeated.
fn lists(parts: &[Part]) -> Vec<Vec<usize>> {
    bounds_of_rounds(parts, |part| part.field == RAW || !matches!(part.role, Role::Number(_)))
}

/// The places of each field that has a round, the outermost field first.
fn bounds_of_rounds(parts: &[Part], is_wanted: fn(&Part) -> bool) -> Vec<Vec<usize>> {
    let mut lists: Vec<Vec<usize>> = Vec::new();
    for at in places(parts, &is_wanted) {
        match lists.iter_mut().find(|bounds| parts[bounds[0]].field == parts[at].field) {
            Some(bounds) => bounds.push(at),
            None => lists.push(vec![at]),
        }
    }
    // The last unknown byte has none after it.
    if let Some(unknown) = lists.iter_mut().find(|bounds| parts[bounds[0]].field == RAW) {
        unknown.push(parts.len());
    }
    lists.retain(|bounds| bounds.len() > 1);
    lists
}

fn all_chunks(parts: &[Part]) -> Vec<Span> {
    let mut spans = Vec::new();
    for bounds in lists(parts) {
        for rounds in chunks_of(bounds.len() - 1, parts) {
            spans.push(rounds.within(&bounds));
        }
    }
    spans
}

/// All of so many rounds, each half, each quarter and so on, by the rounds' own numbers.
fn chunks_of(count: usize, parts: &[Part]) -> Vec<Span> {
    let mut chunks = Vec::new();
    for length in powers_up_to(2 * count - 1) {
        for chunk in spread(count.div_ceil(length), parts.len()) {
            chunks.push(Span { start: chunk * length, end: count.min((chunk + 1) * length) });
        }
    }
    chunks
}

/// The spans are in order, and do not overlap.
fn without(parts: &[Part], spans: &[Span]) -> Vec<Part> {
    let mut kept = Vec::with_capacity(parts.len());
    let mut next = 0;
    for span in spans {
        kept.extend_from_slice(&parts[next..span.start]);
        next = span.end;
    }
    kept.extend_from_slice(&parts[next..]);
    kept
}
