//! A partly built input, with the current domains and bounds of the values that it still lacks.

use super::plan::{Effect, Plan};
use crate::propagate::{Propagator, Target};
use crate::schema::{Alternative, AxisId, FoldId, Item, Line, Row, Schema, VarId};
use crate::{Interval, Scope, Set};

pub(crate) struct PartialInput<'a> {
    pub(crate) scope: Scope<'a>,
    pub(crate) plan: &'a Plan,
    /// Each variable's domain, narrowed for the whole of the current array or repeat.
    pub(crate) domains: Vec<Set>,
    /// Each variable's bounds, narrowed for the current item.
    bounds: Vec<Interval>,
}

impl<'a> PartialInput<'a> {
    pub(super) fn new(schema: &'a Schema, plan: &'a Plan) -> Self {
        let bounds = schema.variables.iter().map(|variable| variable.domain.hull()).collect();
        let domains = schema.variables.iter().map(|variable| variable.domain.clone()).collect();
        Self { scope: Scope::empty(schema), plan, domains, bounds }
    }

    pub(crate) fn propagator(&self, target: Target) -> Propagator<'_> {
        Propagator::new(&self.scope, &self.bounds, target)
    }

    /// Narrows the domains of an axis's variables. The axis's cursor must be at no item.
    pub(super) fn enter(&mut self, axis: AxisId) {
        let schema = self.scope.schema;
        for &var in &self.plan.axes[axis].variables {
            let (propagator, mut domain) =
                (self.propagator(Target::Var(var)), schema.variables[var].domain.clone());
            for &rule in &self.plan.variables[var].rules {
                domain = propagator.allowed_set(&schema.rules[rule].predicate, &domain);
            }
            self.domains[var] = domain;
            self.reset(var);
        }
    }

    pub(super) fn leave(&mut self, axis: AxisId) {
        for &var in &self.plan.axes[axis].variables {
            self.bounds[var] = self.scope.schema.variables[var].domain.hull();
        }
    }

    fn reset(&mut self, var: VarId) {
        self.bounds[var] = self.domains[var].hull();
    }

    fn narrow(&mut self, var: VarId) -> Interval {
        let (propagator, rules) = (self.propagator(Target::Var(var)), &self.scope.schema.rules);
        let per_item = &self.plan.variables[var].per_item;
        let allowed = per_item.iter().map(|&id| propagator.allowed(&rules[id].predicate));
        self.bounds[var] = allowed.fold(self.bounds[var], Interval::intersect);
        self.bounds[var]
    }

    /// Runs `ask` with the variable confined to `range` and its lookahead narrowed to match.
    fn assuming<T>(&mut self, var: VarId, range: Interval, ask: impl FnOnce(&mut Self) -> T) -> T {
        let lookahead = &self.plan.variables[var].lookahead;
        self.bounds[var] = range;
        lookahead.iter().for_each(|&later| _ = self.narrow(later));
        let answer = ask(self);
        lookahead.iter().chain([&var]).for_each(|&changed| self.reset(changed));
        answer
    }

    /// The part of `range` that the rules allow for the variable at the current item.
    pub(super) fn allowed(&mut self, var: VarId, range: Interval) -> Interval {
        let range = range.intersect(self.bounds[var]);
        if range.is_empty() || self.plan.variables[var].per_item.is_empty() {
            return range;
        }
        self.assuming(var, range, |this| this.narrow(var))
    }

    /// The bounds that the rules put on a fold under the current item.
    pub(super) fn allowed_total(&self, fold: FoldId) -> Interval {
        let (propagator, rules) = (self.propagator(Target::Fold(fold)), &self.scope.schema.rules);
        let allowed =
            self.plan.folds[fold].iter().map(|&id| propagator.allowed(&rules[id].predicate));
        allowed.fold(Interval::ALL, Interval::intersect)
    }

    /// Whether this size lets the later sizes that it limits be about as large, as 447 does under
    /// `N * M <= 200000`.
    pub(crate) fn leaves_as_much(&mut self, var: VarId, size: i128) -> bool {
        let plan = self.plan;
        let later = plan.variables[var].lookahead.iter();
        let mut sizes = later.filter(|&&it| plan.variables[it].effect == Effect::Size);
        self.assuming(var, Interval::point(size), |this| {
            sizes.all(|&it| this.bounds[it].high >= this.domains[it].hull().high.min(size - 1))
        })
    }

    /// The fewest values that the lines can have if the variable lies in `range`.
    pub(crate) fn min_values(&mut self, lines: &[Line], var: VarId, range: Interval) -> i128 {
        self.assuming(var, range, |this| min_values_in(&this.propagator(Target::Var(var)), lines))
    }
}

/// A lower bound on the number of values in these lines.
pub(crate) fn min_values_in(propagator: &Propagator, lines: &[Line]) -> i128 {
    let schema = propagator.scope.schema;
    let length = |axis: AxisId| {
        propagator.bounds_of(&schema.axes[axis].length).map_or(0, |it| it.low.max(0))
    };
    let of_row = |row: &Row| {
        let of_item = |item: &Item| match *item {
            Item::Literal(_) => 1,
            Item::Values(var) => {
                let lengths = schema.variables[var].dimensions.iter().map(|&axis| length(axis));
                lengths.fold(1, i128::saturating_mul)
            }
        };
        row.items.iter().map(of_item).fold(0, i128::saturating_add)
    };
    let of_alternative =
        |it: &Alternative| of_row(&it.row).saturating_add(min_values_in(propagator, &it.body));
    let of_line = |line: &Line| match line {
        Line::Row(row) => of_row(row),
        Line::OneOf { choice, alternatives } => match propagator.scope.get(*choice) {
            Ok(chosen) => of_alternative(&alternatives[chosen as usize]),
            Err(_) => alternatives.iter().map(of_alternative).min().unwrap_or(0),
        },
        Line::Repeat(repeat) => {
            length(repeat.axis).saturating_mul(min_values_in(propagator, &repeat.body))
        }
    };
    lines.iter().map(of_line).fold(0, i128::saturating_add)
}
