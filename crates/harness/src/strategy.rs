//! A domain's generator and passes, as a proptest strategy.

use std::collections::HashSet;
use std::convert::Infallible;
use std::fmt;
use std::sync::Arc;

use gridcheck_engine::descent::Descent;
use gridcheck_engine::domain::{Domain, Input};
use gridcheck_model::{Draw, fingerprint};
use proptest::prelude::Rng;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

pub(crate) struct Generated(pub(crate) Arc<dyn Domain>);

/// An input that prints as text in its problem's format.
#[derive(Clone)]
pub(crate) struct Case {
    pub(crate) domain: Arc<dyn Domain>,
    pub(crate) input: Input,
}

impl fmt::Debug for Generated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Generated")
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{}", self.domain.print(&self.input))
    }
}

impl Strategy for Generated {
    type Tree = Tree;
    type Value = Case;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let draw = &mut Draw::seeded(runner.rng().next_u64(), runner.rng().next_u32().into());
        let failing = Case { domain: Arc::clone(&self.0), input: self.0.generate(draw) };
        Ok(Tree { failing, proposed: None, descent: Descent::default(), tried: HashSet::new() })
    }
}

pub(crate) struct Tree {
    failing: Case,
    proposed: Option<Input>,
    descent: Descent,
    tried: HashSet<u64>,
}

impl ValueTree for Tree {
    type Value = Case;

    fn current(&self) -> Case {
        let input = self.proposed.as_ref().unwrap_or(&self.failing.input).clone();
        Case { input, ..self.failing.clone() }
    }

    fn simplify(&mut self) -> bool {
        if let Some(smaller) = self.proposed.take() {
            self.failing.input = smaller;
            self.descent.note_improvement();
        }
        self.complicate()
    }

    fn complicate(&mut self) -> bool {
        let Case { domain, input } = &self.failing;
        let rank = domain.rank(input);
        let mut is_new =
            |step: &Input| domain.rank(step) < rank && self.tried.insert(fingerprint(step));
        let Ok(has_found) = self.descent.advance(&**domain, input, |steps| {
            let found = steps.enumerate().find(|(_, step)| step.as_ref().is_some_and(&mut is_new));
            let (place, step) = found.unzip();
            self.proposed = step.flatten();
            Ok::<_, Infallible>(place)
        });
        has_found
    }
}
