//! The passes for a hand-written `Arbitrary`, which takes a count and then that many values, or whose
//! bytes are not understood at all.

use std::ops::Range;

use gridcheck_engine::lock;
use gridcheck_model::{Steps, halvings};

use super::{Edits, Space, spread};
use crate::layout::{Kind, Number, Part, RAW, encode};

/// Which bytes go along with a lower count.
#[derive(Clone, Copy)]
enum Cut {
    /// Those at the end, which are no longer read.
    Last,
    Run {
        start: usize,
        length: usize,
    },
    /// As a column of a grid is: `count` single bytes, `stride` apart.
    Column {
        start: usize,
        stride: usize,
        count: usize,
    },
}

/// Lowers a count, and leaves out as many bytes as that frees, from each place.
pub(super) fn shorten<'a>(space: &'a Space, parts: &'a [Part]) -> Edits<'a> {
    let bytes = encode(parts);
    let used = move |bytes: &[u8]| space.remote.read(bytes).map(|it| it.front);
    let counts = counts(space, parts, bytes.len());
    let lowered = counts.into_iter().flat_map({
        let bytes = bytes.clone();
        move |at| halvings(bytes[at]).map(move |by| (at, by))
    });
    let steps = lowered.flat_map({
        let bytes = bytes.clone();
        move |(at, by)| {
            // With bytes to spare, as the last values may have been made of none.
            let mut probe = bytes.clone();
            let is_length = at + 2 >= bytes.len();
            probe.resize(bytes.len() * if is_length { 1 } else { 2 }, 0);
            let before = used(&probe);
            probe[at] -= by;
            let freed =
                before.zip(used(&probe)).and_then(|(before, after)| before.checked_sub(after));
            let first = if is_length { 0 } else { at + 1 };
            let cuts = cuts(first..bytes.len(), freed.unwrap_or(0), by, parts);
            cuts.into_iter().map(move |cut| (at, by, cut))
        }
    });
    Steps::lazy(steps, move |(at, by, cut)| {
        let is_kept = |place: usize| match cut {
            Cut::Last => true,
            Cut::Run { start, length } => place == at || !(start..start + length).contains(&place),
            Cut::Column { start, stride, count } => {
                place < start
                    || !(place - start).is_multiple_of(stride)
                    || (place - start) / stride >= count
            }
        };
        let byte = |place: usize| Part::raw(bytes[place] - if place == at { by } else { 0 });
        Some((0..bytes.len()).filter(|&place| is_kept(place)).map(byte).collect())
    })
}

/// The places of the bytes that may be counts. Of the unknown ones, those are the first and the last.
fn counts(space: &Space, parts: &[Part], length: usize) -> Vec<usize> {
    const FIRST_UNKNOWN: usize = 6;
    const MAX_COUNTS: usize = 24;
    let layout = lock(space.layout);
    let is_count = |part: &Part| matches!(&layout.field(part.field).kind, Kind::Choice(it) if it.padding == 0 && it.options.len() > 2);
    let known = (0..parts.len()).filter(|&at| is_count(&parts[at])).take(MAX_COUNTS);
    let unknown = Vec::from_iter((0..parts.len()).filter(|&at| parts[at].field == RAW));
    let first = if unknown.len() <= MAX_COUNTS { MAX_COUNTS } else { FIRST_UNKNOWN };
    // The lengths of strings go at the end, and so are no part of the offset.
    let offset = |at: usize| {
        encode(&Vec::from_iter(parts[..at].iter().copied().filter(|it| !it.is_end_of_text()))).len()
    };
    let mut places = Vec::from_iter(known.chain(unknown.iter().copied().take(first)).map(offset));
    if !unknown.is_empty() {
        places.extend(length.saturating_sub(2)..length);
    }
    places.sort_unstable();
    places.dedup();
    places
}

fn cuts(within: Range<usize>, freed: usize, by: u8, parts: &[Part]) -> Vec<Cut> {
    /// Elements may differ in size, so runs of up to this many bytes are tried in place of one.
    const MAX_ELEMENT: usize = 16;
    if freed == 0 {
        return Vec::new();
    }
    let mut cuts = vec![Cut::Last];
    let mut lengths = vec![freed];
    if by == 1 && within.len() <= 10 * MAX_ELEMENT {
        lengths.extend((1..=MAX_ELEMENT).filter(|&length| length != freed));
    }
    for length in lengths {
        // Many elements at once are tried at few places: near the start, and then one run apart.
        let is_tried = |offset: &usize| by == 1 || offset % length < 3;
        let offsets =
            Vec::from_iter((0..(within.len() + 1).saturating_sub(length)).filter(is_tried));
        let starts = spread(offsets.len(), parts).map(|place| within.start + offsets[place]);
        cuts.extend(starts.map(|start| Cut::Run { start, length }));
    }
    let stride = within.len() / freed;
    if by == 1 && freed > 1 {
        for stride in (stride.saturating_sub(1)..=stride).filter(|&stride| stride > 1) {
            let starts = spread(stride + 2, parts).map(|offset| within.start + offset);
            cuts.extend(starts.map(|start| Cut::Column { start, stride, count: freed }));
        }
    }
    cuts
}

/// Lowers two or four unknown bytes as one number of either order, which borrows from byte to byte.
pub(super) fn lower_words<'a>(_: &'a Space, parts: &'a [Part]) -> Edits<'a> {
    const MAX_BYTES: usize = 64;
    let is_unknown = |part: &Part| part.number() == Some(Number::OPAQUE);
    let starts =
        (0..parts.len().min(MAX_BYTES)).flat_map(|start| [start..start + 2, start..start + 4]);
    let words = starts
        .filter(move |word| parts.get(word.clone()).is_some_and(|it| it.iter().all(is_unknown)));
    let orders = words.flat_map(|word| [Vec::from_iter(word.clone()), Vec::from_iter(word.rev())]);
    let steps = orders.flat_map(move |places| {
        let value = places.iter().fold(0, |value, &at| value << 8 | parts[at].value);
        halvings(value).map(move |by| (places.clone(), value - by))
    });
    Steps::lazy(steps, move |(places, value)| {
        let mut edited = parts.to_vec();
        for (shift, &at) in places.iter().rev().enumerate() {
            edited[at].value = value >> (8 * shift) & 0xff;
        }
        Some(edited)
    })
}
