//! The search among shapes. Each is timed at one modest size, and its lines are counted at a small
//! one. Those that cost most are mutated, and one that leads by a margin is pursued to the bounds.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use gridcheck_description::{Shape, Weakness};
use gridcheck_engine::jury::Candidate;
use gridcheck_engine::{Mode, Program, Result, Search};
use gridcheck_model::Draw;

use super::climber::{Climber, Step, TIMED_VALUES};
use super::pursuit::Catch;
use crate::submissions;

/// Shapes are compared at a lower level if the leader takes this much work there, and so many times
/// the noise.
const TIMED_WORK: Duration = Duration::from_millis(60);
const TIMED_NOISES: u32 = 8;
/// The instrumented copy is slow, so its inputs are this many doublings smaller.
const TRACED_HALVINGS: f64 = 5.0;
/// A shape must cost this many times as much as the leader to be pursued.
const LEAD: f64 = 1.5;
/// The same if the leader is over the limit already, and lacks only the margin.
const LEAD_NEAR_LIMIT: f64 = 1.2;
/// The time that the hunt has from then on, since it would otherwise end in doubt.
const NEAR_LIMIT_TIME: Duration = Duration::from_secs(15);
/// A leader that takes less than this part of the limit leaves room for a higher level, or at the
/// bounds is far from failing.
const QUICK_SHARE: u32 = 50;
/// After so many shapes without a new leader, they are compared at four times the size.
const PATIENCE: usize = 80;
const PARENTS: usize = 4;
/// After so many inputs that broke the program here but failed no trial, no more are tried.
const MAX_FALSE_ALARMS: u32 = 3;

pub(super) struct Hunt<'a> {
    climber: &'a Climber<'a>,
    search: &'a Search,
    deadline: Duration,
    /// The shapes that attack what the source uses. They are few, and are tried whatever the clock says.
    attacks: VecDeque<Shape>,
    /// The other shapes that come before any mutant.
    waiting: VecDeque<Shape>,
    /// The costliest at the present level, costliest first.
    costliest: Vec<(Duration, Shape)>,
    /// For each block of the source, the shape that ran it most often, and the bucket of that count.
    champions: BTreeMap<u64, (u8, Shape)>,
    /// The last shape that was pursued, and its work at the present level.
    leader: Shape,
    leading_work: Duration,
    level: f64,
    /// How many values the leader may have at that level.
    timed_values: u128,
    /// The last slowness that was too near the limit. A later one leads it, and so is slower.
    near_limit: Option<Catch>,
    pursued: Vec<Shape>,
    false_alarms: u32,
    draw: Draw<'static>,
}

/// What one shape cost.
struct Cost {
    step: Step,
    /// As [`Program::trace`] gives them.
    features: Vec<u64>,
}

impl<'a> Hunt<'a> {
    pub(super) fn new(
        climber: &'a Climber<'a>,
        search: &'a Search,
        weaknesses: &[Weakness],
        deadline: Duration,
    ) -> Self {
        Self {
            climber,
            search,
            deadline,
            attacks: climber.shapes.attacks(weaknesses).into(),
            waiting: climber.shapes.opening().into(),
            costliest: Vec::new(),
            champions: BTreeMap::new(),
            leader: climber.shapes.plain(),
            leading_work: Duration::ZERO,
            level: 1.0,
            timed_values: TIMED_VALUES,
            near_limit: None,
            pursued: Vec::new(),
            false_alarms: 0,
            draw: Draw::seeded(search.seed, 0),
        }
    }

    /// A certain failure as soon as there is one, or else the slowest shape that is near the limit.
    pub(super) fn run(mut self) -> Result<Option<Catch>> {
        let mut fruitless = 0;
        let mut challenger = Some(self.leader.clone());
        loop {
            if let Some(shape) = challenger {
                fruitless = 0;
                if let Some(catch) = self.pursue(shape)? {
                    return Ok(Some(catch));
                }
            }
            let is_exhausted = fruitless >= PATIENCE && self.waiting.is_empty();
            let is_quick = self.leading_work < self.climber.limit() / QUICK_SHARE;
            if (self.is_late() && self.attacks.is_empty())
                || (is_exhausted && is_quick && self.level >= 1.0)
            {
                return Ok(self.near_limit);
            }
            if is_exhausted && is_quick {
                fruitless = 0;
                self.timed_values *= 4;
                self.move_to(self.level + 2.0 / self.doublings())?;
            }
            let batch =
                Vec::from_iter((0..2 * self.search.threads.get()).map(|_| self.next_shape()));
            fruitless += batch.len();
            challenger = self.compare(batch)?;
        }
    }

    fn is_late(&self) -> bool {
        (self.search.clock)() >= self.deadline
    }

    fn doublings(&self) -> f64 {
        self.climber.shapes.doublings(&self.leader).max(1.0)
    }

    /// Makes the shape the leader, and gives a failure that is certain.
    fn pursue(&mut self, shape: Shape) -> Result<Option<Catch>> {
        let (ladder, catch) = self.climber.pursue(&shape, &|| self.is_late())?;
        match catch {
            Some(catch) if catch.is_near_limit() => {
                if self.near_limit.is_none() {
                    self.deadline = self.deadline.max((self.search.clock)() + NEAR_LIMIT_TIME);
                }
                self.near_limit = Some(catch);
            }
            // It is certain, or has a doubt that no other shape could lift.
            Some(catch @ Catch::Slow(_)) => return Ok(Some(catch)),
            Some(Catch::Other(input)) => {
                let candidate = Candidate::Program(self.climber.solution, Mode::Quick);
                let judgement = self.climber.examiner.trial(&input, candidate)?;
                if judgement.tolerating(&[]).failure().is_some() {
                    return Ok(Some(Catch::Other(input)));
                }
                self.false_alarms += 1;
            }
            None => {}
        }
        self.pursued.push(shape.clone());
        self.leader = shape;
        if !self.is_late() || !self.attacks.is_empty() {
            let work = TIMED_WORK.max(TIMED_NOISES * self.climber.noise());
            self.move_to(ladder.level_reaching(self.timed_values, work))?;
        }
        Ok(None)
    }

    /// Costs at different levels cannot be compared, so the best shapes are timed again.
    fn move_to(&mut self, level: f64) -> Result<()> {
        if level != self.level {
            self.level = level.min(1.0);
            self.waiting.extend(self.costliest.drain(..).map(|(_, shape)| shape));
            self.champions.values_mut().for_each(|(bucket, _)| *bucket = 0);
        }
        let step = self.climber.step(&self.leader, self.level)?;
        self.leading_work = self.climber.work(&step).unwrap_or(self.leading_work);
        Ok(())
    }

    fn next_shape(&mut self) -> Shape {
        if let Some(shape) = self.attacks.pop_front().or_else(|| self.waiting.pop_front()) {
            return shape;
        }
        let Self { draw, climber, .. } = self;
        let mut champions = Vec::from_iter(self.champions.values());
        champions.sort_by_key(|(bucket, _)| Reverse(*bucket));
        champions.dedup_by_key(|(_, shape)| shape.clone());
        let mut changes = draw.pick(&[1, 1, 2, 3]);
        let parent = match draw.below(8) {
            0..4 if !self.costliest.is_empty() => {
                &self.costliest[draw.below(self.costliest.len())].1
            }
            4 | 5 if !champions.is_empty() => {
                &champions[draw.below(champions.len().min(2 * PARENTS))].1
            }
            // Some slowness needs several choices, none of which costs anything alone.
            _ => {
                changes = 2 * climber.shapes.places();
                &self.leader
            }
        };
        climber.shapes.mutated(parent, changes, draw)
    }

    /// Notes what each shape costs, and gives one that deserves to be pursued.
    fn compare(&mut self, batch: Vec<Shape>) -> Result<Option<Shape>> {
        let Self { climber, level, .. } = *self;
        let traces = self.search.traces && !self.is_late();
        let traced_level = (level - TRACED_HALVINGS / self.doublings()).max(level / 2.0);
        let costs = submissions::for_each(&batch, self.search.threads, |shape| -> Result<Cost> {
            let step = climber.step(shape, level)?;
            let is_quick = matches!(&step, Step::Timed(rung) if !rung.timing.is_stopped);
            let small =
                if traces && is_quick { climber.sample(shape, traced_level)? } else { None };
            let trace = small.map(|it| climber.solution.trace(&it.text)).transpose()?;
            Ok(Cost {
                step,
                features: trace.flatten().map(|(_, features)| features).unwrap_or_default(),
            })
        });
        let mut best: Option<(Duration, Shape)> = None;
        for (shape, cost) in batch.into_iter().zip(costs) {
            let Cost { step, features } = cost?;
            if matches!(step, Step::Broke(_)) && self.false_alarms < MAX_FALSE_ALARMS {
                return Ok(Some(shape));
            }
            let Some(work) = climber.work(&step) else { continue };
            self.note(&shape, work, &features);
            if best.as_ref().is_none_or(|(most, _)| work > *most) && !self.pursued.contains(&shape)
            {
                best = Some((work, shape));
            }
        }
        let lead = if self.near_limit.is_some() { LEAD_NEAR_LIMIT } else { LEAD };
        let bar = self.leading_work.mul_f64(lead) + climber.noise() / 2;
        let Some((_, shape)) = best.filter(|(work, _)| *work > bar) else { return Ok(None) };
        // Any run may be slowed by the machine, but seldom two in a row.
        let again = climber.step_within(&shape, level, climber.startup() + 2 * bar)?;
        Ok(climber.work(&again).is_some_and(|work| work > bar).then_some(shape))
    }

    fn note(&mut self, shape: &Shape, work: Duration, features: &[u64]) {
        let place = self.costliest.partition_point(|(other, _)| *other >= work);
        self.costliest.insert(place, (work, shape.clone()));
        self.costliest.truncate(PARENTS);
        for feature in features {
            let (block, bucket) = (feature >> 8, *feature as u8);
            if self.champions.get(&block).is_none_or(|(most, _)| bucket > *most) {
                self.champions.insert(block, (bucket, shape.clone()));
            }
        }
    }
}
