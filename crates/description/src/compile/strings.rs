//! Classes of characters, and the strings that may have spaces.

use super::compiler::Compiler;
use crate::error::{Result, refuse};
use crate::operator::Operator;
use crate::schema::{Expr, Format, Kind, Predicate, Relation, Span, VarId};
use crate::{Interval, Set};

const SPACE: i64 = ' ' as i64;
/// Control characters, surrogates and the byte-order mark, which no input can hold as a value.
const UNWRITABLE: [Interval; 4] = [
    Interval::new(0, 0x1f),
    Interval::new(0x7f, 0x9f),
    Interval::new(0xd800, 0xdfff),
    Interval::new(0xfeff, 0xfeff),
];

impl Compiler<'_> {
    /// Once domains are known, makes each string that may have a space a whole line.
    pub(super) fn restrict_characters(&mut self) -> Result<()> {
        for var in 0..self.schema.variables.len() {
            if self.schema.variables[var].kind != Kind::Character {
                continue;
            }
            let space = (!self.may_list_space(var)).then(|| Interval::point(SPACE));
            let variable = &mut self.schema.variables[var];
            // Bounds that come from comparisons may span characters that no class has.
            variable.domain =
                variable.domain.without(&Set::of(UNWRITABLE.into_iter().chain(space)));
            let (axis, span) = (variable.axis, variable.span.clone());
            let Some(simplest) = variable.domain.nearest(variable.simplest) else {
                return refuse(
                    &span,
                    "this can only be a character that cannot be seen",
                    "use `in`",
                );
            };
            variable.simplest = simplest;
            if !variable.domain.contains(SPACE) {
                continue;
            } else if variable.dimensions.is_empty() || !self.alone.contains(&var) {
                let hint = "give it a line to itself, as `S[1..100]`, or leave the space out";
                return refuse(&span, "a string that may have spaces is a whole line", hint);
            }
            variable.format = Format::Line;
            let length = self.schema.axes[axis].length.clone();
            for end in [Expr::Number(0), Expr::binary(length, Operator::Subtract, Expr::Number(1))]
            {
                let end = Expr::ElementAt(var, vec![(axis, end)]);
                let is_no_space =
                    Predicate::Compare(end, Relation::Differs, Expr::Number(SPACE.into()));
                self.require(is_no_space, axis, &span)?;
            }
        }
        Ok(())
    }

    /// Whether a class or a formula may give the variable a space. A mere bound does not.
    fn may_list_space(&self, var: VarId) -> bool {
        let predicates = self.schema.rules.iter().map(|rule| &rule.predicate);
        let mut listing = predicates
            .filter(|it| it.is_compound() || matches!(it, Predicate::In(Expr::Var(_), _)));
        listing.any(|it| self.schema.mentions(it.expressions()).contains(&var))
    }
}

/// The ranges of a class of characters such as `a-z_`.
pub(super) fn class(text: &str, span: &Span) -> Result<Vec<Interval>> {
    let characters: Vec<char> = text.chars().collect();
    let (mut rest, mut ranges) = (&characters[..], Vec::new());
    while let [low, ..] = *rest {
        let (high, length) = if let [_, '-', high, ..] = *rest { (high, 3) } else { (low, 1) };
        if low > high {
            let hint = "a range goes upward; put `-` first or last to mean itself";
            return refuse(span, format!("the range `{low}-{high}` is empty"), hint);
        }
        let is_unseen =
            |it: char| (it.is_whitespace() && it != ' ') || it.is_control() || it == '\u{feff}';
        // A range across U+E000 would include the surrogates, which are not characters.
        if (low..=high).any(is_unseen) || (low < '\u{e000}' && high >= '\u{e000}') {
            let hint = "the only blank that a string may have is the plain space";
            return refuse(span, "this includes a blank or a character that cannot be seen", hint);
        }
        ranges.push(Interval::new(low as i128, high as i128));
        rest = &rest[length..];
    }
    if ranges.is_empty() {
        return refuse(span, "this has no characters", "list them, as in `\".#\"` or `\"a-z\"`");
    }
    Ok(ranges)
}
