//! The inputs that the jury's generator makes.

use gridcheck_model::{Mutator, Scale, fingerprint};

use super::Generator;
use super::examiner::Examiner;
use crate::cases::{Cases, Request};
use crate::domain::Input;
use crate::error::{Error, Result};
use crate::file::InputFile;

/// How far apart the numbers of two seeds start.
const STRIDE: u64 = 10_000;
/// How far from a refused number the next is taken.
const REDRAW_STRIDE: u64 = 1_000_003;
/// A suite stops looking for new inputs after this many for each that it wants.
const TRIES_PER_CASE: usize = 20;

/// The generator's argument for a case. The seed 1 counts from 1.
fn argument(seed: u64, case: u64) -> u32 {
    let start = seed.wrapping_sub(1).wrapping_mul(STRIDE);
    (start.wrapping_add(case) % i32::MAX as u64) as u32 + 1
}

impl Examiner<'_> {
    /// The same cases, but from the jury's generator if there is one.
    pub fn supply<'s>(&'s self, cases: Cases<'s>, seed: u64) -> Cases<'s> {
        let Some(generator) = self.jury.generator else { return cases };
        let source = move |Request { number, attempt, .. }: Request| {
            let case = number.wrapping_add(attempt * REDRAW_STRIDE);
            self.generated(generator, argument(seed, case)).map(Some)
        };
        Cases { source: Box::new(source), scale: Box::new(|_| Scale::Small), ..cases }
    }

    /// A generator may keep promises that the problem knows nothing of, and a mutant would not.
    pub fn mutator(&self) -> Option<&dyn Mutator<Input>> {
        if self.jury.generator.is_none() { self.domain.mutator() } else { None }
    }

    /// The inputs from which a suite of `size` is taken, best first.
    pub fn varied_inputs(
        &self,
        size: usize,
        seed: u64,
    ) -> Box<dyn Iterator<Item = Result<Input>> + '_> {
        let Some(generator) = self.jury.generator else {
            return Box::new(self.problem.varied_inputs(size, seed).map(Ok));
        };
        let cases = (0..).take(size * TRIES_PER_CASE);
        Box::new(cases.map(move |case| self.generated(generator, argument(seed, case))))
    }

    fn generated(&self, generator: &dyn Generator, number: u32) -> Result<Input> {
        let name = format!("the generator's input for {number}");
        let file = InputFile::read(&name, generator.input(number)?.as_bytes())?;
        let input = self.problem.read(&file, &|_| {})?;
        let text = self.domain.print(&input);
        if !self.problem.knows_format() && text.trim_ascii().is_empty() {
            return Err(Error::new(format!("{name} is empty")));
        }
        self.state().generated.entry(fingerprint(&text.as_str())).or_insert(number);
        Ok(input)
    }
}
