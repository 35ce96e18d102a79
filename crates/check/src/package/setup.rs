//! Makes a jury of a package. Its accepted submissions are run on its tests first, since only
//! those that pass may answer, and the slowest of them sets the time limit.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use gridcheck_engine::{Event, Extent, Report, Verdict, note};

use super::promise::Grade;
use super::time_limits::{TIME_MARGIN, TimeLimits, is_python};
use super::{Package, Submission};
use crate::workbench::{Checked, Workbench};
use crate::{solution, submissions};

pub struct Setup {
    pub(super) accepted: Vec<Measured>,
    pub limits: TimeLimits,
}

/// A submission after a run of the tests.
pub(super) struct Measured {
    pub(super) submission: Submission,
    pub(super) report: Report,
    pub(super) slowest: Duration,
}

impl Measured {
    /// Whether it passed every test. The checker may still be in doubt.
    pub(super) fn is_sound(&self) -> bool {
        self.report.first_failure.is_none() && self.report.verdict != Verdict::CompileError
    }
}

impl Workbench<'_> {
    /// Vets the validators, adds the references to the panel, and sets the time limits.
    pub(crate) fn set_up(&mut self, package: &Package) -> Result<()> {
        self.note_if_unconfined();
        package.notes.iter().for_each(|it| note(self.listener, it));
        self.panel.vet(self.plan, package, self.listener)?;
        let mut accepted = self.measure(package)?;
        let limits = package.time_limits(&accepted, self.plan.options.time);
        accepted.retain(|it| it.submission.promise.is_accepted());
        accepted.sort_by_key(|it| (is_python(&it.submission.source), it.slowest.as_secs()));

        let mut sound = Vec::new();
        for Measured { submission, .. } in accepted.iter().filter(|it| it.is_sound()) {
            let mut options = self.job_of_tests(package, submission, &[]).options;
            options.time = Some(limits.of(Some(&submission.source)) * TIME_MARGIN);
            sound.push((submission.source.as_path(), options));
        }
        if let Some(source) = &self.plan.request.jury.reference {
            let mut options = self.plan.options.clone();
            options.time = Some(limits.of(Some(source)) * TIME_MARGIN);
            self.panel.add_reference(source, &options)?;
        } else {
            ensure!(!sound.is_empty(), no_reference(package, accepted.first()));
        }
        self.panel.add_accepted(&sound)?;
        self.panel.vet_answer_files(package, self.listener)?;
        if !self.plan.can_generate() {
            note(
                self.listener,
                "the package has no input validator, so its tests are not mutated; \
                 give --validator or --generator for more cases",
            );
        } else if self.panel.jury().generator.is_none() && !self.plan.problem().knows_format() {
            note(
                self.listener,
                "further cases are only mutants of the package's tests; a generator or a \
                 .problem file in it reaches more",
            );
        }
        self.setup = Some(Setup { accepted, limits });
        Ok(())
    }

    /// Tells of each accepted submission that fails the package's own tests.
    pub fn note_unsound_references(&self) {
        for measured in self.setup.iter().flat_map(|it| &it.accepted).filter(|it| !it.is_sound()) {
            let Measured { submission: Submission { name, .. }, report, .. } = measured;
            note(self.listener, &format!("{name} gets {}, so it is no reference", report.verdict));
        }
    }

    /// Runs the accepted submissions, and any other on the tests where it bounds the time limit.
    fn measure(&self, package: &Package) -> Result<Vec<Measured>> {
        let is_derived = package.settings.time.is_none() && self.plan.options.time.is_none();
        let mut wanted = Vec::new();
        for submission in &package.submissions.runnable {
            if submission.promise.is_accepted() {
                wanted.push((submission, package.data.tests.clone()));
            } else if is_derived {
                wanted.push((submission, package.timed_tests(submission)));
            }
        }
        wanted.retain(|(_, tests)| !tests.is_empty());
        (self.listener)(Event::Stage("timing submissions", Extent::Count(wanted.len() as u64)));
        let measured = submissions::for_each(
            &wanted,
            self.plan.request.search.threads,
            |(submission, tests)| {
                let measured = self.measure_one(package, submission, tests);
                (self.listener)(Event::Passed(1));
                measured
            },
        );
        measured.into_iter().flat_map(Result::transpose).collect()
    }

    fn measure_one(
        &self,
        package: &Package,
        submission: &Submission,
        tests: &[PathBuf],
    ) -> Result<Option<Measured>> {
        let job = self.job_of_tests(package, submission, tests);
        let Some(checked) = self.check_submission(submission, &job)? else { return Ok(None) };
        if !submission.promise.is_accepted() {
            // Its slowest test may come after the first that it fails.
            self.grades(&job, &checked, |grades| grades.contains(&Grade::Slow))?;
        }
        let Checked { report, solution, .. } = checked;
        let slowest = solution.map_or(Duration::ZERO, |it| it.slowest());
        Ok(Some(Measured { submission: submission.clone(), report, slowest }))
    }
}

fn no_reference(package: &Package, first: Option<&Measured>) -> String {
    let Some(Measured { submission: Submission { name, .. }, report, .. }) = first else {
        return "the package has no accepted submission that can be run; give --reference"
            .to_owned();
    };
    let what = match report.first_failure.and_then(|it| package.data.tests.get(it as usize - 1)) {
        Some(test) => format!("on {}:\n\n{}", package.name_of_test(test), report.explanation()),
        None => format!("\n{}", solution::start_of(&report.errors)),
    };
    let verdict = report.verdict;
    format!(
        "no accepted submission passes the package's tests. {name} gets {verdict} {}",
        what.trim_end()
    )
}

impl Package {
    /// The tests on which a derived time limit must leave room for this submission.
    fn timed_tests(&self, submission: &Submission) -> Vec<PathBuf> {
        let is_timed =
            |test: &&PathBuf| submission.promise.bounds_time_on(&self.name_of_test(test));
        self.data.tests.iter().filter(is_timed).cloned().collect()
    }

    fn time_limits(&self, measured: &[Measured], flag: Option<Duration>) -> TimeLimits {
        let counts = |it: &&Measured| {
            (it.is_sound() || !it.submission.promise.is_accepted())
                && !self.timed_tests(&it.submission).is_empty()
        };
        let times =
            measured.iter().filter(counts).map(|it| (it.submission.source.as_path(), it.slowest));
        TimeLimits::new(&self.settings, &Vec::from_iter(times), flag)
    }
}
