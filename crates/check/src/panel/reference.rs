//! A solution that gives the right answers.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use anyhow::Result;
use gridcheck_engine::{Error, Mode, Program, Run, Verdict};
use gridcheck_runner::Options;

use super::memo::Memo;
use super::tool;
use crate::solution::{self, Solution};

/// How many runs with no output are examined for the use of named files.
const EXAMINED_RUNS: u32 = 3;

pub(super) struct Reference {
    pub(super) source: PathBuf,
    pub(super) program: Arc<Solution>,
    runs: Memo<Run>,
    silent_runs: AtomicU32,
}

impl Reference {
    /// It has the solution's limits, but the usual compiler and flags of its own language.
    pub(super) fn build(source: &Path, options: &Options) -> Result<Self> {
        let mut options = options.clone();
        options.compiler = None;
        options.flags = None;
        Self::as_given(source, &options)
    }

    pub(super) fn as_given(source: &Path, options: &Options) -> Result<Self> {
        let runs = Memo::new(|run: &Run| run.output.len() + run.errors.len());
        let program = tool::build("reference", source, options)?;
        Ok(Self { source: source.to_owned(), program, runs, silent_runs: AtomicU32::new(0) })
    }

    fn demand_standard_streams(&self, input: &str, run: &Run) -> Result<(), Error> {
        let refusal = |what: String| {
            Err(Error::new(format!(
                "the reference printed nothing, since it uses a named file: it {what}. Make it \
                 read standard input, and write to standard output"
            )))
        };
        if let Some(file) = self.program.file_read(input, &run.errors)? {
            return refusal(format!("reads `{file}`"));
        }
        match self.program.runner.file_written(input).map_err(solution::stopped)? {
            Some(file) => refusal(format!("writes `{file}`")),
            None => Ok(()),
        }
    }
}

impl Program for Reference {
    fn run(&self, input: &str, mode: Mode) -> Result<Run, Error> {
        if mode != Mode::Quick {
            return self.program.run(input, mode);
        }
        self.runs.get_or(input, || {
            let run = self.program.run(input, mode)?;
            if matches!(run.verdict, Verdict::Pass | Verdict::RuntimeError)
                && run.output.trim().is_empty()
                && self.silent_runs.load(Relaxed) < EXAMINED_RUNS
            {
                self.demand_standard_streams(input, &run)?;
                self.silent_runs.fetch_add(1, Relaxed);
            }
            Ok(run)
        })
    }

    fn constants(&self) -> Vec<i64> {
        self.program.constants()
    }

    fn trace(&self, input: &str) -> Result<Option<(Run, Vec<u64>)>, Error> {
        self.program.trace(input)
    }
}
