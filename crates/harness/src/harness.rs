//! A problem that is built in.

use std::fmt;
use std::sync::Arc;

use gridcheck_core::tiles::Backend;
use gridcheck_engine::domain::{Domain, Erased, Input};
use gridcheck_engine::{Error, InputFile, Listener, Oracle, Problem, Report, Result, Search};
use gridcheck_model::{Comparison, Mistake, Site};
use gridcheck_simulations::{ALL, Bounds, Judge, with_simulation};

use crate::built_in::BuiltIn;
use crate::{function, read};

/// One of the simulations.
#[derive(Clone)]
pub struct Harness(pub(crate) Arc<dyn BuiltIn>);

impl Harness {
    pub(crate) fn of(simulation: impl gridcheck_calls::Driven) -> Self {
        Self(Arc::new(Erased(simulation)))
    }

    /// One for each problem.
    pub fn all() -> impl Iterator<Item = Self> {
        ALL.iter().map(|&any| with_simulation!(any, |simulation| Self::of(*simulation)))
    }

    /// The one for a problem's name or alias, in either case.
    pub fn named(name: &str) -> Result<Self> {
        let matches = |known: &&str| known.eq_ignore_ascii_case(name);
        Self::all()
            .find(|each| matches(&each.judge().name) || each.judge().aliases.iter().any(matches))
            .ok_or_else(|| {
                let names: Vec<_> = Self::all().map(|each| each.judge().name).collect();
                Error::new(format!("there is no problem `{name}`; choose {}", names.join(", ")))
            })
    }

    /// Searches for an input that a function gets wrong, from the input's text to the output's.
    ///
    /// The function gets only this problem's inputs, within the judge's limits. It is called in
    /// another process, so a panic, a hang or an abort in it is a failing case. Nothing is saved, and
    /// a seed always gives the same report.
    #[track_caller]
    pub fn test(&self, function: impl Fn(&str) -> String, search: &Search) -> Result<Report> {
        function::test(self, None, &function, search)
    }

    /// The backends of `core` that this CPU can run, narrowest first.
    pub fn backends() -> Vec<&'static str> {
        Backend::available().map(Backend::name).collect()
    }

    /// The problem's names and limits.
    pub fn judge(&self) -> &'static Judge {
        self.0.judge()
    }

    /// How many cases [`Self::compare`] gets through in seconds.
    pub fn default_cases(&self) -> u64 {
        self.0.default_cases()
    }

    /// The mistakes that can occur within the problem's limits.
    pub fn mistakes(&self) -> Vec<&'static Mistake> {
        self.0.mistakes()
    }

    /// The same problem with other limits on its inputs.
    pub(crate) fn within(&self, bounds: Bounds) -> Self {
        Self(self.0.within(bounds))
    }
}

impl Problem for Harness {
    fn name(&self) -> &str {
        self.judge().name
    }

    fn domain(&self) -> &dyn Domain {
        &*self.0
    }

    fn comparison(&self) -> Comparison {
        if self.judge().site == Site::Kattis { Comparison::Tokens } else { Comparison::Lines }
    }

    fn oracle(&self) -> Option<&dyn Oracle> {
        Some(self)
    }

    fn read(&self, file: &InputFile, listener: Listener) -> Result<Input> {
        read::input(self, file, listener)
    }

    fn read_laid_out(&self, file: &InputFile) -> Result<Input> {
        read::laid_out_input(self, file)
    }

    fn read_oversized(&self, file: &InputFile) -> Result<Input> {
        read::input(&self.within(Bounds::Core), file, &|_| {})
    }
}

impl Oracle for Harness {
    fn answer(&self, input: &Input) -> String {
        self.0.oracle(input)
    }

    fn read_answer(&self, file: &InputFile, listener: Listener) -> Result<String> {
        read::answer(file, listener)
    }
}

impl fmt::Debug for Harness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Harness").field(&self.judge().name).finish()
    }
}
