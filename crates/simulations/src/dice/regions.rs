//! The harness's own plain flood fill.

use super::input::Input;

/// The cells that a fill from `first` counts. It always counts `first`, and enters only cells of
/// the same value that are not yet `seen`.
pub fn fill(input: &Input, first: usize, seen: &mut [bool]) -> Vec<usize> {
    let mut region = Vec::new();
    fill_into(&mut region, &mut Vec::new(), input, first, seen);
    region
}

/// Depth first and along rows, which keeps a large map in the cache.
fn fill_into(
    region: &mut Vec<usize>,
    pending: &mut Vec<usize>,
    input: &Input,
    first: usize,
    seen: &mut [bool],
) {
    let (cols, count) = (input.cols, input.cells.len());
    pending.push(first);
    seen[first] = true;
    while let Some(cell) = pending.pop() {
        region.push(cell);
        let col = cell % cols;
        let mut enter = |on_map: bool, next: usize| {
            if on_map && !seen[next] && input.cells[next] == input.cells[first] {
                seen[next] = true;
                pending.push(next);
            }
        };
        enter(cell >= cols, cell.wrapping_sub(cols));
        enter(cell + cols < count, cell + cols);
        enter(col > 0, cell.wrapping_sub(1));
        enter(col + 1 < cols, cell + 1);
    }
}

/// The size of each cell's region.
pub fn sizes(input: &Input) -> Vec<u32> {
    let (mut sizes, mut seen) = (vec![0; input.cells.len()], vec![false; input.cells.len()]);
    let (mut region, mut pending) = (Vec::new(), Vec::new());
    for first in 0..input.cells.len() {
        if !seen[first] {
            region.clear();
            fill_into(&mut region, &mut pending, input, first, &mut seen);
            region.iter().for_each(|&cell| sizes[cell] = region.len() as u32);
        }
    }
    sizes
}
