//! Compiles a syntax tree to a schema: resolves names, makes rules and infers each domain.

mod bigs;
mod bounds;
mod compiler;
mod constraints;
mod expressions;
mod implied;
mod indexes;
mod layout;
mod logic;
mod properties;
mod reals;
mod sequences;
mod strings;

use crate::error::Result;
use crate::schema::Schema;
use crate::syntax::{Constraint, SyntaxTree};
use bigs::Bigs;
use compiler::Compiler;
use logic::Clause;

pub(super) fn compile(source: &str, tree: &SyntaxTree) -> Result<Schema> {
    let clauses = logic::clauses(&tree.constraints);
    // A name is a big integer only if it has to be, since an ordinary one can do far more.
    compile_with(source, tree, &clauses, Bigs::default()).or_else(|error| {
        let compiler = Compiler::new(source, tree, &clauses, Bigs::default())?;
        let bigs = Bigs::find(&compiler, &clauses)?;
        if bigs.is_empty() { Err(error) } else { compile_with(source, tree, &clauses, bigs) }
    })
}

fn compile_with<'a>(
    source: &'a str,
    tree: &SyntaxTree<'a>,
    clauses: &[Clause<'_, 'a>],
    bigs: Bigs<'a>,
) -> Result<Schema> {
    let mut compiler = Compiler::new(source, tree, clauses, bigs)?;
    compiler.lay_out(&tree.input)?;
    let (mut fallbacks, mut properties) = (Vec::new(), Vec::new());
    for clause in clauses {
        match clause.body {
            Constraint::Property(name, arguments) if properties::is_property(name) => {
                properties.push((*name, arguments, clause));
            }
            _ => fallbacks.extend(compiler.clause(clause)?),
        }
    }
    // A graph's first vertex follows from the other constraints, so properties come last.
    for (name, arguments, clause) in properties {
        compiler.excused_by(clause, |it| it.property(name, arguments, clause.span))?;
    }
    compiler.bound_bigs()?;
    compiler.imply_room_for_edges();
    bounds::infer_domains(&mut compiler.schema, fallbacks)?;
    compiler.restrict_characters()?;
    sequences::imply(&mut compiler.schema);
    Ok(compiler.schema)
}
