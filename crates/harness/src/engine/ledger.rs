//! What became of the cases of a search, and how that is told.

use gridcheck_model::SizeRange;
use gridcheck_model::text::output::counted;

#[derive(Clone, Default)]
pub(crate) struct Ledger {
    /// Held to a right answer, or to a checker.
    pub(crate) compared: Reach,
    /// Run for crashes and limits alone.
    pub(crate) only_run: Reach,
    pub(crate) refused: u64,
    pub(crate) reference_crashes: u64,
    /// The size of the first input that was too much for the reference.
    pub(crate) first_too_slow: Option<String>,
}

/// Some cases, and the range of each size in them.
#[derive(Clone, Default)]
pub(crate) struct Reach {
    pub(crate) cases: u64,
    sizes: Vec<(String, Option<[i64; 2]>)>,
}

impl Reach {
    pub(crate) fn add(&mut self, sizes: &[SizeRange]) {
        if self.cases == 0 {
            self.sizes = sizes.iter().map(|&(name, range)| (name.to_owned(), range)).collect();
        }
        self.cases += 1;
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
        self.only_run.cases + self.reference_crashes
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
        if self.refused > 0 {
            sentences.push(format!("The validator refused {}.", cases(self.refused)));
        }
        sentences
    }
}
