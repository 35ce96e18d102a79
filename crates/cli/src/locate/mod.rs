//! After a failure, looks for the line at fault and for an edit that mends it.
//!
//! Small cases are judged and traced (`samples`), edits are tried on those (`screen`), and an edit
//! that passes them all must pass a search too (`verify`). The `locate` crate makes the programs and
//! ranks the lines. Nothing here can change a verdict, so a stage that fails only ends the locating.

mod location;
mod samples;
mod screen;
mod verify;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use gridcheck_harness::{Example, Jury, Problem, Report, Search, Verdict};
use gridcheck_locate::{Evidence, Failure, Schema, Source, crash_line};
use gridcheck_runner::{Error, Runner, Supervisor};
use serde_json::json;

pub(crate) use location::{Fix, Location};
use screen::Screen;

use crate::parsers::seconds_from;
use crate::{console, files, traced};

pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(15);
/// A time-out on a longer input is slowness, which no small edit mends.
const MAX_HANGING_BYTES: usize = 2000;

#[derive(Args)]
pub(crate) struct Flags {
    /// Do not look for the faulty line after a failure
    #[arg(long)]
    no_locate: bool,
    /// How long that may take; Ctrl-C also ends it early [default: 15, or 4 for each of several]
    #[arg(long, value_name = "SECONDS", value_parser = seconds_from(0.0), conflicts_with = "no_locate")]
    locate_time: Option<Duration>,
    /// Write each line's coverage and each edit's effect as JSON, to measure the ranking by
    #[arg(long, value_name = "FILE", hide = true)]
    evidence: Option<PathBuf>,
}

/// A program that has failed, and what it was held to.
#[derive(Clone, Copy)]
pub(crate) struct Suspect<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) jury: Jury<'a>,
    pub(crate) search: &'a Search,
    /// The folder of saved cases, which a fix must pass too.
    pub(crate) store: &'a Path,
    pub(crate) runner: &'a Runner,
    pub(crate) path: &'a Path,
    pub(crate) report: &'a Report,
}

impl Flags {
    /// The time for locating, unless it is turned off.
    pub(crate) fn time(&self, default: Duration) -> Option<Duration> {
        (!self.no_locate).then(|| self.locate_time.unwrap_or(default))
    }

    /// Within this time. With none at all, it only reads a crash's line from the report.
    pub(crate) fn locate(&self, suspect: Suspect, time: Duration, tell: Tell) -> Location {
        let Suspect { runner, report, path, .. } = suspect;
        let (Some((_, text)), Some(example)) = (runner.source(), &report.example) else {
            return Location::default();
        };
        let crashed = report.verdict == Verdict::RuntimeError;
        let crash = crash_line(&report.errors, path).filter(|_| crashed);
        let mut evidence = Evidence { crash, ..Evidence::default() };
        let is_mendable = match report.verdict {
            Verdict::Pass | Verdict::Flaky => false,
            Verdict::TimeLimit => example.input.len() <= MAX_HANGING_BYTES,
            _ => true,
        };
        let fix =
            traced::parse(runner).filter(|_| is_mendable && !time.is_zero()).and_then(|source| {
                let started = Instant::now();
                Locator { suspect, source: &source, example, started, time, tell }
                    .run(&mut evidence)
            });
        evidence.crash = evidence.crash.filter(|it| (1..=text.lines().count()).contains(it));
        if let Some(Err(error)) = self.evidence.as_ref().map(|it| write_evidence(it, &evidence)) {
            console::note(&format!("{error:#}"));
        }
        Location::new(text, &evidence, fix)
    }
}

/// Is told what is under way, for a progress bar.
type Tell<'a> = &'a (dyn Fn(&'static str) + Sync);

struct Locator<'a> {
    suspect: Suspect<'a>,
    source: &'a Source,
    /// The shrunk case.
    example: &'a Example,
    started: Instant,
    time: Duration,
    tell: Tell<'a>,
}

impl Locator<'_> {
    fn run(&self, evidence: &mut Evidence) -> Option<Fix> {
        let is_silent_crash =
            self.suspect.report.verdict == Verdict::RuntimeError && evidence.crash.is_none();
        if is_silent_crash && self.source.language().is_c_family() {
            evidence.crash = self.sanitized_crash();
        }
        let cases = self.cases(&mut evidence.spectrum);

        // A line that ran in other cases but not in the failing one cannot cure it.
        let ran = cases.iter().flat_map(|it| &it.lines).flatten().copied();
        let mut idle = BTreeSet::from_iter(ran);
        idle.retain(|line| cases[0].lines.as_ref().is_some_and(|it| !it.contains(line)));
        let Example { input, expected, actual, .. } = self.example;
        let edits = self.source.edits(Failure { input, expected, actual }, &|line| {
            !idle.contains(&line) && !cases[0].never_ran.contains(&line)
        });
        evidence.edits.clone_from(&edits);

        let mut screen = Screen::new(self, &edits, Schema::new(self.source, &edits), cases);
        let mut tried = BTreeSet::new();
        while !self.is_past(1.0) {
            let has_more = screen.advance(evidence, &tried);
            while let Some(edit) = evidence.plausible().into_iter().find(|it| !tried.contains(it)) {
                tried.insert(edit);
                if let Some(fix) = self.verify(edit, &mut screen, evidence) {
                    return Some(fix);
                }
            }
            if !has_more {
                break;
            }
        }
        None
    }

    /// A signal names no line, but a sanitizer does.
    fn sanitized_crash(&self) -> Option<usize> {
        self.stage("looking for the crash");
        let Suspect { runner, path, .. } = self.suspect;
        let sanitized = runner.sanitized(Some(self.left())).ok()??;
        let outcome = sanitized.run_within(self.left(), &self.example.input).ok()?;
        crash_line(&outcome.errors, path)
    }

    fn build(&self, text: &str, flags: &[&str]) -> Result<Runner, Error> {
        if self.is_past(1.0) {
            return Err(Error::Interrupted);
        }
        self.suspect.runner.variant(text, flags, self.left())
    }

    fn stage(&self, name: &'static str) {
        (self.tell)(name);
    }

    fn left(&self) -> Duration {
        self.time.saturating_sub(self.started.elapsed())
    }

    /// Whether this share of the time is used up, or the user has asked to stop.
    fn is_past(&self, share: f32) -> bool {
        Supervisor::is_interrupted() || self.started.elapsed() >= self.time.mul_f32(share)
    }
}

fn write_evidence(path: &Path, evidence: &Evidence) -> anyhow::Result<()> {
    let edits = evidence.edits.iter().enumerate().map(|(index, edit)| {
        let effect = evidence
            .effects
            .get(&index)
            .map(|it| json!([format!("{:?}", it.standing), it.cured, it.broken]));
        json!([edit.line, format!("{:?}", edit.kind), edit.prior, effect])
    });
    let all = json!({ "crash": evidence.crash, "ochiai": evidence.spectrum.ochiai(), "edits": Vec::from_iter(edits) });
    files::check_destination("evidence", path, &["json"])?;
    files::write_whole(path, &all.to_string(), true)
}
