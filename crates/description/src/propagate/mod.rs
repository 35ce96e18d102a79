//! Constraint propagation: which values the rules allow for one variable or fold.
//!
//! Bounds are computed up an expression, and the wanted interval is then carried down to the target
//! by inverting each operation (the HC4 algorithm). No value of a legal input is ever ruled out, so
//! compiling, building and enumerating can all rely on it.

mod logic;

use crate::operator::{NoValue, Operator};
use crate::schema::{Expr, Fold, FoldId, FoldKind, Predicate, Presence, Relation, VarId};
use crate::{Interval, Scope, Set, primes};

/// The variable or fold whose bounds are being narrowed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Target {
    Var(VarId),
    Fold(FoldId),
}

pub(crate) struct Propagator<'a> {
    pub(crate) scope: &'a Scope<'a>,
    /// The bounds of each variable, which stand in for a value that is not chosen yet.
    pub(crate) bounds: &'a [Interval],
    /// The target is assumed to occur, even if it is in a `one of`.
    pub(crate) target: Target,
    /// Whether the predicate at hand is a part of an `and` or an `or`.
    is_in_logic: bool,
}

impl<'a> Propagator<'a> {
    pub(crate) fn new(scope: &'a Scope<'a>, bounds: &'a [Interval], target: Target) -> Self {
        Self { scope, bounds, target, is_in_logic: false }
    }

    /// The bounds on the target within which the predicate can hold.
    pub(crate) fn allowed(&self, predicate: &Predicate) -> Interval {
        self.allowed_if_it_applies(predicate).unwrap_or(Interval::ALL)
    }

    /// The part of `set` that the predicate allows, with the holes that `in` and `!=` make.
    pub(crate) fn allowed_set(&self, predicate: &Predicate, set: &Set) -> Set {
        let is_target = |expr: &Expr| self.is_target(expr) && self.bounds_of(expr).is_some();
        match predicate {
            Predicate::In(subject, members) if is_target(subject) => {
                let runs = members.iter().map(|[low, high]| {
                    Some(Interval::new(self.bounds_of(low)?.low, self.bounds_of(high)?.high))
                });
                runs.collect::<Option<Vec<_>>>()
                    .map_or(set.clone(), |it| set.intersect(&Set::of(it)))
            }
            Predicate::Compare(left, Relation::Differs, right) => {
                let sides = [(left, right), (right, left)].into_iter();
                let others = sides.filter(|(side, _)| is_target(side)).map(|(_, other)| other);
                let holes = others.filter_map(|other| self.scope.value(other).ok());
                set.without(&Set::of(holes.map(Interval::point)))
            }
            Predicate::All(_) | Predicate::Any(_) => {
                self.in_logic().set_for_part(predicate, set).unwrap_or_else(|| set.clone())
            }
            _ => set.within(self.allowed(predicate)),
        }
    }

    fn allowed_if_it_applies(&self, predicate: &Predicate) -> Option<Interval> {
        match predicate {
            Predicate::Compare(left, relation, right) => {
                let (lefts, rights) = (self.bounds_of(left)?, self.bounds_of(right)?);
                let (for_left, for_right) = match relation {
                    Relation::Differs => return None,
                    Relation::Equal => (rights, lefts),
                    Relation::Less | Relation::AtMost => {
                        let margin = i128::from(*relation == Relation::Less);
                        let below = Interval::at_most(rights.high.saturating_sub(margin));
                        (below, Interval::at_least(lefts.low.saturating_add(margin)))
                    }
                };
                Some(self.narrow(left, for_left)?.intersect(self.narrow(right, for_right)?))
            }
            Predicate::In(subject, members) => {
                let mut ends = members.as_flattened().iter().map(|end| self.bounds_of(end));
                let first = ends.next()??;
                self.narrow(subject, ends.try_fold(first, |hull, end| Some(hull.hull(end?)))?)
            }
            Predicate::Prime { subject, is_prime: true } => {
                self.narrow(subject, primes::narrowed(self.bounds_of(subject)?))
            }
            Predicate::All(_) | Predicate::Any(_) => self.in_logic().bounds_for_part(predicate),
            _ => None,
        }
    }

    /// The bounds on an expression's value, or `None` if it may be absent.
    pub(crate) fn bounds_of(&self, expr: &Expr) -> Option<Interval> {
        let (scope, schema) = (self.scope, self.scope.schema);
        match expr {
            Expr::Abs(inner) => return Some(self.bounds_of(inner)?.abs()),
            Expr::Binary(operator, sides) => {
                return Some(forward(
                    *operator,
                    self.bounds_of(&sides[0])?,
                    self.bounds_of(&sides[1])?,
                ));
            }
            _ => {}
        }
        match scope.value(expr) {
            Ok(value) => return Some(Interval::point(value)),
            Err(NoValue::Unknown) => {}
            Err(_) => return None,
        }
        match *expr {
            Expr::Var(var) | Expr::Border(var) | Expr::ElementAt(var, _) => {
                (scope.is_selected(expr).is_ok() && self.occurs(var)).then(|| self.bounds[var])
            }
            Expr::Cell { array, is_free, .. } => {
                let variable = &schema.variables[array];
                let repeat = schema.axes[variable.indexed_axes()[0]].presence;
                let occurs = || self.occurs(array) && self.is_chosen(repeat);
                let exists = if is_free { scope.cell(expr).is_ok() } else { occurs() };
                // While an input is built, `bounds` are those of the current item and no other.
                let is_apart = self.is_in_logic || variable.dimensions.is_empty();
                let has_domain = is_apart && !variable.domain.is_empty();
                exists.then(|| if has_domain { variable.domain.hull() } else { self.bounds[array] })
            }
            Expr::Position(axis) => {
                let length = self.bounds_of(&schema.axes[axis].length)?;
                Some(Interval::new(0, length.high.max(1) - 1))
            }
            Expr::Fold(id) => self.bounds_of_fold(id),
            _ => None,
        }
    }

    /// Whether the variable is sure to occur, given that the target does.
    fn occurs(&self, var: VarId) -> bool {
        self.is_chosen(self.scope.schema.variables[var].presence)
    }

    fn is_chosen(&self, presence: Presence) -> bool {
        let schema = self.scope.schema;
        match (self.scope.is_chosen(presence), self.target) {
            (Err(NoValue::Unknown), Target::Var(target)) => {
                presence.is_some_and(|(choice, rows)| {
                    let target = &schema.variables[target];
                    let wanted = schema.rows_with(target.presence, target.block, choice);
                    wanted.is_some_and(|wanted| wanted & !rows == 0)
                })
            }
            (result, _) => result.is_ok(),
        }
    }

    fn bounds_of_fold(&self, id: FoldId) -> Option<Interval> {
        let fold = &self.scope.schema.folds[id];
        let is_outside = |&&var: &&VarId| self.scope.schema.variables[var].block == fold.within;
        if !self.is_chosen(self.scope.schema.axes[fold.over].presence)
            || !fold.variables.iter().filter(is_outside).all(|&var| self.occurs(var))
        {
            return None;
        }
        let size = self.bounds_of(&fold.size)?.intersect(Interval::at_least(0));
        let size = if fold.may_be_absent { size.hull(Interval::point(0)) } else { size };
        match fold.kind {
            FoldKind::Sum => Some(size.times(fold.term_bounds)),
            FoldKind::Count(_) => Some(Interval::new(0, size.high)),
            FoldKind::Min | FoldKind::Max => {
                let exists =
                    size.low > 0 || self.target == Target::Fold(id) || self.is_inside(fold);
                exists.then_some(fold.term_bounds)
            }
        }
    }

    /// Whether the target is part of one of the fold's terms, which therefore exists.
    pub(crate) fn is_inside(&self, fold: &Fold) -> bool {
        let schema = self.scope.schema;
        let axis = match self.target {
            Target::Var(var) => schema.variables[var].axis,
            Target::Fold(id) => schema.folds[id].within,
        };
        schema.is_under(axis, fold.over) && self.bounds_of(&fold.term).is_some()
    }

    fn is_target(&self, expr: &Expr) -> bool {
        match *expr {
            Expr::Var(var) | Expr::Border(var) | Expr::ElementAt(var, _) => {
                self.target == Target::Var(var)
            }
            Expr::Fold(id) => self.target == Target::Fold(id),
            _ => false,
        }
    }

    /// The values of the target with which the expression can lie in `wanted`.
    pub(crate) fn narrow(&self, expr: &Expr, wanted: Interval) -> Option<Interval> {
        match expr {
            _ if self.is_target(expr) => self.bounds_of(expr).map(|_| wanted),
            Expr::Abs(inner) => self.narrow(inner, Interval::new(-wanted.high, wanted.high)),
            Expr::Binary(operator, sides) => {
                let (left, right) = (self.bounds_of(&sides[0])?, self.bounds_of(&sides[1])?);
                let wanted = wanted.intersect(forward(*operator, left, right));
                if wanted.is_empty() {
                    return Some(Interval::EMPTY);
                }
                let [for_left, for_right] = backward(*operator, wanted, left, right);
                let by_left = self.narrow(&sides[0], for_left)?;
                Some(by_left.intersect(self.narrow(&sides[1], for_right)?))
            }
            Expr::Fold(id) => self.narrow_fold(&self.scope.schema.folds[*id], wanted),
            _ => Some(Interval::ALL),
        }
    }

    fn narrow_fold(&self, fold: &Fold, wanted: Interval) -> Option<Interval> {
        let (for_size, for_term) = match fold.kind {
            FoldKind::Count(_) => (Interval::at_least(wanted.low), Interval::ALL),
            FoldKind::Min => (Interval::ALL, Interval::at_least(wanted.low)),
            FoldKind::Max => (Interval::ALL, Interval::at_most(wanted.high)),
            FoldKind::Sum if fold.term_bounds.low < 0 => (Interval::ALL, Interval::ALL),
            FoldKind::Sum if fold.may_be_absent => (Interval::ALL, Interval::at_most(wanted.high)),
            FoldKind::Sum => (wanted.factors(fold.term_bounds), Interval::at_most(wanted.high)),
        };
        let by_size = self.narrow(&fold.size, for_size)?;
        if !self.is_inside(fold) {
            return Some(by_size);
        }
        Some(by_size.intersect(self.narrow(&fold.term, for_term)?))
    }
}

/// Forward propagation: the bounds on the result of an operation.
fn forward(op: Operator, left: Interval, right: Interval) -> Interval {
    if let Some(Ok(value)) = left.as_point().zip(right.as_point()).map(|(a, b)| op.apply(a, b)) {
        return Interval::point(value);
    }
    match op {
        Operator::Add => left.plus(right),
        Operator::Subtract => left.minus(right),
        Operator::Multiply => left.times(right),
        Operator::Divide => left.divided_by(right),
        Operator::Remainder => right.remainders(),
        Operator::Power => left.power(right),
        Operator::Min => Interval::new(left.low.min(right.low), left.high.min(right.high)),
        Operator::Max => Interval::new(left.low.max(right.low), left.high.max(right.high)),
    }
}

/// Backward propagation: the bounds on each operand for the result to lie in `wanted`.
fn backward(op: Operator, wanted: Interval, left: Interval, right: Interval) -> [Interval; 2] {
    match op {
        Operator::Add => [wanted.minus(right), wanted.minus(left)],
        Operator::Subtract => [wanted.plus(right), left.minus(wanted)],
        Operator::Multiply => [wanted.factors(right), wanted.factors(left)],
        Operator::Min => [Interval::at_least(wanted.low); 2],
        Operator::Max => [Interval::at_most(wanted.high); 2],
        Operator::Divide if right.low > 0 => {
            [wanted.times(right).plus(Interval::new(0, right.high - 1)), Interval::ALL]
        }
        // Each end moves inward to the nearest number with a wanted remainder.
        Operator::Remainder if right.low > 0 && right.as_point().is_some() => {
            let [low, high] = [left.low, left.high].map(|end| end.rem_euclid(right.low));
            let step = |at: i128, distance: i128| {
                if wanted.contains(at) { 0 } else { distance.rem_euclid(right.low) }
            };
            let low = left.low.saturating_add(step(low, wanted.low - low));
            let high = left.high.saturating_sub(step(high, high - wanted.high));
            [Interval::new(low, high), Interval::ALL]
        }
        Operator::Power if wanted.high > 0 && right.low > 0 => {
            let is_small = |base: i128| {
                Operator::Power.apply(base, right.low).is_ok_and(|it| it <= wanted.high)
            };
            let is_even = right.as_point().is_some_and(|exponent| exponent % 2 == 0);
            let root = last_where(1, wanted.high, is_small);
            let bases = Interval::new(if is_even { -root } else { i128::MIN }, root);
            [bases, exponents(wanted.high, left)]
        }
        Operator::Power if wanted.high > 0 => [Interval::ALL, exponents(wanted.high, left)],
        Operator::Divide | Operator::Remainder | Operator::Power => [Interval::ALL; 2],
    }
}

/// The exponents for which a power of one of the bases can be at most `most`.
fn exponents(most: i128, bases: Interval) -> Interval {
    if bases.low > 1 { Interval::new(0, most.ilog(bases.low).into()) } else { Interval::ALL }
}

/// Binary search for the last number that is `ok`, given that those come first. `low` if none is.
pub(crate) fn last_where(mut low: i128, mut high: i128, mut ok: impl FnMut(i128) -> bool) -> i128 {
    while low < high {
        let middle = high - (high - low) / 2;
        if ok(middle) { low = middle } else { high = middle - 1 }
    }
    low
}
