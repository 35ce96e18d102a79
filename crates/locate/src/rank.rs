//! Ranks lines by the evidence against them.
//!
//! A line's score is how much its coverage goes with failing, times the sum over its edits of how
//! often such an edit is the fix and how well this one did. The weights were fitted to ConDefects.

use std::collections::{BTreeMap, BTreeSet};

use crate::edits::Edit;

const MAX_SUSPECTS: usize = 3;
/// What a line gets if failing runs reach it more often than passing ones. Any edit outweighs it.
const COVERAGE_ALONE: f64 = 0.1;

/// How many failing and passing runs reached each line.
#[derive(Default)]
pub struct Spectrum {
    counts: BTreeMap<usize, [u32; 2]>,
    totals: [u32; 2],
}

impl Spectrum {
    /// Counts one run.
    pub fn add(&mut self, lines: &BTreeSet<usize>, has_passed: bool) {
        self.totals[usize::from(has_passed)] += 1;
        lines
            .iter()
            .for_each(|&it| self.counts.entry(it).or_default()[usize::from(has_passed)] += 1);
    }

    /// Each line that ran, with its Ochiai coefficient: 1 if just the failing runs reach it.
    pub fn ochiai(&self) -> BTreeMap<usize, f64> {
        let of = |[failed, passed]: [u32; 2]| {
            f64::from(failed) / f64::from(self.totals[0] * (failed + passed)).sqrt().max(1.0)
        };
        self.counts.iter().map(|(&line, &counts)| (line, of(counts))).collect()
    }

    /// Whether the line has a higher coefficient than one that every run reaches.
    fn goes_with_failing(&self, line: usize) -> bool {
        let [all_failed, all_passed] = self.totals;
        self.counts.get(&line).is_some_and(|&[failed, passed]| {
            failed * failed * (all_failed + all_passed)
                > all_failed * all_failed * (failed + passed)
        })
    }
}

/// How far an edit that cures the failing case got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// It fails one of the first few other cases.
    Partial,
    /// It passes those, but fails a later small case.
    Close,
    /// It passes every small case, but a search found one that it gets wrong.
    Refuted,
    /// It passes every small case. No search was made, or one only found it too slow.
    Plausible,
    /// It also passed a search.
    Verified,
}

/// What an edit that cures the failing case does to the first few others.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    /// Of the failing cases that were tried, how many it cures, and how many it does not.
    pub cured: [u32; 2],
    /// Of the passing ones, how many it breaks, and how many it does not.
    pub broken: [u32; 2],
    /// How far it got.
    pub standing: Standing,
}

impl Effect {
    /// How much likelier this is of an edit on the faulty line than of one elsewhere.
    fn strength(self) -> f64 {
        let share = |[some, others]: [u32; 2]| f64::from(some) / f64::from(some + others).max(1.0);
        match self.standing {
            Standing::Partial => 0.3 + 3.0 * share(self.cured) * (1.0 - share(self.broken)).powi(4),
            Standing::Close => 10.0,
            Standing::Refuted => 30.0,
            Standing::Plausible => 300.0,
            Standing::Verified => 1e9,
        }
    }
}

/// All that is known against the lines of a source.
#[derive(Default)]
pub struct Evidence {
    /// The line at which the failing case crashes.
    pub crash: Option<usize>,
    /// The coverage of the small cases.
    pub spectrum: Spectrum,
    /// The edits that were made.
    pub edits: Vec<Edit>,
    /// For each that cures the failing case, its index and what else it does.
    pub effects: BTreeMap<usize, Effect>,
}

impl Evidence {
    /// Up to three lines, the likeliest first. A crash's line always is.
    pub fn suspects(&self) -> Vec<usize> {
        let mut lines = Vec::from_iter(self.scores());
        lines.sort_by(|a, b| b.1.total_cmp(&a.1));
        let others = lines.into_iter().map(|it| it.0).filter(|&it| Some(it) != self.crash);
        self.crash.into_iter().chain(others).take(MAX_SUSPECTS).collect()
    }

    /// The edits that pass every small case, in the order in which they deserve a search.
    pub fn plausible(&self) -> Vec<usize> {
        let scores = self.scores();
        let is_plausible = |it: &usize| self.effects[it].standing == Standing::Plausible;
        let mut edits = Vec::from_iter(self.effects.keys().copied().filter(is_plausible));
        let merit = |&index: &usize| {
            let Edit { line, prior, .. } = self.edits[index];
            prior * scores.get(&line).map_or(0.0, |it| it.sqrt())
        };
        edits.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        edits
    }

    /// The score of each line against which there is evidence.
    fn scores(&self) -> BTreeMap<usize, f64> {
        let ochiai = self.spectrum.ochiai();
        let highest = ochiai.values().copied().fold(0.0, f64::max);
        let mut scores = BTreeMap::new();
        for (&index, effect) in &self.effects {
            let Edit { line, prior, .. } = self.edits[index];
            // An edit may show the line without being its fix, so its kind counts for less.
            *scores.entry(line).or_default() += prior.cbrt() * effect.strength();
        }
        let edited = BTreeSet::from_iter(self.edits.iter().map(|it| it.line));
        for line in edited.into_iter().filter(|&it| self.spectrum.goes_with_failing(it)) {
            *scores.entry(line).or_default() += COVERAGE_ALONE;
        }
        for (line, score) in &mut scores {
            *score *= ochiai.get(line).map_or(1.0, |it| (it / highest).powi(2));
        }
        scores
    }
}
