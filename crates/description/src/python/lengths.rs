//! The length of an array or a repeat as a Python expression, of the values that are read by then.

use super::names::Names;
use super::quoted;
use crate::operator::Operator;
use crate::schema::{AxisId, Expr, Fold, FoldKind, Format, Kind, Line, ROOT, Role, Schema, VarId};

/// The axes below `outer`, down to `inner` itself.
pub(super) fn between(schema: &Schema, outer: AxisId, mut inner: AxisId) -> Vec<AxisId> {
    let mut axes = Vec::new();
    while inner > outer {
        axes.insert(0, inner);
        inner = schema.axes[inner].parent;
    }
    axes
}

/// `expr + amount`, with the amount joined to a constant that is there.
pub(super) fn shifted(expr: &Expr, amount: i128) -> Expr {
    match expr {
        Expr::Number(number) => Expr::Number(number.saturating_add(amount)),
        Expr::Binary(Operator::Add, sides) => match sides[1] {
            Expr::Number(constant) => shifted(&sides[0], constant.saturating_add(amount)),
            _ => expr.clone().plus(amount),
        },
        Expr::Binary(Operator::Subtract, sides) if sides[1] == Expr::Number(amount) => {
            sides[0].clone()
        }
        _ => expr.clone().plus(amount),
    }
}

pub(super) fn in_python(
    schema: &Schema,
    names: &Names,
    block: AxisId,
    expr: &Expr,
) -> Result<String, String> {
    Place { schema, names, block, bound: Vec::new(), conditions: Vec::new() }.number(expr)
}

struct Place<'a> {
    schema: &'a Schema,
    names: &'a Names,
    /// The repeat that is being read.
    block: AxisId,
    /// The axes that the totals around this place range over, each with the name of its index.
    bound: Vec<(AxisId, String)>,
    /// What must hold for the innermost total's term to exist.
    conditions: Vec<String>,
}

impl Place<'_> {
    fn number(&mut self, expr: &Expr) -> Result<String, String> {
        Ok(match expr {
            Expr::Number(number) => number.to_string(),
            Expr::Var(var) => self.variable(*var)?,
            Expr::Border(var) => {
                let mut edges = Vec::new();
                for &axis in &self.schema.variables[*var].dimensions {
                    edges.push(format!(
                        "{} in (0, {} - 1)",
                        self.position(axis)?,
                        self.length(axis)?
                    ));
                }
                self.conditions.push(format!("({})", edges.join(" or ")));
                self.variable(*var)?
            }
            Expr::ElementAt(var, positions) => {
                for (axis, at) in positions {
                    let condition = format!("{} == {}", self.position(*axis)?, self.number(at)?);
                    self.conditions.push(condition);
                }
                self.variable(*var)?
            }
            Expr::Cell { array, indexes, .. } => {
                let outer =
                    self.schema.axes[self.schema.variables[*array].indexed_axes()[0]].parent;
                let mut cell = self.held(*array, outer)?;
                for index in indexes {
                    cell += &format!("[{}]", self.number(index)?);
                }
                self.as_number(*array, cell)
            }
            Expr::Position(axis) => self.position(*axis)?,
            Expr::Fold(fold) => self.fold(&self.schema.folds[*fold])?,
            Expr::Abs(inner) => format!("abs({})", self.number(inner)?),
            Expr::Binary(operator, sides) => {
                let [left, right] = &**sides;
                let symbol = match operator {
                    Operator::Min => {
                        return Ok(format!("min({}, {})", self.number(left)?, self.number(right)?));
                    }
                    Operator::Max => {
                        return Ok(format!("max({}, {})", self.number(left)?, self.number(right)?));
                    }
                    Operator::Add if *right == Expr::Number(0) => return self.number(left),
                    Operator::Add => "+",
                    Operator::Subtract => "-",
                    Operator::Multiply => "*",
                    Operator::Divide => "//",
                    Operator::Remainder => "%",
                    Operator::Power => "**",
                };
                format!("{} {symbol} {}", self.operand(left)?, self.operand(right)?)
            }
            Expr::BigVar(_) | Expr::BigNumber(_) | Expr::Index(_) => {
                return Err("a length is not a plain number".to_owned());
            }
        })
    }

    fn operand(&mut self, expr: &Expr) -> Result<String, String> {
        let text = self.number(expr)?;
        let needs_brackets = matches!(expr, Expr::Binary(..) | Expr::Number(..0));
        Ok(if needs_brackets { format!("({text})") } else { text })
    }

    fn variable(&mut self, var: VarId) -> Result<String, String> {
        let variable = &self.schema.variables[var];
        match variable.role {
            Role::Explicit => {
                let value = self.held(var, variable.axis)?;
                Ok(self.as_number(var, value))
            }
            Role::Round if self.index_of(variable.block).is_none() => {
                Ok(self.names.at(var, variable.block).to_owned())
            }
            Role::Round => {
                let first = self.round_of(variable.block).map_or(Expr::Number(0), |it| it.1);
                Ok(format!("({} + {})", self.operand(&first)?, self.position(variable.block)?))
            }
            Role::Counter => self.count(var),
            Role::Choice => Err("a length depends on the line that a `one of` took".to_owned()),
        }
    }

    /// A length that the input does not state is that of any list or string which has it.
    fn count(&mut self, counter: VarId) -> Result<String, String> {
        let Schema { axes, variables, .. } = self.schema;
        let axis = axes.iter().position(|it| it.counter == Some(counter));
        let is_inside = |var: &VarId| {
            let variable = &variables[*var];
            matches!(variable.role, Role::Explicit | Role::Choice)
                && axis.is_some_and(|axis| self.schema.is_under(variable.axis, axis))
        };
        let Some(var) = (0..variables.len()).find(is_inside) else {
            return Err("a length counts the rounds of a repeat that has no name in it".to_owned());
        };
        let held = self.held(var, variables[counter].block)?;
        Ok(if variables[var].is_big() && variables[var].block == variables[counter].block {
            format!("len(str({held}))")
        } else {
            format!("len({held})")
        })
    }

    /// What the variable holds in the present item of `axis`.
    fn held(&mut self, var: VarId, axis: AxisId) -> Result<String, String> {
        let variable = &self.schema.variables[var];
        let path = between(self.schema, ROOT, axis);
        let is_open =
            |it: &&AxisId| self.schema.is_under(self.block, **it) && self.index_of(**it).is_none();
        let open = path.iter().take_while(is_open).count();
        let mut text = self.names.at(var, path[..open].last().copied().unwrap_or(ROOT)).to_owned();
        for &axis in &path[open..] {
            if variable.is_big() && axis == variable.axis {
                text = format!("str({text})");
            }
            text += &format!("[{}]", self.position(axis)?);
            if axis == variable.block && variable.presence.is_some() {
                self.conditions.push(format!("{text} is not None"));
            }
        }
        Ok(text)
    }

    /// The value as the description's arithmetic has it.
    fn as_number(&self, var: VarId, value: String) -> String {
        let variable = &self.schema.variables[var];
        match (variable.kind, &variable.format) {
            (_, Format::Real { places, .. }) => format!("int({value} * 10**{places})"),
            (Kind::Number, _) => value,
            (Kind::Character, _) => format!("ord({value})"),
            (Kind::Word, _) => {
                let words = Vec::from_iter(self.schema.words.iter().map(|it| quoted(it)));
                format!("[{}].index({value})", words.join(", "))
            }
        }
    }

    fn index_of(&self, axis: AxisId) -> Option<&str> {
        self.bound.iter().rfind(|it| it.0 == axis).map(|it| it.1.as_str())
    }

    /// The variable of `repeat i in first..last`, and `first`.
    fn round_of(&self, axis: AxisId) -> Option<(VarId, Expr)> {
        fn find(lines: &[Line], axis: AxisId) -> Option<(VarId, Expr)> {
            lines.iter().find_map(|line| match line {
                Line::Row(_) => None,
                Line::OneOf { alternatives, .. } => {
                    alternatives.iter().find_map(|it| find(&it.body, axis))
                }
                Line::Repeat(repeat) if repeat.axis == axis => repeat.round.clone(),
                Line::Repeat(repeat) => find(&repeat.body, axis),
            })
        }
        find(&self.schema.lines, axis)
    }

    fn position(&mut self, axis: AxisId) -> Result<String, String> {
        match (self.index_of(axis), self.round_of(axis)) {
            (Some(index), _) => Ok(index.to_owned()),
            (None, Some((round, first))) => {
                Ok(format!("({} - {})", self.names.at(round, axis), self.operand(&first)?))
            }
            (None, None) => Err("a length depends on a round that has no name".to_owned()),
        }
    }

    fn length(&mut self, axis: AxisId) -> Result<String, String> {
        let Schema { axes, variables, .. } = self.schema;
        // A repeat under a line of a `one of` has no rounds under the others, but its lists exist.
        let listed = variables
            .iter()
            .position(|it| it.role == Role::Explicit && self.schema.is_under(it.block, axis));
        match listed.filter(|_| axes[axis].is_repeat) {
            Some(var) => Ok(format!("len({})", self.held(var, axes[axis].parent)?)),
            None => self.number(&axes[axis].length),
        }
    }

    fn fold(&mut self, fold: &Fold) -> Result<String, String> {
        let outer_conditions = std::mem::take(&mut self.conditions);
        let depth = self.bound.len();
        let mut clauses = String::new();
        for axis in between(self.schema, fold.within, fold.over) {
            let length = self.length(axis)?;
            if !clauses.is_empty() {
                clauses.extend(self.conditions.drain(..).map(|it| format!(" if {it}")));
            }
            let index = self.names.unused(format!("at{}", self.bound.len() + 1));
            clauses += &format!(" for {index} in range({length})");
            self.bound.push((axis, index));
        }
        let term = self.operand(&fold.term)?;
        let (function, term) = match &fold.kind {
            FoldKind::Sum => ("sum", term),
            FoldKind::Min => ("min", term),
            FoldKind::Max => ("max", term),
            FoldKind::Count(members) => {
                let mut ranges = Vec::new();
                for [low, high] in members {
                    ranges.push(format!(
                        "{} <= {term} <= {}",
                        self.operand(low)?,
                        self.operand(high)?
                    ));
                }
                ("sum", ranges.join(" or "))
            }
        };
        clauses.extend(self.conditions.drain(..).map(|it| format!(" if {it}")));
        self.bound.truncate(depth);
        self.conditions = outer_conditions;
        Ok(format!("{function}({term}{clauses})"))
    }
}
