//! An instrumented copy is still the whole program.

use gridcheck_locate::Language::{C, Java, Python};
use gridcheck_locate::Source;

#[test]
fn a_copy_keeps_every_statement_in_order() {
    for (language, text) in [
        (Python, "for _ in range(9):\n    first()\n    second()\n    third()\n"),
        (Python, "first()\nsecond()\nthird()"),
        (C, "int main() { first(); if (a) second(); third(); }"),
        (Java, "class Main { void f() { first(); second(); third(); } }"),
    ] {
        let (copy, _) = Source::parse(language, text).unwrap().instrumented().unwrap();
        let places = ["first()", "second()", "third()"].map(|it| copy.find(it).expect(&copy));
        assert!(places.is_sorted(), "{copy}");
    }
}
