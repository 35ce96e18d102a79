//! What the user asks for, and the plan that it is resolved into.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use gridcheck_engine::{Problem, Search};
use gridcheck_runner::{Options, Supervisor};

use crate::beside::{self, Found};
use crate::config::Config;
use crate::given::{Files, Fixed};
use crate::rules::Rules;
use crate::saved::Saved;
use crate::statement::listed;

/// What one solution gets by default: enough to go through every shape of map and every number of
/// moves, unless the time runs out.
const SEARCH_TIME: Duration = Duration::from_secs(20);
/// Each of many gets less, so that twenty take under a minute.
const CASES_AMONG_MANY: u64 = 400;
const SHRINK_TIME_AMONG_MANY: Duration = Duration::from_secs(8);

/// The flags of a command, with no default filled in yet.
pub struct Request {
    pub problem: PathBuf,
    /// A clone of testcase-ac, or a folder in one, where a problem's number is looked up.
    pub library: Option<PathBuf>,
    pub jury: JurySources,
    pub running: Running,
    pub cases: Option<u64>,
    /// Everything about the search but its number of cases and its time.
    pub search: Search,
    pub locating: Locating,
    /// Where `.gridcheck` is. An empty path is the current folder.
    pub folder: PathBuf,
    /// The source beside which the problem, the samples and the jury are found, if no problem is named.
    pub beside: Option<PathBuf>,
    /// Whether nothing will be searched, so that a problem need not describe its input.
    pub only_samples: bool,
    /// Whether the saved cases run before the samples, as they do after a save.
    pub saved_first: bool,
    /// The settings of `gridcheck.toml`. Where a flag sets the same thing, the flag wins.
    pub config: Config,
}

#[derive(Clone, Default)]
pub struct JurySources {
    pub reference: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub generator: Option<PathBuf>,
}

/// The user's changes to the judge's way of building and running.
#[derive(Default)]
pub struct Running {
    pub compiler: Option<OsString>,
    pub flags: Option<Vec<String>>,
    pub include: Vec<PathBuf>,
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub output: Option<usize>,
    pub no_warm: bool,
}

#[derive(Default)]
pub struct Locating {
    pub is_off: bool,
    pub time: Option<Duration>,
    /// Where to write each line's coverage and each edit's effect.
    pub evidence: Option<PathBuf>,
}

impl Request {
    pub fn new(problem: impl Into<PathBuf>, seed: u64) -> Self {
        Self {
            problem: problem.into(),
            library: None,
            jury: JurySources::default(),
            running: Running::default(),
            cases: None,
            search: Search::new(0, seed),
            locating: Locating::default(),
            folder: PathBuf::new(),
            beside: None,
            only_samples: false,
            saved_first: false,
            config: Config::default(),
        }
    }

    /// The request of a source that is given alone.
    pub fn beside(source: &Path) -> Self {
        Self { beside: Some(source.to_owned()), ..Self::new("", 0) }
    }
}

/// What to check. It is resolved once, runs no program, and never changes.
pub struct Plan {
    pub request: Request,
    pub rules: Rules,
    /// The judge's way to build and run a program, with the user's changes.
    pub(crate) options: Options,
    /// The cases that run before any that is generated.
    pub(crate) files: Files,
    pub(crate) saved: Saved,
    pub found: Option<Found>,
}

impl Plan {
    pub fn new(mut request: Request) -> Result<Self> {
        request.library = request.library.or(request.config.library.clone());
        request.running.include.extend_from_slice(&request.config.include);
        let (rules, found) = match request.beside.clone() {
            Some(source) => {
                beside::resolve(&source, &mut request).map(|(rules, found)| (rules, Some(found)))?
            }
            None => (Rules::find(&request)?, None),
        };
        let found_samples = found.as_ref().map(|it| it.samples.clone()).unwrap_or_default();
        let has_cases =
            request.search.from.is_some() || rules.has_tests() || !found_samples.is_empty();
        ensure!(request.cases != Some(0) || has_cases, "--cases 0 runs nothing without --from");
        let running = &request.running;
        let mut options = rules.options.clone();
        options.time = running.time;
        options.memory = running.memory;
        options.output = running.output.unwrap_or(options.output);
        options.compiler.clone_from(&running.compiler);
        options.compilers.clone_from(&request.config.compilers);
        options.flags.clone_from(&running.flags);
        options.include.clone_from(&running.include);
        options.warm = !running.no_warm;

        let folder = rules
            .package
            .as_ref()
            .map_or(request.folder.clone(), |package| package.outside(&request.folder));
        let mut saved = Saved::new(&folder, rules.problem.name(), &request);
        if let Some(entry) = &rules.entry {
            saved = saved.with_own_inputs(&entry.digests_of_inputs());
        }
        let files = Files {
            tests: rules.package.as_ref().map(|it| it.data.tests.clone()).unwrap_or_default(),
            // What was found includes the problem's own samples.
            fixed: if found.is_some() { found_samples } else { Fixed::numbered(&rules.samples) }
                .into(),
            saved_first: request.saved_first,
            saved: Some(saved.clone()),
        };
        Ok(Self { request, rules, options, files, saved, found })
    }

    /// How a solution is built and run.
    pub(crate) fn options_of(&self, source: Option<&Path>) -> Options {
        let mut options = self.options.clone();
        options.flags = options.flags.or_else(|| self.request.config.flags_of(source?));
        options
    }

    /// Whether neither a problem nor a checker says which outputs are right.
    pub fn may_allow_several_answers(&self) -> bool {
        !self.problem().knows_format() && self.request.jury.checker.is_none()
    }

    pub fn problem(&self) -> &dyn Problem {
        &*self.rules.problem
    }

    /// The files that the job reads, and the folders of which it reads any.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let Request { problem, jury, search, running, .. } = &self.request;
        let JurySources { reference, validator, checker, generator } = jury;
        let optional =
            [reference, validator, checker, generator, &search.from].into_iter().flatten();
        let entry = self.rules.entry.as_ref().map(|it| &it.folder);
        let found = self.request.beside.iter().flat_map(|source| beside::files(source));
        optional
            .chain([problem])
            .chain(entry)
            .chain(&running.include)
            .cloned()
            .chain(found)
            .collect()
    }

    /// Fails unless every input that the rules allow is known to be legal, as a suite's must be.
    pub(crate) fn demand_whole_rules(&self) -> Result<()> {
        let jury = &self.request.jury;
        ensure!(
            self.rules.unread.is_empty() || jury.validator.is_some(),
            "{} was not read completely, so a generated input might be illegal{}\n\
             Write those rules into the description, which `gridcheck describe` prints for a \
             statement. Or give --validator SOURCE, a program that exits 0 only if an input obeys them.",
            self.request.problem.display(),
            listed(&self.rules.unread)
        );
        let is_mutated = !self.problem().knows_format() && !self.has_generator();
        ensure!(
            self.rules.entry.is_none() || !is_mutated || jury.validator.is_some(),
            "`{}` has no generator, and a mutant of its cases might be illegal. Give --generator SOURCE",
            self.problem().name()
        );
        Ok(())
    }

    pub fn has_reference(&self) -> bool {
        self.request.jury.reference.is_some()
            || self.rules.package.is_some()
            || self.rules.entry.as_ref().is_some_and(|it| !it.contents.references.is_empty())
    }

    /// Whether a [`Workbench`](crate::Workbench) would have programs to build.
    pub fn has_jury(&self) -> bool {
        let JurySources { reference, validator, checker, generator } = &self.request.jury;
        [reference, validator, checker, generator].iter().any(|it| it.is_some())
            || self.rules.package.is_some()
            || self.rules.entry.is_some()
    }

    /// Whether legal inputs can be made, by the problem or by a generator.
    pub(crate) fn can_generate(&self) -> bool {
        self.problem().can_generate() || self.has_generator()
    }

    fn has_generator(&self) -> bool {
        self.request.jury.generator.is_some()
            || self.rules.entry.as_ref().is_some_and(|it| !it.contents.generators.is_empty())
            || self.rules.package.as_ref().is_some_and(|it| it.generator.is_some())
    }

    pub(crate) fn demand_generator(&self) -> Result<()> {
        ensure!(
            self.can_generate(),
            "`{}` has no description, so it needs --generator SOURCE, a program that is given a \
             number and prints one input",
            self.problem().name()
        );
        Ok(())
    }

    /// The search of one solution. A simulation's cases are aimed, so fewer do.
    pub(crate) fn search(&self) -> Search {
        self.search_of(if self.problem().oracle().is_some() { 2000 } else { 10_000 })
    }

    /// The search of each of many. Building and shrinking use one core, so each search gets one, and
    /// the cores go to different submissions.
    pub(crate) fn search_among_many(&self) -> Search {
        let mut search = self.search_of(CASES_AMONG_MANY);
        search.traces = false;
        search.threads = NonZero::<usize>::MIN;
        if search.shrink_runs.is_none() {
            search.shrink_time.get_or_insert(SHRINK_TIME_AMONG_MANY);
        }
        search
    }

    fn search_of(&self, default_cases: u64) -> Search {
        let has_only_tests = self.rules.has_tests() && !self.can_generate();
        Search {
            cases: if has_only_tests { 0 } else { self.request.cases.unwrap_or(default_cases) },
            time: self.request.cases.is_none().then_some(SEARCH_TIME),
            is_interrupted: Supervisor::is_interrupted,
            ..self.request.search.clone()
        }
    }
}
