//! The text of a board: its rows, then the direction.

use std::fmt::Display;

use gridcheck_model::text::diagnostic::Diagnostic;
use gridcheck_model::text::output;

use super::input::{Grid, Input, WAYS, exponent};
use super::rules::Tiles;
use crate::text::reader::Reader;

pub(super) fn parse(problem: &Tiles, reader: &mut Reader) -> Result<Input, Diagnostic> {
    let side = problem.side;
    let (max_exponent, whose) = (problem.highest(), problem.bounds.whose());
    let expected = format!("0 or a power of two from 2 to 2^{max_exponent}{whose}");
    let mut exponents = Grid::default();
    for (row, cells) in exponents[..side].iter_mut().enumerate() {
        let what = || format!("row {} of {side}", row + 1);
        let line = if row == 0 { reader.first_line(side, &what())? } else { reader.line(what)? };
        let mut col = 0;
        line.values(side, what, |token| {
            let tile = token.number(0..=1_u64 << max_exponent, &expected)?;
            if tile == 1 || tile.count_ones() > 1 {
                return Err(token.fault("is not a tile", &expected));
            }
            cells[col] = exponent(tile);
            col += 1;
            Ok(())
        })?;
    }

    let keys = WAYS.map(|way| format!("{} ({})", problem.keys[way as usize], way.name()));
    let expected = format!("a direction: {}", keys.join(", "));
    let mut way = WAYS[0];
    let what = || "the direction's line".to_owned();
    reader.line(|| expected.clone())?.values(1, what, |token| {
        let written = |name: &str| token.text.eq_ignore_ascii_case(name);
        let found =
            WAYS.iter().find(|&&way| written(problem.keys[way as usize]) || written(way.name()));
        way = *found.ok_or_else(|| token.fault("is not a direction", &expected))?;
        Ok(())
    })?;
    Ok(Input::from_grid(side, way, &exponents))
}

pub(super) fn print_grid<T: Display>(side: usize, grid: &Grid<T>) -> String {
    output::grid(grid[..side].iter().map(|row| &row[..side]))
}
