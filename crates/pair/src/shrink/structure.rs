//! The passes that change variants, and move subtrees and elements.

use gridcheck_engine::lock;

use super::deletions::rounds;
use super::simpler::simplest;
use super::{Edits, Space, places, spread};
use crate::layout::{Choice, END, END_OF_TEXT, Kind, Part, RAW, Role};

/// A count has hundreds of options, and a pass of its own.
const MAX_OPTIONS: usize = 32;

/// Takes another option at a choice, with the simplest values or with the old ones.
pub(super) fn other_options<'a>(space: Space<'a>, parts: &'a [Part], edits: &mut Edits<'a>) {
    for at in choices(parts) {
        let count = with_choice(space, parts[at], |choice| choice.options.len()).unwrap_or(0);
        for option in 0..count.min(MAX_OPTIONS) {
            for keeps_values in [false, true] {
                edits.add(move || with_option(space, parts, at, option, keeps_values));
            }
        }
    }
}

fn with_option(
    space: Space,
    parts: &[Part],
    at: usize,
    option: usize,
    keeps_values: bool,
) -> Option<Vec<Part>> {
    let (mut graft, rest) = graft(space, parts, at, option)?;
    if graft[0].value == parts[at].value {
        return None;
    }
    if keeps_values {
        let old = &parts[at..rest];
        let mut values = old.iter().filter(|part| part.is_integer());
        for new in places(&graft, &Part::is_integer) {
            let Some(old) = values.next() else { break };
            graft[new].value = graft[new].number()?.wrap(old.value);
        }
    }
    Some([&parts[..at], &graft, &parts[rest..]].concat())
}

/// Puts a subtree in the place of one that it is in.
pub(super) fn hoist<'a>(space: Space<'a>, parts: &'a [Part], edits: &mut Edits<'a>) {
    /// How far below a node its subtrees are taken from, in parts.
    const REACH: usize = 64;
    let family = |at: usize| with_choice(space, parts[at], |choice| choice.family);
    let end = move |at: usize| {
        let shortest = with_choice(space, parts[at], |choice| choice.shortest)?;
        Some(graft(space, parts, at, shortest)?.1)
    };
    for outer in choices(parts) {
        let Some(outer_end) = end(outer) else { continue };
        for inner in outer + 1..outer_end.min(outer + REACH) {
            // A later part of the same field is reached by leaving rounds out.
            if parts[inner].field != parts[outer].field && family(inner) == family(outer) {
                edits.add(move || {
                    let inner_end = end(inner).filter(|&it| it <= outer_end)?;
                    Some([&parts[..outer], &parts[inner..inner_end], &parts[outer_end..]].concat())
                });
            }
        }
    }
}

pub(super) fn swap_neighbours<'a>(_: Space<'a>, parts: &'a [Part], edits: &mut Edits<'a>) {
    let rounds = rounds(parts);
    for place in spread(rounds.len().saturating_sub(1), parts.len()) {
        let [first, second] = [rounds[place], rounds[place + 1]];
        if first.end == second.start {
            let [before, after] = [&parts[..first.start], &parts[second.end..]];
            let [first, second] = [first.of(parts), second.of(parts)];
            edits.add(move || Some([before, second, first, after].concat()));
        }
    }
}

fn choices(parts: &[Part]) -> Vec<usize> {
    let all = places(parts, &is_choice);
    spread(all.len(), parts.len()).iter().map(|&place| all[place]).collect()
}

fn is_choice(part: &Part) -> bool {
    matches!(part.role, Role::Choice { .. })
}

fn with_choice<T>(space: Space, part: Part, look: impl FnOnce(&Choice) -> T) -> Option<T> {
    match &lock(space.layout).field(part.field).kind {
        Kind::Choice(choice) => Some(look(choice)),
        _ => None,
    }
}

/// The simplest parts that take this option at a choice, as far as they meet the old ones again, and
/// the place at which they do.
fn graft(space: Space, parts: &[Part], at: usize, option: usize) -> Option<(Vec<Part>, usize)> {
    const MAX_PARTS: usize = 100;
    let read = |bytes: &[u8]| space.remote.read(bytes);
    let mut layout = lock(space.layout);
    let (mut field, mut option) = (parts[at].field, option);
    let mut graft = Vec::new();
    while graft.len() < MAX_PARTS {
        let (role, value) = match &layout.field(field).kind {
            Kind::Number(number) => (Role::Number(*number), simplest(*number)),
            Kind::Choice(choice) => {
                (Role::Choice { padding: choice.padding }, choice.options[option].bytes[0].into())
            }
            Kind::Text | Kind::Last => (Role::Text, END_OF_TEXT),
        };
        graft.push(Part { field, role, value });
        field = layout.next(&read, field, option);
        option = layout.field(field).shortest_option();

        // The same field in a later element is no meeting. A part that is nearer the end comes first.
        let distance = layout.field(field).distance;
        let is_way_out =
            |part: &Part| part.field == field || layout.field(part.field).distance < distance;
        let met = (at + 1..parts.len()).find(|&later| is_way_out(&parts[later]));
        match met {
            _ if field == END => return Some((graft, parts.len())),
            _ if field == RAW => return Some((graft, at + 1)),
            Some(later) if parts[later].field == field && is_choice(&parts[later]) => {
                return Some((graft, later));
            }
            _ => {}
        }
    }
    None
}
