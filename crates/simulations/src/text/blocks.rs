//! Boards of tiles as aligned grids, side by side.

use anstyle::Style;
use gridcheck_model::text::style::{FAINT, HEADING, PLAIN, WIDTH, paint};

/// A titled grid whose lines all have the same width on the screen.
pub(crate) struct Block {
    pub(crate) width: usize,
    lines: Vec<String>,
}

impl Block {
    /// Cells that differ from `other` get a star and its style. `compact` writes 2^30 as such.
    pub(crate) fn new<Cell: AsRef<str>>(
        title: &str,
        grid: &[Vec<Cell>],
        other: Option<(&Vec<Vec<Cell>>, Style)>,
        compact: bool,
    ) -> Self {
        let label = |cell: &str| match cell.parse::<u64>() {
            _ if cell == "0" => ".".to_owned(),
            Ok(tile) if compact && cell.len() > 4 && tile.is_power_of_two() => {
                format!("2^{}", tile.ilog2())
            }
            _ => cell.to_owned(),
        };
        let widths: Vec<usize> = (0..grid.len())
            .map(|col| grid.iter().map(|row| label(row[col].as_ref()).len()).max().unwrap_or(0))
            .collect();
        let cells_width: usize = widths.iter().map(|width| width + 2).sum();
        let title = format!(" {title}");
        let width = cells_width.max(title.chars().count() + 1);

        let mut lines = vec![paint(HEADING, &title) + &" ".repeat(width - title.chars().count())];
        for (row, cells) in grid.iter().enumerate() {
            let mut line = String::new();
            for (col, cell) in cells.iter().map(Cell::as_ref).enumerate() {
                let shown = label(cell);
                line += &" ".repeat(1 + widths[col] - shown.len());
                line += &match other {
                    Some((other, style)) if other[row][col].as_ref() != cell => {
                        paint(style, shown + "*")
                    }
                    _ => paint(if cell == "0" { FAINT } else { PLAIN }, shown) + " ",
                };
            }
            lines.push(line + &" ".repeat(width - cells_width));
        }
        Self { width, lines }
    }
}

/// Puts the blocks in one row if they fit, and otherwise keeps the last ones together if it can.
pub(crate) fn side_by_side(blocks: &[Block]) -> String {
    let width: usize = blocks.iter().map(|block| block.width + 1).sum();
    if blocks.len() > 1 && width - 1 > WIDTH {
        return side_by_side(&blocks[..1]) + "\n" + &side_by_side(&blocks[1..]);
    }
    let row = |at: usize| {
        let parts: Vec<&str> = blocks.iter().map(|block| block.lines[at].as_str()).collect();
        parts.join(&paint(FAINT, "│")).trim_end().to_owned() + "\n"
    };
    (0..blocks[0].lines.len()).map(row).collect()
}

/// As many blocks in each row as the widest allows.
pub(crate) fn in_rows(blocks: &[Block]) -> String {
    let widest = blocks.iter().map(|block| block.width + 1).max().unwrap_or(1);
    Vec::from_iter(blocks.chunks(((WIDTH + 1) / widest).max(1)).map(side_by_side)).join("\n")
}
