//! The user's functions as they are reached in the worker: both ends of each request.

use std::time::Duration;

use gridcheck_engine::isolate::{Limit, Milestone, Reply, Request, Worker, pack, unpack};
use gridcheck_engine::subject::Failure;
use gridcheck_engine::{Error, Result, Run, Verdict};

use crate::functions::{Care, Functions, Outcome, Reading};

const READ: u8 = 0;
const COMPARE: u8 = 1;
const COMPARE_THOROUGHLY: u8 = 2;
const PLAIN_OUTPUT: u8 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Culprit {
    Plain,
    Fast,
}

/// How one input fared.
pub(crate) enum Trial {
    Same,
    Illegal,
    Failed(Culprit, Failure),
}

#[derive(Clone, Copy)]
pub(crate) struct Remote<'a>(pub(crate) &'a Worker<'a>);

impl Remote<'_> {
    pub(crate) fn read(self, bytes: &[u8]) -> Option<Reading> {
        let Ok(Reply::Answered(reply)) = self.ask(READ, bytes) else { return None };
        let [front, back, text] = unpack(&reply)[..] else { return None };
        Some(Reading { text: to_text(text), front: to_number(front), back: to_number(back) })
    }

    pub(crate) fn compare(self, bytes: &[u8], care: Care) -> Result<Trial> {
        let kind = if care.is_thorough { COMPARE_THOROUGHLY } else { COMPARE };
        Ok(match self.0.try_case(Request { kind, limit: care.patience, bytes })? {
            Reply::Answered(reply) => Trial::of(decode(&reply))?,
            // The bytes are to blame, as when they nest a recursive type too deeply to be read.
            Reply::Died { milestones: 0, .. } if self.read(bytes).is_none() => Trial::Illegal,
            Reply::Died { milestones: 0, run } => {
                Trial::Failed(Culprit::Plain, Failure { expected: None, run })
            }
            Reply::Died { run, .. } => {
                let expected = if care.is_thorough { self.plain_output(bytes) } else { None };
                Trial::Failed(Culprit::Fast, Failure { expected, run })
            }
        })
    }

    /// Where in the user's source the worker dies on this input, in a sentence.
    pub(crate) fn place_of_death(self, bytes: &[u8]) -> Option<String> {
        self.0.place_of_death(COMPARE, bytes)
    }

    /// What a shrinker waits once a hang is sure.
    pub(crate) fn quick_patience(self) -> Duration {
        self.0.paced(Limit::QUICK_HANG)
    }

    /// Why no more inputs can be compared, if that is so.
    pub(crate) fn unfitness(self) -> Option<&'static str> {
        self.0.unfitness()
    }

    /// Makes the next input go to a new process. Gives what the last one wrote to standard error.
    pub(crate) fn renew(self) -> String {
        self.0.renew()
    }

    fn plain_output(self, bytes: &[u8]) -> Option<String> {
        let Ok(Reply::Answered(reply)) = self.ask(PLAIN_OUTPUT, bytes) else {
            return None;
        };
        unpack(&reply).first().copied().map(to_text)
    }

    fn ask(self, kind: u8, bytes: &[u8]) -> Result<Reply> {
        self.0.ask(Request { kind, limit: Duration::ZERO, bytes })
    }
}

impl Trial {
    fn of(outcome: Outcome) -> Result<Self> {
        let wrong = |[expected, actual]: [String; 2]| Failure {
            expected: Some(expected),
            run: Run { verdict: Verdict::WrongAnswer, ..Run::finished(actual) },
        };
        Ok(match outcome {
            // To pass over such bytes would leave untested whatever input they stand for.
            Outcome::ArbitraryPanicked(panic) => {
                return Err(Error::new(format!("error: the input's `Arbitrary` {panic}")));
            }
            Outcome::Same => Self::Same,
            Outcome::Illegal => Self::Illegal,
            Outcome::Differ(outputs) => Self::Failed(Culprit::Fast, wrong(outputs)),
            Outcome::PlainVaries(outputs) => Self::Failed(Culprit::Plain, wrong(outputs)),
            Outcome::FastPanicked([expected, panic]) => {
                let failure = Failure { expected: Some(expected), run: Run::panicked(panic) };
                Self::Failed(Culprit::Fast, failure)
            }
            Outcome::PlainPanicked(panic) => {
                Self::Failed(Culprit::Plain, Failure { expected: None, run: Run::panicked(panic) })
            }
        })
    }
}

/// The worker's end.
pub(crate) fn serve(functions: &dyn Functions, request: Request, milestone: Milestone) -> Vec<u8> {
    let Request { kind, limit, bytes } = request;
    let care = Care { patience: limit, is_thorough: kind == COMPARE_THOROUGHLY };
    match kind {
        READ => functions.read(bytes).map_or_else(Vec::new, |Reading { text, front, back }| {
            pack(&[&front.to_le_bytes(), &back.to_le_bytes(), text.as_bytes()])
        }),
        PLAIN_OUTPUT => {
            functions.plain_output(bytes).map_or_else(Vec::new, |it| pack(&[it.as_bytes()]))
        }
        _ => encode(&functions.compare(bytes, care, milestone)),
    }
}

/// Whether the reply to a comparison tells of a pass or of a panic.
pub(crate) fn has_passed(reply: &[u8]) -> Option<bool> {
    match decode(reply) {
        Outcome::Same => Some(true),
        Outcome::FastPanicked(_) | Outcome::PlainPanicked(_) => Some(false),
        _ => None,
    }
}

fn encode(outcome: &Outcome) -> Vec<u8> {
    let (kind, texts): (u8, &[String]) = match outcome {
        Outcome::Same => return Vec::new(),
        Outcome::Illegal => (b'i', &[]),
        Outcome::Differ(texts) => (b'd', texts),
        Outcome::FastPanicked(texts) => (b'f', texts),
        Outcome::PlainPanicked(panic) => (b'p', std::slice::from_ref(panic)),
        Outcome::ArbitraryPanicked(panic) => (b'a', std::slice::from_ref(panic)),
        Outcome::PlainVaries(texts) => (b'v', texts),
    };
    let kind = [kind];
    pack(&Vec::from_iter([&kind[..]].into_iter().chain(texts.iter().map(String::as_bytes))))
}

fn decode(reply: &[u8]) -> Outcome {
    match unpack(reply)[..] {
        [] => Outcome::Same,
        [b"d", first, second] => Outcome::Differ([first, second].map(to_text)),
        [b"f", first, second] => Outcome::FastPanicked([first, second].map(to_text)),
        [b"v", first, second] => Outcome::PlainVaries([first, second].map(to_text)),
        [b"p", panic] => Outcome::PlainPanicked(to_text(panic)),
        [b"a", panic] => Outcome::ArbitraryPanicked(to_text(panic)),
        _ => Outcome::Illegal,
    }
}

pub(crate) fn to_text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn to_number(bytes: &[u8]) -> usize {
    usize::from_le_bytes(bytes.try_into().unwrap_or_default())
}
