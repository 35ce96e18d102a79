//! Times a program on the inputs of a shape, from the least upward, without spending its limit.

use std::time::Duration;

use gridcheck_description::{Shape, Shapes};
use gridcheck_engine::domain::Input;
use gridcheck_engine::growth::Timing;
use gridcheck_engine::jury::Examiner;
use gridcheck_engine::{Error, Result, Run, Verdict};
use gridcheck_model::text::output::grouped;
use gridcheck_runner::{CPU_CLOCK_TICK, Mode, Runner, Supervisor};

use super::ladder::{Ladder, Rung};
use crate::solution::Solution;

/// Two runs of a quick program on one input differ by less than this.
const LEAST_NOISE: Duration =
    Duration::from_millis(6).saturating_add(CPU_CLOCK_TICK.saturating_mul(2));
/// The part of the limit that a run may add to the start-up.
const SHARE_OF_LIMIT: u32 = 3;
/// At this many values, a quadratic loop already takes ten times as long as reading them.
pub(super) const TIMED_VALUES: u128 = 40_000;
/// How often the step to a run that was stopped is halved, to see the time rise within it.
const BISECTIONS: usize = 4;

pub(super) struct Climber<'a> {
    pub(super) shapes: Shapes<'a>,
    pub(super) examiner: &'a Examiner<'a>,
    pub(super) solution: &'a Solution,
    /// Under the fastest runtime, since only what is slow there can fail.
    runner: &'a Runner,
    startup: Duration,
}

/// A legal input of a shape.
pub(super) struct Sample {
    pub(super) input: Input,
    pub(super) text: String,
    pub(super) level: f64,
    largest_number: u64,
    values_grow: bool,
}

pub(super) enum Step {
    Timed(Rung),
    /// The program crashed on it, or passed a limit other than that of time.
    Broke(Input),
    /// The shape has no legal input at that level.
    Missing,
}

impl<'a> Climber<'a> {
    /// `None` if the program does not finish the least input.
    pub(super) fn new(
        shapes: Shapes<'a>,
        examiner: &'a Examiner<'a>,
        solution: &'a Solution,
        least: &str,
    ) -> Result<Option<Self>> {
        for runner in solution.runtimes() {
            let start = || solution.time(runner, least, Mode::Timed(runner.time_limit()));
            let first = start()?;
            if first.verdict == Verdict::Pass {
                // The first run also reads the runtime from the disk.
                let startup = first.time.min(start()?.time);
                return Ok(Some(Self { shapes, examiner, solution, runner, startup }));
            }
        }
        Ok(None)
    }

    pub(super) fn limit(&self) -> Duration {
        self.runner.time_limit()
    }

    pub(super) fn startup(&self) -> Duration {
        self.startup
    }

    pub(super) fn noise(&self) -> Duration {
        LEAST_NOISE.max(self.startup / 3)
    }

    fn allowed(&self) -> Duration {
        self.startup + self.limit() / SHARE_OF_LIMIT
    }

    pub(super) fn sample(&self, shape: &Shape, level: f64) -> Result<Option<Sample>> {
        let built = self.shapes.build(shape, level, &Supervisor::is_interrupted);
        if Supervisor::is_interrupted() {
            return Err(Error::interrupted());
        }
        let Some(values) = built else { return Ok(None) };
        let largest_number = self.shapes.largest_number(shape, &values);
        let input = Input::new(values);
        let text = self.examiner.domain.print(&input);
        let is_valid = self.examiner.is_valid(&text)?;
        Ok(is_valid.then_some(Sample {
            input,
            text,
            level,
            largest_number,
            values_grow: shape.values_grow(),
        }))
    }

    pub(super) fn rung(&self, sample: &Sample, time: Duration, is_stopped: bool) -> Rung {
        let domain = self.examiner.domain;
        let values = domain.rank(&sample.input).values();
        let mut size = domain.describe_size(&sample.input);
        if sample.values_grow {
            size += &format!(", up to {}", grouped(sample.largest_number));
        }
        // A size need not be a length: it may count the vertices of a graph with few edges.
        let measure = values.max(sample.largest_number.into()) as f64;
        Rung { level: sample.level, values, timing: Timing { size, measure, time, is_stopped } }
    }

    pub(super) fn step(&self, shape: &Shape, level: f64) -> Result<Step> {
        self.step_within(shape, level, self.allowed())
    }

    pub(super) fn step_within(&self, shape: &Shape, level: f64, allowed: Duration) -> Result<Step> {
        let Some(sample) = self.sample(shape, level)? else { return Ok(Step::Missing) };
        let Run { verdict, time, .. } =
            self.solution.time(self.runner, &sample.text, Mode::Timed(allowed))?;
        Ok(match verdict {
            Verdict::Pass => Step::Timed(self.rung(&sample, time, false)),
            Verdict::TimeLimit => Step::Timed(self.rung(&sample, time.max(allowed), true)),
            _ => Step::Broke(sample.input),
        })
    }

    /// The time that a step took beyond the start-up.
    pub(super) fn work(&self, step: &Step) -> Option<Duration> {
        let Step::Timed(rung) = step else { return None };
        Some(rung.timing.time.saturating_sub(self.startup))
    }

    /// Doubles the size until the time at the bounds can be foretold. Gives the input on which the
    /// program broke, if it did.
    pub(super) fn climb(
        &self,
        shape: &Shape,
        is_late: &dyn Fn() -> bool,
    ) -> Result<(Ladder, Option<Input>)> {
        let mut ladder = Ladder::new(self.startup, self.noise());
        let doublings = self.shapes.doublings(shape).max(1.0);
        // Counted from the top, so that the sizes are the bound, its half, its quarter and so on.
        let level = |halvings: u32| (1.0 - f64::from(halvings) / doublings).max(0.0);
        let mut halvings = doublings.ceil() as u32;
        loop {
            match self.step(shape, level(halvings))? {
                Step::Timed(rung) => ladder.add(rung),
                Step::Broke(input) => return Ok((ladder, Some(input))),
                Step::Missing => {}
            }
            let stride = if ladder.telling().is_empty() { 2 } else { 1 };
            let next = halvings.saturating_sub(stride);
            if halvings == 0
                || ladder.lowest_stopped().is_some()
                || self.is_foretold(&ladder, level(next), is_late())
            {
                break;
            }
            halvings = next;
        }
        for _ in 0..BISECTIONS {
            let (Some(below), Some(above)) = (ladder.highest_finished(), ladder.lowest_stopped())
            else {
                break;
            };
            if ladder.telling().len() >= 2 {
                break;
            }
            match self.step(shape, below.level.midpoint(above.level))? {
                Step::Timed(rung) => ladder.add(rung),
                Step::Broke(input) => return Ok((ladder, Some(input))),
                Step::Missing => break,
            }
        }
        Ok((ladder, None))
    }

    /// Whether another rung would tell nothing more, or not enough to be worth the time.
    fn is_foretold(&self, ladder: &Ladder, next_level: f64, is_late: bool) -> bool {
        let limit = self.limit().as_secs_f64();
        let is_sure = ladder.telling().len() >= 3;
        let at_bounds = ladder.projection(1.0).unwrap_or(0.0);
        // Below this size, a rise may be only that of a compiler at run time.
        let is_large = ladder.top().is_some_and(|it| it.values >= TIMED_VALUES / 2);
        let is_harmless =
            if is_late { at_bounds < limit } else { is_sure && at_bounds < limit / 4.0 };
        let would_be_stopped =
            ladder.projection(next_level).is_some_and(|it| it > self.allowed().as_secs_f64());
        (is_sure && would_be_stopped) || (is_large && is_harmless)
    }
}
