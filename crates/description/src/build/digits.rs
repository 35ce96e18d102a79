//! Keeps a big integer within its bounds while its length and its characters are chosen.

use super::partial::PartialInput;
use crate::big::{self, MINUS, NINE, Numeral, ZERO};
use crate::schema::{Expr, Format, Predicate, Relation, VarId};
use crate::{Interval, Scope};

pub(super) struct Digits {
    var: VarId,
    /// The least and the greatest value that the rules allow here.
    bounds: [Numeral; 2],
    /// The bounds that limit the next digit from below and from above. A bound does so only while
    /// it has the same length and starts with the characters so far.
    limits: [Option<Numeral>; 2],
}

impl Digits {
    /// `None` unless the variable is a big integer.
    pub(super) fn new(partial: &PartialInput, var: VarId) -> Option<Self> {
        let schema = partial.scope.schema;
        let Format::Big(mut bounds) = schema.variables[var].format.clone() else { return None };
        for &rule in &partial.plan.variables[var].rules {
            let Predicate::Compare(left, relation, right) = &schema.rules[rule].predicate else {
                continue;
            };
            let (other, end) = match (left, right) {
                // Constants are in the bounds already.
                (Expr::BigNumber(_), _) | (_, Expr::BigNumber(_)) => continue,
                (other, &Expr::BigVar(it)) if it == var => (other, 0),
                (&Expr::BigVar(it), other) if it == var => (other, 1),
                _ => continue,
            };
            let Ok(other) = partial.scope.numeral(other).map(Numeral::from) else { continue };
            let ends = match relation {
                Relation::Less => vec![(end, big::shifted(&other, [1, -1][end]))],
                Relation::AtMost => vec![(end, other)],
                Relation::Equal => vec![(0, other.clone()), (1, other)],
                Relation::Differs => Vec::new(),
            };
            for (end, bound) in ends {
                if big::compare(&bound, &bounds[end]).is_gt() == (end == 0) {
                    bounds[end] = bound;
                }
            }
        }
        Some(Self { var, bounds, limits: [None, None] })
    }

    /// The bounds on the next character, or on the length if `var` is its counter. This must be
    /// called once for each, in order.
    pub(super) fn allowed(&mut self, scope: &Scope, var: VarId) -> Interval {
        let lengths = big::lengths(&self.bounds);
        let Some((written, length)) = written(scope, var).filter(|_| var == self.var) else {
            return lengths[0].union(lengths[1]);
        };
        let Some(&last) = written.last() else {
            let least = if length == 1 { ZERO } else { ZERO + 1 };
            let starts = [digit(&self.limits_for(false, length), 0, least), Interval::point(MINUS)];
            let possible =
                starts.into_iter().zip(lengths).filter(|(_, it)| it.contains(length as i128));
            return possible.fold(Interval::EMPTY, |all, (start, _)| all.union(start));
        };
        if written.len() == 1 {
            self.limits = self.limits_for(last == MINUS, length);
        }
        for limit in &mut self.limits {
            limit.take_if(|limit| limit[written.len() - 1] != last);
        }
        digit(&self.limits, written.len(), if last == MINUS { ZERO + 1 } else { ZERO })
    }

    fn limits_for(&self, is_negative: bool, length: usize) -> [Option<Numeral>; 2] {
        let [low, high] = &self.bounds;
        let is_alike = |it: &Numeral| (big::is_negative(it), it.len()) == (is_negative, length);
        (if is_negative { [high, low] } else { [low, high] })
            .map(|it| is_alike(it).then(|| it.clone()))
    }
}

fn digit(limits: &[Option<Numeral>; 2], position: usize, least: i64) -> Interval {
    let end = |end: usize, otherwise| limits[end].as_ref().map_or(otherwise, |it| it[position]);
    Interval::new(end(0, least).into(), end(1, NINE).into())
}

/// The characters so far of the current array, and how many it will have.
fn written<'s>(scope: &'s Scope, var: VarId) -> Option<(&'s [i64], usize)> {
    let items = scope.siblings(scope.schema.variables[var].axis)?;
    Some((scope.values.columns[var].get(items.start..)?, items.len()))
}

/// Whether the big integer has just been started with a zero. An interval cannot rule that out,
/// since `0` lies between `-` and the other digits.
pub(super) fn has_needless_zero(scope: &Scope, var: VarId) -> bool {
    matches!(written(scope, var), Some(([ZERO], 2..)))
}
