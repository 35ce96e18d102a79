//! What a `PROBLEM` argument names: a simulation that is built in, a description, a statement, a
//! package, or `any`.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use gridcheck_description::{Described, shipped};
use gridcheck_engine::{InputFile, Problem};
use gridcheck_harness::{Description, Harness};
use gridcheck_model::{Comparison, Site};
use gridcheck_runner::Options;
use gridcheck_statement::{Markup, Refusal};

use crate::package::{Package, UNKNOWN_LIMIT};
use crate::plan::JurySources;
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
    /// Where the rules came from, if that is a statement.
    pub origin: Option<String>,
    pub package: Option<Package>,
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
    pub(crate) fn find(word: &Path, jury: &JurySources) -> Result<Self> {
        let has_validator = jury.validator.is_some();
        if word.extension().is_some_and(|it| it.eq_ignore_ascii_case("problem")) {
            let file = InputFile::open(word)?;
            let described = compile(&file.text()?, file.name())?;
            return Ok(Self::described(&name_of(word), described));
        }
        if Markup::of_path(word).is_some() {
            let file = StatementFile::open(word).map_err(|error| {
                let may_be_input = error.downcast_ref() == Some(&Refusal::NoInput);
                anyhow!("{error:#}{}", if may_be_input { ORDER } else { "" })
            })?;
            file.demand_usable()?;
            let described = compile(&file.statement.description, "the description")?;
            return Ok(Self {
                origin: Some(file.origin()),
                ..Self::described(&name_of(word), described)
            });
        }
        let name = word.to_string_lossy();
        let unknown = match Harness::named(&name) {
            Ok(harness) => return Ok(Self::built_in(harness)),
            Err(unknown) => unknown,
        };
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
        let hint = match word.extension().and_then(|it| it.to_str()) {
            _ if word.join("problem.xml").is_file() => "\nPolygon's packages are not supported.",
            _ if word.is_dir() => "\nThis folder has no problem.yaml, so it is no package.",
            Some("zip" | "kpp") => "\nUnpack the archive, and give its folder.",
            _ if word.is_file() => ORDER,
            _ => "",
        };
        bail!(
            "{unknown}, a description from `gridcheck list`, or a file whose name ends in \
             .problem that describes your own, or a statement in .md, .html or .txt, or the \
             folder of a Kattis package, or `any` with --generator{hint}"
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
            package: None,
        }
    }

    fn built_in(harness: Harness) -> Self {
        let mut options = Options::new(harness.judge().time, harness.judge().memory);
        options.site = harness.judge().site;
        Self::new(Box::new(harness), options)
    }

    fn described(name: &str, described: Described) -> Self {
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
            ..Self::new(Box::new(Description::new(name, described.clone())), options)
        }
    }
}

/// `file` names the text in an error.
pub(crate) fn compile(text: &str, file: &str) -> Result<Described> {
    Described::new(text).map_err(|it| anyhow!(it.render(file)))
}

/// The name is also that of a folder.
fn name_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    if stem.trim_matches('.').is_empty() { "description".to_owned() } else { stem.into_owned() }
}
