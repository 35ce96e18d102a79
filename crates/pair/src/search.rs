//! Tries generated inputs until one fails, and shares the time between their sizes.

use std::time::{Duration, Instant};

use gridcheck_engine::isolate::Limit;
use gridcheck_engine::{Error, Result, lock};
use gridcheck_model::Draw;
use gridcheck_model::text::output::grouped;

use crate::functions::Care;
use crate::generate::generate;
use crate::investigate::{Finding, investigate, investigate_if_hung};
use crate::layout::encode;
use crate::remote::Trial;
use crate::shrink::Space;
use crate::tokens::hash_of_value;

const DEFAULT_CASES: u64 = 10_000;
/// Small inputs are cheap, so a default search goes on until it has made this many parts, with
/// `CASE_WORK` more for each case.
const DEFAULT_WORK: usize = 600_000;
const CASE_WORK: usize = 12;
/// A default search of slow functions ends after this long, once it has compared `ENOUGH` inputs.
const DEFAULT_TIME: Duration = Duration::from_secs(10);
const ENOUGH: u64 = 50;
/// How many inputs may be drawn for each that is to be compared.
const DRAWS_PER_CASE: u64 = 20;

/// The sizes are 2 to the power of these levels. The last is where a 16-bit count wraps around.
const FIRST_LEVEL: usize = 3;
const LAST_LEVEL: usize = 16;
/// Past the first level a right function may be too slow to wait for, as a brute force soon is.
const PATIENCE_WHEN_LARGE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Default)]
pub(crate) struct Settings {
    pub(crate) cases: Option<u64>,
    pub(crate) seed: u64,
}

/// The level that the case of this number should have. Each is half as common as the one before, so a
/// function that takes linear time spends as long on each, and meets each after the lesser ones.
pub(crate) fn level_of(number: u64) -> usize {
    LAST_LEVEL.min(FIRST_LEVEL + number.trailing_ones() as usize)
}

pub(crate) fn search(space: &Space, settings: Settings) -> Result<Option<Finding>> {
    let mut progress = Progress::new(settings);
    let mut costs = Costs::default();
    while !progress.is_done() {
        let level = costs.affordable(level_of(progress.drawn));
        let draw = &mut Draw::seeded(settings.seed, progress.drawn);
        let parts =
            generate(&mut lock(space.layout), &|it| space.remote.read(it), draw, 1 << level);
        let bytes = encode(&parts);
        progress.drawn += 1;
        progress.work += CASE_WORK + parts.len();

        let is_large = level > FIRST_LEVEL;
        let patience = if is_large { PATIENCE_WHEN_LARGE } else { Limit::HANG };
        let started = Instant::now();
        let trial = space.remote.compare(&bytes, Care { patience, is_thorough: false })?;
        costs.note(level, started.elapsed());
        match trial {
            Trial::Same => progress.note_compared(space, &bytes),
            Trial::Illegal => {}
            Trial::Failed(culprit, failure) if is_large && failure.is_at_limit() => {
                match investigate_if_hung(space, bytes, culprit, failure)? {
                    None => costs.close(level),
                    finding => return Ok(finding),
                }
            }
            Trial::Failed(culprit, failure) => {
                return investigate(space, bytes, culprit, failure).map(Some);
            }
        }
    }
    progress.vouch().map(|()| None)
}

struct Progress {
    wanted: Option<u64>,
    started: Instant,
    drawn: u64,
    compared: u64,
    work: usize,
    /// The hash of the first input that was compared, and whether any other was.
    first: Option<u64>,
    has_two: bool,
}

impl Progress {
    fn new(settings: Settings) -> Self {
        let (wanted, started) = (settings.cases, Instant::now());
        Self { wanted, started, drawn: 0, compared: 0, work: 0, first: None, has_two: false }
    }

    fn note_compared(&mut self, space: &Space, bytes: &[u8]) {
        self.compared += 1;
        // Many strings of bytes make the same input.
        if !self.has_two
            && let Some(reading) = space.remote.read(bytes)
        {
            let input = hash_of_value(&reading.text);
            self.has_two = *self.first.get_or_insert(input) != input;
        }
    }

    fn is_done(&self) -> bool {
        let most_draws =
            self.wanted.unwrap_or(DEFAULT_CASES).max(10 * ENOUGH).saturating_mul(DRAWS_PER_CASE);
        if let Some(wanted) = self.wanted {
            return self.compared >= wanted || self.drawn >= most_draws;
        }
        let is_late = self.started.elapsed() >= DEFAULT_TIME;
        self.compared >= DEFAULT_CASES && self.work >= DEFAULT_WORK
            || self.drawn >= most_draws
            || is_late && (self.compared >= ENOUGH || self.drawn >= DRAWS_PER_CASE * ENOUGH)
    }

    /// Comparing next to nothing must not look like a pass.
    fn vouch(&self) -> Result<()> {
        let is_one_sided = !self.has_two && self.drawn > 2 * self.compared;
        if self.compared >= self.wanted.unwrap_or(ENOUGH).min(ENOUGH) && !is_one_sided {
            return Ok(());
        }
        let compared = match self.compared {
            0 => "none".to_owned(),
            _ if !self.has_two => "only one".to_owned(),
            count => format!("only {count}"),
        };
        Err(Error::new(format!(
            "inconclusive: of {} inputs that were drawn, {compared} could be compared. The others \
             were refused, by `assume` or by the input's `Arbitrary`. Make legal inputs by \
             construction: in an `Arbitrary` of your own, or by mending each input in both functions.",
            grouped(self.drawn)
        )))
    }
}

/// What each level has cost. It changes a search only if the functions are slow.
#[derive(Default)]
struct Costs {
    spent: [Duration; LAST_LEVEL + 1],
    /// No case is made at this level or above.
    ceiling: Option<usize>,
}

impl Costs {
    /// What a level may take on top of the first level's time, and the longest that one case may take
    /// if a larger one is to be tried.
    const ALLOWANCE: Duration = Duration::from_millis(300);

    fn note(&mut self, level: usize, took: Duration) {
        self.spent[level] += took;
        let is_first_of_its_level = self.spent.get(level + 1).is_some_and(Duration::is_zero);
        if took > Self::ALLOWANCE && level > FIRST_LEVEL + 2 && is_first_of_its_level {
            self.close(level + 1);
        }
    }

    fn close(&mut self, level: usize) {
        self.ceiling = Some(self.ceiling.map_or(level, |ceiling| ceiling.min(level)));
    }

    fn affordable(&self, level: usize) -> usize {
        let has_time = self.spent[level] <= self.spent[FIRST_LEVEL] + Self::ALLOWANCE;
        let is_open = self.ceiling.is_none_or(|ceiling| level < ceiling);
        if has_time && is_open { level } else { FIRST_LEVEL }
    }
}
