//! A shape in words.

use super::pattern::{Member, Pattern};
use super::{Shape, Shapes};
use crate::schema::{Kind, Line, Role, Row, VarId};

impl Shapes<'_> {
    /// Such as "A ascends; (u, v) is a path". The sizes are left to the input's own description.
    pub fn describe(&self, shape: &Shape) -> String {
        let name = |var: VarId| match &self.schema.variables[var] {
            choice if choice.role == Role::Choice => "the kind of line",
            variable => variable.name.as_str(),
        };
        let mut parts = Vec::new();
        let mut others = Vec::from_iter(self.contents());
        for (list, form) in self.edge_lists.iter().zip(&shape.forms) {
            let Some(form) = form else { continue };
            others.retain(|&var| var != list.to && Some(var) != list.from);
            parts.push(match list.from {
                Some(from) => {
                    format!("({}, {}) is built on {}", name(from), name(list.to), form.words())
                }
                None => format!("{} is {}", name(list.to), form.words()),
            });
        }
        let (random, patterned): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|&var| shape.patterns[var] == Pattern::Random);
        for var in patterned {
            let words = shape.patterns[var].words(&|member| self.name_of(member, var));
            parts.push(format!("{} {words}", name(var)));
        }
        match (parts.is_empty(), random.is_empty()) {
            (true, true) => "only the size matters".to_owned(),
            (true, false) => "the values are random".to_owned(),
            (false, true) => parts.join("; "),
            (false, false) => parts.join("; ") + "; the rest is random",
        }
    }

    fn name_of(&self, member: Member, var: VarId) -> String {
        let variable = &self.schema.variables[var];
        let value = member.of(&variable.domain);
        if let Some(row) = row_of(&self.schema.lines, var, value as usize) {
            return format!("`{} …`", Vec::from_iter(row.leading()).join(" "));
        }
        let mut text = String::new();
        self.schema.write_value(var, value, &mut text);
        match member {
            _ if variable.kind != Kind::Number => format!("`{text}`"),
            Member::Nth(0) => "its least".to_owned(),
            Member::Nth(index) => format!("{index} above its least"),
            Member::Root => "the square root of its greatest".to_owned(),
            Member::Middle => "the middle of its range".to_owned(),
            Member::Greatest => "its greatest".to_owned(),
            Member::Prime => "a large prime".to_owned(),
            Member::PowerOfTwo => "a large power of two".to_owned(),
            Member::ManyDivisors => "a number with many divisors".to_owned(),
        }
    }
}

/// The row that a value stands for, if the variable is the choice of a `one of`.
fn row_of(lines: &[Line], var: VarId, value: usize) -> Option<&Row> {
    lines.iter().find_map(|line| match line {
        Line::Row(_) => None,
        Line::Repeat(repeat) => row_of(&repeat.body, var, value),
        Line::OneOf { choice, alternatives } if *choice == var => {
            Some(&alternatives.get(value)?.row)
        }
        Line::OneOf { alternatives, .. } => {
            alternatives.iter().find_map(|it| row_of(&it.body, var, value))
        }
    })
}
