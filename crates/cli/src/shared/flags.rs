//! The arguments that several commands have.

use std::ffi::OsStr;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Args, ValueHint, value_parser};
use gridcheck_description::shipped;
use gridcheck_harness::{Harness, Search};

#[derive(Args)]
pub(crate) struct SearchFlags {
    /// The same seed gives the same cases [default: a random one, which is printed]
    #[arg(long, value_name = "S", default_value_t = RandomState::new().hash_one(()) >> 32, hide_default_value = true)]
    seed: u64,
    /// First run the NAME.in and NAME.out pairs in this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub(crate) from: Option<PathBuf>,
    /// How many cases run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl SearchFlags {
    pub(crate) fn search(&self, cases: u64) -> Search {
        let usual = Search::new(cases, self.seed);
        let threads = self.threads.and_then(|it| NonZero::new(it.into())).unwrap_or(usual.threads);
        Search { from: self.from.clone(), threads, ..usual }
    }
}

#[derive(Args)]
pub(crate) struct OutputFlags {
    /// Print the result as one line of JSON
    #[arg(long)]
    pub(crate) json: bool,
    /// Also write a self-contained page to step through the case
    #[arg(long, value_name = "FILE")]
    pub(crate) html: Option<PathBuf>,
}

/// Takes a simulation's name or alias, and gives the names to the help and to shell completion.
#[derive(Clone)]
pub(crate) struct SimulationParser;

impl TypedValueParser for SimulationParser {
    type Value = Harness;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Harness, clap::Error> {
        let named = |name: &str| {
            let is_described = [".problem", ".md", ".html"].iter().any(|it| name.ends_with(it));
            Harness::named(name).map_err(|error| match Path::new(name).is_file() {
                _ if is_described || shipped::named(name).is_some() => {
                    "a description has no solution built in; use `check` or `gen` with --reference"
                        .to_owned()
                }
                true => format!("{error}\nThe PROBLEM comes before the file."),
                false => error.to_string(),
            })
        };
        named.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Harness::all().map(|harness| PossibleValue::new(harness.judge().name))))
    }
}
