//! Tests of the language. Those of whole searches are in `gridcheck-harness`.

mod arithmetic;
mod enumeration;
mod generating;
mod independent;
mod logic;
mod numbers;
mod python;
mod reading;
mod refusals;
mod shapes;
mod stated;

use crate::Described;

/// A description from its two sections, in which `;` ends a line.
fn source(input: &str, constraints: &str) -> String {
    let indented =
        |text: &str| String::from_iter(text.split(';').map(|line| format!("  {line}\n")));
    format!("input:\n{}constraints:\n{}", indented(input), indented(constraints))
}

fn described(input: &str, constraints: &str) -> Described {
    let source = source(input, constraints);
    Described::new(&source).unwrap_or_else(|fault| panic!("{}\n{source}", fault.render("test")))
}
