//! Which shapes to try: the likeliest ones first, then changes of those that cost most.

use super::collisions::HashTable;
use super::forms::{Form, Outline};
use super::pattern::{LEAST, Member, Order, Pattern};
use super::{Shape, Shapes};
use crate::generate::graphs::Tree;
use crate::schema::{Kind, ROOT, Role, VarId};
use gridcheck_model::Draw;

/// Something in a program for which a slow input is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weakness {
    UnorderedMap,
    PolicyBasedTable,
    PythonDict,
    PythonSet,
    Quicksort,
    ShortestPathQueue,
}

/// A domain of at most so many members is a set of kinds, each of which may be the slow one.
const MAX_KINDS: u64 = 8;
/// So many variables get an attack to themselves. The others get it only all together.
const MAX_ATTACKED: usize = 3;
const GREATEST: Pattern = Pattern::Constant(Member::Greatest);
const SIZES: [Member; 5] = [LEAST, Member::Greatest, Member::Nth(1), Member::Root, Member::Middle];
const ORDERS: [Order; 5] =
    [Order::Ascending, Order::Descending, Order::Shuffled, Order::Peak, Order::Zigzag];
const TREES: [Tree; 7] = [
    Tree::Path,
    Tree::Star,
    Tree::Broom,
    Tree::Caterpillar,
    Tree::Binary,
    Tree::Deep,
    Tree::Random,
];

fn consecutive(order: Order) -> Pattern {
    Pattern::Ordered { order, is_spread: false }
}

/// Each shape once, in their order, and not the plain one.
fn different(shapes: Vec<Shape>, plain: &Shape) -> Vec<Shape> {
    let is_new = |&at: &usize| shapes[at] != *plain && !shapes[..at].contains(&shapes[at]);
    (0..shapes.len()).filter(is_new).map(|at| shapes[at].clone()).collect()
}

impl Shape {
    fn with(&self, variables: impl IntoIterator<Item = VarId>, pattern: Pattern) -> Self {
        let mut shape = self.clone();
        variables.into_iter().for_each(|var| shape.patterns[var] = pattern);
        shape
    }

    fn with_form(&self, form: Form) -> Self {
        Self { forms: vec![Some(form); self.forms.len()], ..self.clone() }
    }
}

impl Shapes<'_> {
    /// One test that is as large as it can be, with random values.
    pub fn plain(&self) -> Shape {
        let pattern = |var: VarId| match self.schema.variables[var].axis {
            _ if self.counts_tests(var) => Pattern::Constant(LEAST),
            _ if self.is_size(var) => GREATEST,
            ROOT => GREATEST,
            _ => Pattern::Random,
        };
        Shape {
            patterns: (0..self.schema.variables.len()).map(pattern).collect(),
            forms: vec![None; self.edge_lists.len()],
            values_grow: self.sizes.is_empty(),
            // A check that is made again then saves the same file again, and not another large one.
            seed: 0,
        }
    }

    /// Whether it is the length of a repeat whose rounds have sizes of their own.
    fn counts_tests(&self, var: VarId) -> bool {
        self.sizes.iter().any(|&inner| {
            let block = &self.schema.axes[self.schema.variables[inner].block];
            block.is_repeat
                && self.schema.mentions([&block.length]) == [var]
                && self.is_written(inner)
        })
    }

    fn is_written(&self, var: VarId) -> bool {
        self.schema.variables[var].role == Role::Explicit
    }

    /// The shapes that are known to slow a program with these weaknesses.
    pub fn attacks(&self, weaknesses: &[Weakness]) -> Vec<Shape> {
        let plain = self.plain();
        let mut shapes = Vec::new();
        for &pattern in weaknesses.iter().flat_map(|&it| attacks_on(it)) {
            let wide = self.repeated().filter(|&var| self.kinds(var).is_none());
            shapes.extend(wide.clone().take(MAX_ATTACKED).map(|var| plain.with([var], pattern)));
            shapes.push(plain.with(wide, pattern));
        }
        if weaknesses.contains(&Weakness::ShortestPathQueue)
            && self.edge_lists.iter().any(|it| it.weight.is_some())
        {
            // With as many vertices as edges, a connected graph is all but a tree.
            let vertices = self.sizes.iter().copied().find(|&it| !self.counts_tests(it));
            let denser = plain.with(vertices, Pattern::Constant(Member::Middle));
            for form in [Outline::Funnel, Outline::Grid].map(Form::of) {
                shapes.extend([plain.with_form(form), denser.with_form(form)]);
            }
        }
        different(shapes, &plain)
    }

    /// The other shapes that slow most programs, the likeliest first.
    pub fn opening(&self) -> Vec<Shape> {
        let plain = self.plain();
        let all =
            |pattern| plain.with(self.repeated().filter(|&var| self.allows(var, pattern)), pattern);
        let mut shapes = Vec::from([Pattern::Constant(LEAST), GREATEST].map(all));
        shapes.extend([Order::Ascending, Order::Descending].map(consecutive).map(all));
        for form in [Tree::Path, Tree::Star, Tree::Broom].map(Outline::Tree).map(Form::of) {
            shapes.extend(
                [form, Form { has_ends_swapped: true, ..form }].map(|it| plain.with_form(it)),
            );
        }
        for list in &self.edge_lists {
            // The pairs may as well be the ends of ranges, and these are the longest.
            shapes.push(plain.with(list.from, Pattern::Constant(LEAST)).with([list.to], GREATEST));
        }
        for &size in &self.sizes {
            shapes.extend(SIZES.map(|it| plain.with([size], Pattern::Constant(it))));
        }
        shapes.extend([Pattern::Few(2), consecutive(Order::Shuffled)].map(all));
        for var in self.contents().filter(|&var| !self.is_distinct(var)) {
            let members = match self.kinds(var) {
                Some(kinds) => Vec::from_iter((0..kinds).map(Member::Nth)),
                None => vec![LEAST, Member::Middle, Member::Greatest, Member::Prime],
            };
            shapes.extend(members.into_iter().map(|it| plain.with([var], Pattern::Constant(it))));
        }
        different(shapes, &plain)
    }

    /// The variables of arrays and repeats that are no sizes.
    fn repeated(&self) -> impl Iterator<Item = VarId> + Clone {
        self.contents().filter(|&var| self.schema.variables[var].axis != ROOT)
    }

    /// A shape that differs in about so many places.
    pub fn mutated(&self, shape: &Shape, changes: usize, draw: &mut Draw) -> Shape {
        let mut mutant = Shape { seed: draw.up_to(u64::MAX), ..shape.clone() };
        let variables = Vec::from_iter(self.variables());
        for _ in 0..if variables.is_empty() { 0 } else { changes } {
            let place = draw.below(variables.len() + 2 * mutant.forms.len());
            let Some(&var) = variables.get(place) else {
                mutant.forms[(place - variables.len()) / 2] = any_form(draw);
                continue;
            };
            let pattern = self.any_pattern(var, draw);
            if self.allows(var, pattern) {
                mutant.patterns[var] = pattern;
            }
        }
        mutant
    }

    /// How many things a shape chooses.
    pub fn places(&self) -> usize {
        self.schema.variables.len() + self.edge_lists.len()
    }

    /// The shape with a plainer choice in one place, the plainest first. A size stays as it is.
    pub fn plainer(&self, shape: &Shape, place: usize) -> Vec<Shape> {
        if let Some(list) = place.checked_sub(shape.patterns.len()) {
            let forms = [None, shape.forms[list].map(|it| Form::of(it.outline))];
            let plainer = forms.into_iter().take_while(|&it| it != shape.forms[list]);
            let with_form = |form| {
                let mut plainer = shape.clone();
                plainer.forms[list] = form;
                plainer
            };
            return plainer.map(with_form).collect();
        }
        if self.is_size(place) {
            return Vec::new();
        }
        let patterns =
            [Pattern::Random, Pattern::Constant(LEAST), GREATEST, consecutive(Order::Ascending)];
        let plainer = patterns.into_iter().take_while(|&it| it != shape.patterns[place]);
        plainer.filter(|&it| self.allows(place, it)).map(|it| shape.with([place], it)).collect()
    }

    /// The number of its members, if the variable stands for a few kinds of thing.
    fn kinds(&self, var: VarId) -> Option<u8> {
        let variable = &self.schema.variables[var];
        let members = variable.domain.last_index().saturating_add(1);
        (members <= MAX_KINDS || variable.kind != Kind::Number)
            .then_some(members.min(MAX_KINDS) as u8)
    }

    fn allows(&self, var: VarId, pattern: Pattern) -> bool {
        !self.is_distinct(var)
            || matches!(pattern, Pattern::Random | Pattern::Ordered { .. } | Pattern::Colliding(_))
    }

    fn any_member(&self, var: VarId, draw: &mut Draw) -> Member {
        use Member::{Greatest, ManyDivisors, Middle, Nth, PowerOfTwo, Prime, Root};
        match self.kinds(var) {
            Some(_) if draw.below(MAX_KINDS as usize) == 0 => Greatest,
            Some(kinds) => Nth(draw.below(kinds.into()) as u8),
            None if draw.below(2) == 0 => draw.pick(&[LEAST, Greatest]),
            None => {
                draw.pick(&[Nth(1), Nth(2), Root, Middle, Middle, Prime, PowerOfTwo, ManyDivisors])
            }
        }
    }

    fn any_pattern(&self, var: VarId, draw: &mut Draw) -> Pattern {
        if self.is_size(var) {
            return Pattern::Constant(draw.pick(&SIZES));
        }
        let variable = &self.schema.variables[var];
        let [first, second] = [(); 2].map(|()| self.any_member(var, draw));
        match draw.below(16) {
            0 => Pattern::Random,
            _ if variable.axis == ROOT => Pattern::Constant(first),
            6..11 => Pattern::Ordered { order: draw.pick(&ORDERS), is_spread: draw.below(2) == 0 },
            4 => Pattern::Mostly(first),
            5 => Pattern::Few(draw.pick(&[2, 3, 10, 200])),
            _ if first == second => Pattern::Constant(first),
            1..4 => Pattern::Constant(first),
            11 | 12 if variable.dimensions.len() > 1 => Pattern::Corridor(first, second),
            11 | 13 => Pattern::Halves(first, second),
            14 => Pattern::Alternating(first, second),
            _ => Pattern::AllButLast(first, second),
        }
    }
}

fn attacks_on(weakness: Weakness) -> &'static [Pattern] {
    match weakness {
        Weakness::UnorderedMap => &[Pattern::Colliding(HashTable::Libstdcxx)],
        Weakness::PolicyBasedTable => &[Pattern::Colliding(HashTable::PolicyBased)],
        Weakness::PythonDict => &[Pattern::Colliding(HashTable::PythonDict)],
        Weakness::PythonSet => &[Pattern::Colliding(HashTable::PythonSet)],
        Weakness::Quicksort => &[
            Pattern::Ordered { order: Order::AgainstMiddlePivot, is_spread: false },
            Pattern::Ordered { order: Order::AgainstMedianOfThree, is_spread: false },
        ],
        Weakness::ShortestPathQueue => &[],
    }
}

fn any_form(draw: &mut Draw) -> Option<Form> {
    let outline = match draw.below(12) {
        0 => return None,
        1 => Outline::Grid,
        2 => Outline::Funnel,
        3 | 4 => Outline::Tree(Tree::Path),
        _ => Outline::Tree(draw.pick(&TREES)),
    };
    Some(Form {
        outline,
        is_listed_backward: draw.below(3) == 0,
        has_ends_swapped: draw.below(3) == 0,
        is_scrambled: draw.below(4) == 0,
    })
}
