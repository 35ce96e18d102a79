//! An index of which rules apply at each step of building, computed once for a schema.

use std::collections::BTreeSet;

use crate::schema::{AxisId, Expr, Line, Predicate, Role, Rule, Schema, VarId};

/// An index into [`Schema::rules`].
pub(crate) type RuleId = usize;

#[derive(Debug)]
pub(crate) struct Plan {
    pub(crate) variables: Vec<VarPlan>,
    pub(crate) axes: Vec<AxisPlan>,
    /// For each fold, the rules that bound it.
    pub(crate) folds: Vec<Vec<RuleId>>,
    /// Each branch of each `or`, and its opposite: the conditions that cases should sometimes meet.
    pub(crate) goals: Vec<Predicate>,
}

#[derive(Debug, Default)]
pub(crate) struct VarPlan {
    /// The rules that narrow the variable's domain, once for a whole array or repeat.
    pub(crate) rules: Vec<RuleId>,
    /// Those of `rules` that must be applied again at every item.
    pub(crate) per_item: Vec<RuleId>,
    /// The later variables of the same axis that `per_item` rules tie to this one, last first.
    pub(crate) lookahead: Vec<VarId>,
    /// The rules about many values together, such as `distinct`, that the variable is part of.
    pub(crate) properties: Vec<RuleId>,
    /// The indexes of the goals that mention the variable.
    pub(crate) goals: Vec<usize>,
    /// Whether some rule, or a branch of one, wants the variable to be prime.
    pub(crate) may_need_prime: bool,
    /// For the choice of a `one of`: whether any of its rows has a block.
    pub(crate) has_blocks: bool,
    pub(crate) effect: Effect,
}

/// What a variable's value does to the rest of the input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Effect {
    #[default]
    None,
    /// The variable bounds the values of an array or a repeat.
    Limit,
    /// A length depends on the variable, directly or through a rule.
    Size,
}

#[derive(Debug, Default)]
pub(crate) struct AxisPlan {
    pub(crate) variables: Vec<VarId>,
    /// The rules about the axis's items taken together, such as `distinct` and the graphs.
    pub(crate) properties: Vec<RuleId>,
    /// The rules that only a finished item can be checked against.
    pub(crate) deferred: Vec<RuleId>,
}

impl Plan {
    pub(crate) fn new(schema: &Schema) -> Self {
        let mut plan = Self {
            variables: schema.variables.iter().map(|_| VarPlan::default()).collect(),
            axes: schema.axes.iter().map(|_| AxisPlan::default()).collect(),
            folds: vec![Vec::new(); schema.folds.len()],
            goals: Vec::new(),
        };
        for (var, variable) in schema.variables.iter().enumerate() {
            plan.axes[variable.axis].variables.push(var);
        }
        let mentions: Vec<_> =
            schema.rules.iter().map(|it| schema.mentions(it.predicate.expressions())).collect();
        for (id, rule) in schema.rules.iter().enumerate() {
            plan.register(schema, id, rule, &mentions[id]);
            if rule.indexes.is_empty() {
                plan.find_goals(schema, &rule.predicate);
            }
        }
        plan.find_blocks(&schema.lines);
        plan.find_lookahead(schema, &mentions);
        plan.find_effects(schema, &mentions);
        plan
    }

    /// The variables on which a length depends.
    pub(crate) fn sizes(&self) -> Vec<VarId> {
        (0..self.variables.len()).filter(|&it| self.variables[it].effect == Effect::Size).collect()
    }

    /// Lists the rule under each variable, axis and fold that has to consult it.
    fn register(&mut self, schema: &Schema, id: RuleId, rule: &Rule, mentioned: &[VarId]) {
        let members = match &rule.predicate {
            Predicate::Distinct { tuple, .. } => tuple.clone(),
            Predicate::Sorted { var, .. } | Predicate::Numeral(var) => vec![*var],
            Predicate::Sequence(sequence) => sequence.steps.iter().map(|(var, _)| *var).collect(),
            Predicate::Connected(graph) => vec![graph.to],
            Predicate::Acyclic(graph) => graph.from.into_iter().chain([graph.to]).collect(),
            _ => Vec::new(),
        };
        if let Some(&var) = members.first() {
            self.axes[schema.variables[var].axis].properties.push(id);
        }
        members.iter().for_each(|&var| self.variables[var].properties.push(id));

        let mut is_enforced_by_domain = false;
        for &var in mentioned.iter().filter(|&&var| schema.can_narrow(rule, var)) {
            self.variables[var].rules.push(id);
            let is_invariant = is_invariant_bound(schema, rule, var, mentioned);
            if rule.axis == schema.variables[var].axis && !is_invariant {
                self.variables[var].per_item.push(id);
            }
            is_enforced_by_domain |= is_invariant;
        }
        for expr in rule.predicate.expressions() {
            schema.walk(expr, &mut |part| {
                if let Expr::Fold(fold) = *part
                    && rule.indexes.is_empty()
                    && schema.is_under(schema.folds[fold].within, rule.axis)
                {
                    self.folds[fold].push(id);
                }
            });
        }
        if !is_enforced_by_domain
            && (!rule.is_implied || matches!(rule.predicate, Predicate::Unambiguous))
        {
            self.axes[rule.axis].deferred.push(id);
        }
    }

    fn find_goals(&mut self, schema: &Schema, predicate: &Predicate) {
        if let Predicate::Prime { subject: Expr::Var(var), is_prime: true } = *predicate {
            self.variables[var].may_need_prime = true;
        }
        for part in predicate.parts() {
            self.find_goals(schema, part);
            if let Predicate::Any(_) = predicate {
                for var in schema.mentions(part.expressions()) {
                    self.variables[var].goals.extend([self.goals.len(), self.goals.len() + 1]);
                }
                self.goals.extend([part.clone(), part.clone().negated()]);
            }
        }
    }

    fn find_blocks(&mut self, lines: &[Line]) {
        for line in lines {
            match line {
                Line::Row(_) => {}
                Line::Repeat(repeat) => self.find_blocks(&repeat.body),
                Line::OneOf { choice, alternatives } => {
                    self.variables[*choice].has_blocks =
                        alternatives.iter().any(|it| !it.body.is_empty());
                    alternatives.iter().for_each(|it| self.find_blocks(&it.body));
                }
            }
        }
    }

    fn find_lookahead(&mut self, schema: &Schema, mentions: &[Vec<VarId>]) {
        for var in (0..schema.variables.len()).rev() {
            let is_later = |&&other: &&VarId| {
                other > var && schema.variables[other].axis == schema.variables[var].axis
            };
            let tied = self.variables[var].per_item.iter().flat_map(|&rule| &mentions[rule]);
            let direct = BTreeSet::from_iter(tied.filter(is_later));
            let indirect = direct.iter().flat_map(|&&it| &self.variables[it].lookahead);
            let all = BTreeSet::from_iter(indirect.chain(direct.iter().copied()));
            self.variables[var].lookahead = all.into_iter().rev().copied().collect();
        }
    }

    fn find_effects(&mut self, schema: &Schema, mentions: &[Vec<VarId>]) {
        let lengths = schema.mentions(schema.axes.iter().map(|axis| &axis.length));
        let is_free = |var: VarId| schema.variables[var].role != Role::Round;
        let is_single = |var: VarId| is_free(var) && schema.variables[var].dimensions.is_empty();
        for var in (0..schema.variables.len()).rev() {
            let mut effect =
                if lengths.contains(&var) && is_free(var) { Effect::Size } else { Effect::None };
            let axis: AxisId = schema.variables[var].axis;
            let shared =
                mentions.iter().filter(|mentioned| is_single(var) && mentioned.contains(&var));
            for &later in shared.flatten().filter(|&&other| other > var) {
                if self.variables[later].effect == Effect::Size {
                    effect = Effect::Size;
                } else if effect == Effect::None && schema.variables[later].axis > axis {
                    effect = Effect::Limit;
                }
            }
            self.variables[var].effect = effect;
        }
    }
}

/// Whether the rule compares the bare variable with values fixed before its array or repeat starts.
fn is_invariant_bound(schema: &Schema, rule: &Rule, var: VarId, mentioned: &[VarId]) -> bool {
    let (variable, bare) = (&schema.variables[var], Expr::Var(var));
    let others = match &rule.predicate {
        Predicate::Compare(one, _, other) | Predicate::Compare(other, _, one) if *one == bare => {
            vec![other]
        }
        Predicate::In(subject, members) if *subject == bare => {
            members.as_flattened().iter().collect()
        }
        _ => return false,
    };
    let mut is_fixed = true;
    for other in others {
        schema.walk(other, &mut |part| {
            is_fixed &= !matches!(part, Expr::Position(_)) && part.variable() != Some(var);
        });
    }
    let is_outer = |&other: &VarId| {
        let outer = schema.variables[other].axis;
        other < var
            && outer != variable.axis
            && schema.axes[outer].is_repeat
            && schema.is_under(variable.axis, outer)
    };
    is_fixed && mentioned.iter().filter(|&&other| other != var).all(is_outer)
}
