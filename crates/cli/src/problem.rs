//! What a `PROBLEM` argument names: a simulation that is built in, or a description.

use std::path::Path;

use gridcheck_harness::{Description, Error, Harness, Problem, Site};
use gridcheck_runner::Options;

/// A real answer may be a million lines.
const DESCRIBED_OUTPUT: usize = 64 << 20;

#[derive(Clone)]
pub(crate) struct Chosen {
    pub(crate) problem: Problem,
    /// How its judge builds and runs a program.
    pub(crate) options: Options,
}

impl Chosen {
    pub(crate) fn find(word: &Path) -> Result<Self, Error> {
        if word.extension().is_some_and(|it| it.eq_ignore_ascii_case("problem")) {
            return Description::open(word).map(Self::described);
        }
        let name = word.to_string_lossy();
        Harness::named(&name).map(Self::built_in).or_else(|unknown| {
            Description::named(&name).map(Self::described).map_err(|_| {
                let hint = if word.is_file() { "\nThe PROBLEM comes before the file." } else { "" };
                Error::new(format!(
                    "{unknown}, a description from `gridcheck list`, or a file whose name ends in \
                     .problem that describes your own{hint}"
                ))
            })
        })
    }

    fn built_in(harness: Harness) -> Self {
        let mut options = Options::new(harness.judge().time, harness.judge().memory);
        options.site = conventions(harness.judge().site);
        Self { problem: harness.into(), options }
    }

    fn described(description: Description) -> Self {
        let mut options = Options::new(description.time(), description.memory());
        options.site = conventions(description.site());
        options.output = DESCRIBED_OUTPUT;
        Self { problem: description.into(), options }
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
