//! Prints a format as the lines under `input:`.

use std::collections::BTreeMap;
use std::slice::Iter;

use super::{Reading, Scope, UNKNOWN_LENGTH};
use crate::formula::Term;
use crate::layout::{Layout, Line, Variable};

/// A repeat of one array becomes a dimension of it, as in `A[H][W]`. So does a repeat of one
/// string, if its length is the same in every round.
pub(super) fn make_matrices(
    layout: &mut Layout,
    reading: Reading,
    has_fixed_length: impl Fn(&Variable) -> bool,
) {
    for variable in
        layout.variables.iter_mut().filter(|it| it.is_alone && reading != Reading::RowByRow)
    {
        let is_jagged = variable.axes.iter().any(|it| it.range.walk().contains(&&Term::name("i")));
        if variable.dimensions() == 1
            && !is_jagged
            && (!variable.is_string || has_fixed_length(variable))
        {
            variable
                .axes
                .iter_mut()
                .rev()
                .find(|it| it.repeat.is_some())
                .into_iter()
                .for_each(|it| it.repeat = None);
        }
    }
}

pub(super) fn print(scope: &Scope, lengths: &BTreeMap<String, Term>) -> Option<Vec<String>> {
    Printer { scope: *scope, lengths, variables: scope.layout.variables.iter(), variants: 0 }
        .block(&scope.layout.lines)
}

struct Printer<'a> {
    scope: Scope<'a>,
    lengths: &'a BTreeMap<String, Term>,
    /// Those that are still to be printed.
    variables: Iter<'a, Variable>,
    variants: usize,
}

impl Printer<'_> {
    fn block(&mut self, lines: &[Line]) -> Option<Vec<String>> {
        let mut printed = Vec::new();
        for line in lines {
            match line {
                Line::Row(row) => printed.push(self.row(row)?),
                Line::Repeat { range, lines, is_cases } => {
                    let next = self.variables.as_slice().first();
                    let is_matrix =
                        !is_cases && matches!(&lines[..], [Line::Row(_)]) && next?.dimensions() > 1;
                    if is_matrix {
                        printed
                            .extend(self.block(lines)?.iter().map(|it| it.trim_start().to_owned()));
                    } else {
                        printed.push(format!("repeat {}:", self.count(range)?));
                        printed.extend(self.block(lines)?);
                    }
                }
                Line::OneOf(rows) => {
                    printed.push("one of:".to_owned());
                    for row in rows {
                        self.scope.variant = Some(self.variants);
                        self.variants += 1;
                        printed.push(format!("  {}", self.row(row)?));
                    }
                }
            }
        }
        Some(printed.iter().map(|line| format!("  {line}")).collect())
    }

    fn count(&self, range: &Term) -> Option<Term> {
        self.scope.plain(&range.count()?)
    }

    fn row(&mut self, fields: &[Term]) -> Option<String> {
        let field = |field: &Term| {
            if field.stem().is_none() {
                return field.is_constant().then(|| field.to_string());
            }
            let variable = self.variables.next()?;
            let dimensions = variable.axes.iter().filter(|it| it.repeat.is_none());
            let mut extents: Vec<_> =
                dimensions.map(|it| self.count(&it.range)).collect::<Option<_>>()?;
            // A string of unknown length gets a name for one, which the compiler then asks for.
            let length =
                || self.lengths.get(&variable.name).cloned().unwrap_or(Term::name(UNKNOWN_LENGTH));
            extents.extend(variable.is_string.then(length));
            Some(Term::Name(variable.name.clone(), extents).to_string())
        };
        Some(fields.iter().map(field).collect::<Option<Vec<_>>>()?.join(" "))
    }
}
