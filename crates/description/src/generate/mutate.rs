//! One random edit that ties a value to others of the same input, or to a constant of a program.

use crate::build::Effect;
use crate::schema::VarId;
use crate::shrink::Editor;
use crate::{ValueId, Values};
use gridcheck_model::Draw;

impl Editor<'_> {
    /// `None` if the edit leads to no legal input.
    pub(crate) fn mutate(self, constants: &[i64], draw: &mut Draw) -> Option<Values> {
        let target = self.any_value(|var| self.effect(var) != Effect::Size, draw)?;
        match draw.below(16) {
            0 => self.cut_one(draw),
            1 => self.grow(draw),
            2..5 => self.move_item(target, draw),
            5 => self.transform(target, draw),
            kind => {
                let (old, new) = (self.value(target), self.related(target, constants, draw)?);
                // Changing every copy of a value keeps the ties that it has.
                let ids = match kind {
                    6 => Vec::from_iter(self.peers(target.0).filter(|&it| self.value(it) == old)),
                    _ => vec![target],
                };
                self.edit(&ids, |_, _| new)
            }
        }
    }

    /// Each variable is as likely as any other, so that a single number is not lost beside an array.
    fn any_value(self, is_wanted: impl Fn(VarId) -> bool, draw: &mut Draw) -> Option<ValueId> {
        let occurs = |&var: &VarId| is_wanted(var) && !self.input.columns[var].is_empty();
        let variables = Vec::from_iter(self.variables().filter(occurs));
        let var = (!variables.is_empty()).then(|| draw.pick(&variables))?;
        let item = draw.below(self.input.columns[var].len());
        self.input.has(self.schema, var, item).then_some((var, item))
    }

    /// The values of every variable that has the same upper bound and is no size.
    fn peers(self, var: VarId) -> impl Iterator<Item = ValueId> {
        let high = move |var| self.domain(var).hull().high;
        let peers = self
            .variables()
            .filter(move |&it| high(it) == high(var) && self.effect(it) != Effect::Size);
        peers.flat_map(move |var| {
            self.input.occurrences(self.schema, var).map(move |it| (var, it.0))
        })
    }

    /// A new value for the target, within its domain.
    fn related(self, target: ValueId, constants: &[i64], draw: &mut Draw) -> Option<i64> {
        let (domain, kind) = (self.domain(target.0), self.schema.variables[target.0].kind);
        let mut other = || self.any_value(|var| self.schema.variables[var].kind == kind, draw);
        let (one, two) = (other()?, other()?);
        let [a, b, own] = [one, two, target].map(|it| i128::from(self.value(it)));
        let longer = std::cmp::max_by_key(one, two, |it| self.input.columns[it.0].len());
        let (column, start) = (&self.input.columns[longer.0], longer.1);
        let value = match draw.below(if self.is_explicit_number(target.0) { 17 } else { 5 }) {
            0 => domain.nth(draw.up_to(domain.last_index())).into(),
            1 => domain.nth(draw.pick(&[0, domain.last_index()])).into(),
            2 => own + draw.pick(&[1, -1, 2, -2]),
            3..6 => a,
            6 => a + b,
            7 => draw.pick(&[a - b, (a - b).abs(), -a]),
            8 => draw.pick(&[a * b, a * 2, a / 2, (a + b) / 2, 2 * a - b]),
            9 | 16 => column.iter().map(|&it| i128::from(it)).sum(),
            10 => column[start..].iter().take(draw.between(2, 4)).map(|&it| i128::from(it)).sum(),
            11 => {
                *if draw.below(2) == 0 { column.iter().min() } else { column.iter().max() }? as i128
            }
            _ if constants.is_empty() => draw.pick(&[a, own + 1, own - 1]),
            12 => i128::from(draw.pick(constants)) * draw.pick(&[-1, 2, 3]),
            13 => i128::from(draw.pick(constants)) - a,
            _ => draw.pick(constants).into(),
        };
        let value = i64::try_from(value + draw.pick(&[0, 0, 0, 0, 1, -1])).ok()?;
        domain.nearest(value).filter(|nearest| nearest.abs_diff(value) <= 1)
    }

    /// Lengthens something by one. Repair fills the new place, and later edits make use of it.
    fn grow(self, draw: &mut Draw) -> Option<Values> {
        let sizes = self.sizes();
        let size = (!sizes.is_empty()).then(|| draw.pick(&sizes))?;
        self.edit(&[size], |_, value| value.saturating_add(1))
    }

    /// Copies or swaps a whole item, such as a point or a query, with another of its axis.
    fn move_item(self, (var, item): ValueId, draw: &mut Draw) -> Option<Values> {
        let mut edited = self.input.clone();
        let (other, swaps) = (draw.below(edited.columns[var].len()), draw.below(3) == 0);
        for &var in &self.plan.axes[self.schema.variables[var].axis].variables {
            let column = &mut edited.columns[var];
            match self.effect(var) {
                Effect::Size => {}
                _ if swaps => column.swap(item, other),
                _ => column[item] = column[other],
            }
        }
        self.repair(edited)
    }

    /// Shifts or scales all the values of one kind, which takes their coincidences to large numbers.
    fn transform(self, (var, _): ValueId, draw: &mut Draw) -> Option<Values> {
        let ids = Vec::from_iter(self.peers(var));
        let greatest = ids.iter().map(|&it| self.value(it).saturating_abs()).max()?.max(1);
        let high = self.domain(var).nth(self.domain(var).last_index());
        let (factor, shift) = match draw.below(3) {
            0 => ((high / greatest).max(1), 0),
            1 => (1, high.saturating_sub(greatest)),
            _ => (draw.pick(&[1, 2, 3, 10]), draw.pick(&[0, 1, -1])),
        };
        self.edit(&ids, |_, value| value.saturating_mul(factor).saturating_add(shift))
    }
}
