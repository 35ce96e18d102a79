//! Text in and out: the one reader of inputs, and the handling of outputs.

mod fault;
mod file;
mod output;
mod reader;
pub(crate) mod style;
mod tokens;

pub(crate) use fault::Fault;
pub use file::InputFile;
pub use output::printable;
pub(crate) use output::{counted, excerpt, grid, same_output};
pub(crate) use reader::Reader;
pub(crate) use tokens::Token;

use crate::error::{Error, Result};
use crate::harness::{Event, Listener};
use crate::problem::{Bounds, Problem};
use crate::problems::{self, with_problem};

/// Reads an input as people save or paste it.
pub(crate) fn read_input<P: Problem>(
    problem: &P,
    file: &InputFile,
    bounds: Bounds,
    listener: Listener,
) -> Result<P::Input> {
    let text = file.text()?;
    let mut reader = Reader::new(&text, bounds);
    let result = parse_all(problem, &mut reader);
    tell_skipped(&reader, file, listener);
    result.map_err(|fault| {
        let fits = problems::ALL.iter().filter_map(|&other| {
            with_problem!(other, |other| {
                let fits = other.judge().name != problem.judge().name
                    && parse_all(other, &mut Reader::new(&text, Bounds::Core)).is_ok();
                fits.then_some(other.judge().name)
            })
        });
        let hints = fits.map(|name| format!("\nThis looks like an input for {name}."));
        Error::new(fault.render(file.name()) + &hints.collect::<String>())
    })
}

/// Reads an input that must be the judge's format byte for byte, within the judge's limits.
pub(crate) fn read_exact_input<P: Problem>(problem: &P, file: &InputFile) -> Result<P::Input> {
    let input = read_input(problem, file, Bounds::Judge, &|_| {})?;
    match Fault::first_difference(file.bytes(), &problem.print(&input)) {
        None => Ok(input),
        Some(fault) => Err(Error::new(fault.render(file.name()))),
    }
}

/// Reads the lines of numbers in an answer file, as an engine would print them.
pub(crate) fn read_answer(file: &InputFile, listener: Listener) -> Result<String> {
    let text = file.text()?;
    let mut reader = Reader::new(&text, Bounds::Core);
    let result = reader.all_numbers();
    tell_skipped(&reader, file, listener);
    result.map(grid).map_err(|fault| Error::new(fault.render(file.name())))
}

fn parse_all<P: Problem>(problem: &P, reader: &mut Reader) -> Result<P::Input, Fault> {
    let input = problem.parse(reader)?;
    reader.finish()?;
    Ok(input)
}

fn tell_skipped(reader: &Reader, file: &InputFile, listener: Listener) {
    for note in reader.skipped() {
        listener(Event::Note(&printable(&format!("{}, {note}", file.name()))));
    }
}
