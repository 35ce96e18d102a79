//! Whole searches on described problems.

mod catalogue;
mod power;
mod searching;
mod shrinking;

use std::num::NonZero;

use gridcheck_description::Described;
use gridcheck_harness::Description;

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
    let jury = Jury { reference: Some(reference), ..Jury::default() };
    hold(&Description::new("test", problem.clone()), program, jury, &search).unwrap()
}
