//! A compiled description: the layout of an input, and the rules that it must satisfy.
//!
//! A repeat and a dimension of an array are both an [`Axis`], whose rounds or elements are its
//! *items*. The axes form a tree whose root has one item, and a [`Variable`] has one value for each
//! item of its axis. What the input shows but does not name (a length given as a range, the line
//! taken in a `one of`) is a variable too, so that the same rules and edits serve for all.

mod rules;

use std::ops::Range;

use crate::big::Numeral;
use crate::operator::Operator;
use crate::{Interval, Set};
pub(crate) use rules::{Graph, Predicate, Relation, Rule, Sequence};

/// Variables are numbered in the order of the input.
pub(crate) type VarId = usize;
/// An axis has a greater number than its parent.
pub(crate) type AxisId = usize;
pub(crate) type FoldId = usize;
/// A range of bytes in a description or an input.
pub(crate) type Span = Range<usize>;
/// For something in a `one of`: the choice variable, and a bit for each row that has it.
pub(crate) type Presence = Option<(VarId, u64)>;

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
    /// The repeat whose rounds are independent problems.
    pub(crate) tests: Option<AxisId>,
}

#[derive(Debug)]
pub(crate) enum Line {
    Row(Row),
    /// The value of `choice` is the index of the alternative that the input has.
    OneOf {
        choice: VarId,
        alternatives: Vec<Alternative>,
    },
    Repeat(Repeat),
}

/// A row of a `one of`, and the lines that follow it.
#[derive(Debug)]
pub(crate) struct Alternative {
    pub(crate) row: Row,
    pub(crate) body: Vec<Line>,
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
    /// Set for a repeat under a row of a `one of`. It has no rounds under the other rows.
    pub(crate) presence: Presence,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) struct Variable {
    pub(crate) name: String,
    pub(crate) span: Span,
    pub(crate) role: Role,
    pub(crate) kind: Kind,
    pub(crate) format: Format,
    /// The axis of the enclosing repeat, or the root.
    pub(crate) block: AxisId,
    /// The axes of an array, outermost first.
    pub(crate) dimensions: Vec<AxisId>,
    /// The axis with one item for each value: the last dimension, or else the block.
    pub(crate) axis: AxisId,
    pub(crate) presence: Presence,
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

/// How a variable is written, beyond what its kind says.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Format {
    Plain,
    /// A real, held as the number times `10^places`. If padded, it is written with all its places.
    Real {
        places: u32,
        is_padded: bool,
    },
    /// A big integer, held as an array of characters, with its least and greatest values.
    Big([Numeral; 2]),
    /// A string that may have spaces, and so is a whole line.
    Line,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    Number(i128),
    Var(VarId),
    /// A big integer as a whole. It is always one side of a comparison, as is a `BigNumber`.
    BigVar(VarId),
    BigNumber(Numeral),
    /// The current element of an array. It is absent unless it lies on the border.
    Border(VarId),
    /// The current element of an array. It is absent unless it is at these positions.
    ElementAt(VarId, Vec<(AxisId, Expr)>),
    /// `A[x][y]`, or `X[i]` for a single value in a repeat. Indexes count from 0. If one is free,
    /// a cell outside the array is absent instead of illegal.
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
    /// The decimal places of the result.
    pub(crate) places: u32,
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

    /// The rows of `choice` that have something which is declared in `block` with `presence`.
    pub(crate) fn rows_with(
        &self,
        presence: Presence,
        block: AxisId,
        choice: VarId,
    ) -> Option<u64> {
        match (presence, &self.axes[block]) {
            (Some((of, rows)), _) if of == choice => Some(rows),
            _ if block == ROOT => None,
            (_, repeat) => self.rows_with(repeat.presence, repeat.parent, choice),
        }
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
        let variable = &self.variables[var];
        if let Format::Real { places, is_padded } = variable.format {
            return text.push_str(&decimal(value.into(), places, is_padded));
        }
        match variable.kind {
            Kind::Number => text.push_str(itoa::Buffer::new().format(value)),
            Kind::Character => text.extend(char::from_u32(value as u32)),
            Kind::Word => text.push_str(&self.words[value as usize]),
        }
    }
}

/// Writes `scaled / 10^places`. Unless it is padded, its fraction has no zeros at the end.
pub(crate) fn decimal(scaled: i128, places: u32, is_padded: bool) -> String {
    let digits = format!("{:01$}", scaled.unsigned_abs(), places as usize + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places as usize);
    let fraction = if is_padded { fraction } else { fraction.trim_end_matches('0') };
    let sign = if scaled < 0 { "-" } else { "" };
    [sign, whole, if fraction.is_empty() { "" } else { "." }, fraction].concat()
}

impl Variable {
    /// The axes that `X[i]` indexes: an array's dimensions, or the repeat around a single value.
    pub(crate) fn indexed_axes(&self) -> &[AxisId] {
        if self.dimensions.is_empty() {
            std::slice::from_ref(&self.block)
        } else {
            &self.dimensions
        }
    }

    /// The decimal places of a real, and 0 for anything else.
    pub(crate) fn places(&self) -> u32 {
        if let Format::Real { places, .. } = self.format { places } else { 0 }
    }

    pub(crate) fn is_big(&self) -> bool {
        matches!(self.format, Format::Big(_))
    }
}

impl Expr {
    pub(crate) fn binary(left: Self, operator: Operator, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    pub(crate) fn plus(self, amount: i128) -> Self {
        if amount == 0 { self } else { Self::binary(self, Operator::Add, Self::Number(amount)) }
    }

    pub(crate) fn is_big(&self) -> bool {
        matches!(self, Self::BigVar(_) | Self::BigNumber(_))
    }

    /// The variable that this node reads, leaving aside its operands.
    pub(crate) fn variable(&self) -> Option<VarId> {
        match *self {
            Self::Var(var) | Self::BigVar(var) | Self::Border(var) | Self::ElementAt(var, _) => {
                Some(var)
            }
            Self::Cell { array, .. } => Some(array),
            _ => None,
        }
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
