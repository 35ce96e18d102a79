//! The numbered cases of a search: the fixed ones, then generated ones.

use gridcheck_model::{Draw, Generate};

use crate::error::{Error, Result};

pub(crate) struct Cases<'a, Input> {
    pub(crate) fixed: Vec<Input>,
    pub(crate) generated: u64,
    /// Makes the generated case of this number, from 0.
    pub(crate) source: Box<dyn Fn(u64) -> Result<Input> + Sync + 'a>,
}

impl<'a, Input: Clone> Cases<'a, Input> {
    pub(crate) fn seeded(problem: &'a impl Generate<Input = Input>, count: u64, seed: u64) -> Self {
        let source = move |number| Ok(problem.generate(&mut Draw::seeded(seed, number)));
        Self { fixed: Vec::new(), generated: count, source: Box::new(source) }
    }

    /// The given inputs, then `count` more, of which the first are the aimed ones.
    pub(crate) fn aimed_after(
        problem: &'a impl Generate<Input = Input>,
        mut given: Vec<Input>,
        count: u64,
        seed: u64,
    ) -> Result<Self> {
        if given.is_empty() && count == 0 {
            // Running nothing must not look like a pass.
            return Err(Error::new("there is no case within the judge's limits to run"));
        }
        let mut aimed = problem.aimed();
        aimed.truncate(usize::try_from(count).unwrap_or(usize::MAX));
        let generated = Self::seeded(problem, count - aimed.len() as u64, seed);
        given.append(&mut aimed);
        Ok(Self { fixed: given, ..generated })
    }

    pub(crate) fn len(&self) -> u64 {
        self.generated.saturating_add(self.fixed.len() as u64)
    }

    pub(crate) fn get(&self, number: u64) -> Result<Input> {
        match number.checked_sub(self.fixed.len() as u64) {
            Some(number) => (self.source)(number),
            None => Ok(self.fixed[number as usize].clone()),
        }
    }
}
