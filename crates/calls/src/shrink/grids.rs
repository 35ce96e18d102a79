//! The passes that edit the tiles and cells of a script's calls.

use std::ops::Range;

use gridcheck_model::{Steps, halvings};
use gridcheck_simulations::best_tile::model::moved;
use gridcheck_simulations::tiles::input::{WAYS, Way, exponent, tile};

use super::{edited, stretches};
use crate::refusals::refusal;
use crate::script::{Action, Script};

/// An edit of the tiles or cells of a call.
#[derive(Clone)]
enum GridEdit {
    /// Removes these rows and these columns.
    Cut(Range<usize>, Range<usize>),
    /// Gives these cells the plainest value.
    Blank(Range<usize>),
    Replace(u64, u64),
    /// Divides every tile that stays a tile by two to this power.
    Divide(u64),
    Rotate(usize),
    /// Empties a column of a board.
    BlankColumn(usize),
    /// Empties these two cells.
    BlankPair(usize, usize),
    /// Removes the tiles of this value and halves the larger ones, so that those still follow on from
    /// the smaller. A search gets so many moves fewer.
    DropValue(u64, u32),
    /// Makes a move on a board. A search gets one move fewer.
    Play(Way),
}

/// The edits of each call. Each is made first in all the calls, which keeps their grids alike.
fn edit_grids<'a>(script: &'a Script, edits: fn(&Action) -> Vec<GridEdit>) -> Steps<'a, Script> {
    let (count, has_grid) = (script.calls.len(), |it: &&Action| shape(it).is_some());
    let is_alone = script.actions().filter(has_grid).count() == 1;
    let edits = script.actions().enumerate().flat_map(move |(at, action)| {
        let scopes = [0..count, at..at + 1].into_iter().skip(usize::from(is_alone));
        edits(action)
            .into_iter()
            .flat_map(move |edit| scopes.clone().map(move |it| (it, edit.clone())))
    });
    Steps::lazy(edits, |(calls, edit)| {
        edited(script, |it| {
            it.calls[calls].iter_mut().for_each(|call| edit.apply(&mut call.action))
        })
    })
}

/// How many cells a call has, and how many are in a row.
fn shape(action: &Action) -> Option<(usize, usize)> {
    match action {
        Action::FromTiles { .. } => Some((64, 8)),
        Action::NewMap { cols, cells, .. } => Some((cells.len(), *cols)),
        Action::BestTile { side, tiles, .. } => Some((tiles.len(), *side)),
        _ => None,
    }
}

/// Few edits of a large grid can be afforded.
fn affordable(cells: usize) -> usize {
    ((1 << 18) / cells.max(1)).clamp(2, 64)
}

pub(super) fn cut_grids(script: &Script) -> Steps<'_, Script> {
    edit_grids(script, |action| {
        let bands = |side: usize| stretches(side.min(1 << 13), affordable(action.values()));
        match *action {
            Action::NewMap { rows, cols, .. } => {
                let down = bands(rows).map(|it| GridEdit::Cut(it, 0..0));
                down.chain(bands(cols).map(|it| GridEdit::Cut(0..0, it))).collect()
            }
            Action::BestTile { side, .. } => {
                let pairs =
                    bands(side).flat_map(|rows| bands(side).map(move |cols| (rows.clone(), cols)));
                pairs
                    .filter(|it| it.0.len() == it.1.len())
                    .map(|it| GridEdit::Cut(it.0, it.1))
                    .collect()
            }
            _ => Vec::new(),
        }
    })
}

pub(super) fn lower_cells(script: &Script) -> Steps<'_, Script> {
    edit_grids(script, |action| {
        let Some((cells, _)) = shape(action) else { return Vec::new() };
        // A large grid is blanked only in long stretches.
        let blanks =
            stretches(cells, 1024).take_while(|it| it.end == cells || it.len() > cells / 1024);
        let blanks = blanks.map(GridEdit::Blank);
        let (mut values, of_board): (Vec<u64>, Vec<GridEdit>) = match action {
            Action::FromTiles { tiles, .. } | Action::BestTile { tiles, .. } => {
                let rotations = [8, 1].into_iter().filter(|_| cells == 64).map(GridEdit::Rotate);
                (tiles.clone(), halvings(32).map(GridEdit::Divide).chain(rotations).collect())
            }
            _ => ((2..=10).collect(), Vec::new()),
        };
        values.sort_unstable();
        values.dedup();
        let lowered = values.into_iter().flat_map(|from| {
            let targets = [1, 2, 3, 4, from / 2, from & from.wrapping_sub(1)].into_iter();
            targets.filter(move |&to| to < from).map(move |to| GridEdit::Replace(from, to))
        });
        blanks.chain(of_board).chain(lowered).collect()
    })
}

/// Edits of several tiles that fail only together, such as the two of a merge, or a tile of one board
/// and what it becomes on another.
pub(super) fn drop_together(script: &Script) -> Steps<'_, Script> {
    /// With more, the pairs would use up the shrinker's runs.
    const MAX_PAIRED_TILES: usize = 24;
    edit_grids(script, |action| {
        let (Action::FromTiles { tiles, .. } | Action::BestTile { tiles, .. }) = action else {
            return Vec::new();
        };
        let mut values = Vec::from_iter(tiles.iter().copied().filter(|&it| it != 0));
        values.sort_unstable();
        values.dedup();
        let mut edits = Vec::from(WAYS.map(GridEdit::Play));
        edits.extend(values.iter().flat_map(|&it| [1, 0].map(|by| GridEdit::DropValue(it, by))));
        edits.extend((0..tiles.len().isqrt()).map(GridEdit::BlankColumn));
        let filled = Vec::from_iter((0..tiles.len()).filter(|&at| tiles[at] != 0));
        if filled.len() <= MAX_PAIRED_TILES {
            for (count, &second) in filled.iter().enumerate() {
                edits.extend(filled[..count].iter().map(|&it| GridEdit::BlankPair(it, second)));
            }
        }
        edits
    })
}

impl GridEdit {
    fn apply(&self, action: &mut Action) {
        // Only a legal board can be moved.
        if matches!(self, Self::Play(_)) && refusal(action).is_some() {
            return;
        }
        if let Action::BestTile { moves, .. } = action {
            *moves = moves.saturating_sub(match *self {
                Self::DropValue(_, fewer) => fewer,
                Self::Play(_) => 1,
                _ => 0,
            });
        }
        match (self, action) {
            (Self::Cut(down, across), Action::NewMap { rows, cols, cells, .. }) => {
                cut(cells, [rows, cols], down, across);
            }
            (Self::Cut(down, across), Action::BestTile { side, tiles, .. })
                if down.end.max(across.end) <= *side =>
            {
                cut(tiles, [&mut side.clone(), side], down, across);
            }
            (Self::Blank(range), Action::NewMap { cells, .. }) => blank(cells, range, 1),
            (&Self::Replace(from, to), Action::NewMap { cells, .. }) => {
                cells.iter_mut().filter(|it| u64::from(**it) == from).for_each(|it| *it = to as u8);
            }
            (_, Action::FromTiles { tiles, .. } | Action::BestTile { tiles, .. }) => match *self {
                Self::Blank(ref range) => blank(tiles, range, 0),
                Self::Replace(from, to) => {
                    tiles.iter_mut().filter(|it| **it == from).for_each(|it| *it = to)
                }
                Self::Divide(by) => {
                    tiles.iter_mut().filter(|it| **it >> by > 1).for_each(|it| *it >>= by)
                }
                Self::Rotate(by) if tiles.len() == 64 => tiles.rotate_left(by),
                Self::BlankColumn(col) => {
                    let side = tiles.len().isqrt().max(1);
                    tiles.iter_mut().skip(col).step_by(side).for_each(|it| *it = 0);
                }
                Self::BlankPair(first, second) => {
                    [first, second].into_iter().for_each(|at| blank(tiles, &(at..at + 1), 0));
                }
                Self::DropValue(value, _) => {
                    for tile in tiles.iter_mut().filter(|it| **it >= value) {
                        *tile = if *tile == value { 0 } else { *tile / 2 };
                    }
                }
                Self::Play(way) => {
                    let board = Vec::from_iter(tiles.iter().copied().map(exponent));
                    *tiles =
                        moved(tiles.len().isqrt(), &board, way).into_iter().map(tile).collect();
                }
                _ => {}
            },
            _ => {}
        }
    }
}

fn blank<T: Copy>(cells: &mut [T], range: &Range<usize>, value: T) {
    cells.iter_mut().take(range.end).skip(range.start).for_each(|cell| *cell = value);
}

/// Cells beyond the last row stay, so that a wrong length is as wrong as before.
fn cut<T>(
    cells: &mut Vec<T>,
    [rows, cols]: [&mut usize; 2],
    down: &Range<usize>,
    across: &Range<usize>,
) {
    if down.end > *rows || across.end > *cols {
        return;
    }
    let (mut row, mut col) = (0, 0);
    cells.retain(|_| {
        let is_kept = row >= *rows || !(down.contains(&row) || across.contains(&col));
        (row, col) = if col + 1 < *cols { (row, col + 1) } else { (row + 1, 0) };
        is_kept
    });
    (*rows, *cols) = (*rows - down.len(), *cols - across.len());
}
