//! The text of a map: a header with its size and the number of moves, then its rows.

use gridcheck_model::text::diagnostic::Diagnostic;
use gridcheck_model::text::output::grid;

use super::input::Input;
use super::rules::Dice;
use crate::text::reader::Reader;
use crate::text::tokens::Token;

pub(super) fn parse(problem: &Dice, reader: &mut Reader) -> Result<Input, Diagnostic> {
    let ((max_side, max_moves), whose) = (problem.limits(), problem.bounds.whose());
    let names: &[&str] = if problem.square { &["n", "m"] } else { &["N", "M", "K"] };
    let what = || format!("the header `{}`", names.join(" "));
    let mut header: Vec<Token> = Vec::new();
    reader.first_line(names.len(), &what())?.values(names.len(), what, |token| {
        header.push(token);
        Ok(())
    })?;
    let side = |at: usize| {
        header[at]
            .number(2..=max_side, &format!("{}: a side from 2 to {max_side}{whose}", names[at]))
    };
    let last = names.len() - 1;
    let (rows, cols) = (side(0)?, side(last - 1)?);
    let expected = format!("{}: from 1 to {max_moves} moves{whose}", names[last]);
    let moves = header[last].number(1..=max_moves, &expected)?;

    let expected = format!("a cell from 1 to {}", problem.max_value);
    let mut cells = Vec::new();
    for row in 0..rows {
        let what = || format!("row {} of {rows}", row + 1);
        let line = reader.line(what)?;
        let read = line.values(cols, what, |token| {
            cells.push(token.number(1..=problem.max_value, &expected)?);
            Ok(())
        });
        read.map_err(|fault| match row == 0 && rows != cols && line.tokens().count() == rows {
            true => fault.with_hint("Are N and M exchanged? N is the number of rows."),
            false => fault,
        })?;
    }
    Ok(Input { rows, cols, moves, cells })
}

pub(super) fn print(problem: &Dice, input: &Input) -> String {
    let Input { rows, cols, moves, cells } = input;
    let sides = if problem.square { rows.to_string() } else { format!("{rows} {cols}") };
    format!("{sides} {moves}\n{}", grid(cells.chunks(*cols)))
}
