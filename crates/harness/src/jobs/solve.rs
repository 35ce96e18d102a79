//! Answers one input with one engine.

use gridcheck_core::tiles::Backend;

use crate::error::{Error, Result};
use crate::harness::Listener;
use crate::problem::{Bounds, Problem};
use crate::text::{self, InputFile};

pub(crate) fn run<P: Problem>(
    problem: &P,
    file: &InputFile,
    engine: Option<&str>,
    strict: bool,
    listener: Listener,
) -> Result<String> {
    let read = |bounds| match strict {
        true => text::read_exact_input(problem, file),
        false => text::read_input(problem, file, bounds, listener),
    };
    let output = if engine == Some("naive") {
        let input = read(Bounds::Naive)?;
        if let Some(reason) = problem.naive_overflow(&input) {
            return Err(Error::new(format!("{}: {reason}; use another engine", file.name())));
        }
        problem.oracle(&input)
    } else {
        let backend = engine.map_or(Ok(Backend::best()), backend::<P>)?;
        problem.core(&read(Bounds::Core)?, backend)
    };
    Ok(problem.print_output(&output))
}

fn backend<P: Problem>(name: &str) -> Result<Backend> {
    let stands_in = !P::HAS_BACKENDS && matches!(name, "avx2" | "avx512");
    Backend::named(name).or(stands_in.then(Backend::best)).ok_or_else(|| {
        let names = crate::Harness::backends().join(", ");
        Error::new(format!("this CPU cannot run `{name}`; it has naive, {names}"))
    })
}
