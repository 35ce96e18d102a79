//! Evaluates expressions in a complete or partial input, at a current item of each axis.

use std::borrow::Cow;
use std::cell::Cell;
use std::convert::Infallible;
use std::ops::Range;

use crate::big;
use crate::operator::{NoValue, Operator, pair};
use crate::schema::{AxisId, Expr, FoldId, FoldKind, Members, Presence, ROOT, Schema, VarId};
use crate::values::is_among;
use crate::{Interval, Set, Values};

/// The cursor of an axis that is at no item.
pub(crate) const NO_ITEM: usize = usize::MAX;
pub(crate) const MAX_INDEXES: usize = 3;

pub(crate) struct Scope<'a> {
    pub(crate) schema: &'a Schema,
    pub(crate) values: Cow<'a, Values>,
    /// The current item of each axis.
    cursors: Vec<Cell<usize>>,
    /// The current value of each free index of the rule being checked.
    pub(crate) indexes: [Cell<i128>; MAX_INDEXES],
    /// A cache of each fold's last result, with the item of `within` that it was computed for.
    fold_cache: Vec<Cell<(usize, Result<i128, NoValue>)>>,
}

impl<'a> Scope<'a> {
    pub(crate) fn empty(schema: &'a Schema) -> Self {
        Self::new(schema, Cow::Owned(Values::new(schema)))
    }

    pub(crate) fn of(schema: &'a Schema, values: &'a Values) -> Self {
        Self::new(schema, Cow::Borrowed(values))
    }

    fn new(schema: &'a Schema, values: Cow<'a, Values>) -> Self {
        let cursors = vec![Cell::new(NO_ITEM); schema.axes.len()];
        cursors[ROOT].set(0);
        let fold_cache = vec![Cell::new((NO_ITEM, Err(NoValue::Unknown))); schema.folds.len()];
        Self { schema, values, cursors, indexes: Default::default(), fold_cache }
    }

    pub(crate) fn current(&self, axis: AxisId) -> usize {
        self.cursors[axis].get()
    }

    pub(crate) fn move_to(&self, axis: AxisId, item: usize) {
        self.cursors[axis].set(item);
    }

    /// Moves to an item, and moves each ancestor axis to the item above it.
    pub(crate) fn seek(&self, axis: AxisId, item: usize) {
        self.move_to(axis, item);
        if axis != ROOT && !self.siblings(axis).is_some_and(|items| items.contains(&item)) {
            self.seek(self.schema.axes[axis].parent, self.values.parent_of(axis, item));
        }
    }

    /// Resets the cursors of the axis and of its ancestors below `within`.
    pub(crate) fn leave(&self, within: AxisId, axis: AxisId) {
        if axis != within {
            self.move_to(axis, NO_ITEM);
            self.leave(within, self.schema.axes[axis].parent);
        }
    }

    /// The items of the axis under the current item of its parent.
    pub(crate) fn siblings(&self, axis: AxisId) -> Option<Range<usize>> {
        self.values.children(axis, self.current(self.schema.axes[axis].parent))
    }

    /// The items of the axis under the current item of an ancestor.
    pub(crate) fn group(&self, within: AxisId, axis: AxisId) -> Option<Range<usize>> {
        self.values.descendants(self.schema, axis, (within, self.current(within)))
    }

    /// Visits each item of the axis under the current item of `within`, then restores the cursors.
    pub(crate) fn each<E>(
        &self,
        within: AxisId,
        axis: AxisId,
        visit: &mut dyn FnMut() -> Result<(), E>,
    ) -> Result<(), E> {
        if axis == within {
            return visit();
        }
        let before = self.current(axis);
        let result = self.each(within, self.schema.axes[axis].parent, &mut || {
            self.siblings(axis).unwrap_or_default().try_for_each(|item| {
                self.move_to(axis, item);
                visit()
            })
        });
        self.move_to(axis, before);
        result
    }

    pub(crate) fn for_each(&self, within: AxisId, axis: AxisId, mut visit: impl FnMut()) {
        let Ok(()) = self.each::<Infallible>(within, axis, &mut || {
            visit();
            Ok(())
        });
    }

    pub(crate) fn push(&mut self, var: VarId, value: i64) {
        self.values.to_mut().columns[var].push(value);
    }

    pub(crate) fn pop(&mut self, var: VarId) {
        self.values.to_mut().columns[var].pop();
        self.invalidate_folds(|mentioned| mentioned == var);
    }

    /// Adds placeholders for the variables and repeats that the chosen row of a `one of` lacks.
    pub(crate) fn skip_absent(&mut self, choice: VarId, row: usize) {
        let is_absent =
            |it: Presence| it.is_some_and(|(of, rows)| of == choice && rows >> row & 1 == 0);
        for (id, axis) in self.schema.axes.iter().enumerate() {
            if is_absent(axis.presence) {
                self.values.to_mut().open(id, 0);
            }
        }
        for (var, variable) in self.schema.variables.iter().enumerate() {
            if is_absent(variable.presence) {
                match variable.dimensions.first() {
                    Some(&axis) => self.values.to_mut().open(axis, 0),
                    None => self.push(var, 0),
                }
            }
        }
    }

    /// Discards the values of the axis's current item, so that it can be built again.
    pub(crate) fn roll_back(&mut self, axis: AxisId) {
        let (schema, item) = (self.schema, self.current(axis));
        self.values.to_mut().roll_back(schema, axis, item);
        self.invalidate_folds(|var| schema.is_under(schema.variables[var].axis, axis));
        (axis + 1..schema.axes.len())
            .filter(|&below| schema.is_under(below, axis))
            .for_each(|below| self.move_to(below, NO_ITEM));
    }

    fn invalidate_folds(&self, has_changed: impl Fn(VarId) -> bool) {
        for (fold, result) in self.schema.folds.iter().zip(&self.fold_cache) {
            if fold.variables.iter().any(|&var| has_changed(var)) {
                result.set((NO_ITEM, Err(NoValue::Unknown)));
            }
        }
    }

    /// Fails unless the variable is known to occur here.
    pub(crate) fn occurs(&self, var: VarId) -> Result<(), NoValue> {
        self.is_chosen(self.schema.variables[var].presence)
    }

    /// Fails unless the `one of`, if there is any, is known to take one of these rows here.
    pub(crate) fn is_chosen(&self, presence: Presence) -> Result<(), NoValue> {
        match presence {
            Some((choice, rows)) if !is_among(self.get(choice)?, rows) => Err(NoValue::Absent),
            _ => Ok(()),
        }
    }

    pub(crate) fn get(&self, var: VarId) -> Result<i64, NoValue> {
        self.occurs(var)?;
        let item = self.current(self.schema.variables[var].axis);
        self.values.columns[var].get(item).copied().ok_or(NoValue::Unknown)
    }

    /// The characters of the big integer in the current item of its block.
    pub(crate) fn digits(&self, var: VarId) -> Result<&[i64], NoValue> {
        self.occurs(var)?;
        let items = self.siblings(self.schema.variables[var].axis);
        items.and_then(|items| self.values.columns[var].get(items)).ok_or(NoValue::Unknown)
    }

    /// The characters of any whole number, for comparing it with a big one.
    pub(crate) fn numeral<'s>(&'s self, expr: &'s Expr) -> Result<Cow<'s, [i64]>, NoValue> {
        match expr {
            Expr::BigVar(var) => self.digits(*var).map(Cow::Borrowed),
            Expr::BigNumber(numeral) => Ok(Cow::Borrowed(numeral)),
            _ => Ok(self.value(expr)?.to_string().bytes().map(i64::from).collect()),
        }
    }

    pub(crate) fn value(&self, expr: &Expr) -> Result<i128, NoValue> {
        match expr {
            Expr::Number(number) => Ok(*number),
            Expr::Var(var) => self.get(*var).map(i128::from),
            // One that does not fit is unknown to propagation. Legality compares its numeral.
            Expr::BigVar(_) | Expr::BigNumber(_) => {
                big::small(&self.numeral(expr)?).ok_or(NoValue::Unknown)
            }
            Expr::Border(var) | Expr::ElementAt(var, _) => {
                self.is_selected(expr)?;
                self.get(*var).map(i128::from)
            }
            Expr::Cell { array, .. } => {
                let value = self.values.columns[*array].get(self.cell(expr)?);
                value.map(|&value| value.into()).ok_or(NoValue::Unknown)
            }
            Expr::Index(index) => Ok(self.indexes[*index].get()),
            Expr::Position(axis) => self.position(*axis).map(|(position, _)| position as i128),
            Expr::Fold(fold) => self.fold(*fold),
            Expr::Abs(inner) => self.value(inner).map(i128::abs),
            Expr::Binary(operator, sides) => {
                let (left, right) = self.both(&sides[0], &sides[1])?;
                operator.apply(left, right)
            }
        }
    }

    pub(crate) fn both(&self, left: &Expr, right: &Expr) -> Result<(i128, i128), NoValue> {
        pair(self.value(left), self.value(right))
    }

    /// Fails unless the current element is one that a `Border` or an `ElementAt` selects.
    pub(crate) fn is_selected(&self, expr: &Expr) -> Result<(), NoValue> {
        match expr {
            Expr::Border(var) => {
                for &axis in &self.schema.variables[*var].dimensions {
                    let (position, length) = self.position(axis)?;
                    if position == 0 || position + 1 == length {
                        return Ok(());
                    }
                }
                Err(NoValue::Absent)
            }
            Expr::ElementAt(_, positions) => positions.iter().try_for_each(|(axis, wanted)| {
                let is_there = self.position(*axis)?.0 as i128 == self.value(wanted)?;
                is_there.then_some(()).ok_or(NoValue::Absent)
            }),
            _ => Ok(()),
        }
    }

    /// The item that a `Cell` stands for.
    pub(crate) fn cell(&self, expr: &Expr) -> Result<usize, NoValue> {
        let Expr::Cell { array, indexes, is_free } = expr else { return Err(NoValue::Unknown) };
        self.occurs(*array)?;
        let axes = self.schema.variables[*array].indexed_axes();
        let outermost = &self.schema.axes[axes[0]];
        self.is_chosen(outermost.presence)?;
        let outside =
            if *is_free { NoValue::Absent } else { NoValue::Illegal("has an index out of range") };
        let mut item = self.current(outermost.parent);
        for (&axis, index) in axes.iter().zip(indexes) {
            let mut items = self.values.children(axis, item).ok_or(NoValue::Unknown)?;
            let position = usize::try_from(self.value(index)?).ok();
            item = position.and_then(|position| items.nth(position)).ok_or(outside)?;
        }
        Ok(item)
    }

    /// The position of the current item among its siblings, and the number of siblings.
    pub(crate) fn position(&self, axis: AxisId) -> Result<(usize, usize), NoValue> {
        let item = self.current(axis);
        let siblings = self.siblings(axis).filter(|items| items.contains(&item));
        siblings.map(|items| (item - items.start, items.len())).ok_or(NoValue::Unknown)
    }

    pub(crate) fn is_member(&self, value: i128, members: &Members) -> Result<bool, NoValue> {
        for [low, high] in members {
            let (low, high) = self.both(low, high)?;
            if (low..=high).contains(&value) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(crate) fn set(&self, members: &Members) -> Result<Set, NoValue> {
        let run = |[low, high]: &[Expr; 2]| self.both(low, high).map(|(a, b)| Interval::new(a, b));
        members.iter().map(run).collect::<Result<Vec<_>, _>>().map(Set::of)
    }

    fn fold(&self, id: FoldId) -> Result<i128, NoValue> {
        let item = self.current(self.schema.folds[id].within);
        let (known_for, result) = self.fold_cache[id].get();
        if known_for == item {
            return result;
        }
        let result = self.compute(id);
        if result != Err(NoValue::Unknown) {
            self.fold_cache[id].set((item, result));
        }
        result
    }

    fn compute(&self, id: FoldId) -> Result<i128, NoValue> {
        let fold = &self.schema.folds[id];
        self.is_chosen(self.schema.axes[fold.over].presence)?;
        // Missing values are sought first: finding one at the last item would be quadratic.
        for &var in &fold.variables {
            let variable = &self.schema.variables[var];
            if self.schema.is_under(variable.block, fold.within) {
                if variable.block == fold.within {
                    self.occurs(var)?;
                }
                let items = self.group(fold.within, variable.axis).ok_or(NoValue::Unknown)?;
                if self.values.columns[var].len() < items.end {
                    return Err(NoValue::Unknown);
                }
            }
        }
        self.group(fold.within, fold.over).ok_or(NoValue::Unknown)?;
        let (operator, mut total) = match fold.kind {
            FoldKind::Sum | FoldKind::Count(_) => (Operator::Add, Some(0)),
            FoldKind::Min => (Operator::Min, None),
            FoldKind::Max => (Operator::Max, None),
        };
        self.each(fold.within, fold.over, &mut || {
            let term = match (self.value(&fold.term), &fold.kind) {
                (Err(NoValue::Absent), _) => return Ok(()),
                (term, FoldKind::Count(members)) => self.is_member(term?, members)?.into(),
                (term, _) => term?,
            };
            total = Some(total.map_or(Ok(term), |total| operator.apply(total, term))?);
            Ok(())
        })?;
        total.ok_or(NoValue::Absent)
    }
}
