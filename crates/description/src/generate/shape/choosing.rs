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
const GREATEST: Pattern = Pattern::Constant(Member::Greatest);
const SIZES: [Member; 5] = [LEAST, Member::Greatest, Member::Root, Member::Middle, Member::Nth(2)];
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

impl Shapes<'_> {
    /// One test that is as large as it can be, with random values.
    pub fn plain(&self, seed: u64) -> Shape {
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
            seed,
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

    /// The shapes that slow most programs, with the attacks on these weaknesses first.
    pub fn opening(&self, weaknesses: &[Weakness], seed: u64) -> Vec<Shape> {
        let plain = self.plain(seed);
        let with = |changes: &mut dyn Iterator<Item = (VarId, Pattern)>| {
            let mut shape = plain.clone();
            changes.for_each(|(var, pattern)| shape.patterns[var] = pattern);
            shape
        };
        let many = || self.contents().filter(|&var| self.schema.variables[var].axis != ROOT);
        let all = |pattern: Pattern| {
            with(&mut many().filter(|&var| self.allows(var, pattern)).map(|var| (var, pattern)))
        };
        let one = |var: VarId, pattern: Pattern| with(&mut [(var, pattern)].into_iter());
        let formed =
            |form: Form| Shape { forms: vec![Some(form); plain.forms.len()], ..plain.clone() };

        let mut shapes = vec![plain.clone()];
        for &weakness in weaknesses {
            for &pattern in attacks_on(weakness) {
                let wide = many().filter(|&var| self.kinds(var).is_none());
                shapes.extend(wide.map(|var| one(var, pattern)).chain([all(pattern)]));
            }
            if weakness == Weakness::ShortestPathQueue {
                for outline in [Outline::Funnel, Outline::Grid] {
                    let shape = formed(Form::of(outline));
                    // With as many vertices as edges, a connected graph is all but a tree.
                    let mut denser = shape.clone();
                    if let Some(&vertices) = self.sizes.iter().find(|&&it| !self.counts_tests(it)) {
                        denser.patterns[vertices] = Pattern::Constant(Member::Middle);
                    }
                    shapes.extend([shape, denser]);
                }
            }
        }
        shapes.extend([Pattern::Constant(LEAST), GREATEST].map(all));
        shapes.extend(ORDERS[..2].iter().map(|&order| all(consecutive(order))));
        for &tree in &TREES[..3] {
            let form = Form::of(Outline::Tree(tree));
            shapes.extend([form, Form { has_ends_swapped: true, ..form }].map(formed));
        }
        for list in &self.edge_lists {
            let widest = list.from.map(|var| (var, Pattern::Constant(LEAST)));
            shapes.push(with(&mut widest.into_iter().chain([(list.to, GREATEST)])));
        }
        for &size in &self.sizes {
            shapes.extend(SIZES[..4].iter().map(|&member| one(size, Pattern::Constant(member))));
        }
        shapes.extend([Pattern::Few(2), consecutive(Order::Shuffled)].map(all));
        for var in self.contents() {
            let members = match self.kinds(var) {
                Some(kinds) => Vec::from_iter((0..kinds).map(Member::Nth)),
                None => vec![LEAST, Member::Middle, Member::Greatest, Member::Prime],
            };
            let constants = members.into_iter().map(Pattern::Constant);
            shapes.extend(constants.filter(|&it| self.allows(var, it)).map(|it| one(var, it)));
        }
        let mut different = Vec::new();
        for shape in shapes {
            if !different.contains(&shape) {
                different.push(shape);
            }
        }
        different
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

    /// The shape with one choice left to chance, unless it already is or is a size.
    pub fn without(&self, shape: &Shape, place: usize) -> Option<Shape> {
        let mut plainer = shape.clone();
        match place.checked_sub(shape.patterns.len()) {
            Some(list) => plainer.forms[list] = None,
            None if self.is_size(place) => {}
            None => plainer.patterns[place] = Pattern::Random,
        }
        (plainer != *shape).then_some(plainer)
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
