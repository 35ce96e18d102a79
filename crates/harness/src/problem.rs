//! Any problem, and the jobs that every problem has.

use std::path::{Path, PathBuf};

use gridcheck_description::Described;
use gridcheck_freeform::Freeform;
use gridcheck_model::{Comparison, KattisFlags, Mistake};
use gridcheck_simulations::{ALL, AnySimulation, Simulation, with_simulation};

use crate::description::Description;
use crate::engine::report::{Example, Report};
use crate::engine::run::{Program, Run};
use crate::engine::search::Search;
use crate::error::{Error, Result};
use crate::event::Listener;
use crate::file::InputFile;
use crate::jobs::examiner::Candidate;
use crate::jobs::jury::Jury;
use crate::jobs::sampling::{self, Sample};
use crate::jobs::suite::{self, SuiteCase};
use crate::jobs::{check, read, store};

/// A [`Harness`](crate::Harness) or a [`Description`](crate::Description), for a caller that takes
/// either. Each of those converts into it, and documents these methods.
#[derive(Clone)]
pub struct Problem(pub(crate) Kind);

#[derive(Clone)]
pub(crate) enum Kind {
    Simulation(AnySimulation),
    Described(String, Described),
    Freeform(String, Freeform),
}

/// Evaluates code that is generic over [`Task`] on a problem.
macro_rules! with_task {
    ($problem:expr, |$task:ident| $body:expr) => {
        match &$problem.0 {
            Kind::Simulation(any) => with_simulation!(*any, |$task| $body),
            Kind::Described(_, $task) => $body,
            Kind::Freeform(_, $task) => $body,
        }
    };
}

#[allow(missing_docs, reason = "the two types that convert into it document its methods")]
impl Problem {
    /// A problem with no description. Its inputs come from the jury's generator and are shrunk as
    /// text, each step held to the jury's validator. Outputs are compared as tokens.
    pub fn any() -> Self {
        Self(Kind::Freeform("any".to_owned(), Freeform::new(Comparison::Tokens, [])))
    }

    /// The problem of a Kattis package, with these flags of the default output validator. With no
    /// description, its inputs are mutants of the tests.
    #[doc(hidden)]
    pub fn of_package(
        name: &str,
        description: Option<Description>,
        flags: &[String],
        tests: &[PathBuf],
    ) -> Result<Self> {
        let comparison = Comparison::Kattis(KattisFlags::parse(flags).map_err(Error::new)?);
        if let Some(description) = description {
            let described = description.problem.with_comparison(comparison);
            let described = described.ok_or_else(|| Error::new("the description is in use"))?;
            return Ok(Self(Kind::Described(name.to_owned(), described)));
        }
        // A test that cannot be read is an error only for a job that runs it.
        let read = |path: &PathBuf| Some(Freeform::read(&InputFile::open(path).ok()?.text().ok()?));
        let freeform = Freeform::new(comparison, tests.iter().filter_map(read));
        Ok(Self(Kind::Freeform(name.to_owned(), freeform)))
    }

    /// Whether it can make legal inputs with this jury.
    #[doc(hidden)]
    pub fn can_generate(&self, jury: Jury) -> bool {
        let Kind::Freeform(_, freeform) = &self.0 else { return true };
        jury.generator.is_some() || (freeform.can_generate() && jury.validator.is_some())
    }

    /// The problem for a job that makes so many inputs with this jury.
    fn held_to(&self, jury: Jury, cases: u64) -> Result<Self> {
        if cases > 0 && !self.can_generate(jury) {
            return Err(Error::new(format!(
                "`{}` has no description, so it needs --generator SOURCE, a program that is given \
                 a number and prints one input",
                self.name()
            )));
        }
        let mut problem = self.clone();
        if let Kind::Freeform(_, freeform) = &mut problem.0 {
            freeform.is_validated = jury.validator.is_some();
        }
        Ok(problem)
    }

    pub fn name(&self) -> &str {
        match &self.0 {
            Kind::Simulation(any) => with_simulation!(any, |it| it.judge().name),
            Kind::Described(name, _) | Kind::Freeform(name, _) => name,
        }
    }

    pub fn mistakes(&self) -> Vec<&'static Mistake> {
        let Kind::Simulation(any) = self.0 else { return Vec::new() };
        with_simulation!(any, |it| it.mistakes().map(|model| &model.mistake).collect())
    }

    /// How many cases a check tries by default. A simulation's are aimed, so fewer do.
    pub fn default_cases(&self) -> u64 {
        if matches!(self.0, Kind::Simulation(_)) { 2000 } else { 10_000 }
    }

    pub fn check(
        &self,
        program: &dyn Program,
        jury: Jury,
        search: &Search,
        store: Option<&Path>,
        listener: Listener,
    ) -> Result<Report> {
        let saved = store.map(|it| it.join(self.name()));
        let mut findings = with_task!(self.held_to(jury, search.cases)?, |task| {
            check::run(task, Candidate::Program(program), jury, search, saved.as_deref(), listener)
        })?;
        if matches!(self.0, Kind::Simulation(_)) && findings.is_unexplained() {
            for &other in ALL.iter().filter(|&&it| Self(Kind::Simulation(it)).name() != self.name())
            {
                with_simulation!(other, |other| check::try_as(other, program, &mut findings))?;
            }
        }
        check::note_file_read(program, &mut findings).map(|()| findings.into())
    }

    pub fn check_input(
        &self,
        program: &dyn Program,
        jury: Jury,
        file: &InputFile,
        listener: Listener,
    ) -> Result<Report> {
        with_task!(self, |task| check::run_one(task, program, jury, file, listener)).map(Into::into)
    }

    /// A shrunk input that the program does not finish, with that run. No output is judged.
    #[doc(hidden)]
    pub fn find_crash(
        &self,
        program: &dyn Program,
        jury: Jury,
        search: &Search,
    ) -> Result<Option<(String, Run)>> {
        with_task!(self.held_to(jury, search.cases)?, |task| check::find_crash(
            task, program, jury, search
        ))
    }

    pub fn suite(
        &self,
        cases: usize,
        seed: u64,
        jury: Jury,
        listener: Listener,
    ) -> Result<Vec<SuiteCase>> {
        with_task!(self.held_to(jury, cases as u64)?, |task| suite::run(
            task, cases, seed, jury, listener
        ))
    }

    pub fn validate(&self, file: &InputFile, jury: Jury) -> Result<()> {
        with_task!(self, |task| read::validate(task, file, jury, false))
    }

    /// The same, and the file must have single spaces, and a line feed after every line.
    pub fn validate_strictly(&self, file: &InputFile, jury: Jury) -> Result<()> {
        with_task!(self, |task| read::validate(task, file, jury, true))
    }

    /// Small cases, near this failing input and far from it, on which the program was judged.
    #[doc(hidden)]
    pub fn sample(
        &self,
        program: &dyn Program,
        jury: Jury,
        failing: &str,
        seed: u64,
        is_enough: &dyn Fn(&[Sample]) -> bool,
    ) -> Result<Vec<Sample>> {
        with_task!(self.held_to(jury, 0)?, |task| sampling::run(
            task, program, jury, failing, seed, is_enough
        ))
    }

    /// Whether this output is right for the sample.
    #[doc(hidden)]
    pub fn accepts(&self, jury: Jury, sample: &Sample, output: String) -> Result<bool> {
        with_task!(self, |task| sampling::accepts(task, jury, sample, output))
    }

    pub fn save(&self, example: &Example, store: &Path) -> Result<PathBuf> {
        store::save(&store.join(self.name()), &example.input, example.answer())
    }

    /// Searches for an input that a function of its text gets wrong.
    pub(crate) fn test(
        &self,
        function: impl Fn(&str) -> String + Sync,
        jury: Jury,
        search: &Search,
    ) -> Result<Report> {
        let findings = with_task!(self, |task| {
            let of_input = |input: &_| function(&gridcheck_model::Inputs::print(task, input));
            check::run(task, Candidate::Function(&of_input), jury, search, None, &|_| {})
        });
        findings.map(Into::into)
    }
}
