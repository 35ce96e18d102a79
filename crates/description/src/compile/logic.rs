//! Compiles `or`, `and`, `not`, `if`, tuples and `prime`.

use super::compiler::Compiler;
use super::constraints::Condition;
use super::properties::is_property;
use super::reals;
use crate::error::{Result, refuse};
use crate::schema::{Kind, Predicate, ROOT, Rule, Span};
use crate::syntax::{Constraint, Form, Link, Term};

/// A constraint, and whether its opposite is meant.
type Signed<'t, 'a> = (&'t Constraint<'a>, bool);

/// A part of a line that applies on its own: `body` must hold, unless one of the `excuses` does.
pub(super) struct Clause<'t, 'a> {
    pub(super) excuses: Vec<Signed<'t, 'a>>,
    pub(super) body: &'t Constraint<'a>,
    pub(super) span: &'t Span,
}

/// Splits the lines at each outermost `and`, since the parts may concern different repeats.
pub(super) fn clauses<'t, 'a>(lines: &'t [(Constraint<'a>, Span)]) -> Vec<Clause<'t, 'a>> {
    let mut found = Vec::new();
    for (body, span) in lines {
        split(Clause { excuses: Vec::new(), body, span }, &mut found);
    }
    found
}

fn split<'t, 'a>(clause: Clause<'t, 'a>, found: &mut Vec<Clause<'t, 'a>>) {
    let part = |body, more: &[Signed<'t, 'a>]| Clause {
        excuses: [&clause.excuses, more].concat(),
        body,
        span: clause.span,
    };
    let is_property =
        |it: &Constraint| matches!(it, Constraint::Property(name, _) if is_property(name));
    match clause.body {
        Constraint::And(parts) => parts.iter().for_each(|it| split(part(it, &[]), found)),
        Constraint::If(parts) => split(part(&parts[1], &[(&parts[0], true)]), found),
        Constraint::Or(parts) if parts.iter().filter(|it| is_property(it)).count() == 1 => {
            let others = parts.iter().filter(|it| !is_property(it)).map(|it| (it, false));
            let others = Vec::from_iter(others);
            found.extend(parts.iter().find(|it| is_property(it)).map(|it| part(it, &others)));
        }
        _ => found.push(clause),
    }
}

impl<'a> Compiler<'a> {
    /// Adds the rules of a clause that is no property. Returns the fallbacks of a chain.
    pub(super) fn clause(&mut self, clause: &Clause<'_, 'a>) -> Result<Vec<Rule>> {
        let Clause { excuses, body, span } = clause;
        if let Some((names, _)) = reals::declaration(clause) {
            return names.into_iter().try_for_each(|it| self.check_real(it)).map(|()| Vec::new());
        }
        let is_tuple = |term: &&Term| matches!(term.form, Form::Tuple(_));
        match body {
            Constraint::Chain(chain)
                if excuses.is_empty() && !body.terms().iter().any(is_tuple) =>
            {
                return self.chain(chain, span);
            }
            Constraint::In(subjects, set) if excuses.is_empty() => {
                for subject in subjects {
                    self.find_free_indexes(&[subject], span)?;
                    let condition = self.membership(subject, set, span)?;
                    self.add_with_implied(self.indexed_rule(condition, span)?)?;
                }
            }
            _ => {
                let branches = [excuses, &[(*body, false)][..]].concat();
                let terms = Vec::from_iter(branches.iter().flat_map(|(it, _)| it.terms()));
                self.find_free_indexes(&terms, span)?;
                let condition = self.connect(&branches, true, span)?;
                self.add_with_implied(self.indexed_rule(condition, span)?)?;
            }
        }
        Ok(Vec::new())
    }

    /// Runs `compile`, so that the rules which it adds need not hold where the clause is excused.
    pub(super) fn excused_by(
        &mut self,
        clause: &Clause<'_, 'a>,
        compile: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.free.clear();
        if !clause.excuses.is_empty() {
            self.excuse = Some(self.connect(&clause.excuses, true, clause.span)?);
        }
        compile(self).map(|()| self.excuse = None)
    }

    fn connect(&mut self, parts: &[Signed<'_, 'a>], is_or: bool, span: &Span) -> Result<Condition> {
        let parts = parts.iter().map(|&part| self.condition(part, span));
        let parts = parts.collect::<Result<_>>()?;
        self.join(parts, is_or, span)
    }

    fn condition(
        &mut self,
        (constraint, is_negated): Signed<'_, 'a>,
        span: &Span,
    ) -> Result<Condition> {
        let mut all = Vec::new();
        match constraint {
            Constraint::Not(inner) => return self.condition((inner, !is_negated), span),
            Constraint::And(parts) | Constraint::Or(parts) => {
                let is_or = matches!(constraint, Constraint::Or(_)) != is_negated;
                return self.connect(
                    &Vec::from_iter(parts.iter().map(|it| (it, is_negated))),
                    is_or,
                    span,
                );
            }
            Constraint::If(parts) => {
                let branches = [(&parts[0], !is_negated), (&parts[1], is_negated)];
                return self.connect(&branches, !is_negated, span);
            }
            Constraint::Chain(chain) => {
                self.refuse_joined_constraints(&chain.lists)?;
                for link in chain.links() {
                    // An indirect link adds no meaning, but it carries bounds along the chain.
                    if link.is_direct {
                        all.push(self.link(&link, span)?);
                    } else if !(is_negated || link.left.is_constant() && link.right.is_constant()) {
                        all.extend(self.link(&link, span));
                    }
                    self.check_room(all.len(), span)?;
                }
            }
            Constraint::In(subjects, set) => {
                for subject in subjects {
                    all.push(self.membership(subject, set, span)?);
                }
            }
            Constraint::Property("prime", subjects) => {
                for subject in subjects {
                    let subject = self.lower_as(subject, Kind::Number)?;
                    all.push((
                        Predicate::Prime { subject: subject.expr, is_prime: true },
                        subject.axis,
                    ));
                }
            }
            Constraint::Property(name, _) => {
                let hint = "of the properties only `prime` can; the others go after `then`, or one in an `or`";
                return refuse(span, format!("`{name}` cannot be a condition"), hint);
            }
        }
        let (predicate, axis) = self.join(all, false, span)?;
        Ok((if is_negated { predicate.negated() } else { predicate }, axis))
    }

    /// Compares two terms, or two tuples part by part.
    fn link(&mut self, link: &Link<'_, 'a>, span: &Span) -> Result<Condition> {
        let &Link { left, symbol, right, .. } = link;
        let (Form::Tuple(lefts), Form::Tuple(rights)) = (&left.form, &right.form) else {
            return Ok(self.comparison(left, symbol, right, span)?.0);
        };
        let both = left.span.start..right.span.end;
        if !matches!(symbol, "=" | "!=") {
            let hint = "use `=` or `!=`, or spell the order out with `or`";
            return refuse(&both, format!("tuples cannot be compared with `{symbol}`"), hint);
        } else if lefts.len() != rights.len() {
            return refuse(&both, "these tuples differ in length", "give each as many parts");
        }
        let compare = |(left, right)| Ok(self.comparison(left, symbol, right, span)?.0);
        let parts = lefts.iter().zip(rights).map(compare).collect::<Result<_>>()?;
        self.join(parts, symbol == "!=", span)
    }

    /// Joins conditions by `or` or by `and`, taking in the parts of those that are joined alike.
    fn join(&self, parts: Vec<Condition>, is_or: bool, span: &Span) -> Result<Condition> {
        let (mut flat, mut axis) = (Vec::new(), ROOT);
        for (part, part_axis) in parts {
            axis = self.common_axis(axis, part_axis, span)?;
            match (part, is_or) {
                (Predicate::Any(inner), true) | (Predicate::All(inner), false) => {
                    flat.extend(inner)
                }
                (part, _) => flat.push(part),
            }
        }
        let predicate = match flat.len() {
            1 => flat.remove(0),
            _ if is_or => Predicate::Any(flat),
            _ => Predicate::All(flat),
        };
        self.check_room(predicate.count_leaves(), span)?;
        Ok((predicate, axis))
    }
}
