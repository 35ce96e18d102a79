//! The passes that change variants, and move subtrees and elements.

use gridcheck_engine::lock;
use gridcheck_model::Steps;

use super::deletions::single_rounds;
use super::simpler::simplest;
use super::{Edits, Space, spread};
use crate::layout::{Choice, END, END_OF_TEXT, Kind, Part, RAW, Role};

/// A count has hundreds of options, and a pass of its own.
const MAX_OPTIONS: usize = 32;

/// Takes another option at a choice, with the simplest values or with the old ones.
pub(super) fn other_options<'a>(space: &'a Space, parts: &'a [Part]) -> Edits<'a> {
    let steps = choices(parts).into_iter().flat_map(move |at| {
        let others = with_choice(space, parts[at], |choice| {
            let is_other =
                |&option: &usize| choice.options[option].bytes[0] != parts[at].value as u8;
            Vec::from_iter((0..choice.options.len().min(MAX_OPTIONS)).filter(is_other))
        });
        let others = others.into_iter().flatten();
        others.flat_map(move |option| [false, true].map(|keeps_values| (at, option, keeps_values)))
    });
    Steps::lazy(steps, move |(at, option, keeps_values)| {
        let (mut graft, rest) = graft(space, parts, at, option)?;
        if keeps_values {
            let old = parts[at..rest].iter().filter(|part| part.is_integer());
            for (new, old) in graft.iter_mut().filter(|part| part.is_integer()).zip(old) {
                new.value = new.number()?.wrap(old.value);
            }
        }
        Some([&parts[..at], &graft, &parts[rest..]].concat())
    })
}

/// Puts a subtree in the place of one that it is in.
pub(super) fn hoist<'a>(space: &'a Space, parts: &'a [Part]) -> Edits<'a> {
    const MAX_INNER: usize = 16;
    let family = move |at: usize| with_choice(space, parts[at], |choice| choice.family);
    let end = move |at: usize| {
        let shortest = with_choice(space, parts[at], |choice| choice.shortest)?;
        Some(graft(space, parts, at, shortest)?.1)
    };
    let steps = choices(parts).into_iter().flat_map(move |outer| {
        let outer_end = end(outer).unwrap_or(outer);
        // A later part of the same field is reached by leaving rounds out.
        let is_inner = move |&inner: &usize| {
            parts[inner].field != parts[outer].field && family(inner) == family(outer)
        };
        let inner = (outer + 1..outer_end.min(outer + 1000)).filter(is_inner).take(MAX_INNER);
        inner.map(move |inner| (outer..outer_end, inner))
    });
    Steps::lazy(steps, move |(outer, inner)| {
        let inner_end = end(inner).filter(|&it| it <= outer.end)?;
        Some([&parts[..outer.start], &parts[inner..inner_end], &parts[outer.end..]].concat())
    })
}

pub(super) fn swap_neighbours<'a>(_: &'a Space, parts: &'a [Part]) -> Edits<'a> {
    let rounds = single_rounds(parts);
    let places = spread(rounds.len(), parts);
    Steps::lazy(places, move |place| {
        let first = rounds[place].clone();
        let second = rounds[place..].iter().find(|it| it.start == first.end)?.clone();
        let mut edited = parts.to_vec();
        edited[first.start..second.end].rotate_left(first.len());
        Some(edited)
    })
}

fn choices(parts: &[Part]) -> Vec<usize> {
    let places = Vec::from_iter((0..parts.len()).filter(|&at| is_choice(&parts[at])));
    spread(places.len(), parts).map(|place| places[place]).collect()
}

fn is_choice(part: &Part) -> bool {
    matches!(part.role, Role::Choice { .. })
}

fn with_choice<T>(space: &Space, part: Part, look: impl FnOnce(&Choice) -> T) -> Option<T> {
    match &lock(space.layout).field(part.field).kind {
        Kind::Choice(choice) => Some(look(choice)),
        _ => None,
    }
}

/// The simplest parts that take this option at a choice, as far as they meet the old ones again, and
/// the place at which they do.
fn graft(space: &Space, parts: &[Part], at: usize, option: usize) -> Option<(Vec<Part>, usize)> {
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
