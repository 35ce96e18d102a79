//! The kinds of edit, and how often each is the one that a real program needed.

/// What an edit does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// `<` for `<=`.
    Boundary,
    /// Any other change of a comparison.
    Comparison,
    /// `-` for `+`, `or` for `and`, `+=` for `=`.
    Operator,
    /// `==` for `=`, or the reverse.
    Assignment,
    /// `+ 1` or `- 1` is added.
    OffByOne,
    /// `+ 1` or `- 1` is dropped.
    OneDropped,
    /// A number moves by one.
    Nudge,
    /// A number or a truth value becomes another.
    Constant,
    /// A large number grows, or becomes a usual modulus.
    Limit,
    /// A literal takes a word or a number from the failing case.
    FromCase,
    /// A string becomes another of the source's.
    Text,
    /// A variable becomes another.
    Variable,
    /// A number becomes a variable, or the reverse.
    VariableForNumber,
    /// Two variables change places throughout an expression.
    VariablesSwapped,
    /// Two arguments, operands or indexes change places.
    Swap,
    /// An operand, an argument or a call is dropped.
    Dropped,
    /// A term or a factor is added.
    Term,
    /// `max` for `min`, and the like.
    Function,
    /// A call is added, such as `abs`.
    Call,
    /// A remainder is taken.
    Modulus,
    /// Arithmetic is done in a wider type.
    Cast,
    /// A variable gets a wider type.
    Type,
    /// A condition is negated.
    Negation,
    /// A condition gets one more clause.
    Clause,
    /// `while` for `if`, `break` for `continue`, or a jump is added.
    Flow,
    /// A statement is removed.
    Deletion,
    /// A statement moves into or out of a block.
    Depth,
}

impl Kind {
    /// Of a thousand edits of this kind, how many were the author's own fix, in the even contests
    /// of ConDefects. The first two kinds are too rare to count well.
    pub(super) fn prior(self) -> f64 {
        match self {
            Self::Assignment | Self::FromCase => 100.0,
            Self::Boundary => 22.0,
            Self::Type => 17.0,
            Self::OneDropped => 9.5,
            Self::Nudge | Self::Limit | Self::Cast | Self::Function => 2.5,
            Self::Deletion => 1.7,
            Self::Modulus | Self::Comparison | Self::OffByOne | Self::Dropped => 1.0,
            Self::Flow | Self::Text | Self::Operator | Self::Negation | Self::Depth => 0.7,
            Self::VariablesSwapped | Self::Swap => 0.55,
            Self::Variable | Self::Call => 0.27,
            Self::Constant | Self::VariableForNumber => 0.2,
            Self::Term | Self::Clause => 0.08,
        }
    }
}
