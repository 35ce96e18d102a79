//! Builds the programs of `--reference`, `--validator`, `--checker` and `--generator`, and reads
//! what they answer.

mod checker;
mod crash;
mod generator;
mod memo;
mod reference;
mod tool;
mod validator;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use gridcheck_harness::Jury;
use gridcheck_runner::Options;

use crate::args::{Check, JuryFlags};
use crate::solution;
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
        Self::of_flags(&args.jury, &args.checker, &solution::options(&args.chosen, &args.running))
    }

    /// `options` are the solution's.
    pub(crate) fn of_flags(
        flags: &JuryFlags,
        checker: &Option<PathBuf>,
        options: &Options,
    ) -> Result<Self> {
        let mut panel = Self::default();
        if let Some(source) = &flags.reference {
            panel.references = vec![Arc::new(Reference::build(source, options)?)];
        }
        if let Some(source) = &flags.validator {
            panel.validators = Some(Arc::new(Validators::of_flag(source, options)?));
        }
        if let Some(source) = checker {
            panel.checker = Some(Arc::new(Checker::of_flag(source, options)?));
        }
        if let Some(source) = &flags.generator {
            panel.generator = Some(Arc::new(Generator::build(source, options)?));
        }
        Ok(panel)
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
