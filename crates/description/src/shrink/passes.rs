//! The shrinker's passes over an input of any description.

use std::collections::{BTreeMap, BTreeSet};

use super::cut::{Cut, References, references};
use super::editor::{Editor, MAX_ROUNDS};
use super::rank::EXACT_PLACES;
use super::reductions::{chunks, try_reductions};
use crate::big::{NINE, ZERO};
use crate::build::Effect;
use crate::schema::VarId;
use crate::{ValueId, Values, primes};
use gridcheck_model::Steps;

/// The most values that a pass handles one by one.
const MAX_SINGLES: usize = 200;

impl<'a> Editor<'a> {
    /// Lowers each size, removing positions from the end or from the start.
    pub(crate) fn trim(self) -> Steps<'a, Values> {
        let ends = self.sizes().into_iter().flat_map(|id| [(id, true), (id, false)]);
        let cut = move |&(id, from_end): &(ValueId, bool), amount: u64| {
            self.repair(self.trimmed(id, amount, from_end))
        };
        try_reductions(ends.collect(), move |&(id, _)| self.height(id), cut)
    }

    /// Trims with the wide numbers at their extremes, since fewer of those may still overflow.
    pub(crate) fn trim_and_raise(self) -> Steps<'a, Values> {
        let mut wide = self.wide_variables();
        wide.extend(self.variables().filter(|&var| self.schema.variables[var].is_big()));
        let sizes = if wide.is_empty() { Vec::new() } else { self.sizes() };
        let cut = move |&id: &ValueId, amount: u64| {
            let mut edited = self.trimmed(id, amount, true);
            for &var in &wide {
                let (domain, column) = (self.domain(var), &self.input.columns[var]);
                let is_negative =
                    column.iter().max_by_key(|it| it.unsigned_abs()).is_some_and(|it| *it < 0);
                edited.columns[var].fill(domain.nth(if is_negative { 0 } else { u64::MAX }));
            }
            self.repair(edited)
        };
        try_reductions(sizes, move |&id| self.height(id), cut)
    }

    /// Removes chunks of positions from anywhere in what a size measures.
    pub(crate) fn cut(self) -> Steps<'a, Values> {
        let cuts = self.sizes().into_iter().flat_map(move |(var, item)| {
            let has_references = !references(self.schema, self.plan, var).is_empty();
            let ways = [References::Follow, References::Drop, References::Stay].into_iter();
            let ways = ways.filter(move |&way| has_references || way == References::Stay);
            let length = usize::try_from(self.value((var, item))).unwrap_or(0);
            let is_useful =
                self.height((var, item)) > 0 && (self.effect(var) == Effect::Size || length <= 128);
            let mut positions = if is_useful { chunks(length) } else { Vec::new() };
            // Two neighbours often cancel each other, and the chunks have only every other pair.
            if is_useful && length <= 32 {
                positions.extend((1..length.saturating_sub(1)).step_by(2).map(|at| at..at + 2));
            }
            ways.flat_map(move |references| {
                positions.clone().into_iter().map(move |positions| Cut {
                    var,
                    item,
                    positions,
                    references,
                })
            })
        });
        Steps::lazy(cuts, move |cut| {
            let fits = cut.positions.len() as u64 <= self.height((cut.var, cut.item));
            fits.then(|| self.repair(cut.apply(self.schema, self.plan, self.input)))?
        })
    }

    /// Sets all the values of one variable to the simplest, or failing that to their ranks.
    pub(crate) fn reset_all(self) -> Steps<'a, Values> {
        let edits = self.variables().flat_map(|var| [(var, false), (var, true)]);
        Steps::lazy(edits, move |(var, keeps_order)| {
            let ids = self.reducible(var);
            if keeps_order {
                self.ranked(&ids)
            } else {
                self.edit(&ids, |var, _| self.simplest(var))
            }
        })
    }

    /// Sets chunks of the values of one variable to the simplest.
    pub(crate) fn reset_chunks(self) -> Steps<'a, Values> {
        let ids: Vec<_> = self.variables().map(|var| self.reducible(var)).collect();
        let parts: Vec<_> = ids.iter().map(|ids| chunks(ids.len())).collect();
        let edits = parts.into_iter().enumerate();
        let edits = edits.flat_map(|(at, parts)| parts.into_iter().map(move |it| (at, it)));
        Steps::lazy(edits, move |(at, part)| self.edit(&ids[at][part], |var, _| self.simplest(var)))
    }

    /// Lowers values that may have to move in step: all numbers, one variable's, or all equal ones.
    pub(crate) fn lower_together(self) -> Steps<'a, Values> {
        let is_number = |var: &VarId| self.is_explicit_number(*var);
        let all: Vec<_> =
            self.variables().filter(is_number).flat_map(|var| self.reducible(var)).collect();
        let mut equal: BTreeMap<i64, Vec<ValueId>> = BTreeMap::new();
        for id in self.variables().flat_map(|var| self.reducible(var)).take(MAX_SINGLES) {
            equal.entry(self.value(id)).or_default().push(id);
        }
        let mut equal: Vec<Vec<ValueId>> = equal.into_values().collect();
        equal.sort_unstable();
        let of_variables = self.variables().map(|var| self.reducible(var));
        let groups = [all].into_iter().chain(of_variables).chain(equal).filter(|ids| ids.len() > 1);
        self.lower(groups.collect())
    }

    /// Replaces the wide numbers by their ranks, or by their geometric mean, which keeps a product.
    pub(crate) fn compress(self) -> Steps<'a, Values> {
        let ids: Vec<_> =
            self.wide_variables().into_iter().flat_map(|var| self.reducible(var)).collect();
        Steps::lazy([true, false], move |keeps_order| {
            if keeps_order {
                return self.ranked(&ids);
            }
            let logarithms =
                ids.iter().map(|&id| (self.value(id).unsigned_abs().max(1) as f64).ln());
            let mean = (logarithms.sum::<f64>() / ids.len().max(1) as f64).exp().ceil() as i64;
            self.edit(&ids, |_, value| mean * value.signum())
        })
    }

    /// Lowers each value alone, unless there are too many.
    pub(crate) fn lower_each(self) -> Steps<'a, Values> {
        let ids = self.variables().flat_map(|var| self.reducible(var)).take(MAX_SINGLES + 1);
        let singles: Vec<_> = ids.map(|id| vec![id]).collect();
        self.lower(if singles.len() > MAX_SINGLES { Vec::new() } else { singles })
    }

    /// Makes a negative number positive.
    pub(crate) fn negate(self) -> Steps<'a, Values> {
        let ids = self.variables().flat_map(move |var| self.reducible(var));
        let ids = ids.filter(move |&it| self.value(it) < 0);
        Steps::lazy(ids.take(MAX_ROUNDS), move |id| {
            self.edit(&[id], |_, value| value.saturating_neg())
        })
    }

    /// Moves a number's amount into the one before it, which keeps their sum.
    pub(crate) fn merge_neighbours(self) -> Steps<'a, Values> {
        let numbers = self.variables().filter(move |&var| self.is_content(var));
        let pairs = numbers.flat_map(move |var| {
            Vec::from_iter(self.reducible(var).windows(2).map(|it| [it[0], it[1]]).take(MAX_ROUNDS))
        });
        Steps::lazy(pairs, move |[kept, lost]| {
            let mut edited = self.input.clone();
            let amount = self.value(lost).checked_sub(self.simplest(lost.0))?;
            edited.columns[kept.0][kept.1] = self.value(kept).checked_add(amount)?;
            edited.columns[lost.0][lost.1] = self.simplest(lost.0);
            let is_possible = self.domain(kept.0).contains(edited.columns[kept.0][kept.1]);
            is_possible.then(|| self.repair(edited))?
        })
    }

    /// Swaps two numbers wherever they occur, as one renames vertices.
    pub(crate) fn swap_labels(self) -> Steps<'a, Values> {
        let all = |var| self.input.occurrences(self.schema, var).map(move |(item, _)| (var, item));
        let contents = self.variables().filter(|&var| self.is_content(var));
        let ids: Vec<_> = contents.flat_map(all).take(MAX_SINGLES).collect();
        let values = BTreeSet::from_iter(ids.iter().map(|&id| self.value(id)));
        let values = Vec::from_iter(values.into_iter().take(6)); // Enough for 15 swaps.
        let pairs =
            Vec::from_iter((0..values.len()).flat_map(|at| (0..at).map(move |other| (at, other))));
        Steps::lazy(pairs, move |(one, other)| {
            let (one, other) = (values[one], values[other]);
            self.edit(&ids, |_, value| {
                if value == one || value == other { value ^ one ^ other } else { value }
            })
        })
    }

    /// Lowers a digit of a big integer by one and makes the later ones nines, as subtraction does.
    pub(crate) fn borrow(self) -> Steps<'a, Values> {
        let bigs = self.variables().filter(move |&var| self.schema.variables[var].is_big());
        let digits = bigs.flat_map(move |var| {
            let numbers = self.input.starts[self.schema.variables[var].axis].windows(2);
            numbers.take(MAX_ROUNDS).flat_map(move |number| {
                let (start, end) = (number[0] as usize, number[1] as usize);
                (start.max(end.saturating_sub(EXACT_PLACES + 1))..end).map(move |at| (var, at..end))
            })
        });
        Steps::lazy(digits, move |(var, digits)| {
            let mut edited =
                (self.value((var, digits.start)) > ZERO).then(|| self.input.clone())?;
            edited.columns[var][digits.start] -= 1;
            edited.columns[var][digits.start + 1..digits.end].fill(NINE);
            self.repair(edited)
        })
    }

    fn lower(self, groups: Vec<Vec<ValueId>>) -> Steps<'a, Values> {
        let height =
            move |ids: &Vec<ValueId>| ids.iter().map(|&it| self.height(it)).min().unwrap_or(0);
        let lower = move |ids: &Vec<ValueId>, amount: u64| {
            self.edit(ids, |var, value| {
                let domain = self.domain(var);
                let index = domain.index_of(value);
                let is_below = value < self.simplest(var);
                let lowered = domain.nth(if is_below { index + amount } else { index - amount });
                // Repair would take a prime that is lowered a little back to itself.
                let is_prime = self.plan.variables[var].may_need_prime
                    && primes::at_most(value.into()) == value.into();
                if is_prime { primes::at_most(lowered.into()) as i64 } else { lowered }
            })
        };
        try_reductions(groups, height, lower)
    }

    /// Moves the values as near to the simplest as is possible without changing their order.
    fn ranked(self, ids: &[ValueId]) -> Option<Values> {
        let mut values: Vec<_> = ids.iter().map(|&id| self.value(id)).collect();
        values.sort_unstable();
        values.dedup();
        let rank = |value: i64| values.partition_point(|&other| other < value) as i64;
        self.edit(ids, |var, value| {
            let (domain, simplest) = (self.domain(var), self.simplest(var));
            let steps = rank(value) - rank(simplest)
                + i64::from(value > simplest && values.binary_search(&simplest).is_err());
            domain.nth(domain.index_of(simplest).saturating_add_signed(steps))
        })
    }

    fn trimmed(self, (var, item): ValueId, amount: u64, from_end: bool) -> Values {
        let length = self.value((var, item)).max(0) as usize;
        let start = if from_end { length.saturating_sub(amount as usize) } else { 0 };
        let cut = Cut {
            var,
            item,
            positions: start..start + amount as usize,
            references: References::Follow,
        };
        cut.apply(self.schema, self.plan, self.input)
    }
}
