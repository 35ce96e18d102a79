//! The public face of a problem that is given by a description.

use std::path::{Path, PathBuf};
use std::time::Duration;

use gridcheck_description::{Described, shipped};
use gridcheck_model::{Draw, Inputs, Site};

use crate::engine::report::{Example, Report};
use crate::engine::run::{Program, Run};
use crate::engine::search::Search;
use crate::error::{Error, Result};
use crate::event::Listener;
use crate::file::InputFile;
use crate::jobs::jury::Jury;
use crate::jobs::suite::SuiteCase;
use crate::problem::{Kind, Problem};

/// Any problem, from a few lines that say what its inputs are. `docs/descriptions.md` has the
/// language.
///
/// ```
/// use gridcheck_harness::{Description, Search};
///
/// let description = Description::parse("
/// input:
///   N
///   A[N]
/// constraints:
///   1 <= N <= 100
///   -50 <= A <= 50
/// ")?;
/// fn numbers(input: &str) -> impl Iterator<Item = i32> {
///     input.split_whitespace().skip(1).map(|word| word.parse().unwrap())
/// }
/// let report = description.test(
///     |input| numbers(input).max().unwrap().to_string(),
///     |input| numbers(input).fold(0, i32::max).to_string(),
///     &Search::new(1000, 1),
/// )?;
/// assert_eq!(report.example.unwrap().input, "1\n-1\n");
/// assert!(report.smallest);
/// # Ok::<(), gridcheck_harness::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Description {
    name: String,
    pub(crate) problem: Described,
}

impl From<Description> for Problem {
    fn from(description: Description) -> Self {
        Self(Kind::Described(description.name, description.problem))
    }
}

/// The name is also that of a folder.
fn name_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    if stem.trim_matches('.').is_empty() { "description".to_owned() } else { stem.into_owned() }
}

impl Description {
    /// Reads a description, and makes sure that it has an input.
    pub fn parse(text: &str) -> Result<Self> {
        Self::new("description", "the description", text)
    }

    /// Reads a file, whose stem becomes the name.
    pub fn open(path: &Path) -> Result<Self> {
        let file = InputFile::open(path)?;
        Self::new(&name_of(path), file.name(), &file.text()?)
    }

    /// Reads a description that was made from this file, whose stem becomes the name.
    pub fn derived_from(path: &Path, text: &str) -> Result<Self> {
        Self::new(&name_of(path), "the description", text)
    }

    /// The name of each description that is built in, and what it is about.
    pub fn shipped() -> impl Iterator<Item = (&'static str, &'static str)> {
        shipped::ALL.iter().map(|&(name, text)| (name, shipped::summary(text)))
    }

    /// One that is built in, by its name in either case or by its number.
    ///
    /// ```
    /// assert_eq!(gridcheck_harness::Description::named("14499")?.name(), "boj-14499");
    /// # Ok::<(), gridcheck_harness::Error>(())
    /// ```
    pub fn named(name: &str) -> Result<Self> {
        let matches = |known: &str| {
            known.eq_ignore_ascii_case(name) || known.strip_prefix("boj-") == Some(name)
        };
        match shipped::ALL.iter().find(|(known, _)| matches(known)) {
            Some((name, text)) => Self::new(name, name, text),
            None => Err(Error::new(format!("no description `{name}` is built in"))),
        }
    }

    fn new(name: &str, file: &str, text: &str) -> Result<Self> {
        let problem = Described::new(text).map_err(|it| Error::new(it.render(file)))?;
        Ok(Self { name: name.to_owned(), problem })
    }

    fn as_problem(&self) -> Problem {
        self.clone().into()
    }

    /// Its name, which is also that of its folder of saved cases.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The CPU time of one case, for a compiled program.
    pub fn time(&self) -> Duration {
        self.problem.time()
    }

    /// The memory of one case, in bytes.
    pub fn memory(&self) -> u64 {
        self.problem.memory()
    }

    /// The judge whose allowances, stack and defines apply.
    pub fn site(&self) -> Site {
        self.problem.site()
    }

    /// Fails, with the place and the constraint, unless the file is a legal input. [`Jury`] has an
    /// example.
    pub fn validate(&self, file: &InputFile, jury: Jury) -> Result<()> {
        self.as_problem().validate(file, jury)
    }

    /// Searches for an input on which two functions differ, from the input's text to the output's.
    ///
    /// A panic in `function` is a failing case. One in `reference` leaves the case unanswered, and
    /// is an error if that is common. Nothing is saved, and a seed always gives the same report.
    pub fn test(
        &self,
        reference: impl Fn(&str) -> String + Sync,
        function: impl Fn(&str) -> String + Sync,
        search: &Search,
    ) -> Result<Report> {
        struct Function<F>(F);
        impl<F: Fn(&str) -> String + Sync> Program for Function<F> {
            fn run(&self, input: &str) -> Result<Run> {
                Ok(Run::finished(self.0(input)))
            }
        }
        let jury = Jury { reference: Some(&Function(reference)), ..Jury::default() };
        self.as_problem().test(function, jury, search)
    }

    /// Searches for an input that an outside program gets wrong, starting with those that were
    /// [saved](Self::save) under `store`. With an empty jury it finds only crashes and limits.
    pub fn check(
        &self,
        program: &dyn Program,
        jury: Jury,
        search: &Search,
        store: &Path,
        listener: Listener,
    ) -> Result<Report> {
        self.as_problem().check(program, jury, search, Some(store), listener)
    }

    /// Runs the program on one input, as [`Harness::check_input`](crate::Harness::check_input) does.
    pub fn check_input(
        &self,
        program: &dyn Program,
        jury: Jury,
        file: &InputFile,
    ) -> Result<Report> {
        self.as_problem().check_input(program, jury, file, &|_| {})
    }

    /// Up to `cases` different inputs, from the smallest to the largest, with the reference's answers.
    pub fn suite(
        &self,
        cases: usize,
        seed: u64,
        jury: Jury,
        listener: Listener,
    ) -> Result<Vec<SuiteCase>> {
        self.as_problem().suite(cases, seed, jury, listener)
    }

    /// Saves a case as [`Harness::save`](crate::Harness::save) does.
    pub fn save(&self, example: &Example, store: &Path) -> Result<PathBuf> {
        self.as_problem().save(example, store)
    }

    /// The legal input that any bytes stand for, for a fuzz target. It has a few thousand values at
    /// most, unless the description demands more.
    ///
    /// ```
    /// let die = gridcheck_harness::Description::named("14499")?;
    /// assert_eq!(die.input_from_bytes(&[]), "1 1 0 0 1\n0\n1\n");
    /// # Ok::<(), gridcheck_harness::Error>(())
    /// ```
    pub fn input_from_bytes(&self, bytes: &[u8]) -> String {
        self.problem.print(&self.problem.generate_modest(&mut Draw::of_bytes(bytes)))
    }

    /// Inputs for proptest, which shrink by the harness's own passes.
    #[cfg(feature = "proptest")]
    pub fn strategy(&self) -> impl proptest::strategy::Strategy<Value = String> + use<> {
        let cases = crate::strategy::Generated(self.problem.clone());
        proptest::strategy::Strategy::prop_map(cases, |case| case.problem.print(&case.input))
    }
}
