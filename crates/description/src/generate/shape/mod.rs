//! Shapes: inputs that can be made at any size, for the search for slow ones.
//!
//! A shape gives each variable a pattern, and each list of edges a form. The builder moves what they
//! propose to the nearest legal value, so every input of a shape is legal.

mod choosing;
mod collisions;
mod forms;
mod pattern;
mod proposer;
mod words;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use crate::Values;
use crate::build::{Effect, Plan};
use crate::schema::{Kind, Role, Schema, VarId};
pub use choosing::Weakness;
use forms::{EdgeList, Form};
use pattern::Pattern;
use proposer::Extents;

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// One for each variable. That of a size is constant.
    patterns: Vec<Pattern>,
    /// One for each list of edges, or `None` to leave it to the patterns.
    forms: Vec<Option<Form>>,
    /// Whether the numbers grow with the level, and not only the sizes.
    values_grow: bool,
    seed: u64,
}

/// The shapes of one description.
pub struct Shapes<'a> {
    schema: &'a Schema,
    plan: &'a Plan,
    sizes: Vec<VarId>,
    edge_lists: Vec<EdgeList>,
    /// By the patterns of the sizes and of the choices, on which alone they depend.
    extents: Mutex<HashMap<Vec<Pattern>, Arc<Extents>>>,
}

impl Shape {
    pub fn values_grow(&self) -> bool {
        self.values_grow
    }

    /// The same shape, for a program that is slow on large numbers however few they are.
    pub fn with_growing_values(&self) -> Self {
        Self { values_grow: true, ..self.clone() }
    }
}

impl<'a> Shapes<'a> {
    pub(crate) fn new(schema: &'a Schema, plan: &'a Plan) -> Self {
        let edge_lists = EdgeList::all(schema, plan);
        Self { schema, plan, sizes: plan.sizes(), edge_lists, extents: Mutex::default() }
    }

    /// How often the fastest-growing size or number doubles between level 0 and level 1.
    pub fn doublings(&self, shape: &Shape) -> f64 {
        let of_sizes = self.extents(shape).iter().flatten().copied().max();
        let numbers = self.numbers().filter(|_| shape.values_grow);
        let of_numbers = numbers.map(|var| self.schema.variables[var].domain.last_index()).max();
        (of_sizes.max(of_numbers).unwrap_or(0) as f64 + 1.0).log2()
    }

    /// The magnitude of the largest number that grows with the level, in an input of the shape.
    pub fn largest_number(&self, shape: &Shape, input: &Values) -> u64 {
        let numbers = self.numbers().filter(|_| shape.values_grow);
        let columns = numbers.chain(self.sizes.iter().copied()).map(|var| &input.columns[var]);
        columns.flatten().map(|it| it.unsigned_abs()).max().unwrap_or(0)
    }

    fn extents(&self, shape: &Shape) -> Arc<Extents> {
        let matters =
            |&var: &VarId| self.is_size(var) || self.schema.variables[var].role == Role::Choice;
        let key = Vec::from_iter(self.variables().filter(matters).map(|var| shape.patterns[var]));
        let known = || self.extents.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(extents) = known().get(&key) {
            return Arc::clone(extents);
        }
        let extents = Arc::new(self.measure(shape));
        known().insert(key, Arc::clone(&extents));
        extents
    }

    /// Those that can have more than one value.
    fn variables(&self) -> impl Iterator<Item = VarId> + Clone {
        let variables = &self.schema.variables;
        (0..variables.len()).filter(|&var| {
            variables[var].role != Role::Round && variables[var].domain.last_index() > 0
        })
    }

    /// Those that are no sizes.
    fn contents(&self) -> impl Iterator<Item = VarId> + Clone {
        self.variables().filter(|&var| !self.is_size(var))
    }

    fn numbers(&self) -> impl Iterator<Item = VarId> + Clone {
        self.contents().filter(|&var| {
            let variable = &self.schema.variables[var];
            (variable.kind, variable.role) == (Kind::Number, Role::Explicit)
        })
    }

    fn is_size(&self, var: VarId) -> bool {
        self.plan.variables[var].effect == Effect::Size
    }

    fn is_distinct(&self, var: VarId) -> bool {
        let mut properties = self.plan.variables[var].properties.iter();
        properties.any(|&rule| self.schema.rules[rule].predicate.tuple() == Some(&[var]))
    }
}
