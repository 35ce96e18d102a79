//! Gathers small cases that the program passes and fails, each with the lines that it runs.

use std::collections::BTreeSet;
use std::thread;
use std::time::Duration;

use gridcheck_locate::Spectrum;
use gridcheck_runner::Mode;

use super::sampling::{self, Sample};
use super::{Locator, Suspect};
use crate::solution;
use crate::submissions::for_each;
use crate::traced::Traced;

/// Sampling ends once this many have passed and this many have failed, or at the total.
const ENOUGH: [usize; 2] = [30, 15];
const MAX_SAMPLES: usize = 150;
/// No more than this many of each are kept.
const MAX_KEPT: usize = 40;

pub(super) struct Case {
    pub(super) sample: Sample,
    /// The lines that it runs, if they are known.
    pub(super) lines: Option<BTreeSet<usize>>,
    /// The lines that have a probe, and that it does not run.
    pub(super) never_ran: BTreeSet<usize>,
}

impl Locator<'_> {
    /// The shrunk case comes first. Passing and failing ones then alternate, as far as both last.
    pub(super) fn cases(&self, spectrum: &mut Spectrum) -> Vec<Case> {
        self.stage("trying small cases");
        let Suspect { runner, search, .. } = self.suspect;
        let brief = runner.time_limit() / 4;
        let (traced, mut samples) = thread::scope(|scope| {
            let building = scope.spawn(|| Traced::build(runner, self.source, self.left()));
            let samples = self.samples(brief);
            (building.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), samples)
        });
        let traced = traced.map(|built| self.traced.get_or_init(|| built));
        let answer = self.example.expected.clone();
        samples.insert(0, Sample { input: self.example.input.clone(), answer, has_passed: false });

        self.stage("tracing them");
        let tracing_ends = self.started.elapsed() + self.time / 6;
        let cases = for_each(&samples, search.threads, |sample| {
            let has_time = self.started.elapsed() < tracing_ends && !self.is_past(1.0);
            let traced = if has_time { traced } else { None };
            let known = traced.and_then(|traced| {
                let (_, trace) = traced.trace(&sample.input, brief).ok()?;
                let lines = Some(traced.probes.lines_run(&trace)).filter(|it| !it.is_empty())?;
                Some((lines, traced.probes.never_run([&trace]).into_iter().collect()))
            });
            let (lines, never_ran) = known.unzip();
            Case { sample: sample.clone(), lines, never_ran: never_ran.unwrap_or_default() }
        });
        for Case { sample, lines, .. } in &cases {
            lines.iter().for_each(|lines| spectrum.add(lines, sample.has_passed));
        }
        cases
    }

    fn samples(&self, brief: Duration) -> Vec<Sample> {
        let Suspect { problem, jury, search, runner, .. } = self.suspect;
        let sampling_ends = self.started.elapsed() + self.time / 6;
        let is_enough = |samples: &[Sample]| {
            let passed = samples.iter().filter(|it| it.has_passed).count();
            passed >= ENOUGH[0] && samples.len() - passed >= ENOUGH[1]
                || samples.len() >= MAX_SAMPLES
                || passed == 0 && samples.len() >= MAX_KEPT
                || self.started.elapsed() >= sampling_ends
        };
        // Every input is small, so the unedited program gets little time.
        let program = |input: &str, _| solution::run(runner, input, Mode::Guess(brief));
        let samples =
            sampling::run(problem, &program, jury, &self.example.input, search.seed, &is_enough);
        let mut counts = [0, 0];
        let mut numbered = Vec::from_iter(samples.unwrap_or_default().into_iter().map(|sample| {
            let count = &mut counts[usize::from(sample.has_passed)];
            *count += 1;
            (*count, sample)
        }));
        numbered.retain(|(number, _)| *number <= MAX_KEPT);
        numbered.sort_by_key(|(number, sample)| (*number, !sample.has_passed));
        numbered.into_iter().map(|(_, sample)| sample).collect()
    }
}
