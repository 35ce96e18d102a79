//! Smaller scripts: fewer calls, plainer settings, shorter lists, and fewer and lower values.

mod grids;

use std::iter::once;
use std::ops::Range;

use gridcheck_model::{Rank, Steps, halvings};
use gridcheck_simulations::tiles::input::Way;

use self::grids::{cut_grids, drop_together, lower_cells};
use crate::oracle::moves_of;
use crate::script::{Action, BackendChoice, Call, Placement, Script, Stride};

type Pass = for<'a> fn(&'a Script) -> Steps<'a, Script>;

pub(crate) const PASSES: &[Pass] = &[
    stop_racing,
    drop_calls,
    cut_grids,
    simplify_calls,
    shorten_batches,
    lower_cells,
    drop_together,
];

pub(crate) fn rank(script: &Script) -> Rank {
    let (mut size, mut clutter) = ([0; 3], 0);
    for Call { action, backend, placement, on_new_thread, times } in &script.calls {
        let sum = |tiles: &[u64]| tiles.iter().map(|&it| u128::from(it)).sum();
        let (numbers, cells, names): (u128, u128, usize) = match action {
            Action::FromTiles { tiles, .. } => (0, sum(tiles), weight_of_places(tiles)),
            Action::Slide { ways, .. } => {
                (ways.len() as u128, 0, ways.iter().map(|&it| it as usize).sum())
            }
            Action::SlideAll { batch, ways } => {
                let changes = batch.chunk_by(u16::eq).count();
                (ways.len() as u128, changes as u128, ways.iter().map(|&it| it as usize).sum())
            }
            Action::NewMap { rows, cols, cells, .. } => {
                (*rows as u128 + *cols as u128, cells.iter().map(|&it| u128::from(it)).sum(), 0)
            }
            Action::Score { moves, .. } => ((*moves).into(), 0, 0),
            Action::Steps { maps, strides } => {
                let skips = strides.iter().filter(|it| it.nth.is_some()).count();
                ((moves_of(strides) * maps.len()) as u128, 0, strides.len() + skips)
            }
            Action::BestTile { side, moves, tiles } => {
                (*side as u128 + action.tiles() as u128 + u128::from(*moves), sum(tiles), 0)
            }
            _ => (0, 0, 0),
        };
        let offset = if let Placement::Offset(offset) = placement { *offset } else { 1 };
        size[0] += 1 + action.values() as u128;
        size[1] += numbers + *times as u128;
        size[2] += cells;
        clutter += names + offset + *backend as usize + usize::from(*on_new_thread);
    }
    // A race counts for more than the same calls twice over.
    size[0] *= if script.is_racing { 3 } else { 1 };
    Rank { size, clutter }
}

/// A board prints no rows below its last tile.
fn weight_of_places(tiles: &[u64]) -> usize {
    tiles.iter().enumerate().map(|(at, &tile)| at * usize::from(tile != 0)).sum()
}

/// 0, 1, 2, and then ever nearer to the number.
fn lower(number: u64) -> impl Iterator<Item = u64> + Clone {
    let powers = (0..number.max(1).ilog2()).step_by(4).map(|it| 4 << it);
    let all = (0..3).chain(powers).chain(halvings(number / 2).map(move |by| number - by));
    all.filter(move |&it| it < number)
}

/// Stretches of a list, longest first. Their lengths are powers of two, so that cutting one keeps what
/// follows it in the same lane. Only `most` of each length are tried, from both ends.
fn stretches(length: usize, most: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    halvings(length.next_power_of_two() as u64).flat_map(move |width| {
        let (width, count) = (width as usize, length.div_ceil(width as usize));
        let tried = (0..count).rev().filter(move |&at| at < most / 2 || count - at <= most / 2);
        tried.map(move |at| at * width..length.min((at + 1) * width))
    })
}

fn edited(script: &Script, edit: impl FnOnce(&mut Script)) -> Option<Script> {
    let mut changed = script.clone();
    edit(&mut changed);
    Some(changed.tidied()).filter(|it| !it.calls.is_empty())
}

fn stop_racing(script: &Script) -> Steps<'_, Script> {
    let rounds = (1..3).filter(|_| script.is_racing);
    Steps::lazy(rounds, |rounds| Some(Script::joined(vec![script.clone(); rounds])))
}

fn drop_calls(script: &Script) -> Steps<'_, Script> {
    Steps::lazy(stretches(script.calls.len(), usize::MAX), |calls| {
        edited(script, |it| drop(it.calls.drain(calls)))
    })
}

/// The settings, numbers and short lists of each call.
fn simplify_calls(script: &Script) -> Steps<'_, Script> {
    let edits = script.calls.iter().enumerate().flat_map(|(at, call)| {
        simpler_settings(call).chain(simpler_arguments(&call.action)).map(move |edit| (at, edit))
    });
    // A change that is made in every call keeps calls alike that must be so.
    let edits = edits.flat_map(|(at, edit)| [(0..script.calls.len(), edit), (at..at + 1, edit)]);
    Steps::lazy(edits, |(calls, edit)| {
        edited(script, |it| it.calls[calls].iter_mut().for_each(|call| edit.apply(call)))
    })
}

#[derive(Clone, Copy)]
enum Edit {
    Backend(BackendChoice),
    Offset(u64),
    SameThread,
    Times(u64),
    Moves(u64),
    /// Drops this move of a board, or this stride.
    Drop(usize),
    Way(Way),
    Stride(usize, Stride),
    OneMap(usize),
}

fn simpler_settings(call: &Call) -> impl Iterator<Item = Edit> {
    let offsets = if let Placement::Offset(offset) = call.placement { offset as u64 } else { 1 };
    let backends = BackendChoice::ALL.into_iter().filter(|_| call.action.has_backends());
    (once(Edit::SameThread).chain(backends.map(Edit::Backend)))
        .chain(lower(offsets).map(Edit::Offset))
        .chain(lower(call.times as u64).skip(1).map(Edit::Times))
}

fn simpler_arguments(action: &Action) -> Vec<Edit> {
    match action {
        Action::Slide { ways, .. } | Action::SlideAll { ways, .. } => {
            (0..ways.len()).map(Edit::Drop).chain([Way::Left, Way::Up].map(Edit::Way)).collect()
        }
        Action::Score { moves, .. } => lower(*moves).map(Edit::Moves).collect(),
        Action::BestTile { moves, .. } => lower((*moves).into()).map(Edit::Moves).collect(),
        Action::Steps { strides, .. } => {
            let shorter = strides.iter().enumerate().flat_map(|(at, &stride)| {
                let fewer = lower(stride.count as u64)
                    .map(move |it| Stride { count: it as usize, ..stride });
                let nearer = lower(stride.nth.unwrap_or(0) as u64);
                let nearer = nearer.map(move |it| Stride { nth: Some(it as usize), ..stride });
                let stepped = Stride { nth: None, count: stride.moves() };
                let leapt = Stride { nth: stride.moves().checked_sub(1), count: 1 };
                let all = [stepped, leapt].into_iter().chain(fewer).chain(nearer);
                once(Edit::Drop(at)).chain(all.map(move |it| Edit::Stride(at, it)))
            });
            [0, 1].map(Edit::OneMap).into_iter().chain(shorter).collect()
        }
        _ => Vec::new(),
    }
}

impl Edit {
    /// Does nothing to a call that it does not suit.
    fn apply(self, call: &mut Call) {
        match (self, &mut call.action) {
            (Self::Backend(backend), action) if action.has_backends() => call.backend = backend,
            (Self::Offset(to), action) if action.has_slice() => {
                call.placement = Placement::Offset(to as usize);
            }
            (Self::SameThread, _) => call.on_new_thread = false,
            (Self::Times(times), _) => call.times = call.times.min(times as usize),
            (Self::Moves(to), Action::Score { moves, .. }) => *moves = to,
            (Self::Moves(to), Action::BestTile { moves, .. }) => *moves = (*moves).min(to as u32),
            (Self::Drop(at), Action::Slide { ways, .. } | Action::SlideAll { ways, .. })
                if ways.len() > at.max(1) =>
            {
                ways.remove(at);
            }
            (Self::Way(way), Action::Slide { ways, .. } | Action::SlideAll { ways, .. }) => {
                ways[0] = way
            }
            (Self::Drop(at), Action::Steps { strides, .. }) if strides.len() > at => {
                _ = strides.remove(at)
            }
            (Self::Stride(at, to), Action::Steps { strides, .. })
                if strides.get(at).is_some_and(|it| it.moves() >= to.moves()) =>
            {
                strides[at] = to;
            }
            (Self::OneMap(at), Action::Steps { maps, .. }) if maps.len() > at => {
                *maps = vec![maps[at]]
            }
            _ => {}
        }
    }
}

/// Cuts stretches out of a batch, or fills them with one board.
fn shorten_batches(script: &Script) -> Steps<'_, Script> {
    let batches = script.actions().enumerate().filter_map(|(at, action)| match action {
        Action::SlideAll { batch, .. } if !batch.is_empty() => Some((at, batch)),
        _ => None,
    });
    let edits = batches.flat_map(|(at, batch)| {
        let fillers = [None, Some(batch[0]), Some(batch[batch.len() - 1])];
        stretches(batch.len(), 16)
            .flat_map(move |it| fillers.map(|filler| (at, it.clone(), filler)))
    });
    Steps::lazy(edits, |(at, stretch, filler)| {
        edited(script, |it| {
            let Action::SlideAll { batch, .. } = &mut it.calls[at].action else { return };
            let filling = filler.map(|name| vec![name; stretch.len()]);
            batch.splice(stretch, filling.unwrap_or_default());
        })
    })
}
