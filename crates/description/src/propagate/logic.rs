//! Propagation through `and` and `or`: the target may be whatever some possible branch allows.
//!
//! Each function gives `None` if a name may be absent, since the rule may then not apply at all.

use super::{Propagator, Target};
use crate::legality::holds;
use crate::schema::{Predicate, Relation};
use crate::{Interval, Set};

impl Propagator<'_> {
    pub(super) fn in_logic(&self) -> Self {
        Self { is_in_logic: true, ..*self }
    }

    /// The bounds on the target within which the part can hold. They are empty if it cannot.
    pub(super) fn bounds_for_part(&self, part: &Predicate) -> Option<Interval> {
        // Cutting each branch to the target's own bounds lets the builder skip the gaps between them.
        let own = if let Target::Var(var) = self.target { self.bounds[var] } else { Interval::ALL };
        match part {
            Predicate::All(parts) => parts
                .iter()
                .try_fold(own, |all, part| Some(all.intersect(self.bounds_for_part(part)?))),
            Predicate::Any(parts) => parts.iter().try_fold(Interval::EMPTY, |any, part| {
                Some(any.union(self.bounds_for_part(part)?))
            }),
            Predicate::In(subject, members) => {
                let values = self.bounds_of(subject)?;
                members.iter().try_fold(Interval::EMPTY, |any, [low, high]| {
                    let run = Interval::new(self.bounds_of(low)?.low, self.bounds_of(high)?.high);
                    if run.intersect(values).is_empty() {
                        return Some(any);
                    }
                    Some(any.union(own.intersect(self.narrow(subject, run)?)))
                })
            }
            _ if self.is_possible(part)? => Some(own.intersect(self.allowed(part))),
            _ => Some(Interval::EMPTY),
        }
    }

    /// The members of `set` with which the part can hold.
    pub(super) fn set_for_part(&self, part: &Predicate, set: &Set) -> Option<Set> {
        match part {
            Predicate::All(parts) => {
                parts.iter().try_fold(set.clone(), |set, part| self.set_for_part(part, &set))
            }
            Predicate::Any(parts) => {
                let sets = parts.iter().map(|part| self.set_for_part(part, set));
                Some(Set::of(sets.collect::<Option<Vec<_>>>()?.iter().flat_map(Set::runs)))
            }
            _ => Some(self.allowed_set(part, &set.within(self.bounds_for_part(part)?))),
        }
    }

    /// Whether a comparison or a test for a prime can still hold.
    fn is_possible(&self, part: &Predicate) -> Option<bool> {
        let Predicate::Compare(left, relation, right) = part else {
            let exists = part.expressions().into_iter().all(|it| self.bounds_of(it).is_some());
            return exists.then(|| holds(self.scope, part));
        };
        let (left, right) = (self.bounds_of(left)?, self.bounds_of(right)?);
        Some(match relation {
            Relation::Less => left.low < right.high,
            Relation::AtMost => left.low <= right.high,
            Relation::Equal => !left.intersect(right).is_empty(),
            Relation::Differs => left.as_point().is_none() || left != right,
        })
    }
}
