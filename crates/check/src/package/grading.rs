//! Runs one submission on a package's tests.

use std::path::PathBuf;
use std::slice;
use std::time::Duration;

use anyhow::{Context, Result};
use gridcheck_engine::jury::{Candidate, Examiner};
use gridcheck_engine::{Mode, Search, note};

use super::promise::Grade;
use super::{Package, Submission};
use crate::given::{self, Files};
use crate::solution::Solution;
use crate::workbench::{Checked, Job, Workbench};

impl<'a> Workbench<'a> {
    /// The job that runs a submission on these tests alone, and reports a failure as it is. It has
    /// the user's limits, but the usual compiler and flags of its language, and cannot read `data/`.
    pub(super) fn job_of_tests(
        &self,
        package: &Package,
        submission: &'a Submission,
        tests: &[PathBuf],
    ) -> Job<'a> {
        let mut job =
            self.job_among_many(&submission.source, slice::from_ref(&package.data.folder));
        job.options.compiler = None;
        job.options.flags = None;
        job.options.companions.clone_from(&submission.companions);
        job.files = Files { tests: tests.to_vec(), ..Files::default() };
        job.search = Search {
            cases: 0,
            from: None,
            time: None,
            start_with: None,
            shrink_time: Some(Duration::ZERO),
            shrink_runs: None,
            ..job.search
        };
        job
    }

    /// `None`, with a note, if the submission's language has no toolchain here.
    pub(super) fn check_submission(
        &self,
        submission: &Submission,
        job: &Job,
    ) -> Result<Option<Checked>> {
        let checked =
            self.check(job).with_context(|| format!("cannot check {}", submission.name))?;
        let Some(obstacle) = &checked.obstacle else { return Ok(Some(checked)) };
        note(self.listener, &format!("skipped {}: {obstacle:#}", submission.name));
        Ok(None)
    }

    /// The grades of a job's tests, in order. Its check stopped at the first failure, so the later
    /// tests are run here, until there are enough.
    pub(super) fn grades(
        &self,
        job: &Job,
        checked: &Checked,
        are_enough: impl Fn(&[Grade]) -> bool,
    ) -> Result<Vec<Grade>> {
        let tests = &job.files.tests;
        let (Some(solution), Some(failed)) = (&checked.solution, checked.report.first_failure)
        else {
            return Ok(vec![Grade::Accepted; tests.len()]);
        };
        let mut grades = vec![Grade::Accepted; failed as usize - 1];
        grades.push(Grade::of(checked.report.observed));
        while grades.len() < tests.len() && !are_enough(&grades) {
            grades.push(self.grade(job, solution, &tests[grades.len()])?);
        }
        Ok(grades)
    }

    fn grade(&self, job: &Job, solution: &Solution, test: &PathBuf) -> Result<Grade> {
        let mut examiner = Examiner::new(self.plan.problem(), job.panel.jury());
        let given = given::tests(&examiner, slice::from_ref(test), job.listener)?;
        let inputs = examiner.admit(given);
        let judgement = examiner.trial(&inputs[0], Candidate::Program(solution, Mode::Fresh))?;
        Ok(judgement.failure().map_or(Grade::Accepted, |it| Grade::of(it.run.verdict)))
    }
}
