//! What a program of the jury has answered, since every submission asks it the same.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::Mutex;

use gridcheck_engine::{Error, lock};

/// After this much, nothing more is kept.
const MAX_BYTES: usize = 32 << 20;

pub(super) struct Memo<V> {
    hasher: RandomState,
    /// The answers by the hash of their question, and their bytes in all.
    kept: Mutex<(HashMap<u64, V>, usize)>,
    /// The bytes that an answer has on the heap.
    weigh: fn(&V) -> usize,
}

impl<V: Clone> Memo<V> {
    pub(super) fn new(weigh: fn(&V) -> usize) -> Self {
        Self { hasher: RandomState::new(), kept: Mutex::default(), weigh }
    }

    pub(super) fn get_or(
        &self,
        question: impl Hash,
        ask: impl FnOnce() -> Result<V, Error>,
    ) -> Result<V, Error> {
        let key = self.hasher.hash_one(question);
        if let Some(answer) = lock(&self.kept).0.get(&key) {
            return Ok(answer.clone());
        }
        let answer = ask()?;
        let bytes = size_of::<(u64, V)>() + (self.weigh)(&answer);
        let mut kept = lock(&self.kept);
        if kept.1 + bytes <= MAX_BYTES {
            kept.0.insert(key, answer.clone());
            kept.1 += bytes;
        }
        Ok(answer)
    }
}

impl Memo<Option<String>> {
    pub(super) fn of_objections() -> Self {
        Self::new(|objection| objection.as_ref().map_or(0, String::len))
    }
}
