//! The rules of a schema: what must hold, and at which items.

use super::{AxisId, Expr, Members, Role, Schema, Span, VarId};

#[derive(Debug)]
pub(crate) struct Rule {
    pub(crate) predicate: Predicate,
    /// The predicate must hold at every item of this axis.
    pub(crate) axis: AxisId,
    /// The free indexes, each as the dimension that it runs through and an offset to subtract.
    pub(crate) indexes: Vec<(AxisId, i128)>,
    /// Whether the rule is redundant, and only steers the builder. Legality ignores it.
    pub(crate) is_implied: bool,
    /// For a property after `if` or `or`: the condition under which it need not hold.
    pub(crate) unless: Option<Predicate>,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Predicate {
    Compare(Expr, Relation, Expr),
    In(Expr, Members),
    Prime {
        subject: Expr,
        is_prime: bool,
    },
    /// Conditions joined by `and`. There is no `not`, since each condition has an opposite.
    All(Vec<Self>),
    /// Conditions joined by `or`, which are its *branches*.
    Any(Vec<Self>),
    /// No tuple occurs twice. With `unordered`, the pair (a, b) is the same as (b, a).
    Distinct {
        tuple: Vec<VarId>,
        unordered: bool,
    },
    /// Only an implied rule can be `descending`.
    Sorted {
        var: VarId,
        descending: bool,
    },
    /// Only an implied rule is a sequence.
    Sequence(Sequence),
    Connected(Graph),
    Acyclic(Graph),
    /// The characters of a big integer spell a number, with no needless zero.
    Numeral(VarId),
    /// The current round does not print like the end of its repeat.
    Unambiguous,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Less,
    AtMost,
    Equal,
    Differs,
}

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub(crate) vertices: Expr,
    pub(crate) first_vertex: i64,
    /// `None` in a list of parents, whose edges start at the second vertex, the third, and so on.
    pub(crate) from: Option<VarId>,
    pub(crate) to: VarId,
}

/// Values of one repeat that never fall, within a round or from one round to the next.
#[derive(Clone, Debug)]
pub(crate) struct Sequence {
    /// The variables of a round from least to greatest, each with its least distance from the
    /// value before it.
    pub(crate) steps: Vec<(VarId, Expr)>,
    /// Whether the rounds come greatest first.
    pub(crate) is_reversed: bool,
}

impl Predicate {
    pub(crate) fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Compare(left, _, right) => vec![left, right],
            Self::In(subject, members) => {
                [subject].into_iter().chain(members.as_flattened()).collect()
            }
            Self::Prime { subject, .. } => vec![subject],
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().flat_map(Self::expressions).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The same predicate, with each of its [`expressions`](Self::expressions) rewritten.
    pub(crate) fn map(&self, rewrite: &dyn Fn(&Expr) -> Expr) -> Self {
        let each = |parts: &[Self]| parts.iter().map(|part| part.map(rewrite)).collect();
        match self {
            Self::Compare(left, relation, right) => {
                Self::Compare(rewrite(left), *relation, rewrite(right))
            }
            Self::In(subject, members) => {
                let members = members.iter().map(|ends| ends.each_ref().map(rewrite));
                Self::In(rewrite(subject), members.collect())
            }
            Self::Prime { subject, is_prime } => {
                Self::Prime { subject: rewrite(subject), is_prime: *is_prime }
            }
            Self::All(parts) => Self::All(each(parts)),
            Self::Any(parts) => Self::Any(each(parts)),
            other => other.clone(),
        }
    }

    /// The opposite of a condition, which is a predicate that has expressions.
    pub(crate) fn negated(self) -> Self {
        let each = |parts: Vec<Self>| parts.into_iter().map(Self::negated).collect();
        match self {
            Self::Compare(left, relation, right) => match relation {
                Relation::Less => Self::Compare(right, Relation::AtMost, left),
                Relation::AtMost => Self::Compare(right, Relation::Less, left),
                Relation::Equal => Self::Compare(left, Relation::Differs, right),
                Relation::Differs => Self::Compare(left, Relation::Equal, right),
            },
            Self::In(subject, members) => {
                let outside = |[low, high]: [Expr; 2]| {
                    let below = Self::Compare(subject.clone(), Relation::Less, low);
                    Self::Any(vec![below, Self::Compare(high, Relation::Less, subject.clone())])
                };
                Self::All(members.into_iter().map(outside).collect())
            }
            Self::Prime { subject, is_prime } => Self::Prime { subject, is_prime: !is_prime },
            Self::All(parts) => Self::Any(each(parts)),
            Self::Any(parts) => Self::All(each(parts)),
            other => unreachable!("{other:?} is no condition"),
        }
    }

    /// What an `All` or an `Any` joins. Other predicates have no parts.
    pub(crate) fn parts(&self) -> &[Self] {
        if let Self::All(parts) | Self::Any(parts) = self { parts } else { &[] }
    }

    pub(crate) fn is_compound(&self) -> bool {
        !self.parts().is_empty()
    }

    pub(crate) fn count_leaves(&self) -> usize {
        self.parts().iter().map(Self::count_leaves).sum::<usize>().max(1)
    }

    pub(crate) fn tuple(&self) -> Option<&[VarId]> {
        if let Self::Distinct { tuple, .. } = self { Some(tuple) } else { None }
    }

    pub(crate) fn connected(&self) -> Option<&Graph> {
        if let Self::Connected(graph) = self { Some(graph) } else { None }
    }

    pub(crate) fn acyclic(&self) -> Option<&Graph> {
        if let Self::Acyclic(graph) = self { Some(graph) } else { None }
    }

    /// Whether this is exactly `one relation other`.
    pub(crate) fn relates(&self, one: VarId, relation: Relation, other: VarId) -> bool {
        let Self::Compare(Expr::Var(a), it, Expr::Var(b)) = *self else { return false };
        (a, it, b) == (one, relation, other)
    }
}

impl Rule {
    pub(crate) fn new(predicate: Predicate, axis: AxisId, span: &Span) -> Self {
        Self {
            predicate,
            axis,
            indexes: Vec::new(),
            is_implied: false,
            unless: None,
            span: span.clone(),
        }
    }
}

impl Graph {
    /// Whether the predicate forbids an edge to come twice.
    pub(crate) fn is_made_simple_by(&self, predicate: &Predicate) -> bool {
        let is_end = |var: &VarId| *var == self.to || Some(*var) == self.from;
        predicate.tuple().is_some_and(|tuple| tuple.iter().all(is_end))
    }

    /// Whether each item gives the parent of the next vertex, instead of both ends of an edge.
    pub(crate) fn lists_parents(&self, schema: &Schema) -> bool {
        self.from.is_none_or(|var| schema.variables[var].role == Role::Round)
    }
}
