//! What became of the cases of a search, and how that is told.

use gridcheck_model::SizeRange;
use gridcheck_model::text::output::counted;

/// The most bytes of a small input, and of a medium one.
const CLASSES: [usize; 2] = [200, 20_000];
/// With fewer compared cases than this, a pass is said to mean little.
const ENOUGH_CASES: u64 = 200;

#[derive(Clone, Default)]
pub(crate) struct Ledger {
    /// Held to a right answer, or to a checker.
    pub(crate) compared: Reach,
    /// Run for crashes and limits alone.
    pub(crate) only_run: Reach,
    pub(crate) refused: u64,
    /// Not run, since no answer could be trusted. The reference's crashes are among these.
    pub(crate) doubtful: u64,
    pub(crate) reference_crashes: u64,
    /// The size of the first input that was too much for the reference.
    pub(crate) first_too_slow: Option<String>,
    /// After a pass, each bound that no case came near, in words.
    pub(crate) unreached: Vec<String>,
    pub(crate) is_too_short: bool,
}

/// Some cases, and the range of each size in them.
#[derive(Clone, Default)]
pub(crate) struct Reach {
    pub(crate) cases: u64,
    /// How many were small, medium and large.
    classes: [u64; 3],
    sizes: Vec<(String, Option<[i64; 2]>)>,
}

impl Reach {
    pub(crate) fn add(&mut self, sizes: &[SizeRange], text: &str) {
        if self.cases == 0 {
            self.sizes = sizes.iter().map(|&(name, range)| (name.to_owned(), range)).collect();
        }
        self.cases += 1;
        self.classes[CLASSES.partition_point(|&most| most < text.len())] += 1;
        for ((_, all), (_, range)) in self.sizes.iter_mut().zip(sizes) {
            *all = all.iter().chain(range).copied().reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        }
    }

    /// Such as ", with N from 1 to 20".
    fn ranges(&self) -> String {
        let range = |(name, range): &(String, Option<[i64; 2]>)| match (*range)? {
            [low, high] if low == high => Some(format!("{name} = {low}")),
            [low, high] => Some(format!("{name} from {low} to {high}")),
        };
        let ranges: Vec<_> = self.sizes.iter().filter_map(range).collect();
        if ranges.is_empty() { String::new() } else { format!(", with {}", ranges.join(", ")) }
    }
}

impl Ledger {
    pub(crate) fn unanswered(&self) -> u64 {
        self.only_run.cases + self.doubtful
    }

    pub(crate) fn refusals_per_case(&self) -> u64 {
        self.refused / (1 + self.compared.cases + self.unanswered())
    }

    /// Notes what a search that found nothing has left untried.
    pub(crate) fn note_pass(&mut self, bounds: &[SizeRange], could_be_longer: bool) {
        self.is_too_short = could_be_longer && (1..ENOUGH_CASES).contains(&self.compared.cases);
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
    pub(crate) fn crashes_are_common(&self) -> bool {
        2 * self.reference_crashes > self.compared.cases + self.only_run.cases
    }

    pub(crate) fn describe(&self) -> Vec<String> {
        let cases = |count| counted(count, "case");
        let mut sentences = Vec::new();
        if self.compared.cases > 0 {
            sentences.push(format!(
                "Compared {}{}.",
                cases(self.compared.cases),
                self.compared.ranges()
            ));
        }
        if self.only_run.cases > 0 {
            let why = match &self.first_too_slow {
                Some(size) => format!(
                    "The reference ran out of time or memory at {size}, so its cases stopped growing there"
                ),
                None => "There is no reference to give the right answers".to_owned(),
            };
            let (count, ranges) = (cases(self.only_run.cases), self.only_run.ranges());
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
            sentences.push(format!("The jury gave no sure answer to {count}, which were not run."));
        }
        if self.refused > 0 {
            let inputs = counted(self.refused, "input");
            sentences.push(format!("The validator refused {inputs}, and others were drawn."));
        }
        let [small, medium, large] =
            [0, 1, 2].map(|at| self.compared.classes[at] + self.only_run.classes[at]);
        if small + medium + large > 0 {
            sentences.push(format!(
                "By size, {small} had up to {} bytes, {medium} up to {}, and {large} more.",
                CLASSES[0], CLASSES[1]
            ));
        }
        if !self.unreached.is_empty() {
            sentences.push(format!("Not every bound was tried: {}.", self.unreached.join("; ")));
        }
        if self.is_too_short {
            let compared = cases(self.compared.cases);
            sentences.push(format!("A pass on {compared} means little; try --cases 2000."));
        }
        sentences
    }
}
