//! What a job tells its caller while it runs, since no library prints.

use std::time::Duration;

use gridcheck_model::printable;

#[derive(Debug)]
pub enum Event<'a> {
    /// Something was skipped or assumed.
    Note(&'a str),
    /// A part of the job begins, with this name.
    Stage(&'a str, Extent),
    /// What the present stage is doing now.
    Step(&'a str),
    /// This many more cases have passed, or submissions been checked.
    Passed(u64),
    /// A case failed, and is now being shrunk.
    Shrinking,
    /// A smaller case fails too, of this size in words.
    Shrunk(&'a str),
}

/// How much a stage has to do.
#[derive(Clone, Copy, Debug)]
pub enum Extent {
    Unknown,
    Count(u64),
    /// It counts cases, but the clock will probably end it.
    CasesFor(Duration),
    AtMost(Duration),
}

pub type Listener<'a> = &'a (dyn Fn(Event) + Sync);

pub fn note(listener: Listener, message: &str) {
    listener(Event::Note(&printable(message)));
}
