//! What a validator, a checker and a generator have in common: how one is built, run and quoted.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use gridcheck_engine::Error;
use gridcheck_model::Site;
use gridcheck_runner::{self as runner, Mode, Options, Outcome};

use crate::rules::Known;
use crate::solution::{self, Code, Solution};
use crate::{scaffold, submissions};

/// These limits are only there to stop a tool that has run away.
pub(super) const TIME: Duration = Duration::from_secs(20);
const MEMORY: u64 = 2 << 30;
const OUTPUT: usize = 64 << 20;
/// How many lines are quoted from each end of a text.
const QUOTED_LINES: usize = 6;

pub(super) struct Tool {
    /// Such as "the checker check.cpp".
    pub(super) title: String,
    program: Arc<Solution>,
}

/// Builds a source file, or the folder of one program.
pub(super) fn build(role: &str, path: &Path, options: &Options) -> Result<Arc<Solution>> {
    let unusable = || format!("cannot use {} as the {role}", path.display());
    let source = submissions::main_source(path).with_context(unusable)?;
    scaffold::demand_finished(&source)?;
    let log = match Solution::build(&Code::Source(&source), options, Known::ALL) {
        Err(runner::Error::Compile(log)) => solution::start_of(&log),
        built => return built.with_context(unusable),
    };
    let lacks_header = log.contains("No such file or directory") || log.contains("file not found");
    let hint = if lacks_header { "\n--include DIR names a folder of headers." } else { "" };
    bail!("the {role} {} does not compile\n{log}{hint}", path.display())
}

impl Tool {
    /// Of `options` it takes only the compilers, the headers, the companions, and whether to run warm or confined.
    pub(super) fn build(
        role: &str,
        path: &Path,
        time: Duration,
        options: &Options,
    ) -> Result<Self> {
        Self::as_given(role, path, &Self::options(time, options))
    }

    pub(super) fn options(time: Duration, options: &Options) -> Options {
        let mut own = Options::new(time, MEMORY);
        own.time = Some(time);
        own.output = OUTPUT;
        own.warm = options.warm;
        own.confined = options.confined;
        own.companions.clone_from(&options.companions);
        own.compilers.clone_from(&options.compilers);
        own.include.clone_from(&options.include);
        if options.site == Site::Kattis {
            own.site = Site::Kattis;
        }
        own
    }

    pub(super) fn as_given(role: &str, path: &Path, options: &Options) -> Result<Self> {
        let title = format!("the {role} {}", path.display());
        Ok(Self { title, program: build(role, path, options)? })
    }

    pub(super) fn run(&self, arguments: &[&OsStr], input: &[u8]) -> Result<Outcome, Error> {
        self.program.runner.run(input, Mode::Tool(arguments)).map_err(solution::stopped)
    }

    /// Where it may read and write the files that its arguments name, even if it is confined.
    pub(super) fn folder(&self) -> &Path {
        self.program.runner.tool_folder()
    }

    /// The error of a run on this input that gave no verdict.
    pub(super) fn failure(&self, outcome: &Outcome, input: &str) -> Error {
        let (title, ending, errors) = (&self.title, &outcome.ending, quoted(&outcome.errors));
        let input = quoted(input);
        Error::new(format!("{title} itself failed. {ending}{errors}\nThe input:{input}"))
    }
}

/// The line that says why it refused: the last, less the frames of a stack trace.
pub(super) fn last_words(outcome: &Outcome) -> String {
    let is_frame = |line: &str| {
        ["at ", "note: run with", "Node.js v"].iter().any(|it| line.trim_start().starts_with(it))
    };
    let lines = outcome.output.lines().chain(outcome.errors.lines());
    let mut lines = lines.filter(|line| !line.trim().is_empty() && !is_frame(line)).map(str::trim);
    let words = match lines.next_back() {
        // With no message, only the code of the assertion says what is wrong.
        Some("AssertionError") => {
            lines.rfind(|it| it.contains("assert")).or(Some("AssertionError"))
        }
        last => last,
    };
    words.map_or_else(|| outcome.ending.to_string(), |it| it.chars().take(300).collect())
}

/// Both ends of a text, each line indented and after a line feed.
pub(super) fn quoted(text: &str) -> String {
    let hidden = QUOTED_LINES..text.lines().count().saturating_sub(QUOTED_LINES);
    let show = |(at, line): (usize, &str)| match hidden.contains(&at) {
        true => (at == hidden.start).then(|| "\n  …".to_owned()),
        false => Some(format!("\n  {}", String::from_iter(line.chars().take(200)))),
    };
    text.lines().enumerate().filter_map(show).collect()
}
