//! The user's functions as they are reached in the worker: both ends of each request.

use std::time::Duration;

use gridcheck_engine::isolate::{self, Limit, Milestone, Reply, Worker, pack, unpack};
use gridcheck_engine::subject::Failure;
use gridcheck_engine::{Error, Result, Run, Verdict};

use crate::functions::{Care, Functions, Outcome, Reading};

const READ: u8 = 0;
const COMPARE: u8 = 1;
const COMPARE_THOROUGHLY: u8 = 2;
const TRACE: u8 = 3;
const PLAIN_OUTPUT: u8 = 4;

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
        let Ok(Reply::Answered(reply)) = self.ask(READ, Duration::ZERO, bytes) else { return None };
        let [front, back, text] = unpack(&reply)[..] else { return None };
        Some(Reading { text: to_text(text), front: to_number(front), back: to_number(back) })
    }

    pub(crate) fn compare(self, bytes: &[u8], care: Care) -> Result<Trial> {
        let request = if care.is_thorough { COMPARE_THOROUGHLY } else { COMPARE };
        Ok(match self.ask(request, care.patience, bytes)? {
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
        self.0.place_of_death(&request(TRACE, Limit::QUICK_HANG, bytes))
    }

    /// Makes the next input go to a new process. Gives what the last one wrote to standard error.
    pub(crate) fn renew(self) -> String {
        self.0.renew()
    }

    fn plain_output(self, bytes: &[u8]) -> Option<String> {
        let Ok(Reply::Answered(reply)) = self.ask(PLAIN_OUTPUT, Duration::ZERO, bytes) else {
            return None;
        };
        unpack(&reply).first().copied().map(to_text)
    }

    fn ask(self, kind: u8, patience: Duration, bytes: &[u8]) -> Result<Reply> {
        self.0.ask(&request(kind, patience, bytes))
    }
}

fn request(kind: u8, patience: Duration, bytes: &[u8]) -> Vec<u8> {
    pack(&[&[kind], &(patience.as_micros() as usize).to_le_bytes(), bytes])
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
pub(crate) fn serve(functions: &dyn Functions, request: &[u8], milestone: Milestone) -> Vec<u8> {
    let [&[request], micros, bytes] = unpack(request)[..] else { return Vec::new() };
    let patience = Duration::from_micros(to_number(micros) as u64);
    let care = Care { patience, is_thorough: request == COMPARE_THOROUGHLY };
    match request {
        READ => functions.read(bytes).map_or_else(Vec::new, |Reading { text, front, back }| {
            pack(&[&front.to_le_bytes(), &back.to_le_bytes(), text.as_bytes()])
        }),
        PLAIN_OUTPUT => {
            functions.plain_output(bytes).map_or_else(Vec::new, |it| pack(&[it.as_bytes()]))
        }
        _ => {
            if request == TRACE {
                isolate::trace_death();
            }
            encode(&functions.compare(bytes, care, milestone))
        }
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
