//! Reruns one text case or fuzz artifact, and explains it.

use std::path::Path;

use arbitrary::Unstructured;

use crate::candidate::Candidate;
use crate::error::Result;
use crate::harness::{Event, Listener};
use crate::problem::{Bounds, Problem};
use crate::text::{self, InputFile};
use crate::trials::Trials;
use crate::{Report, investigate};

pub(crate) fn run<P: Problem>(
    problem: &P,
    file: &InputFile,
    plant: Option<&str>,
    listener: Listener,
) -> Result<Report> {
    let candidate = Candidate::core_or_planted(problem, plant)?;
    let is_text_case = || text::read_input(problem, file, Bounds::Core, &|_| {}).is_ok();
    let input = if may_be_artifact(file) && !is_text_case() {
        listener(Event::Note(&text::printable(&format!(
            "{} is read as a fuzz artifact",
            file.name()
        ))));
        problem.generate(&mut Unstructured::new(file.bytes()))
    } else {
        // The models of mistakes are as slow as the programs that they imitate.
        let bounds = if plant.is_some() { Bounds::Judge } else { Bounds::Naive };
        text::read_input(problem, file, bounds, listener)?
    };
    let trials = Trials::new(problem, &candidate);
    match candidate.try_on(problem, &input)? {
        Some(failure) => investigate::investigate(trials, input, failure),
        None => Ok(investigate::illustrate(trials, &input)),
    }
}

/// Any bytes make a case for the generator, so a damaged text case must not be taken for them.
/// An artifact has a name that libFuzzer gives, or is a short binary file of no other known kind.
fn may_be_artifact(file: &InputFile) -> bool {
    const PREFIXES: [&str; 6] =
        ["crash-", "timeout-", "oom-", "leak-", "slow-unit-", "minimized-from-"];
    const LIBFUZZER_MAX_BYTES: usize = 4096;
    let path = Path::new(file.name());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let named = PREFIXES.iter().any(|prefix| name.starts_with(prefix))
        || (name.len() == 40 && name.bytes().all(|byte| byte.is_ascii_hexdigit()));
    path.extension().is_none_or(|extension| extension == "bin")
        && (named || (file.bytes().len() <= LIBFUZZER_MAX_BYTES && file.text().is_err()))
}
