//! The numbered cases of a search: the fixed ones, then generated ones.

use gridcheck_model::{Cancelled, Draw, Scale};

use crate::domain::{Domain, Input};
use crate::error::{Error, Result};

/// So many cases climb from the least input to every bound.
pub const FIRST_CASES: u64 = 64;
/// How often a refused case is drawn again, and how many refusals an accepted one makes up for.
const REDRAWS: u64 = 50;

pub struct Cases<'a> {
    pub fixed: Vec<Input>,
    pub generated: u64,
    pub source: Source<'a>,
    /// The scale of the generated case of this number.
    pub scale: Box<dyn Fn(u64) -> Scale + Sync + 'a>,
    /// Whether a search against the clock passes over an input that it has already tried.
    pub skips_repeats: bool,
}

/// Makes a generated case, unless the request is cancelled or no legal input is found.
pub type Source<'a> = Box<dyn Fn(Request) -> Result<Option<Input>> + Sync + 'a>;

#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// Among the generated cases, from 0.
    pub number: u64,
    /// How many inputs have been refused for this number.
    pub attempt: u64,
    pub is_cancelled: Cancelled<'a>,
}

impl<'a> Cases<'a> {
    pub fn seeded(domain: &'a dyn Domain, count: u64, seed: u64) -> Self {
        let source = move |Request { number, attempt, is_cancelled }: Request| {
            // A profile may allow only refused inputs, so later attempts take a later case's.
            let number = number.wrapping_add(attempt / 4 * 1024);
            let draw = &mut Draw::seeded(seed ^ attempt.reverse_bits(), number);
            Ok(domain.generate_unless(is_cancelled, draw))
        };
        Self {
            fixed: Vec::new(),
            generated: count,
            source: Box::new(source),
            scale: Box::new(|number| domain.scale(number)),
            skips_repeats: domain.mutator().is_some(),
        }
    }

    /// The given inputs, then `count` more, of which the first are the aimed ones.
    pub fn aimed_after(
        domain: &'a dyn Domain,
        mut given: Vec<Input>,
        count: u64,
        seed: u64,
    ) -> Result<Self> {
        if given.is_empty() && count == 0 {
            // Running nothing must not look like a pass.
            return Err(Error::new("there is no case within the judge's limits to run"));
        }
        let mut aimed = domain.aimed();
        aimed.truncate(usize::try_from(count).unwrap_or(usize::MAX));
        let generated = Self::seeded(domain, count - aimed.len() as u64, seed);
        given.append(&mut aimed);
        Ok(Self { fixed: given, ..generated })
    }

    /// The same cases, in which an input that is refused is drawn again. `refusals` counts those
    /// for each accepted input, so that a validator which refuses everything is soon left alone.
    pub fn redrawn(
        &'a self,
        accepts: impl Fn(&Input) -> Result<bool> + Sync + 'a,
        refusals: impl Fn() -> u64 + Sync + 'a,
    ) -> Self {
        let source = move |request: Request| {
            for attempt in 0..REDRAWS {
                match (self.source)(Request { attempt, ..request })? {
                    Some(input) if accepts(&input)? => return Ok(Some(input)),
                    Some(_) if refusals() < REDRAWS && !(request.is_cancelled)() => {}
                    _ => break,
                }
            }
            Ok(None)
        };
        let (fixed, scale) = (self.fixed.clone(), Box::new(&self.scale));
        Self { fixed, source: Box::new(source), scale, ..*self }
    }

    /// The fixed ones alone.
    pub(crate) fn without_generated(&'a self) -> Self {
        Self { generated: 0, ..self.with_fixed(None) }
    }

    /// The same cases, with one more at the end of the fixed ones.
    pub(crate) fn with_fixed(&'a self, input: Option<Input>) -> Self {
        let fixed = self.fixed.iter().cloned().chain(input).collect();
        Self { fixed, source: Box::new(&self.source), scale: Box::new(&self.scale), ..*self }
    }

    pub fn count(&self) -> u64 {
        self.generated.saturating_add(self.fixed.len() as u64)
    }

    /// The place of a case among the generated ones, unless it is fixed.
    pub fn among_generated(&self, number: u64) -> Option<u64> {
        number.checked_sub(self.fixed.len() as u64)
    }

    pub fn get(&self, number: u64, is_cancelled: Cancelled) -> Result<Option<Input>> {
        match self.among_generated(number) {
            Some(number) => (self.source)(Request { number, attempt: 0, is_cancelled }),
            None => Ok(Some(self.fixed[number as usize].clone())),
        }
    }

    /// The cases of these numbers, but for those that may be large.
    pub fn modest(
        &self,
        numbers: impl Iterator<Item = u64>,
    ) -> impl Iterator<Item = Result<Input>> {
        let is_modest = |&number: &u64| {
            self.among_generated(number).is_none_or(|it| (self.scale)(it) != Scale::Large)
        };
        numbers.filter(is_modest).filter_map(|number| self.get(number, &|| false).transpose())
    }
}
