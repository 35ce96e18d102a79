//! Compiles properties (`distinct`, `sorted` and the graphs) to rules.

use super::bounds::{UNBOUNDED, bounds};
use super::compiler::Compiler;
use crate::error::{Result, closest, refuse};
use crate::operator::Operator;
use crate::schema::{AxisId, Expr, Graph, Kind, Predicate, ROOT, Relation, Rule, Span, VarId};
use crate::syntax::Term;

/// Each property, and how it is written.
const PROPERTIES: [(&str, &str); 7] = [
    ("distinct", "distinct(x, y)"),
    ("sorted", "sorted(A)"),
    ("simple", "simple(u, v)"),
    ("tree", "tree(N, u, v)"),
    ("connected", "connected(N, u, v)"),
    ("acyclic", "acyclic(N, u, v)"),
    ("prime", "prime(P)"),
];

/// Whether a call that stands alone is about many values together. `prime` is a mere condition.
pub(super) fn is_property(name: &str) -> bool {
    name != "prime"
}

impl<'a> Compiler<'a> {
    pub(super) fn property(&mut self, name: &str, args: &[Term<'a>], span: &Span) -> Result<()> {
        match (name, args) {
            ("distinct", _) => {
                let (tuple, axis) = self.tuple(args, span)?;
                let predicate = Predicate::Distinct { tuple, unordered: false };
                self.require(predicate, self.schema.enclosing(axis), span)
            }
            ("sorted", [_]) => {
                let (tuple, axis) = self.tuple(args, span)?;
                let predicate = Predicate::Sorted { var: tuple[0], descending: false };
                self.require(predicate, self.schema.enclosing(axis), span)
            }
            ("simple", [_, _]) => {
                let (tuple, axis) = self.tuple(args, span)?;
                if tuple.iter().any(|&var| self.schema.variables[var].places() > 0) {
                    return refuse(span, "a real is no vertex", "use `distinct(x, y)` for points");
                }
                let [from, to] = [tuple[0], tuple[1]].map(Expr::Var);
                self.require(Predicate::Compare(from, Relation::Differs, to), axis, span)?;
                let predicate = Predicate::Distinct { tuple, unordered: true };
                self.require(predicate, self.schema.enclosing(axis), span)
            }
            ("tree", [vertices, ends @ ..]) if matches!(ends.len(), 1 | 2) => {
                self.connected(vertices, ends, Relation::Equal, span)
            }
            ("connected", [vertices, ends @ ..]) if ends.len() == 2 => {
                self.connected(vertices, ends, Relation::AtMost, span)
            }
            ("acyclic", [vertices, ends @ ..]) if ends.len() == 2 => {
                let (graph, axis) = self.graph(vertices, ends, span)?;
                let [from, to] = [graph.from.unwrap_or(graph.to), graph.to].map(Expr::Var);
                self.require(Predicate::Compare(from, Relation::Differs, to), axis, span)?;
                self.require(Predicate::Acyclic(graph), self.schema.enclosing(axis), span)
            }
            _ => {
                let known = closest(name, PROPERTIES.map(|(name, _)| name));
                let hint = match PROPERTIES.iter().find(|(name, _)| known == Some(name)) {
                    Some((_, usage)) => format!("did you mean `{usage}`?"),
                    None => "expected a comparison, or distinct, sorted, simple, tree, connected, acyclic or prime"
                        .to_owned(),
                };
                refuse(span, "this is not a constraint", hint)
            }
        }
    }

    /// Resolves names that must share an axis, and returns that axis too.
    fn tuple(&self, terms: &[Term], span: &Span) -> Result<(Vec<VarId>, AxisId)> {
        let tuple = terms.iter().map(|term| self.bare(term)).collect::<Result<Vec<_>, _>>()?;
        let axis = self.schema.variables[tuple[0]].axis;
        if tuple.iter().any(|&var| self.schema.variables[var].axis != axis) {
            let hint = "take names from one repeat, or arrays of one length";
            return refuse(span, "these values do not come in tuples", hint);
        } else if axis == ROOT {
            let hint =
                "it takes an array, or names inside a repeat; for single values, write `a != b`";
            return refuse(span, "this has only one value to range over", hint);
        } else if (1..tuple.len()).any(|at| tuple[..at].contains(&tuple[at])) {
            return refuse(span, "this has a name twice", "name each part of the tuple once");
        }
        Ok((tuple, axis))
    }

    /// Adds the rules of a connected graph. `spanning` relates N - 1 to the number of edges.
    fn connected(
        &mut self,
        vertices: &Term<'a>,
        ends: &[Term<'a>],
        spanning: Relation,
        span: &Span,
    ) -> Result<()> {
        let (graph, axis) = self.graph(vertices, ends, span)?;
        let (within, edges) = (self.schema.enclosing(axis), self.schema.group_size(axis));
        self.require(
            Predicate::Compare(graph.vertices.clone().plus(-1), spanning, edges),
            within,
            span,
        )?;
        self.require(Predicate::Connected(graph), within, span)
    }

    /// Keeps the edges of each acyclic graph to as many as its vertices allow: none for one vertex,
    /// and one for each pair if no edge may come twice.
    pub(super) fn imply_room_for_edges(&mut self) {
        let mut implied = Vec::new();
        for rule in self.schema.rules.iter().filter(|rule| rule.unless.is_none()) {
            let Some(graph) = rule.predicate.acyclic() else { continue };
            let is_simple = self
                .schema
                .rules
                .iter()
                .any(|it| it.unless.is_none() && graph.is_made_simple_by(&it.predicate));
            let (vertices, edges) =
                (&graph.vertices, self.schema.group_size(self.schema.variables[graph.to].axis));
            let at_most = |left, right| Predicate::Compare(left, Relation::AtMost, right);
            let predicate = if is_simple {
                let pairs =
                    Expr::binary(vertices.clone(), Operator::Multiply, vertices.clone().plus(-1));
                at_most(Expr::binary(edges, Operator::Multiply, Expr::Number(2)), pairs)
            } else {
                Predicate::Any(vec![
                    at_most(edges, Expr::Number(0)),
                    at_most(Expr::Number(2), vertices.clone()),
                ])
            };
            implied.push(Rule { is_implied: true, ..Rule::new(predicate, rule.axis, &rule.span) });
        }
        self.schema.rules.extend(implied);
    }

    /// Keeps the ends of the edges among the vertices. Also returns the axis of the edges.
    fn graph(
        &mut self,
        vertices: &Term<'a>,
        ends: &[Term<'a>],
        span: &Span,
    ) -> Result<(Graph, AxisId)> {
        let (tuple, axis) = self.tuple(ends, span)?;
        let (count, within) = (self.lower_as(vertices, Kind::Number)?, self.schema.enclosing(axis));
        if !self.schema.is_under(within, count.axis) {
            let hint = "the number of vertices comes first, as in `tree(N, u, v)`";
            return refuse(&vertices.span, "this changes from edge to edge", hint);
        }
        for (end, &var) in ends.iter().zip(&tuple) {
            self.lower_as(end, Kind::Number)?;
            if self.schema.variables[var].presence.or(self.schema.axes[axis].presence).is_some() {
                let hint = "leave that to a `--validator`";
                return refuse(&end.span, "edges cannot come from a `one of`", hint);
            }
        }
        let bounds = bounds(&mut self.schema)?;
        let lowest =
            |&var: &VarId| Some(bounds[var].low).filter(|low| *low > -UNBOUNDED).unwrap_or(1);
        let first =
            tuple.iter().map(lowest).min().unwrap_or(1).clamp(i64::MIN.into(), i64::MAX.into());
        for &var in &tuple {
            let members = vec![[Expr::Number(first), count.expr.clone().plus(first - 1)]];
            self.require(Predicate::In(Expr::Var(var), members), axis, span)?;
        }
        let (from, to) = ((tuple.len() == 2).then_some(tuple[0]), tuple[tuple.len() - 1]);
        Ok((Graph { vertices: count.expr, first_vertex: first as i64, from, to }, axis))
    }
}
