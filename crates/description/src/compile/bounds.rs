//! Infers each variable's domain, by propagating every rule until nothing changes.

use crate::error::{Result, SourceError, refuse};
use crate::propagate::{Propagator, Target};
use crate::schema::{Expr, Predicate, Relation, Rule, Schema, VarId};
use crate::{Interval, Scope, Set};

/// A bound beyond this counts as missing: it is an infinite one that arithmetic has moved a little.
pub(super) const UNBOUNDED: i128 = 1 << 110;
/// Propagation needs a cap, since `a < b` with `b < a` would narrow by one in each round.
const MAX_ROUNDS: usize = 24;
/// How many small variables are tried value by value, and how many values each may span.
const MAX_GUARDS: usize = 3;
const MAX_CASES: i128 = 128;

/// Sets each variable's domain. A fallback rule is added only if a variable is unbounded without.
pub(super) fn infer_domains(schema: &mut Schema, fallbacks: Vec<Rule>) -> Result<()> {
    let found = bounds(schema)?;
    let is_needed = |rule: &Rule| {
        schema.mentions(rule.predicate.expressions()).iter().any(|&var| !fits(found[var]))
    };
    let needed: Vec<_> = fallbacks.into_iter().filter(is_needed).collect();
    schema.rules.extend(needed);
    let found = bounds(schema)?;
    if let Some(var) = (0..found.len()).find(|&var| !fits(found[var])) {
        return Err(unbounded(schema, var, found[var]));
    }
    forbid_negative_lengths(schema);
    let found = bounds(schema)?;
    let domains = domains(schema, &found)?;
    for (variable, domain) in schema.variables.iter_mut().zip(domains) {
        variable.simplest = domain.nearest(variable.simplest).unwrap_or_default();
        variable.domain = domain;
    }
    Ok(())
}

fn fits(range: Interval) -> bool {
    i64::try_from(range.low).is_ok() && i64::try_from(range.high).is_ok()
}

fn unbounded(schema: &Schema, var: VarId, range: Interval) -> SourceError {
    let variable = &schema.variables[var];
    let name = &variable.name;
    let lack = match (range.low < -UNBOUNDED, range.high > UNBOUNDED) {
        (true, true) => "has no bounds",
        (true, false) => "has no lower bound",
        (false, true) => "has no upper bound",
        (false, false) if variable.places() > 0 => {
            let hint = "without its point, a real has at most 18 digits";
            return SourceError::new(&variable.span, format!("`{name}` may not fit 64 bits"), hint);
        }
        (false, false) => {
            let hint = format!(
                "keep it from -2^63 to 2^63 - 1, or give it constant bounds such as `1 <= {name} < 10^100`"
            );
            return SourceError::new(&variable.span, format!("`{name}` may not fit 64 bits"), hint);
        }
    };
    let hint = format!("add a constraint such as `1 <= {name} <= 100` or `{name} in \"a-z\"`");
    SourceError::new(&variable.span, format!("`{name}` {lack}"), hint)
}

fn forbid_negative_lengths(schema: &mut Schema) {
    for (id, axis) in schema.axes.iter().enumerate().skip(1) {
        let is_optional = axis.presence.is_some()
            || schema
                .variables
                .iter()
                .any(|it| it.presence.is_some() && it.dimensions.contains(&id));
        if !is_optional || axis.counter.is_some() {
            let predicate =
                Predicate::Compare(Expr::Number(0), Relation::AtMost, axis.length.clone());
            schema.rules.push(Rule::new(predicate, schema.enclosing(id), &axis.span));
        }
    }
}

/// The work list of propagation: each rule's index, paired with each variable that it can narrow.
fn narrowing_pairs(schema: &Schema) -> Vec<(usize, VarId)> {
    let of_rule = |(id, rule): (usize, &Rule)| {
        let mentioned = schema.mentions(rule.predicate.expressions()).into_iter();
        Vec::from_iter(mentioned.filter(|&var| schema.can_narrow(rule, var)).map(|var| (id, var)))
    };
    schema.rules.iter().enumerate().flat_map(of_rule).collect()
}

/// The bounds of every variable under the rules so far. Also updates each fold's `term_bounds`.
pub(super) fn bounds(schema: &mut Schema) -> Result<Vec<Interval>> {
    let (mut bounds, pairs) =
        (vec![Interval::ALL; schema.variables.len()], narrowing_pairs(schema));
    for round in 0..MAX_ROUNDS + bounds.len() {
        let before = bounds.clone();
        for id in 0..schema.folds.len() {
            let (scope, fold) = (Scope::empty(schema), &schema.folds[id]);
            let target = fold.variables.last().map_or(Target::Fold(id), |&var| Target::Var(var));
            let terms = match fold.term.variable() {
                Some(var) => Some(bounds[var]),
                None => Propagator::new(&scope, &bounds, target).bounds_of(&fold.term),
            };
            schema.folds[id].term_bounds = terms.unwrap_or(Interval::ALL);
        }
        let scope = Scope::empty(schema);
        for &(rule, var) in &pairs {
            let propagator = Propagator::new(&scope, &bounds, Target::Var(var));
            let narrowed = bounds[var].intersect(propagator.allowed(&schema.rules[rule].predicate));
            if narrowed.is_empty() {
                return empty_domain(schema, rule, var);
            }
            bounds[var] = narrowed;
        }
        let is_stuck = before == bounds || round >= MAX_ROUNDS;
        for var in 0..bounds.len() {
            if is_stuck && !fits(bounds[var]) {
                bounds[var] = by_cases(&scope, &pairs, &bounds, var);
            }
        }
        let has_bounded = before.iter().zip(&bounds).any(|(old, new)| fits(*new) && !fits(*old));
        if before == bounds || (round >= MAX_ROUNDS && !has_bounded) {
            break;
        }
    }
    Ok(bounds)
}

/// Bounds a variable by trying each value of a small one, since neither `if t = 1 then x <= 5` nor
/// `if t = 2 then x <= 9` bounds it alone.
fn by_cases(scope: &Scope, pairs: &[(usize, VarId)], bounds: &[Interval], var: VarId) -> Interval {
    let schema = scope.schema;
    let rules_of =
        |var| pairs.iter().filter(move |it| it.1 == var).map(|it| &schema.rules[it.0].predicate);
    // A cell or a fold would read the small variable at other items, where it has other values.
    let is_local = |predicate: &&Predicate| {
        let mut is_local = true;
        for expr in predicate.expressions() {
            schema.walk(expr, &mut |part| {
                is_local &= !matches!(part, Expr::Cell { .. } | Expr::Fold(_))
            });
        }
        is_local
    };
    let rules = Vec::from_iter(rules_of(var).filter(|it| it.is_compound()).filter(is_local));
    let mut guards = schema.mentions(rules.iter().flat_map(|it| it.expressions()));
    guards.retain(|&it| {
        let is_small = fits(bounds[it]) && bounds[it].high - bounds[it].low < MAX_CASES;
        is_small && schema.variables[it].presence.is_none()
    });
    let by_guard = |&guard: &VarId| {
        let propagator = Propagator::new(scope, bounds, Target::Var(guard));
        let values = rules_of(guard)
            .fold(Set::of([bounds[guard]]), |set, it| propagator.allowed_set(it, &set));
        let mut assumed = bounds.to_vec();
        let cases = values.runs().flat_map(|run| run.low..=run.high).map(|value| {
            assumed[guard] = Interval::point(value);
            let propagator = Propagator::new(scope, &assumed, Target::Var(var));
            rules.iter().fold(bounds[var], |range, it| range.intersect(propagator.allowed(it)))
        });
        cases.fold(Interval::EMPTY, Interval::union)
    };
    let found = guards.iter().take(MAX_GUARDS).map(by_guard).fold(bounds[var], Interval::intersect);
    // A contradiction is left for a rule to be blamed for.
    if found.is_empty() { bounds[var] } else { found }
}

/// Turns bounds into sets, with the holes that `in` and `!=` make.
fn domains(schema: &Schema, bounds: &[Interval]) -> Result<Vec<Set>> {
    let scope = Scope::empty(schema);
    let mut domains: Vec<_> = bounds.iter().map(|range| Set::of([*range])).collect();
    for (rule, var) in narrowing_pairs(schema) {
        let propagator = Propagator::new(&scope, bounds, Target::Var(var));
        domains[var] = propagator.allowed_set(&schema.rules[rule].predicate, &domains[var]);
        if domains[var].is_empty() {
            return empty_domain(schema, rule, var);
        }
    }
    Ok(domains)
}

fn empty_domain<T>(schema: &Schema, rule: usize, var: VarId) -> Result<T> {
    let message =
        format!("no input is possible: this leaves no value for `{}`", schema.variables[var].name);
    refuse(&schema.rules[rule].span, message, "it contradicts itself or another constraint")
}
