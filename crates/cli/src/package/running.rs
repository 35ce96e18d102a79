//! Builds a package's submission, and gives it the package's tests.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use gridcheck_harness::Search;
use gridcheck_runner::{Options, Supervisor};

use super::Submission;
use crate::console;
use crate::solution::{Built, Code, Solution};

/// A search of these tests alone, which reports a failure as it is.
pub(crate) fn search_of(tests: &[PathBuf]) -> Search {
    let mut search = Search::new(0, 0);
    (search.tests, search.threads) = (tests.to_vec(), NonZero::<usize>::MIN);
    (search.shrink_time, search.is_interrupted) =
        (Some(Duration::ZERO), Supervisor::is_interrupted);
    search
}

/// `None`, with a note, if its language has no toolchain here.
pub(crate) fn build(submission: &Submission, options: &Options) -> Result<Option<Built>> {
    match Solution::build(Code::Source(&submission.source), options) {
        Err(error) if !Supervisor::is_interrupted() => {
            console::note(&format!("skipped {}: {error:#}", submission.name));
            Ok(None)
        }
        built => built.map(Some),
    }
}
