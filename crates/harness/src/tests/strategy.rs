//! The harness's generator and simplifications, as a proptest strategy.

use std::collections::HashSet;
use std::fmt;

use arbitrary::Unstructured;
use proptest::prelude::{Rng, Strategy};
use proptest::strategy::{NewTree, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::fuzz::inspect_command;
use crate::problem::Problem;

/// Seeded and quick, unless `PROPTEST_RNG_SEED` or `PROPTEST_CASES` says otherwise.
pub(super) fn config(cases: u32) -> Config {
    let is_set = |name| std::env::var_os(name).is_some();
    let given = Config::default();
    Config {
        cases: if is_set("PROPTEST_CASES") { given.cases } else { cases },
        rng_seed: if is_set("PROPTEST_RNG_SEED") { given.rng_seed } else { RngSeed::Fixed(1) },
        // A stored seed changes meaning with the generator. Regressions are kept as text.
        failure_persistence: None,
        ..given
    }
}

/// An input that prints as text, inside the command that inspects it.
pub(super) struct Case<P: Problem> {
    problem: &'static P,
    pub(super) input: P::Input,
}

impl<P: Problem> fmt::Debug for Case<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{}\n", inspect_command(self.problem, &self.problem.print(&self.input), None))
    }
}

pub(super) struct Inputs<P: Problem>(pub(super) &'static P);

impl<P: Problem> fmt::Debug for Inputs<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.judge().name)
    }
}

impl<P: Problem> Strategy for Inputs<P> {
    type Tree = Tree<P>;
    type Value = Case<P>;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let mut bytes = vec![0; P::ENTROPY];
        runner.rng().fill_bytes(&mut bytes);
        let input = self.0.generate(&mut Unstructured::new(&bytes));
        let (untried, tried) = (Vec::new(), HashSet::new());
        Ok(Tree { problem: self.0, failing: input.clone(), current: input, untried, tried })
    }
}

pub(super) struct Tree<P: Problem> {
    problem: &'static P,
    failing: P::Input,
    current: P::Input,
    untried: Vec<P::Input>,
    tried: HashSet<P::Input>,
}

impl<P: Problem> ValueTree for Tree<P> {
    type Value = Case<P>;

    fn current(&self) -> Case<P> {
        Case { problem: self.problem, input: self.current.clone() }
    }

    fn simplify(&mut self) -> bool {
        self.failing = self.current.clone();
        let (problem, rank) = (self.problem, self.problem.rank(&self.failing));
        let nearby = P::PASSES.iter().flat_map(|pass| pass(problem, &self.failing));
        self.untried =
            nearby.filter(|it| problem.rank(it) < rank && !self.tried.contains(it)).collect();
        self.untried.reverse();
        self.complicate()
    }

    fn complicate(&mut self) -> bool {
        self.current = self.untried.pop().unwrap_or_else(|| self.failing.clone());
        self.tried.insert(self.current.clone());
        self.current != self.failing
    }
}

#[test]
fn a_failing_property_is_shrunk_and_shown_as_text() {
    let result = TestRunner::new(config(100)).run(&Inputs(&crate::problems::BOJ_23288), |case| {
        proptest::prop_assert!(case.input.rows < 3 || case.input.moves < 5);
        Ok(())
    });
    let message = result.unwrap_err().to_string();
    assert!(
        message.contains("3 2 5\n1 1\n1 1\n1 1\n' | cargo run -q -- inspect boj-23288 -"),
        "{message}"
    );
}
