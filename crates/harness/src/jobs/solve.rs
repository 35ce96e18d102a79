//! Answers one input with one engine.

use gridcheck_calls::{Driven, Module};
use gridcheck_core::tiles::Backend;
use gridcheck_simulations::Bounds;

use super::read;
use crate::error::{Error, Result};
use crate::event::Listener;
use crate::file::InputFile;

pub(crate) fn run<P: Driven>(
    problem: &P,
    file: &InputFile,
    engine: Option<&str>,
    strict: bool,
    listener: Listener,
) -> Result<String> {
    let read = |bounds| {
        if strict {
            read::exact_input(problem, file)
        } else {
            read::input(&problem.within(bounds), file, listener)
        }
    };
    if engine == Some("naive") {
        let refusal = |reason| Error::new(format!("{}: {reason}; use another engine", file.name()));
        problem.naive(&read(Bounds::Naive)?).map_err(refusal)
    } else {
        let backend = engine.map_or(Ok(Backend::best()), backend::<P>)?;
        Ok(problem.solve(&read(Bounds::Exact)?, backend))
    }
}

fn backend<P: Driven>(name: &str) -> Result<Backend> {
    // The die has one implementation, which runs under every name.
    let stands_in = P::MODULE == Module::Dice && matches!(name, "avx2" | "avx512");
    Backend::named(name).or(stands_in.then(Backend::best)).ok_or_else(|| {
        let names = Vec::from_iter(Backend::available().map(Backend::name)).join(", ");
        Error::new(format!("this CPU cannot run `{name}`; it has naive, {names}"))
    })
}
