//! Fills the gaps in a problem's rules with what another tool has recorded.

use gridcheck_description::Described;
use gridcheck_model::Comparison;

use super::tools::Recorded;
use crate::rules::Rules;

impl Rules {
    /// A description that says nothing of comparing takes a tool's word for it.
    pub(super) fn or_comparing(self, comparison: Comparison) -> Self {
        let is_open = |it: &&Described| !it.states_comparison() && comparison != Comparison::Tokens;
        match self.description.as_ref().filter(is_open).and_then(|it| it.compared_by(comparison)) {
            Some(described) => Self {
                origin: self.origin,
                notes: self.notes,
                ..Self::described(self.problem.name(), described)
            },
            None => self,
        }
    }

    /// The problem's own limits stand, and a tool's fill the gaps.
    pub(super) fn add_limits(&mut self, recorded: &Recorded) {
        let Self { known, options, .. } = self;
        if let (false, Some(site)) = (known.site, recorded.site) {
            options.site = site;
            known.site = true;
        }
        if let (false, Some(time)) = (known.time, recorded.time) {
            options.set_judge_time(time);
            known.time = true;
        }
        if let (false, Some(memory)) = (known.memory, recorded.memory) {
            options.set_judge_memory(memory);
            known.memory = true;
        }
    }
}
