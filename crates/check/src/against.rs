//! `gen --against`: makes sure that a suite catches some submissions.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use gridcheck_engine::{Example, Search, Verdict};

use crate::given::Files;
use crate::solution::Code;
use crate::workbench::{Job, Workbench};

pub enum Catch {
    /// By the suite's case of this number, from 1.
    By(usize, Verdict),
    /// By no case of the suite, but by this one.
    Needs(Example, Verdict),
    /// With the verdict of the search, which is a pass or in doubt.
    Never(Verdict),
    /// With the compiler's words, or why there are none.
    NotBuilt(String, Verdict),
}

impl Workbench<'_> {
    /// Runs a submission on the suite in `folder`, and looks further if that catches nothing.
    pub fn catch(&self, source: &Path, rivals: &[PathBuf], folder: &Path) -> Result<Catch> {
        let usual = Job { files: Files::default(), ..self.job_among_many(source, rivals) };
        let of_suite = Search {
            cases: 0,
            from: Some(folder.to_owned()),
            shrink_time: Some(Duration::ZERO),
            ..self.plan.search()
        };
        let checked = self.check(&Job { search: of_suite, ..usual.clone() })?;
        let Some(solution) = checked.solution else {
            let why = checked.obstacle.map_or(checked.report.errors, |it| it.to_string());
            return Ok(Catch::NotBuilt(why, checked.report.verdict));
        };
        if let (Some(number), true) =
            (checked.report.first_failure, checked.report.verdict.is_failure())
        {
            return Ok(Catch::By(number as usize, checked.report.verdict));
        }
        let further = Job { code: Code::Built(solution), search: self.plan.search(), ..usual };
        let report = self.check(&further)?.report;
        Ok(match report.example {
            Some(example) if report.verdict.is_failure() => Catch::Needs(example, report.verdict),
            _ => Catch::Never(report.verdict),
        })
    }
}
