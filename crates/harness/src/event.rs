//! What a job tells its caller while it runs, since nothing in this crate prints.

use gridcheck_model::printable;

/// Something to tell the user while a job runs.
///
/// ```
/// use gridcheck_harness::{Event, Harness, InputFile};
/// let file = InputFile::read("pasted", "Sample Input\n2 2 1\n1 1\n1 1".as_bytes())?;
/// let listener = |event: Event| assert!(matches!(event, Event::Note(it) if it.contains("title")));
/// Harness::named("dice")?.solve(&file, None, false, &listener)?;
/// # Ok::<(), gridcheck_harness::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Something was skipped or assumed.
    Note(&'a str),
    /// This many more cases have passed.
    Passed(u64),
    /// A case failed, and is now being shrunk.
    Shrinking,
    /// A smaller case fails too, of this size in words.
    Shrunk(&'a str),
}

pub(crate) type Listener<'a> = &'a (dyn Fn(Event) + Sync);

pub(crate) fn note(listener: Listener, message: &str) {
    listener(Event::Note(&printable(message)));
}
