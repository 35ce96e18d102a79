//! The inputs that the jury's generator makes.

use gridcheck_model::text::output::excerpt;
use gridcheck_model::{Mutator, Scale, fingerprint};

use super::examiner::Examiner;
use super::jury::Generator;
use super::task::Task;
use crate::engine::cases::{Cases, Request};
use crate::engine::findings::Findings;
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

impl<P: Task> Examiner<'_, P> {
    /// The same cases, but from the jury's generator if there is one.
    pub(super) fn supply<'s>(
        &'s self,
        cases: Cases<'s, P::Input>,
        seed: u64,
    ) -> Cases<'s, P::Input> {
        let Some(generator) = self.jury.generator else { return cases };
        let source = move |Request { number, attempt, .. }: Request| {
            let case = number.wrapping_add(attempt * REDRAW_STRIDE);
            self.generated(generator, argument(seed, case)).map(Some)
        };
        Cases { source: Box::new(source), scale: Box::new(|_| Scale::Small), ..cases }
    }

    /// A generator may keep promises that the problem knows nothing of, and a mutant would not.
    pub(super) fn mutator(&self) -> Option<&dyn Mutator<P::Input>> {
        self.problem.mutator().filter(|_| self.jury.generator.is_none())
    }

    /// The inputs from which a suite of `size` is taken, best first.
    pub(super) fn suite_inputs(
        &self,
        size: usize,
        seed: u64,
    ) -> Box<dyn Iterator<Item = Result<P::Input>> + '_> {
        let Some(generator) = self.jury.generator else {
            return Box::new(self.problem.suite_inputs(size, seed).map(Ok));
        };
        let cases = (0..).take(size * TRIES_PER_CASE);
        Box::new(cases.map(move |case| self.generated(generator, argument(seed, case))))
    }

    fn generated(&self, generator: &dyn Generator, number: u32) -> Result<P::Input> {
        let name = format!("the generator's input for {number}");
        let file = InputFile::read(&name, generator.input(number)?.as_bytes())?;
        let input = self.problem.read_file(&file, &|_| {})?;
        let text = self.problem.print(&input);
        if !P::KNOWS_FORMAT && text.trim_ascii().is_empty() {
            return Err(Error::new(format!("{name} is empty")));
        }
        self.state().generated.entry(fingerprint(&text.as_str())).or_insert(number);
        Ok(input)
    }

    /// Adds the warnings about the jury, and about a shrunk case that nothing vouches for.
    pub(super) fn qualify(&self, mut findings: Findings, unshrunk: Option<P::Input>) -> Findings {
        findings.warnings.extend(self.warnings());
        let case = findings.case.as_ref().filter(|it| self.may_be_illegal(&it.input));
        if let Some((case, first)) = case.zip(unshrunk.map(|it| self.problem.print(&it))) {
            let origin = match self.state().generated.get(&fingerprint(&first.as_str())) {
                Some(number) => format!("the generator's own input for {number}"),
                None => "this input".to_owned(),
            };
            findings.warnings.extend((first != case.input).then(|| {
                format!(
                    "With no --validator, the shrunk case may be illegal. The program also fails \
                     on {origin}:\n{}",
                    excerpt(&first, 20).trim_end()
                )
            }));
        }
        findings
    }
}
