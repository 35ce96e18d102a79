//! Turns the word of an argument into its type.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use gridcheck_harness::{Description, Harness};

use crate::problem::Chosen;

#[derive(Clone)]
pub(crate) struct Words(pub(crate) Vec<String>);

pub(crate) fn words(text: &str) -> Result<Words, &'static str> {
    shlex::split(text).map(Words).ok_or("a quote is not closed")
}

pub(crate) fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

pub(crate) fn seconds_from(least: f64) -> impl Fn(&str) -> Result<Duration, String> + Clone {
    move |text| {
        let seconds = text.parse().ok().filter(|seconds| (least..=3600.0).contains(seconds));
        seconds.map(Duration::from_secs_f64).ok_or(format!("expected seconds from {least} to 3600"))
    }
}

/// Takes aliases too, and gives the names to the help and to shell completion.
#[derive(Clone)]
pub(crate) struct ProblemParser;

impl TypedValueParser for ProblemParser {
    type Value = Harness;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Harness, clap::Error> {
        let named = |name: &str| {
            if Harness::named(name).is_err() && Chosen::find(name.as_ref()).is_ok() {
                return Err(
                    "a description has no solution built in; use `check` or `gen` with --reference"
                        .to_owned(),
                );
            }
            let hint =
                if Path::new(name).is_file() { "\nThe PROBLEM comes before the file." } else { "" };
            Harness::named(name).map_err(|error| format!("{error}{hint}"))
        };
        named.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Harness::all().map(|harness| PossibleValue::new(harness.judge().name))))
    }
}

/// Also takes a description, whose faults are told as they are.
#[derive(Clone)]
pub(crate) struct AnyProblemParser;

impl TypedValueParser for AnyProblemParser {
    type Value = Chosen;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Chosen, clap::Error> {
        let refused = |error| clap::Error::raw(ErrorKind::ValueValidation, format!("{error}\n"));
        Chosen::find(value.as_ref()).map_err(refused)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let described = Description::shipped().map(|(name, _)| PossibleValue::new(name));
        Some(Box::new(ProblemParser.possible_values()?.chain(described)))
    }
}
