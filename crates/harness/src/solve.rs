//! Answers one input with one engine.

use gridcheck_calls::Module;
use gridcheck_core::tiles::Backend;
use gridcheck_engine::{Error, InputFile, Listener, Result};
use gridcheck_simulations::Bounds;

use crate::{Harness, read};

impl Harness {
    /// The answer to one input, from the engine named or else the fastest. `strict` demands the
    /// judge's exact format and limits.
    pub fn solve(
        &self,
        file: &InputFile,
        engine: Option<&str>,
        strict: bool,
        listener: Listener,
    ) -> Result<String> {
        let read = |bounds| match strict {
            true => read::exact_input(self, file),
            false => read::input(&self.within(bounds), file, listener),
        };
        if engine == Some("naive") {
            let refusal = |why| Error::new(format!("{}: {why}; use another engine", file.name()));
            self.0.naive(&read(Bounds::Naive)?).map_err(refusal)
        } else {
            let backend = engine.map_or(Ok(Backend::best()), |name| self.backend(name))?;
            Ok(self.0.solve(&read(Bounds::Exact)?, backend))
        }
    }

    fn backend(&self, name: &str) -> Result<Backend> {
        // The die has one implementation, which runs under every name.
        let stands_in = self.0.module() == Module::Dice && matches!(name, "avx2" | "avx512");
        Backend::named(name).or(stands_in.then(Backend::best)).ok_or_else(|| {
            let names = Self::backends().join(", ");
            Error::new(format!("this CPU cannot run `{name}`; it has naive, {names}"))
        })
    }
}
