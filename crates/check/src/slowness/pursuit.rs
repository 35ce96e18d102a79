//! Takes a shape that costs much to the bounds, and there has the program judged on it.

use gridcheck_description::Shape;
use gridcheck_engine::domain::Input;
use gridcheck_engine::findings::Findings;
use gridcheck_engine::growth::Growth;
use gridcheck_engine::jury::{Answer, Candidate};
use gridcheck_engine::subject::Judgement;
use gridcheck_engine::{Doubt, Mode, Result, Verdict, investigate};

use super::climber::Climber;
use super::ladder::Ladder;

/// The bounds are tried if the time foretold there is this part of the limit. An input that outgrows
/// the caches can take three times what its smaller ones foretell.
const WORTH_TRYING: f64 = 0.6;
/// A choice of a shape is needless if this part of the work remains without it.
const NEEDLESS: f64 = 0.75;
/// A time that is foretold at so many limits will be past any margin.
const FAR_OVER: f64 = 8.0;
const FORETOLD_MARGIN: f64 = 1.5;

pub(super) enum Catch {
    /// The findings of an overrun, with its growth. They may have doubts.
    Slow(Box<Findings>),
    /// An input on which the program may crash, hang or be wrong, which is for the shrinker.
    Other(Input),
}

impl Catch {
    /// Whether a slower input would make it certain.
    pub(super) fn is_near_limit(&self) -> bool {
        matches!(self, Self::Slow(findings) if matches!(findings.doubts[..], [Doubt::NearLimit(..) | Doubt::Unrepeated]))
    }
}

impl Climber<'_> {
    /// The ladder of the shape, and what came of it.
    pub(super) fn pursue(
        &self,
        shape: &Shape,
        is_late: &dyn Fn() -> bool,
    ) -> Result<(Ladder, Option<Catch>)> {
        let (mut ladder, broken) = self.climb(shape, is_late)?;
        if let Some(input) = broken {
            return Ok((ladder, Some(Catch::Other(input))));
        }
        if let (Some(stopped), true) = (ladder.lowest_stopped(), ladder.telling().is_empty()) {
            if ladder.highest_finished().is_none() && !shape.values_grow() {
                return self.pursue(&shape.with_growing_values(), is_late);
            }
            // The time does not grow there but leaps, as that of an endless loop does.
            let sample = self.sample(shape, stopped.level)?;
            return Ok((ladder, sample.map(|it| Catch::Other(it.input))));
        }
        let worth = if is_late() { 1.0 } else { WORTH_TRYING };
        let foretold = ladder.projection(1.0).unwrap_or(0.0) / self.limit().as_secs_f64();
        if foretold < worth && ladder.lowest_stopped().is_none() {
            return Ok((ladder, None));
        }
        let mut shape = shape.clone();
        // The words are worth those runs only if they are likely to be reported.
        if foretold >= 1.0
            && let Some(plainer) = self.plainer(&shape, &ladder)?
            && let (other, None) = self.climb(&plainer, &|| false)?
            && other
                .projection(1.0)
                .is_some_and(|it| it / self.limit().as_secs_f64() >= foretold.min(FAR_OVER))
        {
            (shape, ladder) = (plainer, other);
        }
        let mut catch = self.judge(&shape, 1.0, ladder.clone())?;
        // A bound on a sum or a product can bend a shape out of its slowness as it grows.
        let earlier = ladder.level_foretelling(FAR_OVER / 2.0 * self.limit().as_secs_f64());
        if let Some(level) =
            earlier.filter(|&it| it < 1.0 && catch.as_ref().is_none_or(Catch::is_near_limit))
        {
            catch = self.judge(&shape, level, ladder.clone())?.or(catch);
        }
        Ok((ladder, catch))
    }

    /// The shape without the choices that do not make it slow, so that its words say what does.
    fn plainer(&self, shape: &Shape, ladder: &Ladder) -> Result<Option<Shape>> {
        let telling = ladder.telling();
        let Some(rung) = telling.get(1).or(telling.first()) else { return Ok(None) };
        let mut plainest = None;
        for place in 0..self.shapes.places() {
            for plainer in self.shapes.plainer(plainest.as_ref().unwrap_or(shape), place) {
                let step = self.step_within(&plainer, rung.level, rung.timing.time)?;
                if self.work(&step).is_some_and(|it| it >= ladder.work(rung).mul_f64(NEEDLESS)) {
                    plainest = Some(plainer);
                    break;
                }
            }
        }
        Ok(plainest)
    }

    fn judge(&self, shape: &Shape, level: f64, mut ladder: Ladder) -> Result<Option<Catch>> {
        let Self { examiner, solution, .. } = *self;
        let Some(sample) = self.sample(shape, level)? else { return Ok(None) };
        let projection = ladder.projection(level).unwrap_or(0.0);
        let mut run = solution.run_expecting_slowness(&sample.text)?;
        if run.verdict == Verdict::Pass {
            return Ok(None);
        }
        // An overrun must come twice, unless the smaller runs have foretold it by a margin.
        let longest = solution.longest_run();
        let is_foretold =
            run.time >= longest && projection >= FORETOLD_MARGIN * longest.as_secs_f64();
        if run.is_certain_overrun() && !is_foretold {
            match solution.run_expecting_slowness(&sample.text)? {
                again if again.verdict == Verdict::TimeLimit => run = again,
                _ => run.doubts.push(Doubt::Unrepeated),
            }
        }
        let expected = match examiner.answer(&sample.input, &sample.text)? {
            Answer::Known(expected) => Some(expected),
            Answer::Unknown | Answer::Doubtful => None,
        };
        let Judgement::Fail(failure) =
            examiner.judge_case(&sample.input, &sample.text, run, expected)?
        else {
            return Ok(None);
        };
        if failure.run.verdict != Verdict::TimeLimit {
            return Ok(Some(Catch::Other(sample.input)));
        }
        let time = failure.run.time;
        let rung = self.rung(&sample, time, time >= longest);
        let is_by_values = rung.timing.measure <= rung.values as f64;
        ladder.add(rung);
        let Some(exponent) = ladder.exponent() else { return Ok(Some(Catch::Other(sample.input))) };
        let growth = Growth {
            shape: self.shapes.describe(shape),
            measure: if is_by_values { "the number of values" } else { "the largest number" },
            timings: ladder.shown(),
            exponent,
            projection,
            is_at_bounds: level >= 1.0,
            limit: self.limit(),
        };
        let subject = examiner.subject(Candidate::Program(solution, Mode::Quick));
        let findings = investigate::show(examiner.domain, &subject, &sample.input, failure);
        let label = Some("a slow shape".to_owned());
        Ok(Some(Catch::Slow(Box::new(Findings { growth: Some(growth), label, ..findings }))))
    }
}
