//! The shrinker's passes that take something out, together with its count.

use std::ops::Range;

use gridcheck_model::Steps;

use crate::axis::{Axis, Splice};
use crate::document::{Document, Place};
use crate::layout::Layout;

/// A stretch is divided into at most 2^8 pieces. One that needs finer cuts needs its size.
const FINEST: u32 = 8;
/// How many lines, and how many words, are cut with no count.
const MAX_UNCOUNTED: usize = 20;

/// A stretch of items whole, in halves, in quarters and so on, each piece with its level.
pub(crate) fn pieces(
    items: Range<usize>,
    finest: u32,
) -> impl Iterator<Item = (u32, Range<usize>)> {
    let (start, end) = (items.start, items.end);
    let size = move |level: u32| (end - start).div_ceil(1 << level);
    let levels =
        (0..=finest).filter(move |&it| end > start && (it == 0 || size(it) < size(it - 1)));
    levels.flat_map(move |level| {
        let starts = (start..end).step_by(size(level)).rev();
        starts.map(move |at| (level, at..end.min(at + size(level))))
    })
}

/// The boldest edits come first, whatever they are of.
pub(crate) fn by_level<'a, Edit: 'a>(
    layout: Layout<'a>,
    mut edits: Vec<(u32, Edit)>,
    apply: impl Fn(&Layout, &mut Document, Edit) -> Option<()> + 'a,
) -> Steps<'a, String> {
    edits.sort_by_key(|it| it.0);
    Steps::lazy(edits, move |(_, edit)| layout.edited(|document| apply(&layout, document, edit)))
}

pub(crate) fn along_likely_axes(mut layout: Layout) -> Steps<String> {
    let axes = std::mem::take(&mut layout.likely);
    along(layout, axes, FINEST)
}

/// Most of these are refused, so they get few tries.
pub(crate) fn along_doubtful_axes(mut layout: Layout) -> Steps<String> {
    let mut axes = std::mem::take(&mut layout.doubtful);
    axes.sort_by_key(|it| it.doubt);
    axes.truncate(24);
    along(layout, axes, 3)
}

fn along(layout: Layout, axes: Vec<Axis>, finest: u32) -> Steps<String> {
    let mut edits = Vec::new();
    let renumberings = if layout.is_validated { &[false, true][..] } else { &[true] };
    for (number, axis) in axes.iter().enumerate() {
        // Only a validator knows whether a count may be 0.
        let pieces = pieces(0..axis.length, finest).filter(|it| it.0 > 0 || layout.is_validated);
        for (level, items) in pieces {
            edits.extend(renumberings.iter().map(|&it| (level, (number, items.clone(), it))));
        }
    }
    by_level(layout, edits, move |layout, document, (number, items, renumbers)| {
        let axis = &axes[number];
        if renumbers && !axis.is_of_cases() {
            axis.renumber(document, items.clone(), |it| layout.is_count(it));
        }
        axis.splice(document, items, Splice::Cut)
    })
}

pub(crate) fn of_graphs(layout: Layout) -> Steps<String> {
    enum Edit {
        Delete(Range<usize>),
        Contract(Range<usize>),
    }
    let mut edits = Vec::new();
    let relabellings = if layout.is_validated { &[false, true][..] } else { &[true] };
    for (number, graph) in layout.graphs.iter().enumerate() {
        let deletions = pieces(graph.labels.clone(), FINEST).map(|it| (it.0, it.1, true));
        let contractions = pieces(0..graph.lines.len(), FINEST).map(|it| (it.0, it.1, false));
        for (level, items, deletes) in deletions.chain(contractions).filter(|it| it.0 > 0) {
            let edit = if deletes { Edit::Delete } else { Edit::Contract };
            edits.extend(relabellings.iter().map(|&it| (level, (number, edit(items.clone()), it))));
        }
    }
    by_level(layout, edits, |layout, document, (number, edit, relabels_others)| {
        let others = |place: &Place| relabels_others && !layout.is_count(place);
        match edit {
            Edit::Delete(labels) => layout.graphs[number].delete(document, labels, &others),
            Edit::Contract(edges) => layout.graphs[number].contract(document, edges, &others),
        }
    })
}

/// Lines, tokens and letters that no count seems to measure.
pub(crate) fn uncounted(layout: Layout) -> Steps<String> {
    #[derive(Clone, Copy)]
    enum Of {
        Lines,
        Tokens(usize),
        Letters(Place),
    }
    let (document, mut stretches) = (&layout.document, Vec::new());
    let lines = 0..document.lines.len();
    // With no validator, a few lines or tokens are taken for the fixed part of the format.
    let fewest = if layout.is_validated { 2 } else { 5 };
    if layout.is_validated || layout.likely.is_empty() && layout.graphs.is_empty() {
        let free = lines.clone().filter(|&it| !layout.is_item(it) && !layout.is_measured(it));
        let free = Vec::from_iter(free);
        let runs = free.chunk_by(|a, b| a + 1 == *b).filter(|it| it.len() >= fewest);
        stretches.extend(runs.take(2).map(|run| (Of::Lines, run[0]..run[0] + run.len())));
    }
    // A line of words may be a phrase, which has as many as some count says only by chance.
    let is_free = |&line: &usize| match document.width(line) {
        0 | 1 => false,
        _ if layout.is_validated && document.number((line, 0)).is_none() => true,
        width => width > fewest && !layout.is_measured(line),
    };
    let long = lines.clone().filter(is_free).take(MAX_UNCOUNTED);
    stretches.extend(long.map(|line| (Of::Tokens(line), 0..document.width(line))));
    let words = document.places(lines).filter(|it| !layout.is_row(it.0));
    let words = words.filter(|&it| layout.is_word(it)).take(MAX_UNCOUNTED);
    stretches.extend(words.map(|it| (Of::Letters(it), 0..document.token(it).chars().count())));

    let mut edits = Vec::new();
    for (of, items) in stretches {
        let pieces = pieces(items, 5).filter(|it| it.0 > 0);
        edits.extend(pieces.map(|(level, items)| (level, (of, items))));
    }
    by_level(layout, edits, |_, document, (of, items)| {
        match of {
            Of::Lines => drop(document.lines.drain(items)),
            Of::Tokens(line) => drop(document.lines[line].drain(items)),
            Of::Letters(place) => {
                let letters = document.token(place).chars().enumerate();
                let kept = letters.filter(|it| !items.contains(&it.0)).map(|it| it.1);
                document.set(place, String::from_iter(kept));
            }
        }
        Some(())
    })
}
