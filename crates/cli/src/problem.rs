//! What a `PROBLEM` argument names: a simulation that is built in, a description, a statement, a
//! package, or `any`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use gridcheck_harness::{Description, Error, Harness, InputFile, Problem, Site};
use gridcheck_runner::Options;
use gridcheck_statement::{Markup, Refusal};

use crate::commands::LOCAL_STORE;
use crate::console;
use crate::jury::Panel;
use crate::package::Package;
use crate::package::setup::{TimeLimits, UNKNOWN_LIMIT};
use crate::statement::StatementFile;

/// A real answer may be a million lines.
const DESCRIBED_OUTPUT: usize = 64 << 20;

const ORDER: &str = "\nThe PROBLEM comes before the file.";

#[derive(Clone)]
pub(crate) struct Chosen {
    pub(crate) problem: Problem,
    /// How its judge builds and runs a program.
    pub(crate) options: Options,
    pub(crate) statement: Option<StatementFile>,
    pub(crate) package: Option<Arc<Package>>,
    /// A package's, once its accepted submissions have been timed.
    pub(crate) time_limits: Option<TimeLimits>,
    /// The programs of its jury that are already built.
    pub(crate) panel: Panel,
    /// Whether it is a description that still has a line of a draft.
    is_draft: bool,
}

impl Chosen {
    pub(crate) fn find(word: &Path) -> Result<Self, Error> {
        if word.extension().is_some_and(|it| it.eq_ignore_ascii_case("problem")) {
            let is_unread = |line: &str| line.trim_start().starts_with("# unread:");
            let is_draft = InputFile::open(word)?.text()?.lines().any(is_unread);
            return Ok(Self { is_draft, ..Self::described(Description::open(word)?) });
        }
        if Markup::of_path(word).is_some() {
            return Self::stated(word).map_err(|error| {
                let may_be_input = error.downcast_ref() == Some(&Refusal::NoInput);
                Error::new(format!("{error:#}{}", if may_be_input { ORDER } else { "" }))
            });
        }
        let name = word.to_string_lossy();
        let unknown = match Harness::named(&name) {
            Ok(harness) => return Ok(Self::built_in(harness)),
            Err(unknown) => unknown,
        };
        if let Ok(description) = Description::named(&name) {
            return Ok(Self::described(description));
        }
        if name == "any" {
            let mut options = Options::new(Duration::from_secs(2), 512 << 20);
            options.output = DESCRIBED_OUTPUT;
            return Ok(Self::new(Problem::any(), options));
        }
        if Package::is_at(word) {
            return Self::packaged(word).map_err(|error| Error::new(format!("{error:#}")));
        }
        let hint = match word.extension().and_then(|it| it.to_str()) {
            _ if word.join("problem.xml").is_file() => "\nPolygon's packages are not supported.",
            _ if word.is_dir() => "\nThis folder has no problem.yaml, so it is no package.",
            Some("zip" | "kpp") => "\nUnpack the archive, and give its folder.",
            _ if word.is_file() => ORDER,
            _ => "",
        };
        Err(Error::new(format!(
            "{unknown}, a description from `gridcheck list`, or a file whose name ends in \
             .problem that describes your own, or a statement in .md, .html or .txt, or the \
             folder of a Kattis package, or `any` with --generator{hint}"
        )))
    }

    fn new(problem: Problem, options: Options) -> Self {
        let (statement, package, time_limits, panel, is_draft) = Default::default();
        Self { problem, options, statement, package, time_limits, panel, is_draft }
    }

    fn packaged(folder: &Path) -> anyhow::Result<Self> {
        let (package, problem) = Package::open(folder)?;
        let mut options = Options::new(UNKNOWN_LIMIT, package.settings.memory);
        (options.site, options.output) = (gridcheck_runner::Site::Kattis, package.settings.output);
        Ok(Self { package: Some(Arc::new(package)), ..Self::new(problem, options) })
    }

    /// These options, with the time limit that a package gives this source's language.
    pub(crate) fn fit(&self, options: &Options, source: &Path) -> Options {
        let mut options = options.clone();
        self.time_limits.iter().for_each(|it| options.set_judge_time(it.of(source)));
        options
    }

    /// The folder under which its failing cases are saved.
    pub(crate) fn store(&self) -> PathBuf {
        self.package.as_ref().map_or(LOCAL_STORE.into(), |it| it.store(LOCAL_STORE.as_ref()))
    }

    fn stated(path: &Path) -> anyhow::Result<Self> {
        let file = StatementFile::open(path)?;
        // Whether there is a validator is known only later, but no validator saves every draft.
        file.demand_rules(true)?;
        let description = Description::derived_from(path, &file.statement.description)?;
        Ok(Self { statement: Some(file), ..Self::described(description) })
    }

    /// Fails if the rules come from a statement, and neither it nor a validator has them all.
    /// Otherwise it tells what the reader of the statement had to assume.
    pub(crate) fn demand_rules(&self, validator: &Option<PathBuf>) -> anyhow::Result<()> {
        if self.is_draft && validator.is_none() {
            console::note(
                "the description still has an `# unread:` line, so a generated input may be illegal; \
                 remove the line once its rule is written",
            );
        }
        let Some(statement) = &self.statement else { return Ok(()) };
        statement.demand_rules(validator.is_some()).map(|()| statement.warn())
    }

    /// Where the rules came from, if that is a statement.
    pub(crate) fn origin(&self) -> Option<String> {
        self.statement.as_ref().map(StatementFile::origin)
    }

    fn built_in(harness: Harness) -> Self {
        let mut options = Options::new(harness.judge().time, harness.judge().memory);
        options.site = conventions(harness.judge().site);
        Self::new(harness.into(), options)
    }

    fn described(description: Description) -> Self {
        let mut options = Options::new(description.time(), description.memory());
        options.site = conventions(description.site());
        options.output = DESCRIBED_OUTPUT;
        Self::new(description.into(), options)
    }
}

/// The runner knows no problem, so it has its own list of judges.
fn conventions(site: Site) -> gridcheck_runner::Site {
    match site {
        Site::Kattis => gridcheck_runner::Site::Kattis,
        Site::Codetree => gridcheck_runner::Site::Codetree,
        Site::AtCoder => gridcheck_runner::Site::AtCoder,
        Site::Codeforces => gridcheck_runner::Site::Codeforces,
        _ => gridcheck_runner::Site::Baekjoon,
    }
}
