//! Reads a file as an input or an answer of a simulation, and validates a file of any problem.

use gridcheck_calls::Script;
use gridcheck_model::text::diagnostic::Diagnostic;
use gridcheck_model::text::output::{grid, spaced_like};
use gridcheck_simulations::text::reader::Reader;
use gridcheck_simulations::{ALL, Bounds, Simulation, with_simulation};

use super::jury::Jury;
use super::task::Task;
use crate::error::{Error, Result};
use crate::event::{Listener, note};
use crate::file::InputFile;

/// Fails unless the file is a legal input. If `is_strict`, its white space must be exact too.
pub(crate) fn validate(
    problem: &impl Task,
    file: &InputFile,
    jury: Jury,
    is_strict: bool,
) -> Result<()> {
    let input = problem.read_laid_out(file)?;
    if is_strict {
        let (text, mut exact) = (file.text()?, problem.exact_text(&input));
        // A number may be written in several ways.
        if !text.split_ascii_whitespace().eq(exact.split_ascii_whitespace()) {
            exact = spaced_like(&text, &exact).unwrap_or(exact);
        }
        if let Some(diagnostic) = Diagnostic::first_difference(file.bytes(), &exact) {
            return Err(Error::new(diagnostic.render(file.name())));
        }
    }
    file.demand_no(jury.validator.map_or(Ok(None), |it| it.objection_to_bytes(file.bytes())))
}

/// Reads an input as people save or paste it, within the problem's bounds.
pub(crate) fn input<P: Simulation>(
    problem: &P,
    file: &InputFile,
    listener: Listener,
) -> Result<P::Input> {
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
        let fits = ALL.iter().filter_map(|&other| {
            with_simulation!(other, |other| {
                let fits = other.judge().name != problem.judge().name
                    && parse_all(&other.within(Bounds::Core), &mut Reader::new(&text)).is_ok();
                fits.then_some(other.judge().name)
            })
        });
        let hints = fits.map(|name| format!("\nThis looks like an input for {name}."));
        Error::new(diagnostic.render(file.name()) + &hints.collect::<String>())
    })
}

/// Reads a script of calls to `core`, if the file starts as one does.
pub(crate) fn script(file: &InputFile) -> Option<Result<Script>> {
    Some(Script::parse(&file.text().ok()?)?.map_err(|it| Error::new(it.render(file.name()))))
}

/// Reads an input that must be the judge's format byte for byte, within the judge's limits.
pub(crate) fn exact_input<P: Simulation>(problem: &P, file: &InputFile) -> Result<P::Input> {
    let input = input(&problem.within(Bounds::Judge), file, &|_| {})?;
    match Diagnostic::first_difference(file.bytes(), &problem.print(&input)) {
        None => Ok(input),
        Some(diagnostic) => Err(Error::new(diagnostic.render(file.name()))),
    }
}

/// Fails unless the file has a legal input's values on the right lines, and nothing else.
pub(crate) fn laid_out_input<P: Simulation>(problem: &P, file: &InputFile) -> Result<P::Input> {
    let input = input(problem, file, &|_| {})?;
    let (text, exact) = (file.text()?, problem.print(&input));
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

fn parse_all<P: Simulation>(problem: &P, reader: &mut Reader) -> Result<P::Input, Diagnostic> {
    let input = problem.parse(reader)?;
    reader.finish()?;
    Ok(input)
}

fn tell_skipped(reader: &Reader, file: &InputFile, listener: Listener) {
    for skipped in reader.skipped() {
        note(listener, &format!("{}, {skipped}", file.name()));
    }
}
