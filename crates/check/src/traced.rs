//! A source's instrumented copy, built and ready to run. It is the one source of coverage.

use std::time::Duration;

use gridcheck_locate::{Language, Probes, Source, Trace};
use gridcheck_runner::{Error, Mode, Outcome, Runner};

/// The syntax tree of a built source, if its language is one that can be parsed.
pub(crate) fn parse(runner: &Runner) -> Option<Source> {
    let (language, text) = runner.source()?;
    Source::parse(Language::named(language)?, text)
}

/// It is built without optimization, so it is for small inputs, and gives no verdict.
pub(crate) struct Traced {
    runner: Runner,
    pub(crate) probes: Probes,
}

impl Traced {
    /// `None` if the copy does not build, or not within this much CPU time.
    pub(crate) fn build(runner: &Runner, source: &Source, time: Duration) -> Option<Self> {
        let (text, probes) = source.instrumented()?;
        let runner = runner.variant(&text, source.language().draft_flags(), time).ok()?;
        Some(Self { runner, probes })
    }

    /// The run, with the program's own output, and its trace. That of a run which was stopped at a
    /// limit has only its start.
    pub(crate) fn trace(&self, input: &str, time: Duration) -> Result<(Outcome, Trace), Error> {
        let mut outcome = self.runner.run(input.as_bytes(), Mode::Guess(time))?;
        let (output, trace) = self.probes.split(&outcome.output);
        outcome.output = output;
        Ok((outcome, trace))
    }
}
