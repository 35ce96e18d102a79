//! The inputs that a guided search keeps to mutate, by what they made the programs do.

use std::collections::BTreeMap;
use std::sync::Arc;

use gridcheck_model::Draw;

/// How many inputs are kept for one feature: its first, and its latest ones.
const EXAMPLES: usize = 8;

/// A feature is something that a run may do, such as take a branch or print `Yes`.
pub(crate) struct Corpus<Input>(BTreeMap<u64, Feature<Input>>);

struct Feature<Input> {
    hits: u64,
    examples: Vec<Arc<Input>>,
}

impl<Input> Corpus<Input> {
    pub(crate) fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub(crate) fn add(&mut self, input: Input, features: impl IntoIterator<Item = u64>) {
        let input = Arc::new(input);
        for feature in features {
            let Feature { hits, examples } =
                self.0.entry(feature).or_insert(Feature { hits: 0, examples: Vec::new() });
            *hits += 1;
            if examples.len() == EXAMPLES {
                examples.remove(1);
            }
            examples.push(Arc::clone(&input));
        }
    }

    /// An input of a feature, which is likelier the rarer it has been. Choosing one counts as a hit,
    /// so a feature that no mutation keeps is soon left.
    pub(crate) fn choose(&mut self, draw: &mut Draw) -> Option<Arc<Input>> {
        let weight = |feature: &Feature<Input>| (1 << 32) / (feature.hits + 4);
        let mut lot = draw.up_to(self.0.values().map(weight).sum::<u64>().checked_sub(1)?);
        let feature = self
            .0
            .values_mut()
            .find(|feature| lot.checked_sub(weight(feature)).map(|rest| lot = rest).is_none())?;
        feature.hits += 1;
        Some(Arc::clone(&feature.examples[draw.below(feature.examples.len())]))
    }
}
