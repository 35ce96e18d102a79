//! The input that is being shrunk or mutated, with the queries and edits that those share.

use super::repair::repair;
use crate::build::{Effect, Plan};
use crate::schema::{Kind, ROOT, Role, Schema, VarId};
use crate::{Set, ValueId, Values};

/// How many of a variable's rounds get edits of their own.
pub(super) const MAX_ROUNDS: usize = 12;

#[derive(Clone, Copy)]
pub(crate) struct Editor<'a> {
    pub(crate) schema: &'a Schema,
    pub(crate) plan: &'a Plan,
    pub(crate) input: &'a Values,
}

impl<'a> Editor<'a> {
    pub(crate) fn is_explicit_number(self, var: VarId) -> bool {
        let variable = &self.schema.variables[var];
        (variable.kind, variable.role) == (Kind::Number, Role::Explicit)
    }

    /// Whether the variable is a number in an array or a repeat, and not a size.
    pub(super) fn is_content(self, var: VarId) -> bool {
        let is_single = self.schema.variables[var].axis == ROOT;
        self.is_explicit_number(var) && !is_single && self.effect(var) != Effect::Size
    }

    /// Replaces each of these values by `new` of it, and repairs the result.
    pub(crate) fn edit(self, ids: &[ValueId], new: impl Fn(VarId, i64) -> i64) -> Option<Values> {
        let mut edited = (!ids.is_empty()).then(|| self.input.clone())?;
        for &(var, item) in ids {
            edited.columns[var][item] = new(var, self.value((var, item)));
        }
        self.repair(edited)
    }

    pub(crate) fn repair(self, edited: Values) -> Option<Values> {
        repair(self.schema, self.plan, &edited)
    }

    /// The sizes and limits that are not in arrays, outermost first.
    pub(crate) fn sizes(self) -> Vec<ValueId> {
        let is_size = |&var: &VarId| {
            self.effect(var) != Effect::None && self.schema.variables[var].dimensions.is_empty()
        };
        let sizes = (0..self.schema.variables.len()).filter(is_size);
        let usable = |var| self.input.occurrences(self.schema, var).filter(|it| it.1 >= 0);
        sizes.flat_map(|var| usable(var).take(MAX_ROUNDS).map(move |it| (var, it.0))).collect()
    }

    pub(crate) fn variables(self) -> impl Iterator<Item = VarId> {
        (0..self.schema.variables.len())
            .filter(move |&var| self.schema.variables[var].role != Role::Round)
    }

    /// The numbers with a large domain that are neither sizes nor part of a property.
    pub(super) fn wide_variables(self) -> Vec<VarId> {
        let is_wide = |var: VarId| self.domain(var).last_index() > 500;
        let is_number = |var: VarId| self.schema.variables[var].kind == Kind::Number;
        let is_apart = |var: VarId| {
            self.effect(var) != Effect::Size && self.plan.variables[var].properties.is_empty()
        };
        self.variables().filter(|&var| is_number(var) && is_wide(var) && is_apart(var)).collect()
    }

    /// The variable's values that are not yet the simplest.
    pub(super) fn reducible(self, var: VarId) -> Vec<ValueId> {
        let ids = self.input.occurrences(self.schema, var).map(|(item, _)| (var, item));
        ids.filter(|&id| self.value(id) != self.simplest(var)).collect()
    }

    /// How many steps through its domain a value is from the simplest.
    pub(super) fn height(self, id: ValueId) -> u64 {
        let domain = self.domain(id.0);
        domain.index_of(self.value(id)).abs_diff(domain.index_of(self.simplest(id.0)))
    }

    pub(crate) fn value(self, (var, item): ValueId) -> i64 {
        self.input.columns[var][item]
    }

    pub(crate) fn domain(self, var: VarId) -> &'a Set {
        &self.schema.variables[var].domain
    }

    pub(super) fn simplest(self, var: VarId) -> i64 {
        self.schema.variables[var].simplest
    }

    pub(crate) fn effect(self, var: VarId) -> Effect {
        self.plan.variables[var].effect
    }
}
