//! Compiles a syntax tree to a schema: resolves names, makes rules and infers each domain.

mod bounds;
mod compiler;
mod constraints;
mod expressions;
mod implied;
mod layout;
mod properties;

use crate::error::Result;
use crate::schema::Schema;
use crate::syntax::{Constraint, SyntaxTree};
use compiler::Compiler;

pub(super) fn compile(source: &str, tree: &SyntaxTree) -> Result<Schema> {
    let mut compiler = Compiler::new(source, tree)?;
    compiler.lay_out(&tree.input)?;
    let mut fallbacks = Vec::new();
    for (constraint, span) in &tree.constraints {
        match constraint {
            Constraint::Chain(lists, symbols) => {
                fallbacks.extend(compiler.chain(lists, symbols, span)?)
            }
            Constraint::In(subjects, set) => compiler.membership(subjects, set, span)?,
            Constraint::Property(..) => {}
        }
    }
    // A graph's first vertex follows from the other constraints, so properties come last.
    for (constraint, span) in &tree.constraints {
        if let Constraint::Property(name, arguments) = constraint {
            compiler.property(name, arguments, span)?;
        }
    }
    let mut schema = compiler.schema;
    bounds::infer_domains(&mut schema, fallbacks)?;
    Ok(schema)
}
