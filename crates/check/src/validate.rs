//! Says whether files are legal inputs.

use anyhow::{Result, bail, ensure};
use gridcheck_engine::jury::Examiner;
use gridcheck_engine::{Doubt, InputFile};
use gridcheck_model::text::diagnostic::Diagnostic;
use gridcheck_model::text::output::spaced_like;

use crate::panel::Panel;
use crate::plan::Plan;

/// A plan with only its validators built.
pub struct Validation<'a> {
    plan: &'a Plan,
    panel: Panel,
    /// Whether a file must also have single spaces, and a line feed after every line.
    is_strict: bool,
}

impl<'a> Validation<'a> {
    pub fn new(plan: &'a Plan, is_strict: bool) -> Result<Self> {
        let panel = Panel::of_validators(plan)?;
        ensure!(
            panel.jury().validator.is_some() || is_strict || plan.problem().knows_format(),
            "`{}` has no description, so only --validator or --strict can refuse a file",
            plan.problem().name()
        );
        Ok(Self { plan, panel, is_strict })
    }

    /// Fails, with the place and the cause, if the file is illegal. Gives any doubt that it is legal.
    pub fn demand(&self, file: &InputFile) -> Result<Option<Doubt>> {
        let input = self.plan.problem().read_laid_out(file)?;
        if self.is_strict {
            let text = file.text()?;
            let mut exact = self.plan.problem().exact_text(&input);
            // A number may be written in several ways.
            if !text.split_ascii_whitespace().eq(exact.split_ascii_whitespace()) {
                exact = spaced_like(&text, &exact).unwrap_or(exact);
            }
            if let Some(diagnostic) = Diagnostic::first_difference(file.bytes(), &exact) {
                bail!(diagnostic.render(file.name()));
            }
        }
        let validator = self.panel.jury().validator;
        file.demand_no(validator.map_or(Ok(None), |it| it.objection(file.bytes())))?;
        let examiner = Examiner::new(self.plan.problem(), self.panel.jury());
        examiner.note_own(&input);
        Ok(examiner.doubt_of_input(&input, &examiner.domain.print(&input)))
    }
}
