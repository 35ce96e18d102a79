//! Reads a file as an input or an answer of a simulation, or as a script of calls.

use gridcheck_calls::Script;
use gridcheck_engine::domain::Input;
use gridcheck_engine::{Error, InputFile, Listener, Result, note};
use gridcheck_model::text::diagnostic::Diagnostic;
use gridcheck_model::text::output::grid;
use gridcheck_simulations::Bounds;
use gridcheck_simulations::text::reader::Reader;

use crate::Harness;

/// Reads an input as people save or paste it, within the problem's bounds.
pub(crate) fn input(problem: &Harness, file: &InputFile, listener: Listener) -> Result<Input> {
    let text = file.text()?;
    if Script::parse(&text).is_some() {
        return Err(Error::new(format!(
            "{} is a script of calls to core, which cannot be run with --plant, or by any command but `inspect` and `compare`",
            file.name()
        )));
    }
    let mut reader = Reader::new(&text);
    let result = parse_all(problem, &mut reader);
    tell_skipped(&reader, file, listener);
    result.map_err(|diagnostic| {
        let fits = |other: &Harness| {
            other.judge().name != problem.judge().name
                && parse_all(&other.within(Bounds::Core), &mut Reader::new(&text)).is_ok()
        };
        let hint =
            |other: Harness| format!("\nThis looks like an input for {}.", other.judge().name);
        let hints = Harness::all().filter(fits).map(hint);
        Error::new(diagnostic.render(file.name()) + &hints.collect::<String>())
    })
}

/// Reads a script of calls to `core`, if the file starts as one does.
pub(crate) fn script(file: &InputFile) -> Option<Result<Script>> {
    Some(Script::parse(&file.text().ok()?)?.map_err(|it| Error::new(it.render(file.name()))))
}

/// Reads an input that must be the judge's format byte for byte, within the judge's limits.
pub(crate) fn exact_input(problem: &Harness, file: &InputFile) -> Result<Input> {
    let input = input(&problem.within(Bounds::Judge), file, &|_| {})?;
    match Diagnostic::first_difference(file.bytes(), &problem.0.print(&input)) {
        None => Ok(input),
        Some(diagnostic) => Err(Error::new(diagnostic.render(file.name()))),
    }
}

/// Fails unless the file has a legal input's values on the right lines, and nothing else.
pub(crate) fn laid_out_input(problem: &Harness, file: &InputFile) -> Result<Input> {
    let input = input(problem, file, &|_| {})?;
    let (text, exact) = (file.text()?, problem.0.print(&input));
    let words = |text: &str| {
        Vec::from_iter(
            text.trim_end().lines().map(|it| Vec::from_iter(it.split_ascii_whitespace()).join(" ")),
        )
    };
    if words(&text) == words(&exact) { Ok(input) } else { exact_input(problem, file) }
}

/// Reads the lines of numbers in an answer file, as an engine would print them.
pub(crate) fn answer(file: &InputFile, listener: Listener) -> Result<String> {
    let text = file.text()?;
    let mut reader = Reader::new(&text);
    let result = reader.all_numbers();
    tell_skipped(&reader, file, listener);
    result.map(grid).map_err(|diagnostic| Error::new(diagnostic.render(file.name())))
}

pub(crate) fn parse_all(problem: &Harness, reader: &mut Reader) -> Result<Input, Diagnostic> {
    let input = problem.0.parse(reader)?;
    reader.finish()?;
    Ok(input)
}

fn tell_skipped(reader: &Reader, file: &InputFile, listener: Listener) {
    for skipped in reader.skipped() {
        note(listener, &format!("{}, {skipped}", file.name()));
    }
}
