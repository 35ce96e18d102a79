//! Two builds that differ only in what they put in memory that the program has not written.
//!
//! They are not optimized, so their variables also lie in another order than the real build's.

use std::sync::OnceLock;

use gridcheck_engine::Result;
use gridcheck_runner::{Mode, Runner};

use super::{Case, Itself, output_of};

#[derive(Clone, Copy)]
pub(super) enum Fill {
    Zero,
    Pattern,
}

#[derive(Default)]
pub(super) struct Filled {
    builds: [OnceLock<Option<Runner>>; 2],
    /// Whether each gives the answers that are known.
    are_believed: [OnceLock<bool>; 2],
}

impl Fill {
    pub(super) fn witness(self) -> &'static str {
        match self {
            Self::Zero => "A build in which unused memory is zero prints",
            Self::Pattern => "A build with other values in unused memory prints",
        }
    }
}

impl Itself<'_> {
    /// `None` for a language other than C and C++, and if the run does not finish.
    pub(super) fn filled_output(&self, fill: Fill, text: &str) -> Result<Option<String>> {
        let build = || {
            let Some(("C" | "C++", source)) = self.solution.runner.source() else { return None };
            let (byte, locals) = match fill {
                Fill::Zero => (0, "zero"),
                Fill::Pattern => (0x3b, "pattern"),
            };
            let support = include_str!("../../support/filled.h");
            let text = format!("#define GRIDCHECK_FILL {byte}\n{support}#line 1\n{source}");
            self.build(&text, &["-O0", "-w"], locals)
        };
        match self.filled.builds[fill as usize].get_or_init(build) {
            Some(copy) => output_of(copy, text, Mode::Fresh),
            None => Ok(None),
        }
    }

    /// A build whose output conflicts with the program's, and that output.
    ///
    /// A build that misses a known answer is left out. The program has the same fault on that
    /// input and is right in spite of it, so it may well be on every input.
    pub(super) fn dissenting_build(&self, case: &Case) -> Result<Option<(Fill, String)>> {
        for fill in [Fill::Zero, Fill::Pattern] {
            let agrees = |known: &Case| {
                let output = self.filled_output(fill, &known.text);
                output.is_ok_and(|it| it.is_some_and(|it| !self.conflict(&it, &known.output)))
            };
            let is_believed = &self.filled.are_believed[fill as usize];
            if is_believed.get() != Some(&false)
                && let Some(other) = self.filled_output(fill, &case.text)?
                && self.conflict(&other, &case.output)
                && *is_believed.get_or_init(|| self.known_right().all(agrees))
            {
                return Ok(Some((fill, other)));
            }
        }
        Ok(None)
    }

    /// Whether both builds have been made, after which they are cheaper to ask than a sanitizer.
    pub(super) fn has_filled_builds(&self) -> bool {
        self.filled.builds.iter().all(|it| it.get().is_some())
    }
}
