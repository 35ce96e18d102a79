//! What a `PROBLEM` argument names: a simulation that is built in, a description, a statement, a
//! package, a problem of testcase-ac, or `any`.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use gridcheck_description::{Described, shipped};
use gridcheck_engine::{InputFile, Problem};
use gridcheck_harness::{Description, Harness};
use gridcheck_model::text::diagnostic::Diagnostic;
use gridcheck_model::{Comparison, Site};
use gridcheck_runner::Options;
use gridcheck_statement::{Markup, Refusal};

use crate::library::{Entry, numbers};
use crate::package::{Package, UNKNOWN_LIMIT};
use crate::plan::Request;
use crate::statement::StatementFile;
use crate::text::Text;

/// A real answer may be a million lines.
const DESCRIBED_OUTPUT: usize = 64 << 20;

const ORDER: &str = "\nThe PROBLEM comes before the file.";

pub struct Rules {
    pub problem: Box<dyn Problem>,
    /// How its judge builds and runs a program.
    pub(crate) options: Options,
    pub(crate) known: Known,
    /// Each with its answer, if that is known.
    pub(crate) samples: Vec<(String, Option<String>)>,
    /// The words of each `# unread:` line.
    pub(crate) unread: Vec<String>,
    /// Where the rules came from, if that is a statement or a library.
    pub origin: Option<String>,
    /// What the statement has that could not be used, a sentence each.
    pub notes: Vec<String>,
    pub package: Option<Package>,
    /// The folder of a problem of testcase-ac.
    pub(crate) entry: Option<Entry>,
    pub(crate) description: Option<Described>,
}

/// What is known of the problem's judge, and not only assumed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Known {
    pub(crate) time: bool,
    pub(crate) memory: bool,
    pub(crate) site: bool,
}

impl Known {
    pub(crate) const ALL: Self = Self { time: true, memory: true, site: true };
}

impl Rules {
    /// Each kind of `PROBLEM` has one arm here.
    pub(crate) fn find(request: &Request) -> Result<Self> {
        let word = request.problem.as_path();
        let has_validator = request.jury.validator.is_some();
        if word.extension().is_some_and(|it| it.eq_ignore_ascii_case("problem")) {
            let file = InputFile::open(word)?;
            let described = Described::new(&file.text()?).map_err(|it| fault_in(word, &it))?;
            return Ok(Self::described(&name_of(word), described));
        }
        if Markup::of_path(word).is_some() {
            let file = StatementFile::open(word).map_err(|error| {
                let may_be_input =
                    error.downcast_ref() == Some(&Refusal::NoInput) && request.beside.is_none();
                anyhow!("{error:#}{}", if may_be_input { ORDER } else { "" })
            })?;
            file.demand_usable()?;
            let described = compile(&file.statement.description, "the description")?;
            return Ok(Self {
                origin: Some(file.origin()),
                notes: file.statement.lost_answers(),
                ..Self::described(&name_of(word), described)
            });
        }
        let name = word.to_string_lossy();
        let number = numbers::number_of(&name);
        let in_library = || match (&request.library, number) {
            (Some(library), Some(number)) => numbers::find(library, number),
            _ => Ok(None),
        };
        let unknown = match Harness::named(&name) {
            Ok(harness) => {
                let built_in = harness.judge().name;
                ensure!(
                    numbers::number_of(built_in) == number || in_library()?.is_none(),
                    "`{name}` is short for {built_in}, and is also a problem of the library; \
                     write {built_in} or boj-{name}"
                );
                return Ok(Self::built_in(harness));
            }
            Err(unknown) => unknown,
        };
        if let Some(folder) = in_library()? {
            return Self::of_entry(Entry::open(&folder)?, has_validator);
        }
        if let Some((name, text)) = shipped::named(&name) {
            return Ok(Self { known: Known::ALL, ..Self::described(name, compile(text, name)?) });
        }
        if name == "any" {
            let mut options = Options::new(Duration::from_secs(2), 512 << 20);
            options.output = DESCRIBED_OUTPUT;
            let text = Text::new("any", Comparison::Tokens, Vec::new(), has_validator);
            return Ok(Self { known: Known::default(), ..Self::new(Box::new(text), options) });
        }
        if Package::is_at(word) {
            let (package, problem) = Package::open(word, has_validator)?;
            let mut options = Options::new(UNKNOWN_LIMIT, package.settings.memory);
            options.site = Site::Kattis;
            options.output = package.settings.output;
            return Ok(Self { package: Some(package), ..Self::new(problem, options) });
        }
        if Entry::is_at(word) {
            return Self::of_entry(Entry::open(word)?, has_validator);
        }
        match (number, &request.library) {
            (Some(number), Some(library)) => bail!(
                "the library {} has no problem {number}. `git pull` there brings new ones. Or write \
                 a --reference and a --generator, and give `any` as the PROBLEM",
                library.display()
            ),
            (Some(_), None) => {
                bail!("the problem `{name}` is not built in.\n{}", numbers::advice(number))
            }
            (None, _) => {}
        }
        let hint = match word.extension().and_then(|it| it.to_str()) {
            _ if word.join("problem.xml").is_file() => "\nPolygon's packages are not supported.",
            _ if word.is_dir() => {
                "\nThis folder has no problem.yaml, so it is no package, and no metadata.yaml, so it is no problem of testcase-ac."
            }
            Some("zip" | "kpp") => "\nUnpack the archive, and give its folder.",
            _ if word.is_file() => ORDER,
            _ => "",
        };
        bail!(
            "{unknown}, a description from `gridcheck list`, or a file whose name ends in \
             .problem that describes your own, or a statement in .md, .html or .txt, or the \
             folder of a Kattis package, or a Baekjoon number with --library, or `any` with --generator{hint}"
        )
    }

    fn new(problem: Box<dyn Problem>, options: Options) -> Self {
        Self {
            problem,
            options,
            known: Known::ALL,
            samples: Vec::new(),
            unread: Vec::new(),
            origin: None,
            notes: Vec::new(),
            package: None,
            entry: None,
            description: None,
        }
    }

    /// Whether the problem brings cases that can be run with no generator.
    pub(crate) fn has_tests(&self) -> bool {
        self.package.is_some() || self.entry.as_ref().is_some_and(Entry::has_fixed_cases)
    }

    /// A description that is built in knows the format and every rule, so it goes before plain text.
    fn of_entry(entry: Entry, has_validator: bool) -> Result<Self> {
        let name = entry.name();
        let rules = match shipped::named(&name).filter(|(known, _)| *known == name) {
            Some((name, text)) => {
                Self { known: Known::ALL, ..Self::described(name, compile(text, name)?) }
            }
            None => {
                let metadata = &entry.metadata;
                let mut options = metadata.options();
                options.output = DESCRIBED_OUTPUT;
                let known = Known {
                    time: metadata.time.is_some(),
                    memory: metadata.mib.is_some(),
                    site: true,
                };
                Self { known, ..Self::new(Box::new(entry.as_text(has_validator)), options) }
            }
        };
        Ok(Self { origin: Some(entry.origin()), entry: Some(entry), ..rules })
    }

    fn built_in(harness: Harness) -> Self {
        let mut options = Options::new(harness.judge().time, harness.judge().memory);
        options.site = harness.judge().site;
        Self::new(Box::new(harness), options)
    }

    pub(crate) fn described(name: &str, described: Described) -> Self {
        let mut options = Options::new(described.time(), described.memory());
        options.site = described.site();
        options.output = DESCRIBED_OUTPUT;
        let samples = described.samples().iter().cloned();
        Self {
            known: Known {
                time: described.states_time(),
                memory: described.states_memory(),
                site: described.states_site(),
            },
            samples: samples.map(|sample| (sample.input, sample.answer)).collect(),
            unread: described.unread_lines().cloned().collect(),
            description: Some(described.clone()),
            ..Self::new(Box::new(Description::new(name, described.clone())), options)
        }
    }
}

/// `file` names the text in an error.
pub(crate) fn compile(text: &str, file: &str) -> Result<Described> {
    Described::new(text).map_err(|it| anyhow!(it.render(file)))
}

/// The last line is the place in the form that an editor jumps to.
pub(crate) fn fault_in(file: &Path, fault: &Diagnostic) -> anyhow::Error {
    anyhow!("{}\n{}:{}", fault.render(&file.to_string_lossy()), file.display(), fault.line())
}

/// The name is also that of a folder.
pub(crate) fn name_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    if stem.trim_matches('.').is_empty() { "description".to_owned() } else { stem.into_owned() }
}
