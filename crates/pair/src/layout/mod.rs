//! What the bytes mean to the user's `Arbitrary`, learnt by trying it.
//!
//! Uniform bytes make lists of one element, and wide values that never repeat. To do better one must
//! know which bytes are a number and which go on with a list, and `arbitrary` does not say. So the
//! layout is an automaton whose states are *fields*, and each field is learnt when it is first
//! reached, by changing its bytes and looking at the `Debug` text. A list is a cycle.
//!
//! The layout only proposes bytes. Where it is wrong the inputs are duller, but never illegal.

mod choice;
mod learn;
mod number;
mod part;
mod probe;

use std::collections::HashMap;

pub(crate) use choice::Choice;
pub(crate) use number::{Form, Number};
pub(crate) use part::{END_OF_TEXT, Part, Role, encode};
pub(crate) use probe::Read;
use probe::{Prefix, Prober, appetite};

pub(crate) type FieldId = usize;

/// The input is complete.
pub(crate) const END: FieldId = 0;
/// Nothing is known of the rest of the bytes.
pub(crate) const RAW: FieldId = 1;

pub(crate) struct Layout {
    fields: Vec<Field>,
    root: Option<FieldId>,
    /// The fields by the signatures of what follows them.
    known: HashMap<u64, FieldId>,
    /// How much more probing may be done, in bytes of text. A budget of time would not give the same run twice.
    budget: usize,
    /// Whether a length was seen that belongs to no string, and so would always be left at zero.
    has_stray_length: bool,
}

pub(crate) struct Field {
    pub(crate) kind: Kind,
    /// About how many bytes the simplest way from here to the end takes.
    pub(crate) distance: usize,
    /// Bytes that lead here.
    prefix: Prefix,
    /// What follows each option of a choice, or any other field, once that is learnt.
    next: Vec<Option<FieldId>>,
    is_list: Option<bool>,
}

pub(crate) enum Kind {
    Number(Number),
    Text,
    Choice(Choice),
    /// [`END`] or [`RAW`].
    Last,
}

impl Layout {
    /// What a search may spend on learning, which is about half a second with no optimization.
    const BUDGET: usize = 5_000_000;

    pub(crate) fn new() -> Self {
        let last = || Field::new(Kind::Last, 0, Prefix::default());
        Self {
            fields: vec![last(), last()],
            root: None,
            known: HashMap::new(),
            budget: Self::BUDGET,
            has_stray_length: false,
        }
    }

    /// The shrinker needs the fields of its one input, whatever the search has spent on others.
    pub(crate) fn renew_budget(&mut self) {
        self.budget = 2 * Self::BUDGET;
    }

    pub(crate) fn field(&self, id: FieldId) -> &Field {
        &self.fields[id]
    }

    pub(crate) fn root(&mut self, read: Read) -> FieldId {
        if self.root.is_none() {
            self.root = self.learn(read, Prefix::default());
            if self.root == Some(RAW) {
                self.fields[RAW].distance = appetite(read);
            }
        }
        if self.has_stray_length { RAW } else { self.root.unwrap_or(RAW) }
    }

    /// The field after this option of a choice, or after any other field if `option` is 0.
    pub(crate) fn next(&mut self, read: Read, id: FieldId, option: usize) -> FieldId {
        if let Some(next) = self.fields[id].next[option] {
            return next;
        }
        let next = self.learn(read, self.fields[id].prefix_after(option));
        self.fields[id].next[option] = next;
        next.unwrap_or(RAW)
    }

    /// Whether this is the flag before each element of a list: its longer option leads back to it.
    pub(crate) fn is_list(&mut self, read: Read, id: FieldId) -> bool {
        if let Some(is_list) = self.fields[id].is_list {
            return is_list;
        }
        let element = match &self.fields[id].kind {
            Kind::Choice(choice) if choice.may_be_list => self.next(read, id, 1 - choice.shortest),
            _ => END,
        };
        // An element that is not understood leaves only its first flag to be set.
        let is_list = [id, RAW].contains(&self.walk(read, element, id));
        self.fields[id].is_list = Some(is_list);
        is_list
    }

    /// If this is a count that its elements follow at once: where the last element starts, and what
    /// follows it. That one element can stand for all, each of which would have to be learnt anew.
    pub(crate) fn counted_element(&mut self, read: Read, id: FieldId) -> Option<[FieldId; 2]> {
        let [least, one_more, two_more] = [0, 1, 2].map(|option| self.next(read, id, option));
        let is_chain = self.walk(read, two_more, one_more) == one_more
            && self.walk(read, one_more, least) == least;
        (is_chain && ![least, one_more].contains(&RAW)).then_some([one_more, least])
    }

    /// Takes the shortest way as far as `goal`, or as far as it goes.
    fn walk(&mut self, read: Read, mut at: FieldId, goal: FieldId) -> FieldId {
        /// An element of more fields than this is taken for something else.
        const MAX_FIELDS: usize = 200;
        for _ in 0..MAX_FIELDS {
            if at == goal || at == END || at == RAW {
                break;
            }
            at = self.next(read, at, self.fields[at].shortest_option());
        }
        at
    }

    /// The byte of the first option, if this is a choice like a `bool`, on which nothing later depends.
    pub(crate) fn first_of_alike_options(&self, id: FieldId) -> Option<i128> {
        let Field { kind: Kind::Choice(choice), next, .. } = &self.fields[id] else { return None };
        let is_alike = |other: &Option<FieldId>| other.is_none() || *other == next[0];
        let is_as_long = |it: &choice::Alternative| it.distance == choice.options[0].distance;
        let are_alike = next.iter().all(is_alike) && choice.options.iter().all(is_as_long);
        are_alike.then(|| choice.options[0].bytes[0].into())
    }

    fn prober<'a>(&'a mut self, read: Read<'a>) -> Prober<'a> {
        Prober { read, budget: &mut self.budget }
    }
}

impl Field {
    fn new(kind: Kind, distance: usize, prefix: Prefix) -> Self {
        let options = if let Kind::Choice(choice) = &kind { choice.options.len() } else { 1 };
        Self { kind, distance, prefix, next: vec![None; options], is_list: None }
    }

    pub(crate) fn shortest_option(&self) -> usize {
        if let Kind::Choice(choice) = &self.kind { choice.shortest } else { 0 }
    }

    fn prefix_after(&self, option: usize) -> Prefix {
        match &self.kind {
            Kind::Choice(choice) => self.prefix.and(&choice.bytes(choice.options[option].bytes[0])),
            // Zero is often a special case, and a set would merge it with the next probe's.
            Kind::Number(number) => self.prefix.and(&number.bytes_of_raw(3)),
            Kind::Text | Kind::Last => {
                Prefix { texts: self.prefix.texts + 1, ..self.prefix.clone() }
            }
        }
    }
}
