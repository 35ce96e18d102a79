//! A problem's generator and passes, as a proptest strategy.

use std::collections::HashSet;
use std::fmt;

use gridcheck_model::{Draw, Generate, Inputs, fingerprint};
use proptest::prelude::Rng;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

pub(crate) struct Generated<P>(pub(crate) P);

/// An input that prints as text in its problem's format.
#[derive(Clone)]
pub(crate) struct Case<P: Inputs> {
    pub(crate) problem: P,
    pub(crate) input: P::Input,
}

impl<P> fmt::Debug for Generated<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Generated")
    }
}

impl<P: Inputs> fmt::Debug for Case<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{}", self.problem.print(&self.input))
    }
}

impl<P: Generate + Clone> Strategy for Generated<P> {
    type Tree = Tree<P>;
    type Value = Case<P>;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let (seed, number) = (runner.rng().next_u64(), runner.rng().next_u32());
        let failing = self.0.generate(&mut Draw::seeded(seed, number.into()));
        let (problem, tried) = (self.0.clone(), HashSet::new());
        Ok(Tree { problem, failing, proposed: None, next: (0, 0), improved: false, tried })
    }
}

/// Goes through the passes until none of them helps, as the harness's own shrinker does.
pub(crate) struct Tree<P: Inputs> {
    problem: P,
    failing: P::Input,
    proposed: Option<P::Input>,
    /// The pass, and the place in it.
    next: (usize, usize),
    /// Whether this round of the passes has found a smaller failure.
    improved: bool,
    tried: HashSet<u64>,
}

impl<P: Inputs> Tree<P> {
    fn propose(&mut self) -> Option<P::Input> {
        let (problem, rank) = (&self.problem, self.problem.rank(&self.failing));
        loop {
            let (pass, start) = self.next;
            match problem.pass(pass, &self.failing) {
                Some(steps) => {
                    let steps = (start..).zip(steps.starting_at(start));
                    let found =
                        (steps.filter_map(|(place, step)| Some((place, step?)))).find(|(_, it)| {
                            problem.rank(it) < rank && self.tried.insert(fingerprint(it))
                        });
                    if let Some((place, input)) = found {
                        self.next = (pass, place);
                        return Some(input);
                    }
                    self.next = (pass + 1, 0);
                }
                None if std::mem::take(&mut self.improved) => self.next = (0, 0),
                None => return None,
            }
        }
    }
}

impl<P: Inputs + Clone> ValueTree for Tree<P> {
    type Value = Case<P>;

    fn current(&self) -> Case<P> {
        let input = self.proposed.as_ref().unwrap_or(&self.failing).clone();
        Case { problem: self.problem.clone(), input }
    }

    fn simplify(&mut self) -> bool {
        if let Some(smaller) = self.proposed.take() {
            (self.failing, self.improved) = (smaller, true);
        }
        self.complicate()
    }

    fn complicate(&mut self) -> bool {
        self.proposed = self.propose();
        self.proposed.is_some()
    }
}
