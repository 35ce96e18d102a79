//! Tries one case, shrinks it if it fails, and gives it the command that replays it.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use gridcheck_calls::{Calls, Script};
use gridcheck_simulations::{Bounds, Simulation};

use super::examiner::function_subject;
use super::task::BuiltIn;
use super::{core, store};
use crate::engine::findings::Findings;
use crate::engine::investigate::try_one;
use crate::engine::subject::Subject;
use crate::error::{Error, Result};
use crate::event::Listener;

/// A longer input would flood the screen, so it goes to a file in `LARGE_CASES`.
const MAX_INLINE_BYTES: usize = 2000;
const LARGE_CASES: &str = ".gridcheck/large";

/// How many of the inputs in a failing script are tried by themselves.
const MAX_LIFTED: usize = 32;

static CHECKOUT: OnceLock<PathBuf> = OnceLock::new();

/// Says that this process runs in a checkout of gridcheck with this root. A replay command then
/// builds the tool, so that it passes once `core` is mended.
#[doc(hidden)]
pub fn replay_from_checkout(root: PathBuf) {
    CHECKOUT.get_or_init(|| root);
}

/// The problem with all that `core` takes. The model of a mistake is as slow as the program that it
/// imitates, so that keeps to the judge's limits.
pub(crate) fn widened<P: Simulation>(problem: &P, plant: Option<&str>) -> P {
    problem.within(if plant.is_some() { Bounds::Judge } else { Bounds::Core })
}

/// The mistake of this id, to stand in for `core`.
pub(crate) fn planted<'a, P: BuiltIn>(problem: &'a P, id: &str) -> Result<Subject<'a, P::Input>> {
    let model = problem.mistakes().find(|model| model.mistake.id == id).ok_or_else(|| {
        let ids = Vec::from_iter(problem.mistakes().map(|model| model.mistake.id)).join(", ");
        Error::new(format!("{} has no mistake `{id}`; choose {ids}", problem.judge().name))
    })?;
    Ok(function_subject(problem, |input| model.variants[0](problem, input)))
}

/// The findings of `core`, or of the mistake in its place, if that fails the input.
pub(crate) fn examine<P: BuiltIn>(
    problem: &P,
    input: &P::Input,
    plant: Option<&str>,
    listener: Listener,
) -> Result<Option<Findings>> {
    if let Some(id) = plant {
        let findings = try_one(problem, &planted(problem, id)?, input, listener)?;
        return Ok(findings.map(|it| with_command(problem, it, plant)));
    }
    match examine_plain(problem, input, listener)? {
        None => examine_scripts(problem, 1, |_| problem.variants(input), listener),
        findings => Ok(findings),
    }
}

/// The findings of `core` on the last of `count` scripts that ran in turn, if it fails again. `script`
/// gives the one that ran so many before the last.
pub(crate) fn examine_scripts<P: BuiltIn>(
    problem: &P,
    count: usize,
    script: impl Fn(usize) -> Script,
    listener: Listener,
) -> Result<Option<Findings>> {
    let calls = &Calls(*problem);
    let last = |count: usize| match count {
        1 => script(0),
        _ => Script::joined((0..count).rev().map(&script)),
    };
    let Some((script, failure)) = core::failing_end(calls, count, last)? else { return Ok(None) };
    // A plain input has a picture, and perhaps a known mistake.
    for input in problem.inputs_in(&script).take(MAX_LIFTED) {
        if let Some(findings) = examine_plain(problem, &input, listener)? {
            return Ok(Some(findings));
        }
    }
    Ok(Some(with_command(problem, core::shrink(calls, script, failure, listener)?, None)))
}

fn examine_plain<P: BuiltIn>(
    problem: &P,
    input: &P::Input,
    listener: Listener,
) -> Result<Option<Findings>> {
    let Some(failure) = core::failure(problem, input)? else { return Ok(None) };
    Ok(Some(with_command(problem, core::shrink(problem, input.clone(), failure, listener)?, None)))
}

fn with_command(problem: &impl Simulation, findings: Findings, plant: Option<&str>) -> Findings {
    let replay = findings.case.as_ref().map(|case| {
        let (expected, errors) = (case.expected.as_deref(), &case.run.errors);
        command(problem, &case.input, expected, plant, errors.contains("AddressSanitizer"))
    });
    Findings { replay, ..findings }
}

/// A shell command that inspects the input. It still works when `cargo fuzz` indents it. In a
/// checkout it is for the root, since `cargo test` runs in a folder that the user is not in.
pub(crate) fn command(
    problem: &impl Simulation,
    input: &str,
    expected: Option<&str>,
    plant: Option<&str>,
    sanitized: bool,
) -> String {
    let (name, root) = (problem.judge().name, CHECKOUT.get());
    let program = match root {
        None => "gridcheck",
        Some(_) if sanitized => "scripts/asan run -q --",
        Some(_) if cfg!(debug_assertions) => "cargo run -q --",
        Some(_) => "cargo run -q --release --",
    };
    let plant = plant.map(|id| format!(" --plant {id}")).unwrap_or_default();
    let folder = Path::new(LARGE_CASES).join(name);
    let save =
        || store::save(&root.map_or(folder.clone(), |it| it.join(&folder)), input, expected).ok();
    let saved = (input.len() > MAX_INLINE_BYTES).then(save).flatten();
    match saved.as_deref().and_then(Path::file_name) {
        Some(file) => format!("{program} inspect {name} {}{plant}", folder.join(file).display()),
        None => format!("echo '\n{input}' | {program} inspect {name} -{plant}"),
    }
}
