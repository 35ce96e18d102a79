//! The inputs that the jury's generator makes.

use gridcheck_model::{Draw, Mutator, Scale, fingerprint};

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

/// After the validator has refused so many mutants for one case, the generator makes it.
const MUTANT_ATTEMPTS: u64 = 3;

/// The generator's argument for a case. The seed 1 counts from 1.
fn argument(seed: u64, case: u64) -> u32 {
    let start = seed.wrapping_sub(1).wrapping_mul(STRIDE);
    (start.wrapping_add(case) % i32::MAX as u64) as u32 + 1
}

impl Examiner<'_> {
    /// The same cases, but from the jury's generator if there is one.
    pub fn supply<'s>(&'s self, cases: Cases<'s>, seed: u64) -> Cases<'s> {
        let Some(generator) = self.jury.generator else { return cases };
        let source = move |request: Request| self.drawn(generator, seed, request);
        Cases { source: Box::new(source), scale: Box::new(|_| Scale::Small), ..cases }
    }

    /// [`Self::supply`], but a borrowed generator shares the cases. It makes a quarter of a
    /// description's, which reaches every bound by itself. Of plain text, a quarter are mutants.
    pub fn supply_mixed<'s>(&'s self, cases: Cases<'s>, seed: u64) -> Cases<'s> {
        let Some(generator) = self.jury.generator.filter(|it| it.is_borrowed()) else {
            return self.supply(cases, seed);
        };
        let own = cases.source;
        let source = move |request: Request| {
            let Request { number, attempt, .. } = request;
            let drawn = || self.drawn(generator, seed, request);
            if self.problem.knows_format() {
                return if number % 4 == 1 { drawn() } else { own(request) };
            }
            if number % 4 != 3 || attempt >= MUTANT_ATTEMPTS || self.jury.validator.is_none() {
                return drawn();
            }
            if number % 8 == 3 && self.problem.can_generate() {
                return own(request);
            }
            let draw = &mut Draw::seeded(seed ^ attempt.reverse_bits(), number);
            Ok(drawn()?.map(|input| self.domain.guess_below(&input, draw)))
        };
        Cases { source: Box::new(source), ..cases }
    }

    fn drawn(
        &self,
        generator: &dyn Generator,
        seed: u64,
        Request { number, attempt, .. }: Request,
    ) -> Result<Option<Input>> {
        let case = number.wrapping_add(attempt * REDRAW_STRIDE);
        match self.generated(generator, argument(seed, case)) {
            Err(error) if generator.is_borrowed() && !error.is_interruption() => {
                self.state().observed.generator_fault.get_or_insert(error.to_string());
                Ok(None)
            }
            input => input.map(Some),
        }
    }

    /// The user's generator may keep promises that the problem knows nothing of, and a mutant would not.
    pub fn mutator(&self) -> Option<&dyn Mutator<Input>> {
        if self.jury.generator.is_none_or(|it| it.is_borrowed()) {
            self.domain.mutator()
        } else {
            None
        }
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
        // An empty line may be an input of a stranger's problem, and its validator will say.
        let may_be_blank = generator.is_borrowed() && self.jury.validator.is_some();
        if !self.problem.knows_format() && !may_be_blank && text.trim_ascii().is_empty() {
            return Err(Error::new(format!("{name} is empty")));
        }
        self.state().generated.entry(fingerprint(&text.as_str())).or_insert(number);
        Ok(input)
    }
}
