//! The harness's own plain flood fills.

use super::input::Input;

/// The cells that a fill from `first` counts. It always counts `first`, and enters only cells of
/// the same value that are not yet `seen`.
pub fn fill(input: &Input, first: usize, seen: &mut [bool]) -> Vec<usize> {
    let (cols, count) = (input.cols, input.cells.len());
    let (mut region, mut pending) = (Vec::new(), vec![first]);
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
    region
}

/// The sizes of a map's regions. Each is found when first asked for, since a walk meets few of them.
pub struct Regions<'a> {
    input: &'a Input,
    /// For each cell, an index into `sizes`, or 0 if its region has not been found.
    labels: Vec<u32>,
    sizes: Vec<u32>,
    pending: Vec<(usize, usize)>,
}

impl<'a> Regions<'a> {
    pub fn new(input: &'a Input) -> Self {
        Self { input, labels: vec![0; input.cells.len()], sizes: vec![0], pending: Vec::new() }
    }

    #[inline]
    pub fn size(&mut self, row: usize, col: usize) -> u32 {
        let at = row * self.input.cols + col;
        if self.labels[at] == 0 {
            self.label(row, col);
        }
        self.sizes[self.labels[at] as usize]
    }

    /// A scanline fill: it takes a whole run of a row, and then each run that touches it.
    fn label(&mut self, row: usize, col: usize) {
        let Input { rows, cols, ref cells, .. } = *self.input;
        let (value, label, mut size) = (cells[row * cols + col], self.sizes.len() as u32, 0);
        self.pending.push((row, col));
        while let Some((row, col)) = self.pending.pop() {
            let line = |row: usize| &cells[row * cols..][..cols];
            if self.labels[row * cols + col] != 0 {
                continue;
            }
            let start = line(row)[..col].iter().rposition(|&it| it != value).map_or(0, |it| it + 1);
            let end =
                line(row)[col..].iter().position(|&it| it != value).map_or(cols, |it| col + it);
            self.labels[row * cols..][start..end].fill(label);
            size += end - start;
            for next in [row.wrapping_sub(1), row + 1].into_iter().filter(|&it| it < rows) {
                let mut is_in_run = false;
                for (col, &cell) in (start..).zip(&line(next)[start..end]) {
                    if cell == value && !is_in_run {
                        self.pending.push((next, col));
                    }
                    is_in_run = cell == value;
                }
            }
        }
        self.sizes.push(size as u32);
    }
}

/// The size of each cell's region.
pub fn sizes(input: &Input) -> Vec<u32> {
    let mut regions = Regions::new(input);
    (0..input.cells.len()).map(|at| regions.size(at / input.cols, at % input.cols)).collect()
}
