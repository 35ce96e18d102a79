//! Tries one case, shrinks it if it fails, and gives it the command that replays it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use gridcheck_calls::{Module, Script};
use gridcheck_engine::domain::Input;
use gridcheck_engine::findings::Findings;
use gridcheck_engine::investigate::try_one;
use gridcheck_engine::jury::{Candidate, Examiner, Jury};
use gridcheck_engine::shrink::Minimality;
use gridcheck_engine::{Error, Listener, Result, Verdict, store};
use gridcheck_simulations::Bounds;
use gridcheck_simulations::text::reader::Reader;

use crate::{Harness, afresh, core, read};

/// How many of the inputs in a failing script are tried by themselves.
const MAX_LIFTED: usize = 32;

static CHECKOUT: OnceLock<Checkout> = OnceLock::new();

/// A checkout of gridcheck that this process runs in. A replay command then builds `core` anew, so
/// that it passes once `core` is mended.
pub struct Checkout {
    /// Its root folder.
    pub root: PathBuf,
    /// The program that is built already, or nearly.
    pub replayer: Replayer,
}

/// The two programs that have `inspect`.
pub enum Replayer {
    /// The one that is built with the differential tests.
    Light,
    /// The whole `gridcheck`.
    Full,
}

impl Checkout {
    /// Makes it the checkout of every later replay command.
    pub fn enter(self) {
        CHECKOUT.get_or_init(|| self);
    }

    /// A source file of `core` that is not the same under `root` as in this program. A file that only
    /// the checkout has does not matter, unless another has changed to use it.
    pub fn first_difference(root: &Path) -> Option<PathBuf> {
        gridcheck_core::SOURCES.iter().find_map(|&(name, compiled)| {
            let path = root.join("crates/core").join(name);
            (!fs::read(&path).is_ok_and(|bytes| bytes == compiled)).then_some(path)
        })
    }

    fn inspect_command(&self, is_sanitized: bool) -> &'static str {
        match (&self.replayer, cfg!(debug_assertions)) {
            _ if is_sanitized => "scripts/asan inspect",
            (Replayer::Light, true) => "cargo inspect",
            (Replayer::Light, false) => {
                "cargo run --release -p gridcheck-harness --example light -- inspect"
            }
            (Replayer::Full, true) => "cargo run -- inspect",
            (Replayer::Full, false) => "cargo run --release -- inspect",
        }
    }
}

impl Harness {
    /// The problem with all that `core` takes. The model of a mistake is as slow as the program that
    /// it imitates, so that keeps to the judge's limits.
    pub(crate) fn widened(&self, plant: Option<&str>) -> Self {
        self.within(if plant.is_some() { Bounds::Judge } else { Bounds::Core })
    }

    /// The mistake of this id, to stand in for `core`.
    pub(crate) fn planted(&self, id: &str) -> Result<impl Fn(&Input) -> String + Sync> {
        let ids = Vec::from_iter(self.mistakes().iter().map(|mistake| mistake.id));
        let Some(place) = ids.iter().position(|&known| known == id) else {
            let (name, ids) = (self.judge().name, ids.join(", "));
            return Err(Error::new(format!("{name} has no mistake `{id}`; choose {ids}")));
        };
        Ok(move |input: &Input| self.0.mistaken(place, input))
    }

    /// The findings of `core`, or of the mistake in its place, if that fails the input.
    pub(crate) fn examine(
        &self,
        input: &Input,
        plant: Option<&str>,
        listener: Listener,
    ) -> Result<Option<Findings>> {
        if let Some(id) = plant {
            let (planted, examiner) = (self.planted(id)?, Examiner::new(self, Jury::default()));
            let subject = examiner.subject(Candidate::Function(&planted));
            let findings = try_one(&*self.0, &subject, input, listener)?;
            return Ok(findings.map(|it| self.with_command(it, plant)));
        }
        match self.examine_plain(input, listener)? {
            None => self.examine_scripts(1, &|_| self.0.variants(input), listener),
            Some(findings) => Ok(Some(self.with_command(findings, None))),
        }
    }

    /// The findings of `core` on the last of `count` scripts that ran in turn, if it fails again.
    /// `script` gives the one that ran so many before the last.
    pub(crate) fn examine_scripts(
        &self,
        count: usize,
        script: &dyn Fn(usize) -> Script,
        listener: Listener,
    ) -> Result<Option<Findings>> {
        let calls = &self.scripts();
        let last = |count: usize| match count {
            1 => Input::new(script(0)),
            _ => Input::new(Script::joined((0..count).rev().map(script))),
        };
        let Some((script, failure)) = core::failing_end(calls, count, &last)? else {
            return Ok(None);
        };
        let findings = match self.examine_lifted(script.get(), listener)? {
            Some(plain) if !self.may_need_fewer_moves(&plain) => plain,
            plain => {
                let shrunk = afresh::shrink(calls, script, failure, listener)?;
                self.simplest(plain, shrunk, listener)?
            }
        };
        Ok(Some(self.with_command(findings, None)))
    }

    /// The findings of the first input in a script that fails by itself. A plain input has a picture,
    /// and perhaps a known mistake.
    fn examine_lifted(&self, script: &Script, listener: Listener) -> Result<Option<Findings>> {
        let mut inputs = self.0.inputs_in(script).take(MAX_LIFTED);
        inputs.find_map(|input| self.examine_plain(&input, listener).transpose()).transpose()
    }

    fn examine_plain(&self, input: &Input, listener: Listener) -> Result<Option<Findings>> {
        let Some(failure) = core::failure(self, input)? else { return Ok(None) };
        core::shrink(self, input.clone(), failure, listener).map(Some)
    }

    /// A plain input of `best_tile` has five moves, and it may take many tiles to use them up.
    fn may_need_fewer_moves(&self, plain: &Findings) -> bool {
        self.0.module() == Module::BestTile
            && plain.is_unexplained()
            && plain.shrinking.as_ref().is_some_and(|it| it.minimality != Minimality::Proven)
    }

    /// The shrunk script, unless a plain input fails with no more tiles: the one that was found
    /// before, or one that is in the script now.
    fn simplest(
        &self,
        plain: Option<Findings>,
        shrunk: Findings,
        listener: Listener,
    ) -> Result<Findings> {
        let script = match afresh::script_of(&shrunk) {
            Some(script) if shrunk.verdict() != Verdict::Flaky => script,
            _ => return Ok(plain.unwrap_or(shrunk)),
        };
        let is_as_small = |plain: &Findings| {
            let text = plain.case.as_ref().map_or("", |case| &case.input);
            let input = read::parse_all(self, &mut Reader::new(text));
            input.is_ok_and(|input| self.0.plain(&input).tiles() <= script.tiles())
        };
        if let Some(plain) = plain.filter(is_as_small) {
            return Ok(plain);
        }
        Ok(match self.examine_lifted(&script, listener)? {
            Some(lifted) => afresh::continued(shrunk, lifted),
            None => shrunk,
        })
    }

    fn with_command(&self, findings: Findings, plant: Option<&str>) -> Findings {
        let replay = findings.case.as_ref().map(|case| {
            let is_sanitized = case.run.errors.contains("AddressSanitizer");
            self.command(&case.input, case.expected.as_deref(), plant, is_sanitized)
        });
        Findings { replay, ..findings }
    }

    /// A shell command that inspects the input. It still works when `cargo fuzz` indents it. In a
    /// checkout it is for the root, since `cargo test` runs in a folder that the user is not in.
    pub(crate) fn command(
        &self,
        input: &str,
        expected: Option<&str>,
        plant: Option<&str>,
        is_sanitized: bool,
    ) -> String {
        let name = self.judge().name;
        let (root, inspect) = match CHECKOUT.get() {
            Some(checkout) => (&*checkout.root, checkout.inspect_command(is_sanitized)),
            None => (Path::new(""), "gridcheck inspect"),
        };
        let plant = plant.map(|id| format!(" --plant {id}")).unwrap_or_default();
        let folder = Path::new(store::LARGE).join(name);
        let save = || store::save(&root.join(&folder), input, expected).ok();
        let saved = (input.len() > store::MAX_PRINTED_BYTES).then(save).flatten();
        match saved.as_deref().and_then(Path::file_name) {
            Some(file) => format!("{inspect} {name} {}{plant}", folder.join(file).display()),
            None => format!("echo '\n{input}' | {inspect} {name} -{plant}"),
        }
    }
}
