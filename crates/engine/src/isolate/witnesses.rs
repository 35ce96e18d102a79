//! Where no new process can be had, tells whether a crash has left something behind, such as a lock that
//! is held for ever. Every later input would then fail too, and shrink to one that is not to blame.

use std::collections::VecDeque;

/// One input alone may not come near what was left behind.
const KEPT: usize = 6;

/// The last requests that passed before the first crash.
#[derive(Default)]
pub(super) struct Witnesses {
    requests: VecDeque<Vec<u8>>,
    has_crashed: bool,
    are_due: bool,
}

impl Witnesses {
    pub(super) fn note_pass(&mut self, request: Vec<u8>) {
        if !self.has_crashed {
            self.requests.truncate(KEPT - 1);
            self.requests.push_front(request);
        }
    }

    pub(super) fn note_crash(&mut self) {
        self.has_crashed = true;
        self.are_due = true;
    }

    /// The requests that must pass again, if there was a crash since they last did.
    pub(super) fn due(&mut self) -> Option<Vec<Vec<u8>>> {
        std::mem::take(&mut self.are_due).then(|| self.requests.clone().into())
    }
}
