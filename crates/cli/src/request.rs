//! Turns the flags of `test`, `check`, `gen` and `validate` into the request that a plan is made of.

use std::path::{Path, PathBuf};
use std::slice;

use gridcheck_check::{JurySources, Locating, Request, Running};
use gridcheck_engine::Search;
use gridcheck_runner::Runner;

use crate::args::{Check, Gen, JuryFlags, RunFlags, Test, Validate};

impl JuryFlags {
    fn sources(&self) -> JurySources {
        JurySources {
            reference: self.reference.clone(),
            validator: self.validator.clone(),
            generator: self.generator.clone(),
            checker: None,
        }
    }
}

impl RunFlags {
    fn running(&self, jury: &JuryFlags) -> Running {
        Running {
            compiler: self.compiler.clone(),
            flags: self.flags.clone().map(|words| words.0),
            include: jury.include.clone(),
            time: self.time_limit,
            memory: self.memory_limit.map(|mib| mib << 20),
            output: self.output_limit.map(|kib| (kib << 10) as usize),
            no_warm: self.no_warm,
        }
    }
}

impl Test {
    pub(crate) fn request(&self, source: &Path) -> Request {
        Request {
            jury: JurySources { checker: self.checker.clone(), ..self.jury.sources() },
            running: self.running.running(&self.jury),
            only_samples: true,
            ..Request::beside(source)
        }
    }
}

impl Check {
    /// Whether the first argument is a source, and no other says what it is checked against.
    fn has_only_source(&self) -> bool {
        let is_alone = self.sources.is_empty() && self.command.is_empty();
        is_alone && !self.problem.is_dir() && Runner::knows_language_of(&self.problem)
    }

    pub(crate) fn sources(&self) -> &[PathBuf] {
        if self.has_only_source() { slice::from_ref(&self.problem) } else { &self.sources }
    }

    pub(crate) fn request(&self) -> Request {
        let bare = match self.has_only_source() {
            true => Request::beside(&self.problem),
            false => Request::new(&self.problem, 0),
        };
        Request {
            library: self.library.clone(),
            jury: JurySources { checker: self.checker.clone(), ..self.jury.sources() },
            running: self.running.running(&self.jury),
            saved_first: self.watch,
            cases: self.cases,
            search: Search {
                start_with: self.start_with,
                shrink_time: self.shrink_time,
                shrink_runs: self.shrink_runs,
                ..self.search.search(0)
            },
            locating: Locating {
                is_off: self.no_locate,
                time: self.locate_time,
                evidence: self.evidence.clone(),
            },
            ..bare
        }
    }
}

impl Gen {
    pub(crate) fn request(&self) -> Request {
        let running = Running { include: self.jury.include.clone(), ..Running::default() };
        Request { jury: self.jury.sources(), running, ..Request::new(&self.problem, self.seed) }
    }
}

impl Validate {
    pub(crate) fn request(&self) -> Request {
        let jury = JurySources { validator: self.validator.clone(), ..JurySources::default() };
        let running = Running { include: self.include.clone(), ..Running::default() };
        Request { jury, running, ..Request::new(&self.problem, 0) }
    }
}
