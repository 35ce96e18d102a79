//! A compiled description: the layout of an input, and the rules that it must satisfy.
//!
//! A repeat and a dimension of an array are both an [`Axis`], whose rounds or elements are its
//! *items*. The axes form a tree whose root has one item, and a [`Variable`] has one value for each
//! item of its axis. What the input shows but does not name (a length given as a range, the line
//! taken in a `one of`) is a variable too, so that the same rules and edits serve for all.

use std::ops::Range;

use crate::operator::Operator;
use crate::{Interval, Set};

/// Variables are numbered in the order of the input.
pub(crate) type VarId = usize;
/// An axis has a greater number than its parent.
pub(crate) type AxisId = usize;
pub(crate) type FoldId = usize;
/// A range of bytes in a description or an input.
pub(crate) type Span = Range<usize>;

pub(crate) const ROOT: AxisId = 0;
/// The most values in an input, and the most items of one axis.
pub(crate) const MAX_VALUES: usize = 1 << 24;

#[derive(Debug, Default)]
pub(crate) struct Schema {
    pub(crate) lines: Vec<Line>,
    pub(crate) axes: Vec<Axis>,
    pub(crate) variables: Vec<Variable>,
    pub(crate) folds: Vec<Fold>,
    pub(crate) rules: Vec<Rule>,
    /// Every word that a value can be, sorted. A word is stored as its index here.
    pub(crate) words: Vec<String>,
}

#[derive(Debug)]
pub(crate) enum Line {
    Row(Row),
    /// The value of `choice` is the index of the row that the input has.
    OneOf {
        choice: VarId,
        rows: Vec<Row>,
    },
    Repeat(Repeat),
}

/// One line of the input, or the lines of a matrix.
#[derive(Debug)]
pub(crate) struct Row {
    pub(crate) items: Vec<Item>,
    pub(crate) span: Span,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Item {
    Literal(String),
    Values(VarId),
}

#[derive(Debug)]
pub(crate) struct Repeat {
    pub(crate) axis: AxisId,
    /// For `repeat i in a..b`: the variable `i`, and the expression `a`.
    pub(crate) round: Option<(VarId, Expr)>,
    pub(crate) body: Vec<Line>,
    pub(crate) terminator: Option<Vec<String>>,
}

/// Arrays of one block with the same length share an axis, so their elements pair up.
#[derive(Debug)]
pub(crate) struct Axis {
    pub(crate) parent: AxisId,
    /// The number of items under each item of the parent.
    pub(crate) length: Expr,
    /// The hidden variable that holds the length, if the input does not state it.
    pub(crate) counter: Option<VarId>,
    pub(crate) is_repeat: bool,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) struct Variable {
    pub(crate) name: String,
    pub(crate) span: Span,
    pub(crate) role: Role,
    pub(crate) kind: Kind,
    /// The axis of the enclosing repeat, or the root.
    pub(crate) block: AxisId,
    /// The axes of an array, outermost first.
    pub(crate) dimensions: Vec<AxisId>,
    /// The axis with one item for each value: the last dimension, or else the block.
    pub(crate) axis: AxisId,
    /// Inside a `one of`: the choice variable, and a bit for each row that has this name.
    pub(crate) presence: Option<(VarId, u64)>,
    /// A superset of the values that the variable has in legal inputs.
    pub(crate) domain: Set,
    /// The value that shrinking moves toward: the nearest to 0, or to the first text listed.
    pub(crate) simplest: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A value that is written in the input.
    Explicit,
    /// The length of an array or a repeat that is declared with a range.
    Counter,
    /// The index of the row taken in a `one of`.
    Choice,
    /// The `i` of `repeat i in 1..N`.
    Round,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Number,
    Character,
    Word,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    Number(i128),
    Var(VarId),
    /// The current element of an array. It is absent unless it lies on the border.
    Border(VarId),
    /// The current element of an array. It is absent unless it is at these positions.
    ElementAt(VarId, Vec<(AxisId, Expr)>),
    /// `A[x][y]`. If an index is free, a cell outside the array is absent instead of illegal.
    Cell {
        array: VarId,
        indexes: Vec<Expr>,
        is_free: bool,
    },
    /// One of the rule's free indexes.
    Index(usize),
    /// The position of the axis's current item among its siblings, from 0.
    Position(AxisId),
    Fold(FoldId),
    Abs(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
}

/// An aggregate, such as a sum, of `term` over the items of `over` under one item of `within`.
#[derive(Debug)]
pub(crate) struct Fold {
    pub(crate) kind: FoldKind,
    pub(crate) term: Expr,
    pub(crate) over: AxisId,
    pub(crate) within: AxisId,
    /// The number of items.
    pub(crate) size: Expr,
    /// The variables of the term, in order.
    pub(crate) variables: Vec<VarId>,
    /// Whether an item may lack the term.
    pub(crate) may_be_absent: bool,
    /// Bounds on the term at every item of any legal input.
    pub(crate) term_bounds: Interval,
}

#[derive(Debug, PartialEq)]
pub(crate) enum FoldKind {
    Sum,
    Min,
    Max,
    Count(Members),
}

/// A set as it is written: the two ends of each range.
pub(crate) type Members = Vec<[Expr; 2]>;

#[derive(Debug)]
pub(crate) struct Rule {
    pub(crate) predicate: Predicate,
    /// The predicate must hold at every item of this axis.
    pub(crate) axis: AxisId,
    /// The free indexes, each as the dimension that it runs through and an offset to subtract.
    pub(crate) indexes: Vec<(AxisId, i128)>,
    /// Whether the rule is redundant, and only steers the builder. Legality ignores it.
    pub(crate) is_implied: bool,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Predicate {
    Compare(Expr, Relation, Expr),
    In(Expr, Members),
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
    Connected(Graph),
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

impl Schema {
    /// Whether `axis` is `ancestor` or lies below it.
    pub(crate) fn is_under(&self, mut axis: AxisId, ancestor: AxisId) -> bool {
        while axis > ancestor {
            axis = self.axes[axis].parent;
        }
        axis == ancestor
    }

    /// The nearest repeat above `axis`, or the root. A total or a `distinct` restarts at its items.
    pub(crate) fn enclosing(&self, axis: AxisId) -> AxisId {
        let parent = self.axes[axis].parent;
        if self.axes[parent].is_repeat { parent } else { self.enclosing(parent) }
    }

    /// The number of items of `axis` under one item of its enclosing axis.
    pub(crate) fn group_size(&self, axis: AxisId) -> Expr {
        let Axis { parent, length, .. } = &self.axes[axis];
        if self.axes[*parent].is_repeat {
            return length.clone();
        }
        Expr::binary(self.group_size(*parent), Operator::Multiply, length.clone())
    }

    /// Visits every part of an expression, those inside its folds too.
    pub(crate) fn walk<'a>(&'a self, expr: &'a Expr, visit: &mut dyn FnMut(&'a Expr)) {
        visit(expr);
        let parts: Vec<&Expr> = match expr {
            Expr::ElementAt(_, positions) => positions.iter().map(|(_, at)| at).collect(),
            Expr::Cell { indexes, .. } => indexes.iter().collect(),
            Expr::Abs(inner) => vec![inner],
            Expr::Binary(_, sides) => sides.iter().collect(),
            Expr::Fold(fold) => match &self.folds[*fold] {
                Fold { kind: FoldKind::Count(members), term, size, .. } => {
                    [term, size].into_iter().chain(members.as_flattened()).collect()
                }
                Fold { term, size, .. } => vec![term, size],
            },
            _ => Vec::new(),
        };
        parts.into_iter().for_each(|part| self.walk(part, visit));
    }

    /// The variables that the expressions depend on, sorted.
    pub(crate) fn mentions<'a>(&self, exprs: impl IntoIterator<Item = &'a Expr>) -> Vec<VarId> {
        let mut found = Vec::new();
        for expr in exprs {
            self.walk(expr, &mut |part| found.extend(part.variable()));
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Whether the rule applies at every item of the variable, and so can narrow its bounds.
    pub(crate) fn can_narrow(&self, rule: &Rule, var: VarId) -> bool {
        rule.indexes.is_empty() && self.is_under(self.variables[var].axis, rule.axis)
    }

    /// Appends a value to `text` as an input writes it.
    pub(crate) fn write_value(&self, var: VarId, value: i64, text: &mut String) {
        match self.variables[var].kind {
            Kind::Number => text.push_str(itoa::Buffer::new().format(value)),
            Kind::Character => text.extend(char::from_u32(value as u32)),
            Kind::Word => text.push_str(&self.words[value as usize]),
        }
    }
}

impl Expr {
    pub(crate) fn binary(left: Self, operator: Operator, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    pub(crate) fn plus(self, amount: i128) -> Self {
        if amount == 0 { self } else { Self::binary(self, Operator::Add, Self::Number(amount)) }
    }

    /// The variable that this node reads, leaving aside its operands.
    pub(crate) fn variable(&self) -> Option<VarId> {
        match *self {
            Self::Var(var) | Self::Border(var) | Self::ElementAt(var, _) => Some(var),
            Self::Cell { array, .. } => Some(array),
            _ => None,
        }
    }
}

impl Predicate {
    pub(crate) fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Compare(left, _, right) => vec![left, right],
            Self::In(subject, members) => {
                [subject].into_iter().chain(members.as_flattened()).collect()
            }
            _ => Vec::new(),
        }
    }

    pub(crate) fn tuple(&self) -> Option<&[VarId]> {
        if let Self::Distinct { tuple, .. } = self { Some(tuple) } else { None }
    }

    pub(crate) fn graph(&self) -> Option<&Graph> {
        if let Self::Connected(graph) = self { Some(graph) } else { None }
    }

    /// Whether this is exactly `one relation other`.
    pub(crate) fn relates(&self, one: VarId, relation: Relation, other: VarId) -> bool {
        let Self::Compare(Expr::Var(a), it, Expr::Var(b)) = *self else { return false };
        (a, it, b) == (one, relation, other)
    }
}

impl Row {
    /// The literals at the start of the row.
    pub(crate) fn leading(&self) -> impl Iterator<Item = &str> {
        self.items.iter().map_while(|item| match item {
            Item::Literal(word) => Some(word.as_str()),
            Item::Values(_) => None,
        })
    }
}

impl Rule {
    pub(crate) fn new(predicate: Predicate, axis: AxisId, span: &Span) -> Self {
        Self { predicate, axis, indexes: Vec::new(), is_implied: false, span: span.clone() }
    }
}

impl Graph {
    /// Whether each item gives the parent of the next vertex, instead of both ends of an edge.
    pub(crate) fn lists_parents(&self, schema: &Schema) -> bool {
        self.from.is_none_or(|var| schema.variables[var].role == Role::Round)
    }
}
