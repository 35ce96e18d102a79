//! Where no new process can be had, tells whether a crash has left something behind, such as a lock that
//! is held for ever. Every later input would then fail too, and shrink to one that is not to blame.

use std::collections::VecDeque;

/// One input alone may not come near what was left behind.
const KEPT: usize = 6;

/// How a request ended: `None` for a pass, and otherwise the reply or the cause of death.
pub(super) type Ending = Option<Vec<u8>>;

/// The last requests that passed before the first crash.
#[derive(Default)]
pub(super) struct Witnesses {
    passed: VecDeque<Vec<u8>>,
    has_crashed: bool,
}

impl Witnesses {
    pub(super) fn note_pass(&mut self, request: Vec<u8>) {
        if !self.has_crashed || self.passed.is_empty() {
            self.passed.truncate(KEPT - 1);
            self.passed.push_front(request);
        }
    }

    /// The requests that must now end as they did before.
    pub(super) fn after_crash(
        &mut self,
        request: Vec<u8>,
        ending: Ending,
    ) -> Vec<(Vec<u8>, Ending)> {
        let mut due = Vec::from_iter(self.passed.iter().map(|passed| (passed.clone(), None)));
        // If the very first request crashes, it must at least do so again in the same way.
        if due.is_empty() && !self.has_crashed {
            due.push((request, ending));
        }
        self.has_crashed = true;
        due
    }
}
