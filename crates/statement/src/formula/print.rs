//! A term in the syntax of a description, with no more brackets than it needs.

use std::fmt::{Display, Formatter, Result};

use super::Term;

/// Operators, from the loosest to the tightest.
const LEVELS: [&[&str]; 8] =
    [&["if"], &["or"], &["and"], &[",", ".."], &["+", "-"], &["*", "/", "%"], &["neg"], &["^"]];

fn level(term: &Term) -> usize {
    let Term::Apply(operator, _) = term else { return LEVELS.len() };
    LEVELS.iter().position(|it| it.contains(operator)).unwrap_or(LEVELS.len())
}

impl Display for Term {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let operand = |(place, part): (usize, &Term)| {
            let binds_tighter = place > 0 || self.under("^").is_some();
            let is_loose = level(part) < level(self) + usize::from(binds_tighter);
            if is_loose && level(self) < LEVELS.len() {
                format!("({part})")
            } else {
                part.to_string()
            }
        };
        let parts: Vec<_> = self.parts().iter().enumerate().map(operand).collect();
        match self {
            Self::Number(digits) => f.write_str(digits),
            Self::Text(text) => {
                write!(f, "\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
            }
            Self::Dots => f.write_str("…"),
            Self::Name(name, _) => {
                f.write_str(name)?;
                parts.iter().try_for_each(|index| write!(f, "[{index}]"))
            }
            Self::Chain(_, relations) => {
                f.write_str(&parts[0])?;
                relations
                    .iter()
                    .zip(&parts[1..])
                    .try_for_each(|(it, next)| write!(f, " {it} {next}"))
            }
            Self::Apply("neg", _) => write!(f, "-{}", parts[0]),
            Self::Apply("if", _) => write!(f, "if {}", parts.join(" then ")),
            Self::Apply(",", _) => f.write_str(&parts.join(", ")),
            Self::Apply("()", _) => write!(f, "({})", parts.join(", ")),
            Self::Apply("{}", _) => write!(f, "{{{}}}", parts.join(", ")),
            Self::Apply("..", ends) => write!(f, "{}..{}", ends[0], ends[1]),
            Self::Apply("^", _) => f.write_str(&parts.join("^")),
            Self::Apply(infix, _) if level(self) < LEVELS.len() => {
                f.write_str(&parts.join(&format!(" {infix} ")))
            }
            Self::Apply(function, _) => write!(f, "{function}({})", parts.join(", ")),
        }
    }
}
