//! A package's accepted submissions, which the engine asks before it blames a program.

use std::sync::Arc;

use gridcheck_engine::{Program, jury};

use super::reference::Reference;

#[derive(Clone)]
pub(super) struct Accepted {
    /// All but the candidate.
    pub(super) members: Vec<Arc<Reference>>,
    pub(super) include_candidate: bool,
    pub(super) give_answers: bool,
    pub(super) must_all_agree: bool,
}

impl jury::Accepted for Accepted {
    fn others(&self) -> Vec<&dyn Program> {
        self.members.iter().map(|it| &**it as _).collect()
    }

    fn include_candidate(&self) -> bool {
        self.include_candidate
    }

    fn give_answers(&self) -> bool {
        self.give_answers
    }

    fn must_all_agree(&self) -> bool {
        self.must_all_agree
    }
}
