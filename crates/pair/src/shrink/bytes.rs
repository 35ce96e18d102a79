//! The passes for a hand-written `Arbitrary`, which takes a count and then that many values, or whose
//! bytes are not understood at all.

use std::ops::Range;
use std::rc::Rc;

use gridcheck_engine::lock;
use gridcheck_model::halvings;

use super::{Edits, Space, places, spread};
use crate::layout::{Kind, Number, Part, RAW, encode};

/// Which bytes go along with a lower count: `count` of them, `stride` apart. Those of a list's
/// elements are next to each other, and those of a grid's column are a row apart.
#[derive(Clone, Copy)]
struct Cut {
    start: usize,
    stride: usize,
    count: usize,
}

impl Cut {
    fn removes(self, place: usize) -> bool {
        let Some(offset) = place.checked_sub(self.start) else { return false };
        offset.is_multiple_of(self.stride) && offset / self.stride < self.count
    }
}

/// Lowers a count, and leaves out as many bytes as that frees, from each place.
pub(super) fn shorten<'a>(space: Space<'a>, parts: &'a [Part], edits: &mut Edits<'a>) {
    let bytes = Rc::new(encode(parts));
    for at in counts(space, parts, bytes.len()) {
        // `arbitrary_len` takes its count from the end, and the elements from the start.
        let is_length = at + 2 >= bytes.len();
        // Any other count is given bytes to spare, as its last values may have been made of none.
        let mut probe = bytes.to_vec();
        probe.resize(if is_length { bytes.len() } else { 2 * bytes.len() }, 0);
        let used = |probe: &[u8]| space.remote.read(probe).map(|reading| reading.front);
        let Some(before) = used(&probe) else { continue };
        for by in halvings(bytes[at]) {
            probe[at] = bytes[at] - by;
            let freed = used(&probe).map_or(0, |after| before.saturating_sub(after));
            let elements = if is_length { 0..at } else { at + 1..bytes.len() };
            for cut in cuts(elements, freed, by == 1, parts) {
                let bytes = Rc::clone(&bytes);
                edits.add(move || Some(shortened(&bytes, at, by, cut)));
            }
        }
    }
}

fn shortened(bytes: &[u8], count_at: usize, by: u8, cut: Cut) -> Vec<Part> {
    let mut parts = Vec::new();
    for (place, &byte) in bytes.iter().enumerate() {
        if place == count_at {
            parts.push(Part::raw(byte - by));
        } else if !cut.removes(place) {
            parts.push(Part::raw(byte));
        }
    }
    parts
}

/// The places of the bytes that may be counts. Of many unknown ones, those are the first and the last.
fn counts(space: Space, parts: &[Part], length: usize) -> Vec<usize> {
    const MAX_COUNTS: usize = 24;
    const FIRST_OF_MANY: usize = 6;
    let layout = lock(space.layout);
    let mut candidates = places(parts, &|part| match &layout.field(part.field).kind {
        Kind::Choice(choice) => choice.padding == 0 && choice.options.len() > 2,
        _ => false,
    });
    candidates.truncate(MAX_COUNTS);
    let unknown = places(parts, &|part| part.field == RAW);
    let has_many = unknown.len() > MAX_COUNTS;
    candidates.extend_from_slice(if has_many { &unknown[..FIRST_OF_MANY] } else { &unknown });

    let mut offsets = Vec::new();
    for at in candidates {
        // The lengths of strings go at the end, and so are no part of the offset.
        let mut before = parts[..at].to_vec();
        before.retain(|part| !part.is_end_of_text());
        offsets.push(encode(&before).len());
    }
    if has_many {
        offsets.extend_from_slice(&[length - 2, length - 1]);
    }
    offsets
}

fn cuts(within: Range<usize>, freed: usize, is_by_one: bool, parts: &[Part]) -> Vec<Cut> {
    /// Elements may differ in size, so runs of up to this many bytes are tried in place of one.
    const MAX_ELEMENT: usize = 16;
    if freed == 0 {
        return Vec::new();
    }
    // With nothing cut, the last elements are no longer read.
    let mut cuts = vec![Cut { start: 0, stride: 1, count: 0 }];
    let has_few = is_by_one && within.len() <= 10 * MAX_ELEMENT;
    let other_counts = if has_few { MAX_ELEMENT } else { 0 };
    for count in std::iter::once(freed).chain(1..=other_counts) {
        // Many elements at once are tried one run apart, after up to two bytes of other fields.
        let (step, shifts) = if is_by_one { (1, 1) } else { (count, 3) };
        for place in spread((within.len() + 1).saturating_sub(count).div_ceil(step), parts.len()) {
            for shift in 0..shifts {
                cuts.push(Cut { start: within.start + place * step + shift, stride: 1, count });
            }
        }
    }
    let row = within.len() / freed;
    if is_by_one && freed > 1 {
        for stride in row.saturating_sub(1).max(2)..=row {
            for column in spread(stride + 2, parts.len()) {
                cuts.push(Cut { start: within.start + column, stride, count: freed });
            }
        }
    }
    cuts
}

/// Lowers two or four unknown bytes as one number of either order, which borrows from byte to byte.
pub(super) fn lower_words<'a>(_: Space<'a>, parts: &'a [Part], edits: &mut Edits<'a>) {
    const MAX_BYTES: usize = 64;
    for start in 0..parts.len().min(MAX_BYTES) {
        for (width, is_big_endian) in [(2, true), (2, false), (4, true), (4, false)] {
            let Some(word) = parts.get(start..start + width) else { continue };
            if word.iter().any(|part| part.number() != Some(Number::OPAQUE)) {
                continue;
            }
            let shift = move |byte: usize| 8 * if is_big_endian { width - 1 - byte } else { byte };
            let value = (0..width).fold(0, |value, byte| value | word[byte].value << shift(byte));
            for by in halvings(value) {
                edits.add(move || {
                    let mut edited = parts.to_vec();
                    for byte in 0..width {
                        edited[start + byte].value = (value - by) >> shift(byte) & 0xff;
                    }
                    Some(edited)
                });
            }
        }
    }
}
