//! The public face of a problem that is built in, and the jobs that can be done with it.

use std::fmt;
use std::path::{Path, PathBuf};

use gridcheck_calls::Driven;
use gridcheck_core::tiles::Backend;
use gridcheck_model::Mistake;
use gridcheck_simulations::{ALL, AnySimulation, Judge, Simulation, with_simulation};

use crate::engine::report::{Example, Report};
use crate::engine::run::Program;
use crate::engine::search::Search;
use crate::error::{Error, Result};
use crate::event::Listener;
use crate::file::InputFile;
use crate::jobs;
use crate::jobs::jury::Jury;
use crate::jobs::suite::SuiteCase;
use crate::problem::{Kind, Problem};

/// The harness for one problem.
///
/// ```
/// let harness = gridcheck_harness::Harness::named("dice")?;
/// assert_eq!(harness.judge().name, "boj-23288");
/// assert_eq!(harness.mistakes().len(), 11);
/// # Ok::<(), gridcheck_harness::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Harness(AnySimulation);

impl Harness {
    /// One for each problem.
    pub fn all() -> impl Iterator<Item = Self> {
        ALL.iter().copied().map(Self)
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

    /// The backends of `core` that this CPU can run, narrowest first.
    pub fn backends() -> Vec<&'static str> {
        Backend::available().map(Backend::name).collect()
    }

    /// The problem's names and limits.
    pub fn judge(self) -> &'static Judge {
        with_simulation!(self.0, |problem| problem.judge())
    }

    /// How many cases [`Self::compare`] gets through in seconds.
    pub fn default_cases(self) -> u64 {
        with_simulation!(self.0, |problem| problem.default_cases())
    }

    /// The mistakes that can occur within the problem's limits.
    pub fn mistakes(self) -> Vec<&'static Mistake> {
        Problem::from(self).mistakes()
    }

    /// The answer to one input, from the engine named or else the fastest. `strict` demands the
    /// judge's exact format and limits.
    ///
    /// ```
    /// use gridcheck_harness::{Harness, InputFile};
    /// let file = InputFile::read("example", "2 2 3\n1 3\n1 2\n".as_bytes())?;
    /// assert_eq!(Harness::named("dice")?.solve(&file, Some("naive"), true, &|_| {})?, "7\n");
    /// # Ok::<(), gridcheck_harness::Error>(())
    /// ```
    pub fn solve(
        self,
        file: &InputFile,
        engine: Option<&str>,
        strict: bool,
        listener: Listener,
    ) -> Result<String> {
        with_simulation!(self.0, |problem| jobs::solve::run(
            problem, file, engine, strict, listener
        ))
    }

    /// Compares `naive` with every backend of `core`, or with a planted mistake in their place.
    /// The crate's own documentation has an example.
    pub fn compare(
        self,
        search: &Search,
        plant: Option<&str>,
        listener: Listener,
    ) -> Result<Report> {
        with_simulation!(self.0, |problem| jobs::compare::run(problem, search, plant, listener))
            .map(Into::into)
    }

    /// Reruns a text case or a fuzz artifact, shrinks it if it fails, and explains it.
    ///
    /// ```
    /// use gridcheck_harness::{Harness, InputFile};
    /// let file = InputFile::read("example", "2 3 9\n5 5 5\n5 5 5\n".as_bytes())?;
    /// let report = Harness::named("dice")?.inspect(&file, Some("score-rays"), &|_| {})?;
    /// assert_eq!(report.example.unwrap().input, "2 2 1\n1 1\n1 1\n");
    /// # Ok::<(), gridcheck_harness::Error>(())
    /// ```
    pub fn inspect(
        self,
        file: &InputFile,
        plant: Option<&str>,
        listener: Listener,
    ) -> Result<Report> {
        with_simulation!(self.0, |problem| jobs::inspect::run(problem, file, plant, listener))
            .map(Into::into)
    }

    /// Searches for an input that an outside program gets wrong, starting with those that were
    /// [saved](Self::save) under `store`. [`Program`] has an example.
    pub fn check(
        self,
        program: &dyn Program,
        search: &Search,
        store: &Path,
        listener: Listener,
    ) -> Result<Report> {
        self.check_with(program, Jury::default(), search, store, listener)
    }

    /// The same with a jury, whose reference answers in place of `naive`.
    pub fn check_with(
        self,
        program: &dyn Program,
        jury: Jury,
        search: &Search,
        store: &Path,
        listener: Listener,
    ) -> Result<Report> {
        Problem::from(self).check(program, jury, search, Some(store), listener)
    }

    /// Runs the program on one input within the judge's limits, and shows it unshrunk with the
    /// program's output, whether it passes or not.
    pub fn check_input(
        self,
        program: &dyn Program,
        jury: Jury,
        file: &InputFile,
        listener: Listener,
    ) -> Result<Report> {
        Problem::from(self).check_input(program, jury, file, listener)
    }

    /// Searches for an input that a function gets wrong, from the input's text to the output's.
    ///
    /// The function gets only this problem's inputs, within the judge's limits. A panic in it is a
    /// failing case, nothing is saved, and a seed always gives the same report.
    ///
    /// ```should_panic
    /// use gridcheck_harness::{Harness, Search};
    /// let always_four = |_input: &str| "4".to_owned();
    /// Harness::named("dice")?.test(always_four, &Search::new(1000, 1))?.assert_pass();
    /// # Ok::<(), gridcheck_harness::Error>(())
    /// ```
    pub fn test(self, function: impl Fn(&str) -> String + Sync, search: &Search) -> Result<Report> {
        Problem::from(self).test(function, Jury::default(), search)
    }

    /// A test suite of `cases` different inputs that catches as many mistakes as it can.
    ///
    /// ```
    /// let suite = gridcheck_harness::Harness::named("dice")?.suite(10, 0);
    /// assert_eq!(suite.len(), 10);
    /// assert!(!suite[0].catches.is_empty());
    /// # Ok::<(), gridcheck_harness::Error>(())
    /// ```
    pub fn suite(self, cases: usize, seed: u64) -> Vec<SuiteCase> {
        self.suite_with(cases, seed, Jury::default(), &|_| {}).expect("only a jury can fail")
    }

    /// The same less what the jury's validator refuses, and with its reference's answers.
    pub fn suite_with(
        self,
        cases: usize,
        seed: u64,
        jury: Jury,
        listener: Listener,
    ) -> Result<Vec<SuiteCase>> {
        Problem::from(self).suite(cases, seed, jury, listener)
    }

    /// Fails, with the place and the cause, unless the file is an input within the judge's limits.
    pub fn validate(self, file: &InputFile, jury: Jury) -> Result<()> {
        Problem::from(self).validate(file, jury)
    }

    /// Saves a case as `store/PROBLEM/NAME.in` and `.out`, atomically and once, and returns the
    /// path of the input. It never replaces a file. A case with no known answer has no `.out`.
    ///
    /// ```
    /// use gridcheck_harness::{Harness, Search};
    /// let (harness, store) = (Harness::named("dice")?, tempfile::tempdir()?);
    /// let report = harness.compare(&Search::new(100, 1), Some("score-rays"), &|_| {})?;
    /// let path = harness.save(&report.example.unwrap(), store.path())?;
    /// assert_eq!(std::fs::read_to_string(path.with_extension("out"))?, "4\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(self, example: &Example, store: &Path) -> Result<PathBuf> {
        Problem::from(self).save(example, store)
    }
}

impl From<Harness> for Problem {
    fn from(harness: Harness) -> Self {
        Self(Kind::Simulation(harness.0))
    }
}

impl fmt::Debug for Harness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Harness").field(&self.judge().name).finish()
    }
}
