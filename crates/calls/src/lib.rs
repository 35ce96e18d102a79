//! The cases that test `core`: short sequences of calls to its whole public API.
//!
//! A [`Script`] is generated, answered by the oracle, and then executed, which compares each of
//! `core`'s answers with the oracle's. [`Calls`] gives scripts to the harness's search and shrinker.
//!
//! This crate is internal to gridcheck.

#![deny(unsafe_code)]
#![allow(missing_docs, reason = "an internal crate documents only what a name does not say")]

mod arena;
mod backends;
mod driven;
mod execute;
mod generate;
mod oracle;
mod race;
mod refusals;
mod script;
mod shrink;
mod tally;
mod text;
mod thread;

#[cfg(test)]
mod tests;

pub use driven::{Driven, Module};
pub use execute::{Answer, Mismatch, direction};
use gridcheck_model::text::difference;
use gridcheck_model::text::output::{counted, excerpt};
use gridcheck_model::{
    Answers, Ask, Comparison, Draw, Explain, Generate, Inputs, Picture, Rank, Steps, Tally,
};
pub use oracle::Answered;
pub use script::Script;

/// Starts the message of a panic that is the system's fault, and so no verdict on `core`.
pub const SHORTAGE: &str = "the system cannot give a script";

/// The scripts that test one problem's part of `core`.
#[derive(Clone, Copy)]
pub struct Calls<P>(pub P);

impl<P: Driven> Calls<P> {
    /// The script that a fuzzer's bytes stand for.
    pub fn of_bytes(&self, bytes: &[u8]) -> Script {
        generate::script_of_bytes(&self.0, bytes)
    }
}

impl<P: Driven> Inputs for Calls<P> {
    type Input = Script;

    fn print(&self, script: &Script) -> String {
        script.to_string()
    }

    fn rank(&self, script: &Script) -> Rank {
        shrink::rank(script)
    }

    fn describe_size(&self, script: &Script) -> String {
        let values = script.calls.iter().map(|call| call.action.values() as u64).sum();
        format!("{} with {}", counted(script.calls.len() as u64, "call"), counted(values, "value"))
    }

    fn pass<'a>(&'a self, number: usize, script: &'a Script) -> Option<Steps<'a, Script>> {
        shrink::PASSES.get(number).map(|pass| pass(script))
    }

    fn guess_below(&self, script: &Script, draw: &mut Draw) -> Script {
        generate::guess_below(script, draw)
    }
}

impl<P: Driven> Generate for Calls<P> {
    fn generate(&self, draw: &mut Draw) -> Script {
        generate::script(&self.0, draw)
    }
}

impl<P: Driven> Explain for Calls<P> {
    fn picture(&self, _script: &Script, answers: Answers, _ask: Ask<Self>) -> Option<Picture> {
        let [right, wrong] = execute::sides(answers.wrong?)?;
        let answers = Answers { expected: &right, wrong: Some(&wrong), mistake: None };
        difference::compare(Comparison::Tokens, answers)
    }

    fn listing(&self, script: &Script, _fails: &mut dyn FnMut(&Script) -> bool) -> Option<String> {
        Some(excerpt(&script.to_string(), 40))
    }

    fn tally(&self) -> Option<&dyn Tally<Script>> {
        Some(self)
    }
}
