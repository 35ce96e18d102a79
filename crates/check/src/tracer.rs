//! What a search learns from a program's instrumented copy.

use std::collections::HashSet;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use gridcheck_engine::lock;
use gridcheck_locate::Trace;
use gridcheck_runner::{Ending, Error, Outcome, Runner};

use crate::traced::{self, Traced};

const BUILD_TIME: Duration = Duration::from_secs(15);
/// The copy is slow, so a run that takes longer is left to the real program.
const RUN_TIME: Duration = Duration::from_secs(1);
/// After this many runs that did not finish, the copy is not worth its time.
const MAX_UNFINISHED: u32 = 4;
/// Fewer traces than this say too little of which lines never run.
const ENOUGH_TRACES: usize = 50;
const LISTED_RANGES: usize = 12;

#[derive(Default)]
pub(crate) struct Tracer {
    /// It is built for the first trace, which most failing programs never come to.
    copy: OnceLock<Option<Traced>>,
    coverage: Mutex<Coverage>,
}

#[derive(Default)]
struct Coverage {
    traces: HashSet<Trace>,
    finished: usize,
    unfinished: u32,
}

impl Tracer {
    /// A finished run of the copy, with a number for each branch and how often it was taken.
    pub(crate) fn trace(
        &self,
        runner: &Runner,
        input: &str,
    ) -> Result<Option<(Outcome, Vec<u64>)>, Error> {
        let build = || Traced::build(runner, &traced::parse(runner)?, BUILD_TIME);
        if lock(&self.coverage).unfinished >= MAX_UNFINISHED {
            return Ok(None);
        }
        let Some(copy) = self.copy.get_or_init(build) else { return Ok(None) };
        let (outcome, trace) = copy.trace(input, RUN_TIME)?;
        let features =
            trace.features().map(|(probe, bucket)| (probe as u64) << 8 | u64::from(bucket));
        let features = features.collect();
        let mut coverage = lock(&self.coverage);
        coverage.traces.insert(trace);
        let has_finished = outcome.ending == Ending::Finished;
        coverage.finished += usize::from(has_finished);
        coverage.unfinished += u32::from(matches!(outcome.ending, Ending::OutOfTime(_)));
        Ok(has_finished.then_some((outcome, features)))
    }

    pub(crate) fn runs(&self) -> u64 {
        lock(&self.coverage).finished as u64
    }

    /// A sentence on the lines that no traced case ran, if enough were traced.
    pub(crate) fn describe_unrun(&self) -> Option<String> {
        let copy = self.copy.get()?.as_ref()?;
        let coverage = lock(&self.coverage);
        let lines = copy.probes.untested(&coverage.traces);
        if coverage.finished < ENOUGH_TRACES || lines.is_empty() {
            return None;
        }
        let show = |run: &[usize]| match run {
            [first, .., last] => format!("{first}–{last}"),
            _ => run[0].to_string(),
        };
        let mut ranges = lines.chunk_by(|a, b| a + 1 == *b).map(show);
        let listed = Vec::from_iter(ranges.by_ref().take(LISTED_RANGES)).join(", ");
        let more = if ranges.next().is_some() { " and later ones" } else { "" };
        Some(format!(
            "Never run in the {} small cases that were traced: {} {listed}{more}.",
            coverage.finished,
            if lines.len() == 1 { "line" } else { "lines" }
        ))
    }
}
