//! Whole searches on described problems.

mod catalogue;
mod power;
mod searching;
mod shrinking;

use std::num::NonZero;

use gridcheck_description::Described;

use super::*;

/// A description from its two sections, in which `;` ends a line.
fn source(input: &str, constraints: &str) -> String {
    format!("input:;{input}\nconstraints:;{constraints}\n").replace(';', "\n  ")
}

fn described(input: &str, constraints: &str) -> Described {
    Described::new(&source(input, constraints)).unwrap_or_else(|it| panic!("{}", it.render("test")))
}

/// As `check` does it, with the budget of an outside program.
fn check(problem: &Described, reference: &dyn Program, program: &dyn Program, seed: u64) -> Report {
    let search = Search { threads: NonZero::<usize>::MIN, ..unhurried(2000, seed) };
    let (program, reference) = (Candidate::Program(program), Some(reference));
    let jury = Jury { reference, ..Jury::default() };
    jobs::check::run(problem, program, jury, &search, None, &|_| {}).unwrap().into()
}
