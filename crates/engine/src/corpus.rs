//! The inputs that a guided search keeps to mutate, by what they made the programs do.

use std::collections::BTreeMap;

use gridcheck_model::Draw;

use crate::domain::Input;
/// How many inputs are kept for one feature: its first, and its latest ones.
const EXAMPLES: usize = 8;

/// A feature is something that a run may do, such as take a branch or print `Yes`.
#[derive(Default)]
pub struct Corpus(BTreeMap<u64, Feature>);

struct Feature {
    hits: u64,
    examples: Vec<Input>,
}

impl Corpus {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, input: Input, features: impl IntoIterator<Item = u64>) {
        for feature in features {
            let Feature { hits, examples } =
                self.0.entry(feature).or_insert(Feature { hits: 0, examples: Vec::new() });
            *hits += 1;
            if examples.len() == EXAMPLES {
                examples.remove(1);
            }
            examples.push(input.clone());
        }
    }

    /// An input of a feature, which is likelier the rarer it has been. Choosing one counts as a hit,
    /// so a feature that no mutation keeps is soon left.
    pub fn choose(&mut self, draw: &mut Draw) -> Option<Input> {
        let weight = |feature: &Feature| (1 << 32) / (feature.hits + 4);
        let mut lot = draw.up_to(self.0.values().map(weight).sum::<u64>().checked_sub(1)?);
        let feature = self
            .0
            .values_mut()
            .find(|feature| lot.checked_sub(weight(feature)).map(|rest| lot = rest).is_none())?;
        feature.hits += 1;
        Some(feature.examples[draw.below(feature.examples.len())].clone())
    }
}
