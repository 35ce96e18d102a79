//! Region scores, found when the die first lands in a region.

use super::Map;

/// Most regions of a random map are one cell. One vectorized pass scores all those, which is much
/// cheaper than the mispredicted branches of their fills.
pub(super) fn with_lone_scores(walled: &[u8], stride: usize) -> Vec<u8> {
    let mut marked = walled.to_vec();
    let count = walled.len() - 2 * stride;
    let [above, left, right, below] =
        [0, stride - 1, stride + 1, 2 * stride].map(|at| &walled[at..][..count]);
    for (at, cell) in marked[stride..][..count].iter_mut().enumerate() {
        let alone = (above[at] != *cell)
            & (left[at] != *cell)
            & (right[at] != *cell)
            & (below[at] != *cell);
        *cell *= if alone { 0x11 } else { 1 };
    }
    marked
}

pub(super) struct Scores<'a> {
    cells: &'a [u8],
    stride: usize,
    /// 0 until the cell's region is scored.
    scores: Vec<u32>,
}

impl<'a> Scores<'a> {
    pub(super) fn new(map: &'a Map) -> Self {
        Self { cells: &map.cells, stride: map.stride, scores: vec![0; map.cells.len()] }
    }

    #[inline(always)]
    pub(super) fn of(&mut self, cell: usize) -> u32 {
        match self.scores[cell] + u32::from(self.cells[cell] >> 4) {
            0 => fill(self.cells, self.stride, &mut self.scores, cell),
            known => known,
        }
    }
}

/// A depth-first fill whose cells are a list linked through `scores`. A link also marks its cell
/// as seen, so the fill needs no memory of its own, whatever the region's size or shape.
fn fill(cells: &[u8], stride: usize, scores: &mut [u32], first: usize) -> u32 {
    const END: u32 = u32::MAX;
    let value = cells[first];
    let (mut link, mut size) = (first as u32, 1);
    scores[first] = END;
    while link != END {
        let cell = link as usize;
        link = scores[cell];
        // The last one linked is visited first, so the fill runs along rows and stays in the cache.
        for next in [cell - stride, cell + stride, cell - 1, cell + 1] {
            if cells[next] == value && scores[next] == 0 {
                scores[next] = std::mem::replace(&mut link, next as u32);
                size += 1;
            }
        }
        scores[cell] = link;
    }

    let score = size * u32::from(value);
    link = first as u32;
    while link != END {
        link = std::mem::replace(&mut scores[link as usize], score);
    }
    score
}
