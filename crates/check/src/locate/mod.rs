//! After a failure, looks for the line at fault and for an edit that mends it.
//!
//! Small cases are judged and traced (`samples`), edits are tried on those (`screen`), and an edit
//! that passes them all must pass a search too (`verify`), and cases that are aimed at it (`aiming`).
//! The `locate` crate makes the programs and ranks the lines. Only `Locator::build` builds an edit.
//! Nothing here can change a verdict, so a stage that fails only ends the locating.

mod aiming;
mod balanced;
mod profiling;
mod samples;
mod sampling;
mod screen;
mod verify;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use gridcheck_engine::jury::Jury;
use gridcheck_engine::location::{Fix, Known, Location, Obstacle};
use gridcheck_engine::writing::{Existing, write_whole};
use gridcheck_engine::{
    Event, Example, Extent, Listener, MAX_HANGING_BYTES, Problem, Report, Search, Verdict, note,
};
use gridcheck_locate::{Evidence, Failure, Schema, Source, crash_line};
use gridcheck_runner::{Error, Mode, Runner, Supervisor, can_confine};
use serde_json::json;

use crate::given::Files;
use crate::traced::{self, Traced};
use crate::workbench::{Checked, Job, Workbench};
use aiming::Aimed;
use screen::Screen;
use verify::Rejection;

const DEFAULT_TIME: Duration = Duration::from_secs(15);
/// Edits with at least this prior are of the kinds that real fixes commonly are. The others are
/// most of the edits, and are the likelier to fit the small cases by chance.
const COMMON_PRIOR: f64 = 0.5;

/// A program that has failed, and what it was held to.
#[derive(Clone, Copy)]
struct Suspect<'a> {
    problem: &'a dyn Problem,
    jury: Jury<'a>,
    search: &'a Search,
    /// A fix must pass these too.
    files: &'a Files,
    runner: &'a Runner,
    path: &'a Path,
    report: &'a Report,
}

impl Workbench<'_> {
    /// Where the failure of a job is in its source. For the user's own input it only reads a crash's
    /// line from the report.
    pub fn locate(&self, job: &Job, checked: &Checked) -> Location {
        self.locate_within(job, checked, DEFAULT_TIME)
    }

    pub(crate) fn locate_within(
        &self,
        job: &Job,
        checked: &Checked,
        default: Duration,
    ) -> Location {
        let locating = &self.plan.request.locating;
        let Checked { report, solution: Some(solution), source: Some(path), .. } = checked else {
            return Location::default();
        };
        let runner = &solution.runner;
        let (Some((_, text)), Some(example)) = (runner.source(), &report.example) else {
            return Location::default();
        };
        if locating.is_off || report.verdict == Verdict::Inconclusive {
            return Location::default();
        }
        // With no answer and no checker, nothing could tell whether an edit cures the case.
        if report.verdict == Verdict::WrongAnswer
            && example.expected.is_none()
            && job.panel.jury().checker.is_none()
        {
            return Location::named(text, report.fault_line);
        }
        let time =
            if job.input.is_some() { Duration::ZERO } else { locating.time.unwrap_or(default) };
        let mut evidence = Evidence::default();
        if report.verdict == Verdict::RuntimeError {
            evidence.crash = crash_line(&report.errors, path);
        }
        let is_hang = report.growth.is_none() && example.input.len() <= MAX_HANGING_BYTES;
        let is_mendable = match report.verdict {
            Verdict::Pass | Verdict::Flaky => false,
            Verdict::TimeLimit => is_hang,
            _ => true,
        };
        let mut costliest = Vec::new();
        if report.verdict == Verdict::TimeLimit
            && let Some(source) = &traced::parse(runner)
        {
            (job.listener)(Event::Stage("timing the lines; Ctrl-C skips it", Extent::Unknown));
            costliest = profiling::costliest_lines(runner, source, &example.input, is_hang);
        }
        let mut found = Ok(None);
        if is_mendable
            && !time.is_zero()
            && let Some(source) = &traced::parse(runner)
        {
            let Job { search, files, listener, .. } = job;
            listener(Event::Stage("locating; Ctrl-C skips it", Extent::AtMost(time)));
            let problem = self.plan.problem();
            let jury = job.panel.jury();
            let suspect = Suspect { problem, jury, search, files, runner, path, report };
            let locator = Locator {
                suspect,
                source,
                example,
                started: Instant::now(),
                time,
                listener,
                traced: OnceLock::new(),
                aimed: Mutex::default(),
                was_misled: AtomicBool::new(false),
            };
            found = locator.run(&mut evidence);
        }
        evidence.crash = evidence.crash.filter(|it| (1..=text.lines().count()).contains(it));
        if let Some(path) = &locating.evidence
            && let Err(error) = write_evidence(path, &evidence)
        {
            note(self.listener, &format!("cannot write {}: {error}", path.display()));
        }
        let mut location = match found {
            Ok(None) | Err(_) if report.fault_line.is_some() && evidence.crash.is_none() => {
                Location::named(text, report.fault_line)
            }
            found => location(text, &evidence, found),
        };
        if let Some(&line) = costliest.first() {
            location.known = Some(if is_hang { Known::Stuck } else { Known::Slow });
            // The edits may have shown a line that is the cause.
            let by_edits = location.suspects.drain(..).filter(|it| *it != line).take(2);
            let others = Vec::from_iter(by_edits);
            location.suspects =
                if others.is_empty() { costliest } else { [vec![line], others].concat() };
        }
        location
    }
}

fn location(text: &str, evidence: &Evidence, found: Result<Option<Fix>, Obstacle>) -> Location {
    let obstacle = found.as_ref().err().copied();
    let fix = found.unwrap_or_default();
    let mended = evidence.plausible().into_iter().map(|edit| evidence.edits[edit].line);
    let also_mended = mended.filter(|&line| fix.as_ref().is_none_or(|it| it.line != line));
    Location {
        text: text.to_owned(),
        suspects: evidence.suspects(),
        known: evidence.crash.map(|_| Known::Crash),
        also_mended: BTreeSet::from_iter(also_mended).into_iter().collect(),
        fix,
        obstacle,
    }
}

struct Locator<'a> {
    suspect: Suspect<'a>,
    source: &'a Source,
    /// The shrunk case.
    example: &'a Example,
    started: Instant,
    time: Duration,
    listener: Listener<'a>,
    /// The instrumented copy, once it is built.
    traced: OnceLock<Traced>,
    aimed: Mutex<Aimed>,
    /// Whether a convincing edit has proved wrong, after which none is convincing.
    was_misled: AtomicBool,
}

impl Locator<'_> {
    /// `Ok(None)` if the edits were tried, and none is a fix.
    fn run(&self, evidence: &mut Evidence) -> Result<Option<Fix>, Obstacle> {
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
        let edits = self.source.edits(
            Failure { input, expected: expected.as_deref().unwrap_or(""), actual },
            &|line| !idle.contains(&line) && !cases[0].never_ran.contains(&line),
        );
        evidence.edits.clone_from(&edits);
        if !can_confine() {
            return Err(Obstacle::CannotConfine);
        }

        let mut screen = Screen::new(self, &edits, Schema::new(self.source, &edits), cases);
        let mut tried = BTreeSet::new();
        let mut is_search_cut_short = false;
        while !self.is_past(1.0) {
            let has_more = screen.advance(evidence, &tried);
            while let Some(edit) = evidence.plausible().into_iter().find(|it| !tried.contains(it)) {
                tried.insert(edit);
                match self.verify(edit, &mut screen, evidence) {
                    Ok(fix) => return Ok(Some(fix)),
                    Err(Rejection::OutOfTime) => is_search_cut_short = true,
                    Err(Rejection::Refuted(_) | Rejection::Unconfirmed) => {}
                }
            }
            if !has_more {
                break;
            }
        }
        if Supervisor::is_interrupted() {
            Err(Obstacle::Interrupted)
        } else if is_search_cut_short || self.is_past(1.0) {
            Err(Obstacle::OutOfTime(self.time))
        } else if screen.has_lost_schema {
            Err(Obstacle::UnusableCopy)
        } else {
            Ok(None)
        }
    }

    /// A signal names no line, but a sanitizer does.
    fn sanitized_crash(&self) -> Option<usize> {
        self.stage("looking for the crash");
        let Suspect { runner, path, .. } = self.suspect;
        let sanitized = runner.sanitized(Some(self.left())).ok()??;
        let outcome =
            sanitized.run(self.example.input.as_bytes(), Mode::Within(self.left())).ok()?;
        crash_line(&outcome.errors, path)
    }

    /// Every edited program is built here, so that none runs unconfined.
    fn build(&self, text: &str, flags: &[&str]) -> Result<Runner, Error> {
        if self.is_past(1.0) {
            return Err(Error::Interrupted);
        }
        self.suspect.runner.edited(text, flags, self.left())
    }

    fn stage(&self, name: &'static str) {
        (self.listener)(Event::Step(name));
    }

    fn left(&self) -> Duration {
        self.time.saturating_sub(self.started.elapsed())
    }

    /// Whether this share of the time is used up, or the user has asked to stop.
    fn is_past(&self, share: f32) -> bool {
        self.has_reached(self.time.mul_f32(share))
    }

    /// The time since the start at which this share of what is now left will be used up.
    fn after_share(&self, share: f32) -> Duration {
        self.started.elapsed() + self.left().mul_f32(share)
    }

    /// Whether so long has passed since the start, or the user has asked to stop.
    fn has_reached(&self, time: Duration) -> bool {
        Supervisor::is_interrupted() || self.started.elapsed() >= time
    }
}

fn write_evidence(path: &Path, evidence: &Evidence) -> std::io::Result<()> {
    let edits = evidence.edits.iter().enumerate().map(|(index, edit)| {
        let effect = evidence
            .effects
            .get(&index)
            .map(|it| json!([format!("{:?}", it.standing), it.cured, it.broken]));
        json!([edit.line, format!("{:?}", edit.kind), edit.prior, effect])
    });
    let all = json!({ "crash": evidence.crash, "ochiai": evidence.spectrum.ochiai(), "edits": Vec::from_iter(edits) });
    write_whole(path, all.to_string().as_bytes(), Existing::Replace)
}
