//! Turns the flags of `check`, `gen` and `validate` into the request that a plan is made of.

use gridcheck_check::{JurySources, Locating, Request, Running};
use gridcheck_engine::Search;

use crate::args::{Check, Gen, JuryFlags, Validate};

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

impl Check {
    pub(crate) fn request(&self) -> Request {
        let flags = &self.running;
        Request {
            library: self.library.clone(),
            jury: JurySources { checker: self.checker.clone(), ..self.jury.sources() },
            running: Running {
                compiler: flags.compiler.clone(),
                flags: flags.flags.clone().map(|words| words.0),
                include: self.jury.include.clone(),
                time: flags.time_limit,
                memory: flags.memory_limit.map(|mib| mib << 20),
                output: flags.output_limit.map(|kib| (kib << 10) as usize),
                no_warm: flags.no_warm,
            },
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
            ..Request::new(&self.problem, 0)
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
