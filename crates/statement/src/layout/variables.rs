//! The variables that a format declares, and which of them a name in a formula means.

use super::Line;
use crate::formula::Term;

/// A repeat, or a dimension of an array.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Axis {
    /// The subscripts that the statement gives its items.
    pub(crate) range: Term,
    /// Which repeat it is, in the order of the format. `None` for a dimension.
    pub(crate) repeat: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Variable {
    /// As the format has it.
    pub(crate) field: Term,
    /// Its name in the description, in which `x_1` is `x1`.
    pub(crate) name: String,
    /// The subscripts that are part of the name, each with its place.
    pub(crate) labels: Vec<(usize, Term)>,
    /// From the outermost, without the test cases.
    pub(crate) axes: Vec<Axis>,
    pub(crate) in_cases: bool,
    /// The row of a `one of` that has it.
    pub(crate) variant: Option<usize>,
    /// Whether it is one word of characters, whose length the format does not give.
    pub(crate) is_string: bool,
    /// Whether it shares its innermost repeat with nothing, so that the repeat can be a dimension.
    pub(crate) is_alone: bool,
}

pub(crate) struct Layout {
    pub(crate) lines: Vec<Line>,
    /// In the order of the input.
    pub(crate) variables: Vec<Variable>,
    /// The literal that starts each row of the `one of`.
    pub(crate) variants: Vec<Term>,
}

impl Layout {
    pub(crate) fn new(lines: Vec<Line>) -> Self {
        let mut layout = Self { lines: Vec::new(), variables: Vec::new(), variants: Vec::new() };
        layout.declare(&lines, &[], false);
        // Beside a plain `w`, the `w_i` of a repeat needs a name of its own.
        let plain: Vec<_> = layout.variables.iter().map(|it| it.field.clone()).collect();
        for variable in layout.variables.iter_mut().filter(|it| it.variant.is_none()) {
            if variable.field != variable.term() && plain.contains(&variable.term()) {
                variable.name.push('i');
            }
        }
        Self { lines, ..layout }
    }

    fn declare(&mut self, lines: &[Line], axes: &[Axis], in_cases: bool) {
        for line in lines {
            match line {
                Line::Row(row) => {
                    let is_alone = lines.len() == 1 && row.len() == 1 && !axes.is_empty();
                    let new = |it| Variable::new(it, axes, in_cases);
                    self.variables
                        .extend(row.iter().filter_map(new).map(|it| Variable { is_alone, ..it }));
                }
                Line::Repeat { lines, is_cases: true, .. } => self.declare(lines, axes, true),
                Line::Repeat { range, lines, .. } => {
                    let axis = Axis { range: range.clone(), repeat: Some(self.variables.len()) };
                    self.declare(lines, &[axes, &[axis]].concat(), in_cases);
                }
                Line::OneOf(rows) => {
                    for row in rows {
                        let variant = Some(self.variants.len());
                        self.variants.extend(row.first().cloned());
                        let new = |it| Variable::new(it, axes, in_cases);
                        self.variables.extend(
                            row.iter().filter_map(new).map(|it| Variable { variant, ..it }),
                        );
                    }
                }
            }
        }
    }

    pub(crate) fn declares(&self, stem: &str) -> bool {
        self.variables.iter().any(|it| it.field.stem() == Some(stem))
    }

    /// The variable that a name means, and those of its subscripts that are not labels.
    pub(crate) fn find(
        &self,
        name: &Term,
        variant: Option<usize>,
    ) -> Option<(&Variable, Vec<Term>)> {
        let (stem, subscripts) = (name.stem()?, name.parts());
        let fits = |it: &&Variable| {
            it.field.stem() == Some(stem)
                && (it.variant.is_none() || it.variant == variant)
                && it.labels.iter().all(|(at, label)| subscripts.get(*at) == Some(label))
        };
        let rest = |it: &Variable| -> Vec<Term> {
            let is_label = |at: &usize| it.labels.iter().any(|label| label.0 == *at);
            (0..subscripts.len())
                .filter(|at| !is_label(at))
                .map(|at| subscripts[at].clone())
                .collect()
        };
        // `a` and `a_i` may be two variables. One that has this very shape comes first.
        let mut candidates: Vec<_> = self.variables.iter().filter(fits).collect();
        let most_labels = candidates.iter().map(|it| it.labels.len()).max()?;
        candidates.retain(|it| it.labels.len() == most_labels);
        let is_alike = |it: &&Variable| it.field.parts().len() == subscripts.len();
        let alike: Vec<_> = candidates.iter().copied().filter(is_alike).collect();
        match (&candidates[..], &alike[..]) {
            ([only], _) | (_, [only]) => Some((only, rest(only))),
            _ => None,
        }
    }
}

impl Variable {
    fn new(field: &Term, repeats: &[Axis], in_cases: bool) -> Option<Self> {
        let (mut labels, mut axes) = (Vec::new(), repeats.to_vec());
        for (at, subscript) in field.parts().iter().enumerate() {
            let is_round = matches!(subscript.plain_name(), Some("i" | "j" | "k"));
            if subscript.ends().is_some() {
                axes.push(Axis { range: subscript.clone(), repeat: None });
            } else if !is_round || (repeats.is_empty() && !in_cases) {
                labels.push((at, subscript.clone()));
            }
        }
        let mut name = field.stem()?.replace('\'', "_");
        let is_number = |it: &(usize, Term)| matches!(it.1, Term::Number(_));
        let between = if labels.len() > 1 && labels.iter().all(is_number) { "_" } else { "" };
        name += &labels.iter().map(|it| it.1.to_string()).collect::<Vec<_>>().join(between);
        let field = field.clone();
        Some(Self {
            field,
            name,
            labels,
            axes,
            in_cases,
            variant: None,
            is_string: false,
            is_alone: false,
        })
    }

    pub(crate) fn is_array(&self) -> bool {
        self.axes.last().is_some_and(|it| it.repeat.is_none())
    }

    pub(crate) fn dimensions(&self) -> usize {
        self.axes.iter().filter(|it| it.repeat.is_none()).count() + usize::from(self.is_string)
    }

    pub(crate) fn term(&self) -> Term {
        Term::name(&self.name)
    }
}
