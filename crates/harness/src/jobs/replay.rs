//! Tries one input in every way that a driver can, and gives a failure the command that replays it.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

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
    let findings = match plant {
        None => core::examine(problem, input, listener)?,
        Some(id) => try_one(problem, &planted(problem, id)?, input, listener)?,
    };
    Ok(findings.map(|findings| {
        let replay = findings.case.as_ref().map(|case| {
            let (expected, errors) = (case.expected.as_deref(), &case.run.errors);
            command(problem, &case.input, expected, plant, errors.contains("AddressSanitizer"))
        });
        Findings { replay, ..findings }
    }))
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
