//! Walks the layout in input order, and gives each variable the legal value nearest to a proposal.

use rustc_hash::FxHashSet;

use super::counts;
use super::digits::{self, Digits};
use super::partial::PartialInput;
use super::plan::{Plan, RuleId};
use super::proposer::{OnReject, Proposer, Slot};
use super::sums::Sums;
use crate::legality::{TupleKey, applies, check_rule, holds, is_legal};
use crate::propagate::Target;
use crate::schema::{
    AxisId, Item, Line, MAX_VALUES, Predicate, ROOT, Repeat, Role, Row, Schema, VarId,
};
use crate::{Interval, Values};

/// How many values near a proposal are tried.
const NEIGHBOURS: usize = 48;
/// How often `OnReject::Retry` asks for one value, and the least number of tries at one round.
const PROPOSAL_TRIES: usize = 3;
const ROUND_TRIES: usize = 24;
/// The proposer is asked whether it is cancelled once in so many tries.
const POLL_INTERVAL: usize = 1 << 12;

/// Why an attempt to build an input failed.
#[derive(Clone, Copy)]
pub(crate) struct DeadEnd {
    /// The last rule that rejected a value, if any did.
    pub(crate) rule: Option<RuleId>,
    /// How many values were drafted or tried.
    pub(crate) work: usize,
}

pub(crate) type Built = Result<Values, DeadEnd>;

struct Builder<'a, P> {
    partial: PartialInput<'a>,
    proposer: &'a mut P,
    /// For each variable, the first proposal for each item of the current array or repeat.
    drafts: Vec<Vec<i64>>,
    /// For each axis, the first item of the current array or repeat.
    group_starts: Vec<usize>,
    /// For each `distinct`, the tuples so far.
    seen: Vec<FxHashSet<TupleKey>>,
    sums: Sums,
    /// The big integer that is being built, if any is.
    digits: Option<Digits>,
    /// The lines of the current block, and how many times it may occur in the input.
    block: (&'a [Line], usize),
    /// For each axis, whether its current item has met a dead end.
    is_retried: Vec<bool>,
    /// How many explicit values the input has now, and the most that it has had before a rollback.
    assigned: usize,
    most_assigned: usize,
    drafted: usize,
    dead_end: DeadEnd,
    is_cancelled: bool,
}

/// Builds a legal input from the proposals, or reports a dead end.
pub(crate) fn build(schema: &Schema, plan: &Plan, proposer: &mut impl Proposer) -> Built {
    let mut builder = Builder {
        partial: PartialInput::new(schema, plan),
        proposer,
        drafts: vec![Vec::new(); schema.variables.len()],
        group_starts: vec![0; schema.axes.len()],
        seen: schema.rules.iter().map(|_| FxHashSet::default()).collect(),
        sums: Sums::default(),
        digits: None,
        block: (&schema.lines, 1),
        is_retried: vec![false; schema.axes.len()],
        assigned: 0,
        most_assigned: 0,
        drafted: 0,
        dead_end: DeadEnd { rule: None, work: 0 },
        is_cancelled: false,
    };
    if builder.input().is_some() && is_legal(&builder.partial.scope) {
        return Ok(builder.partial.scope.values.into_owned());
    }
    Err(DeadEnd { work: builder.dead_end.work + builder.drafted, ..builder.dead_end })
}

impl<'a, P: Proposer> Builder<'a, P> {
    fn schema(&self) -> &'a Schema {
        self.partial.scope.schema
    }

    fn input(&mut self) -> Option<()> {
        self.proposer.draft(&self.partial, ROOT, 1, &mut self.drafts)?;
        self.lines(&self.schema().lines)?;
        self.check_deferred(ROOT).filter(|()| !self.proposer.is_cancelled())
    }

    fn lines(&mut self, lines: &'a [Line]) -> Option<()> {
        lines.iter().try_for_each(|line| match line {
            Line::Row(row) => self.row(row),
            Line::OneOf { choice, alternatives } => {
                let chosen = self.assign(*choice)? as usize;
                self.partial.scope.skip_absent(*choice, chosen);
                self.row(&alternatives[chosen].row)?;
                self.lines(&alternatives[chosen].body)
            }
            Line::Repeat(repeat) => self.repeat(repeat),
        })
    }

    fn row(&mut self, row: &Row) -> Option<()> {
        row.items.iter().try_for_each(|item| match *item {
            Item::Literal(_) => Some(()),
            Item::Values(var) => match &self.schema().variables[var].dimensions[..] {
                [] => self.assign(var).map(drop),
                axes => {
                    self.digits = Digits::new(&self.partial, var);
                    let result = self.group(axes, &[var], |this, _| this.assign(var).map(drop));
                    self.digits = None;
                    result
                }
            },
        })
    }

    fn repeat(&mut self, repeat: &'a Repeat) -> Option<()> {
        let (outer, axis, plan) = (self.block, repeat.axis, self.partial.plan);
        let result = self.group(&[axis], &plan.axes[axis].variables, |this, rounds| {
            this.block = (&repeat.body, outer.1.saturating_mul(rounds));
            // The last few tuples of a crowded `distinct` take as many tries as there are rounds.
            let tries = ROUND_TRIES + rounds * plan.axes[axis].properties.len();
            let assigned = this.assigned;
            for attempt in 0..if P::ON_REJECT == OnReject::Retry { tries } else { 1 } {
                this.is_retried[axis] = attempt > 0;
                if this.round(repeat).is_some() {
                    return Some(());
                }
                this.partial.scope.roll_back(axis);
                this.assigned = assigned;
                this.count_try()?;
            }
            None
        });
        self.block = outer;
        result
    }

    fn round(&mut self, repeat: &'a Repeat) -> Option<()> {
        let scope = &mut self.partial.scope;
        if let Some((var, first)) = &repeat.round {
            let index = scope.position(repeat.axis).ok()?.0 as i128;
            scope.push(*var, scope.value(first).ok()?.checked_add(index)?.try_into().ok()?);
        }
        self.lines(&repeat.body)?;
        self.check_deferred(repeat.axis)
    }

    /// Checks the rules that had to wait until the axis's current item was finished.
    fn check_deferred(&mut self, axis: AxisId) -> Option<()> {
        let is_broken =
            |&&id: &&RuleId| check_rule(&self.partial.scope, &self.schema().rules[id]).is_err();
        let broken = self.partial.plan.axes[axis].deferred.iter().find(is_broken);
        broken.map_or(Some(()), |&rule| self.blame(rule))
    }

    /// Builds the items of an array or a repeat. `fill` builds one item, and is given their number.
    fn group(
        &mut self,
        axes: &[AxisId],
        variables: &[VarId],
        mut fill: impl FnMut(&mut Self, usize) -> Option<()>,
    ) -> Option<()> {
        let (schema, axis) = (self.schema(), axes[axes.len() - 1]);
        let within = schema.enclosing(axis);
        let known = self.partial.scope.group(within, axis);
        if let (Some(counter), None) = (schema.axes[axis].counter, known) {
            self.assign(counter)?;
        }
        axes.iter().try_for_each(|&axis| self.open(within, axis))?;
        let items = self.partial.scope.group(within, axis)?;
        if items.is_empty() {
            return Some(());
        }
        self.group_starts[axis] = items.start;
        self.partial.enter(axis);
        let outer = self.sums.depth();
        let result = self.prepare(axis, variables, items.len()).and_then(|()| {
            items.clone().try_for_each(|item| {
                self.partial.scope.seek(axis, item);
                self.sums.allot(outer, items.end - item, P::ON_REJECT == OnReject::Retry);
                fill(self, items.len())?;
                self.commit(axis, outer);
                Some(())
            })
        });
        self.sums.close(outer);
        self.partial.scope.leave(within, axis);
        self.partial.leave(axis);
        result
    }

    /// Evaluates the axis's length and creates its items, unless an earlier array already has.
    fn open(&mut self, within: AxisId, axis: AxisId) -> Option<()> {
        let scope = &mut self.partial.scope;
        if scope.group(within, axis).is_some() {
            return Some(());
        }
        let length = usize::try_from(scope.value(&scope.schema.axes[axis].length).ok()?).ok()?;
        let parents = scope.group(within, scope.schema.axes[axis].parent)?;
        if length.checked_mul(parents.len())? > MAX_VALUES - scope.values.count(axis) {
            return None;
        }
        parents.for_each(|_| scope.values.to_mut().open(axis, length));
        Some(())
    }

    /// Drafts the values of an array or a repeat, and starts tracking its tuples and sums.
    fn prepare(&mut self, axis: AxisId, variables: &[VarId], count: usize) -> Option<()> {
        let plan = &self.partial.plan.axes[axis];
        self.drafted += count;
        // Arrays that share an axis are drafted together, at the first of them.
        if variables.first() == plan.variables.first()
            && self.proposer.draft(&self.partial, axis, count, &mut self.drafts).is_none()
        {
            return plan.properties.first().and_then(|&rule| self.blame(rule));
        }
        plan.properties.iter().for_each(|&rule| self.seen[rule] = FxHashSet::default());
        if P::ON_REJECT != OnReject::Fail {
            for &var in variables {
                let draw = || self.proposer.draw();
                counts::adjust(&mut self.partial, var, &mut self.drafts[var], draw);
            }
        }
        self.sums.open(&self.partial, axis);
        Some(())
    }

    /// Records a finished item's terms in the sums, and its tuples in the `distinct` rules.
    fn commit(&mut self, axis: AxisId, outer: usize) {
        self.sums.spend(&self.partial, outer);
        for &rule in &self.partial.plan.axes[axis].properties {
            if let Some(key) = self.key(rule) {
                self.seen[rule].insert(key);
            }
        }
    }

    /// The tuple of a `distinct` at the current item, once all its values are chosen.
    fn key(&self, rule: RuleId) -> Option<TupleKey> {
        let rule = &self.schema().rules[rule];
        let Predicate::Distinct { tuple, unordered } = &rule.predicate else { return None };
        let values = tuple.iter().map(|&var| self.partial.scope.get(var));
        let counts =
            values.clone().all(|value| value.is_ok()) && applies(&self.partial.scope, rule);
        counts.then(|| TupleKey::new(values.flatten(), *unordered))
    }

    /// Chooses the variable's value at the current item. `None` is a dead end.
    fn assign(&mut self, var: VarId) -> Option<i64> {
        let variable = &self.schema().variables[var];
        self.assigned += usize::from(variable.role == Role::Explicit);
        self.most_assigned = self.most_assigned.max(self.assigned);
        let mut range =
            self.sums.allowed(&self.partial, Target::Var(var)).intersect(self.in_order(var));
        if let Some(digits) = &mut self.digits {
            range = range.intersect(digits.allowed(&self.partial.scope, var));
        }
        let range = self.partial.allowed(var, range);
        let least = self.partial.domains[var].first_at_least(range.low);
        if self.assigned > MAX_VALUES || !least.is_some_and(|least| range.contains(least)) {
            let plan = &self.partial.plan.variables[var];
            self.dead_end.rule = plan.per_item.last().or(plan.rules.last()).copied();
            return None;
        }
        let index = self.partial.scope.current(variable.axis) - self.group_starts[variable.axis];
        let drafted =
            self.drafts[var].get(index).copied().filter(|_| !self.is_retried[variable.axis]);
        let mut slot = Slot { var, range, drafted, block: self.block };
        for _ in 0..if P::ON_REJECT == OnReject::Retry { PROPOSAL_TRIES } else { 1 } {
            let proposal = self.proposer.propose(&mut self.partial, &slot)?;
            if let Some(value) = self.assign_nearest(var, proposal, range) {
                return Some(value);
            }
            slot.drafted = None;
        }
        None
    }

    /// The bounds that `sorted` puts on the variable, given its previous value.
    fn in_order(&self, var: VarId) -> Interval {
        let (scope, axis) = (&self.partial.scope, self.schema().variables[var].axis);
        let sorted = self.partial.plan.variables[var].properties.iter().find_map(|&rule| {
            let rule = Some(&self.schema().rules[rule]).filter(|rule| applies(scope, rule))?;
            let Predicate::Sorted { descending, .. } = rule.predicate else { return None };
            let before = (self.group_starts[axis]..scope.current(axis))
                .rfind(|&it| scope.values.has(scope.schema, var, it))?;
            let bound = if descending { Interval::at_most } else { Interval::at_least };
            Some(bound(scope.values.columns[var][before].into()))
        });
        sorted.unwrap_or(Interval::ALL)
    }

    /// Assigns the value nearest to the proposal that violates no rule.
    fn assign_nearest(&mut self, var: VarId, proposal: i64, range: Interval) -> Option<i64> {
        let mut below = range.intersect(Interval::at_most(proposal.into()));
        let mut above = range.intersect(Interval::at_least(i128::from(proposal) + 1));
        for _ in 0..if P::ON_REJECT == OnReject::Fail { 1 } else { NEIGHBOURS } {
            self.count_try()?;
            let domain = &self.partial.domains[var];
            let down = domain.last_at_most(below.high).filter(|&it| below.contains(it));
            let up = domain.first_at_least(above.low).filter(|&it| above.contains(it));
            let candidates = down.into_iter().chain(up);
            let value = candidates.min_by_key(|it| (it.abs_diff(proposal), it.unsigned_abs()))?;
            self.partial.scope.push(var, value);
            let Some(rule) = self.violated_rule(var) else { return Some(value) };
            self.partial.scope.pop(var);
            self.dead_end.rule = Some(rule);
            let tried = i128::from(value);
            if value <= proposal {
                below = self.partial.allowed(var, Interval { high: tried - 1, ..below });
            } else {
                above = self.partial.allowed(var, Interval { low: tried + 1, ..above });
            }
        }
        None
    }

    fn violated_rule(&self, var: VarId) -> Option<RuleId> {
        let plan = &self.partial.plan.variables[var];
        let fails =
            |&&rule: &&RuleId| !holds(&self.partial.scope, &self.schema().rules[rule].predicate);
        let breaks = |&&rule: &&RuleId| match self.schema().rules[rule].predicate {
            Predicate::Numeral(_) => digits::has_needless_zero(&self.partial.scope, var),
            _ => self.key(rule).is_some_and(|key| self.seen[rule].contains(&key)),
        };
        plan.per_item.iter().find(fails).or_else(|| plan.properties.iter().find(breaks)).copied()
    }

    /// Counts a try, and gives up once the tries are out of all proportion to the input's size.
    fn count_try(&mut self) -> Option<()> {
        self.dead_end.work += 1;
        self.is_cancelled |=
            self.dead_end.work.is_multiple_of(POLL_INTERVAL) && self.proposer.is_cancelled();
        (!self.is_cancelled && self.dead_end.work < 4000 + 40 * self.most_assigned).then_some(())
    }

    fn blame(&mut self, rule: RuleId) -> Option<()> {
        self.dead_end.rule = Some(rule);
        None
    }
}
