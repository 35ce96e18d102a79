//! Reruns one text case or fuzz artifact, and explains it.

use std::path::Path;

use gridcheck_calls::{Calls, Script};
use gridcheck_model::Draw;
use gridcheck_simulations::Bounds;

use super::core::CoreCases;
use super::task::BuiltIn;
use super::{read, replay};
use crate::engine::findings::Findings;
use crate::engine::run::Run;
use crate::error::Result;
use crate::event::{Listener, note};
use crate::file::InputFile;

pub(crate) fn run<P: BuiltIn>(
    problem: &P,
    file: &InputFile,
    plant: Option<&str>,
    listener: Listener,
) -> Result<Findings> {
    let problem = &replay::widened(problem, plant);
    if let Some(script) = read::script(file).filter(|_| plant.is_none()) {
        return of_script(problem, script?, listener);
    }
    let is_text_case = || read::input(&problem.within(Bounds::Core), file, &|_| {}).is_ok();
    let input = if may_be_artifact(file) && !is_text_case() {
        note(listener, &format!("{} is read as a fuzz artifact", file.name()));
        if plant.is_none() {
            return of_script(problem, Calls(*problem).of_bytes(file.bytes()), listener);
        }
        problem.generate(&mut Draw::of_bytes(file.bytes()))
    } else {
        read::input(problem, file, listener)?
    };
    let failure = replay::examine(problem, &input, plant, listener)?;
    Ok(failure.unwrap_or_else(|| illustrate(problem, &input)))
}

fn of_script<P: BuiltIn>(problem: &P, script: Script, listener: Listener) -> Result<Findings> {
    let failure = replay::examine_scripts(problem, 1, |_| script.clone(), listener)?;
    Ok(failure.unwrap_or_else(|| match problem.as_plain(&script) {
        Some(input) => illustrate(problem, &input),
        None => illustrate(&Calls(*problem), &script),
    }))
}

pub(crate) fn illustrate<C: CoreCases>(cases: &C, input: &C::Input) -> Findings {
    let expected = cases.expected(input);
    Findings::of_pass(cases, input, Some(expected.clone()), Run::finished(expected))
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
