//! What became of the cases of a search, and how that is told.

use std::collections::HashSet;

use gridcheck_model::text::output::{counted, grouped};
use gridcheck_model::{SizeRange, fingerprint};

use crate::domain::{Domain, Input};

/// The most bytes of a small input, and of a medium one.
const CLASSES: [usize; 2] = [200, 20_000];
/// With fewer compared cases than this, a pass is said to mean little.
const ENOUGH_CASES: u64 = 200;
/// So many sizes fit in the first line of a report.
const NAMED_SIZES: usize = 3;

#[derive(Clone, Default)]
pub struct Ledger {
    /// Held to a right answer, or to a checker.
    pub compared: Reach,
    /// Run for crashes and limits alone.
    pub only_run: Reach,
    pub refused: u64,
    /// Held to an answer, but not known to be legal, and so in none of the other counts.
    pub loose_edits: u64,
    /// Not compared, since no answer could be trusted. The reference's crashes are among these.
    pub doubtful: u64,
    pub reference_crashes: u64,
    /// The size of the first input that was too much for the reference.
    pub first_too_slow: Option<String>,
    /// After a pass, each bound that no case came near, in words.
    pub unreached: Vec<String>,
    pub is_too_short: bool,
    /// Whether any case was not known to be legal.
    pub has_unvouched: bool,
    /// Whether there is more to tell than that an oracle answered every case.
    pub is_told: bool,
}

/// Some cases, and the range of each size in them.
#[derive(Clone, Default)]
pub struct Reach {
    pub cases: u64,
    /// The fingerprints of their texts, and the bytes of the longest.
    texts: HashSet<u64>,
    longest: usize,
    /// How many were small, medium and large.
    classes: [u64; 3],
    sizes: Vec<(String, Option<[i64; 2]>)>,
}

impl Reach {
    pub fn add(&mut self, sizes: &[SizeRange], text: &str) {
        if self.cases == 0 {
            self.sizes = sizes.iter().map(|&(name, range)| (name.to_owned(), range)).collect();
        }
        self.cases += 1;
        self.texts.insert(fingerprint(&text));
        self.longest = self.longest.max(text.len());
        self.classes[CLASSES.partition_point(|&most| most < text.len())] += 1;
        for ((_, all), (_, range)) in self.sizes.iter_mut().zip(sizes) {
            *all = all.iter().chain(range).copied().reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        }
    }

    pub fn has(&self, text: &str) -> bool {
        self.texts.contains(&fingerprint(&text))
    }

    pub fn different(&self) -> u64 {
        self.texts.len() as u64
    }

    /// Such as "62 different inputs, up to N = 20".
    pub fn summary(&self) -> String {
        let greatest =
            |(name, range): &(String, Option<[i64; 2]>)| Some(format!("{name} = {}", (*range)?[1]));
        let mut sizes =
            Vec::from_iter(self.sizes.iter().filter_map(greatest).take(NAMED_SIZES)).join(", ");
        if sizes.is_empty() {
            sizes = format!("{} bytes", grouped(self.longest as u64));
        }
        let plural = if self.different() == 1 { "" } else { "s" };
        format!("{} different input{plural}, up to {sizes}", grouped(self.different()))
    }

    /// Such as "N from 1 to 20", after `opening`. Empty if the inputs have no named size.
    fn ranges(&self, opening: &str) -> String {
        let range = |(name, range): &(String, Option<[i64; 2]>)| match (*range)? {
            [low, high] if low == high => Some(format!("{name} = {low}")),
            [low, high] => Some(format!("{name} from {low} to {high}")),
        };
        let ranges: Vec<_> = self.sizes.iter().filter_map(range).collect();
        if ranges.is_empty() { String::new() } else { format!("{opening}{}", ranges.join(", ")) }
    }
}

impl Ledger {
    pub fn unanswered(&self) -> u64 {
        self.only_run.cases + self.doubtful
    }

    pub fn refusals_per_case(&self) -> u64 {
        self.refused / (1 + self.compared.cases + self.unanswered())
    }

    /// Notes what a search that found nothing has left untried.
    pub fn note_pass(&mut self, bounds: &[SizeRange], could_be_longer: bool) {
        self.is_too_short = could_be_longer && (1..ENOUGH_CASES).contains(&self.compared.cases);
        self.note_unreached(bounds);
    }

    /// Counts a case that was run after a search that found nothing.
    pub fn add_late(&mut self, domain: &dyn Domain, input: &Input, is_compared: bool) {
        let reach = if is_compared { &mut self.compared } else { &mut self.only_run };
        reach.add(&domain.sizes(input), &domain.print(input));
        self.note_unreached(&domain.bounds());
    }

    fn note_unreached(&mut self, bounds: &[SizeRange]) {
        self.unreached.clear();
        for (at, &(name, bounds)) in bounds.iter().enumerate() {
            let ranges = [&self.compared, &self.only_run].map(|it| it.sizes.get(at)?.1);
            let reached = || ranges.into_iter().flatten().flatten();
            let (Some([low, high]), Some(least), Some(most)) =
                (bounds, reached().min(), reached().max())
            else {
                continue;
            };
            // The bounds ignore rules such as `N % 2 = 0`, so a near miss may be no miss.
            for (value, bound) in [(least, low), (most, high)] {
                if value.abs_diff(bound) > (bound.unsigned_abs() / 50).max(2) {
                    self.unreached
                        .push(format!("{name} reached {value}, and its bound is {bound}"));
                }
            }
        }
    }

    /// More than a third of the legal cases.
    pub fn crashes_are_common(&self) -> bool {
        2 * self.reference_crashes > self.compared.cases + self.only_run.cases
    }

    /// The first line of a pass already says how many inputs were compared.
    pub fn describe(&self, is_pass: bool, is_out_of_time: bool) -> Vec<String> {
        let cases = |count| counted(count, "case");
        let mut sentences = Vec::new();
        if !self.is_told {
            return sentences;
        }
        if is_pass {
            let ranges = self.compared.ranges("The compared inputs had ");
            if !ranges.is_empty() {
                sentences.push(ranges + ".");
            }
        } else if self.compared.cases > 0 {
            sentences.push(format!(
                "Compared {}{}.",
                counted(self.compared.different(), "different input"),
                self.compared.ranges(", with ")
            ));
        }
        if self.loose_edits > 0 {
            let mutants = counted(self.loose_edits, "mutant");
            sentences.push(format!("Also compared {mutants} that the validator accepts."));
        }
        if self.only_run.cases > 0 {
            let why = match &self.first_too_slow {
                Some(size) => format!(
                    "The reference ran out of time or memory at {size}, so its cases stopped growing there"
                ),
                None => "There is no reference to give the right answers".to_owned(),
            };
            let (count, ranges) =
                (counted(self.only_run.different(), "input"), self.only_run.ranges(", with "));
            sentences.push(format!(
                "{why}. That left {count} to test for crashes and limits alone{ranges}."
            ));
        }
        if self.reference_crashes > 0 {
            sentences.push(format!(
                "The reference crashed on {}, which went unanswered.",
                cases(self.reference_crashes)
            ));
        }
        if self.doubtful > self.reference_crashes {
            let count = cases(self.doubtful - self.reference_crashes);
            sentences.push(format!("The jury gave no sure answer to {count}."));
        }
        if self.refused > 0 {
            let inputs = counted(self.refused, "input");
            sentences.push(format!("The validator refused {inputs}, and others were drawn."));
        }
        let [small, medium, large] =
            [0, 1, 2].map(|at| self.compared.classes[at] + self.only_run.classes[at]);
        if small + medium + large > 0 {
            sentences.push(format!(
                "By size, {small} of the cases had up to {} bytes, {medium} had up to {}, and {large} had more.",
                CLASSES[0], CLASSES[1]
            ));
        }
        if !self.unreached.is_empty() {
            sentences.push(format!("Not every bound was tried: {}.", self.unreached.join("; ")));
        }
        if self.is_too_short && is_pass {
            // Whoever tells that the time ran out gives the advice.
            let advice = if is_out_of_time { "" } else { "; try --cases 2000" };
            sentences.push(format!("A pass on so few inputs means little{advice}."));
        }
        sentences
    }
}
