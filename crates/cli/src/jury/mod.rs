//! Builds the programs of `--reference`, `--validator`, `--checker` and `--generator`, or those of a
//! package, and reads what they answer.

mod checker;
mod crash;
mod generator;
mod memo;
mod reference;
mod tool;
mod validator;

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use gridcheck_harness::Jury;
use gridcheck_runner::Options;

use crate::args::{Check, JuryFlags};
use crate::package::Package;
use crate::{solution, submissions};
use checker::Checker;
use generator::Generator;
use reference::Reference;
use validator::Validators;

/// The programs of a jury. A clone shares them, and what they have answered.
#[derive(Clone, Default)]
pub(crate) struct Panel {
    /// The reference, then its seconds.
    references: Vec<Arc<Reference>>,
    validators: Option<Arc<Validators>>,
    checker: Option<Arc<Checker>>,
    generator: Option<Arc<Generator>>,
}

impl Panel {
    pub(crate) fn of_check(args: &Check) -> Result<Self> {
        let options = solution::options(&args.chosen, &args.running);
        args.chosen.panel.clone().with_flags(&args.jury, &args.checker, &options)
    }

    /// Adds the programs that the flags name and that it lacks. `options` are the solution's.
    pub(crate) fn with_flags(
        mut self,
        flags: &JuryFlags,
        checker: &Option<PathBuf>,
        options: &Options,
    ) -> Result<Self> {
        if let (Some(source), []) = (&flags.reference, &self.references[..]) {
            self.references = vec![Arc::new(Reference::build(source, options)?)];
        }
        if let (Some(source), None) = (&flags.validator, &self.validators) {
            self.validators = Some(Arc::new(Validators::of_flag(source, options)?));
        }
        if let (Some(source), None) = (checker, &self.checker) {
            self.checker = Some(Arc::new(Checker::of_flag(source, options)?));
        }
        if let (Some(source), None) = (&flags.generator, &self.generator) {
            self.generator = Some(Arc::new(Generator::build(source, options)?));
        }
        Ok(self)
    }

    /// Adds the package's input validators, unless it has one.
    pub(crate) fn with_validators_of(
        mut self,
        package: &Package,
        options: &Options,
    ) -> Result<Self> {
        if self.validators.is_none() && !package.validators.is_empty() {
            self.validators = Some(Arc::new(Validators::of_package(package, options)?));
        }
        Ok(self)
    }

    /// The same, and its output validator and its generator.
    pub(crate) fn with_tools_of(mut self, package: &Package, options: &Options) -> Result<Self> {
        if let (Some(source), None) = (&package.generator, &self.generator) {
            self.generator = Some(Arc::new(Generator::build(source, options)?));
        }
        match (&package.checkers[..], &self.checker) {
            ([source], None) => {
                let flags = package.data.output_flags.clone();
                self.checker = Some(Arc::new(Checker::of_package(source, flags, options)?));
            }
            ([_, other, ..], None) => bail!(
                "{} is a second output validator, which is not supported; choose one with --checker",
                other.display()
            ),
            _ => {}
        }
        self.with_validators_of(package, options)
    }

    /// Accepted submissions, of which the first three vote on each answer.
    pub(crate) fn with_references(
        self,
        sources: &[(PathBuf, Options)],
        threads: NonZero<usize>,
    ) -> Result<Self> {
        let build =
            |(source, options): &(PathBuf, _)| Reference::build(source, options).map(Arc::new);
        let references = submissions::for_each(sources, threads, build);
        Ok(Self { references: references.into_iter().collect::<Result<_>>()?, ..self })
    }

    /// The panel in which this source has no vote. If it had the only one, it can still crash.
    pub(crate) fn for_judging(&self, source: &Path) -> Self {
        let mut panel = self.clone();
        panel.references.retain(|it| it.source != source);
        // A package's checker needs an answer.
        panel.checker.take_if(|_| panel.references.is_empty());
        panel
    }

    pub(crate) fn jury(&self) -> Jury<'_> {
        let mut jury = Jury::default();
        let reference = |at: usize| self.references.get(at).map(|it| &**it as _);
        (jury.reference, jury.seconds) = (reference(0), [1, 2].map(reference));
        jury.validator = self.validators.as_deref().map(|it| it as _);
        jury.checker = self.checker.as_deref().map(|it| it as _);
        jury.generator = self.generator.as_deref().map(|it| it as _);
        jury
    }
}
