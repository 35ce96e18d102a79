//! Holds each submission of a package to the verdicts that it promises.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use gridcheck_engine::{Event, Extent, Search, Verdict};

use super::promise::Grade;
use super::setup::{Measured, Setup};
use super::time_limits::TIME_MARGIN;
use super::{Package, Submission};
use crate::given::Files;
use crate::submissions;
use crate::workbench::{Checked, Job, Workbench};

/// What became of one submission.
pub struct Row {
    pub submission: Submission,
    /// The smallest test that shows its verdict.
    pub test: Option<PathBuf>,
    pub checked: Checked,
    pub standing: Standing,
}

/// Whether a submission does as it promises. The words go on from its name.
pub enum Standing {
    Kept,
    InDoubt(String),
    Broken(String),
}

impl Row {
    /// What the setter should know, unless all is as the folder says.
    pub fn complaint(&self) -> Option<&str> {
        match &self.standing {
            Standing::Kept => None,
            Standing::InDoubt(words) | Standing::Broken(words) => Some(words),
        }
    }

    pub fn has_case_to_add(&self) -> bool {
        self.test.is_none() && self.checked.report.example.is_some()
    }
}

impl Workbench<'_> {
    /// A result for each submission, which is `None` if it cannot be run here. The cases that the
    /// tests lack are saved.
    pub fn audit(&self, package: &Package) -> Result<Vec<Result<Option<Row>>>> {
        let setup = self.setup.as_ref().context("the problem is no package")?;
        let names = &Vec::from_iter(package.data.tests.iter().map(|it| package.name_of_test(it)));
        let all = &package.submissions.runnable;
        (self.listener)(Event::Stage("submissions", Extent::Count(all.len() as u64)));
        let mut rows = submissions::for_each(all, self.plan.request.search.threads, |submission| {
            let measured = setup.accepted.iter().find(|it| it.submission.name == submission.name);
            let row =
                Audit { workbench: self, package, setup, names, submission, measured }.judge();
            (self.listener)(Event::Passed(1));
            row
        });
        for row in rows.iter_mut().flatten().flatten().filter(|it| it.has_case_to_add()) {
            self.save(&mut row.checked);
        }
        rows.extend((0..package.submissions.skipped).map(|_| Ok(None)));
        Ok(rows)
    }
}

/// The audit of one submission.
struct Audit<'a> {
    workbench: &'a Workbench<'a>,
    package: &'a Package,
    setup: &'a Setup,
    /// Of the tests, the smallest first.
    names: &'a [String],
    submission: &'a Submission,
    /// What the tests have already shown, if it is accepted.
    measured: Option<&'a Measured>,
}

impl<'a> Audit<'a> {
    /// Runs the tests, and searches further if they show no failure.
    fn judge(&self) -> Result<Option<Row>> {
        let promise = &self.submission.promise;
        match self.measured {
            Some(measured) if measured.is_sound() && self.is_in_time() => {
                let source = Some(self.submission.source.clone());
                let checked =
                    Checked { source, report: measured.report.clone(), ..Checked::default() };
                return self.judge_pass(checked).map(Some);
            }
            // A note has said that it has no toolchain.
            None if promise.is_accepted() => return Ok(None),
            _ => {}
        }
        let job = self.job(&self.package.data.tests, self.may_be_slow());
        let Some(checked) = self.workbench.check_submission(self.submission, &job)? else {
            return Ok(None);
        };
        if checked.report.verdict == Verdict::CompileError {
            return Ok(Some(self.row(None, checked, Standing::Broken("does not compile".into()))));
        }
        if checked.report.first_failure.is_none()
            && self.names.iter().all(|it| promise.permits(it, Grade::Accepted))
        {
            return self.judge_pass(checked).map(Some);
        }
        let grades =
            self.workbench.grades(&job, &checked, |it| promise.is_settled(self.names, it))?;
        self.judge_grades(checked, &grades).map(Some)
    }

    /// Shows the smallest test that breaks the promise, or else that keeps it, or else that fails.
    fn judge_grades(&self, first: Checked, grades: &[Grade]) -> Result<Row> {
        let promise = &self.submission.promise;
        let graded = || self.names.iter().zip(grades.iter().copied());
        let breach = graded().position(|(test, grade)| !promise.permits(test, grade));
        let at = breach
            .or_else(|| graded().position(|(test, grade)| promise.asks_for(test, grade)))
            .or_else(|| grades.iter().position(|&it| it != Grade::Accepted))
            .unwrap_or_default();
        // An overrun that breaks the promise must not be one that a faster judge would forgive.
        let is_exact = self.may_be_slow() && breach.is_none();
        let checked = if first.report.first_failure == Some(at as u64 + 1)
            && is_exact == self.may_be_slow()
        {
            first
        } else {
            let job = self.job(&self.package.data.tests[at..=at], is_exact);
            self.check(&Job { passed_tests: at as u64, ..job })?
        };

        let (name, code) = (&self.names[at], grades[at].code());
        let not_as_promised =
            |how| Standing::Broken(format!("fails, but not as its folder says: {how}"));
        let is_sure = checked.report.verdict != Verdict::Inconclusive
            && Grade::of(checked.report.observed) == grades[at];
        let standing = match (&self.package.data.grading, breach, promise.unmet(self.names, grades))
        {
            _ if !is_sure => {
                Standing::InDoubt(format!("gets {code} on {name} here, but may not on the judge"))
            }
            (Some(grading), ..) => Standing::InDoubt(format!(
                "gets {code} on {name}, and `{grading}` decides what that counts for"
            )),
            (_, Some(_), _) if promise.is_accepted() => Standing::Broken("fails a test".into()),
            (_, Some(_), _) => not_as_promised(format!("{name} gives {code}")),
            (_, None, Some(clause)) => not_as_promised(clause.describe_unmet()),
            (_, None, None) => self.kept(),
        };
        Ok(self.row(Some(self.package.data.tests[at].clone()), checked, standing))
    }

    /// `tested` has passed every test.
    fn judge_pass(&self, tested: Checked) -> Result<Row> {
        let promise = &self.submission.promise;
        let unmet = promise.unmet(self.names, &vec![Grade::Accepted; self.names.len()]);
        if unmet.is_none() && !promise.is_accepted() {
            return Ok(self.row(None, tested, self.kept()));
        }
        let slowest = tested.solution.as_ref().map(|it| it.slowest()).unwrap_or_default();
        let is_near_limit = !self.setup.limits.is_exact && slowest * TIME_MARGIN > self.limit();
        if is_near_limit && unmet.is_some_and(|it| it.required.contains(&Grade::Slow)) {
            let words = "passes the tests, but so near the time limit that it may not on the judge";
            return Ok(self.row(None, tested, Standing::InDoubt(words.into())));
        }

        let checked = self.search_further()?.unwrap_or(tested);
        let verdict = checked.report.verdict;
        let words = match (verdict, &checked.report.example) {
            (Verdict::Pass, _) => "passes the tests, and no failing case was found",
            (Verdict::Inconclusive, None) => "passes the tests, but that is in doubt",
            (Verdict::Inconclusive, Some(_)) => "passes the tests, but this case is in doubt",
            _ if unmet.is_some() => "passes the tests, but not this case",
            _ => "passes the tests, but can be broken",
        };
        // One that should fail a test has broken its promise, whatever the search found.
        let standing = match (unmet, verdict) {
            (None, Verdict::Pass) => self.kept(),
            (None, Verdict::Inconclusive) => Standing::InDoubt(words.into()),
            _ => Standing::Broken(words.into()),
        };
        Ok(self.row(None, checked, standing))
    }

    /// `None` if there are no cases but the tests.
    fn search_further(&self) -> Result<Option<Checked>> {
        let plan = self.workbench.plan;
        let panel = self.workbench.panel.for_judging(&self.submission.source);
        let mut search = plan.search_among_many();
        let mut files = Files::default();
        // With no reference there is no checker either, and so no use for an answer from a file.
        if panel.jury().reference.is_some() {
            files.saved = Some(plan.saved.clone());
        } else {
            search.from = None;
        }
        if search.cases == 0 && search.from.is_none() {
            return Ok(None);
        }
        let passed_tests = self.names.len() as u64;
        self.check(&Job { panel, files, search, passed_tests, ..self.job(&[], self.may_be_slow()) })
            .map(Some)
    }

    fn job(&self, tests: &[PathBuf], is_exact: bool) -> Job<'a> {
        let mut job = self.workbench.job_of_tests(self.package, self.submission, tests);
        if is_exact {
            job.options.time = Some(self.limit());
        } else if self.is_in_time() && self.workbench.plan.options.time.is_none() {
            self.setup.limits.widened().impose(&mut job.options, Some(&self.submission.source));
        }
        // To shrink a slow run takes long, and says little that its folder does not.
        if !self.may_be_slow() {
            let Search { shrink_time, shrink_runs, .. } = self.workbench.plan.search_among_many();
            job.search = Search { shrink_time, shrink_runs, ..job.search };
        }
        job
    }

    fn check(&self, job: &Job) -> Result<Checked> {
        self.workbench.check(job).with_context(|| format!("cannot check {}", self.submission.name))
    }

    fn limit(&self) -> Duration {
        self.setup.limits.of(Some(&self.submission.source))
    }

    fn is_in_time(&self) -> bool {
        self.measured.is_none_or(|it| it.slowest <= self.limit())
    }

    fn may_be_slow(&self) -> bool {
        self.names.iter().any(|it| self.submission.promise.permits(it, Grade::Slow))
    }

    /// The standing of one whose verdicts are all as promised.
    fn kept(&self) -> Standing {
        self.submission.promise.unchecked.map_or(Standing::Kept, |key| {
            Standing::InDoubt(format!("gets the promised verdicts, but its {key} is not checked"))
        })
    }

    fn row(&self, test: Option<PathBuf>, checked: Checked, standing: Standing) -> Row {
        let checked = Checked { solution: None, ..checked };
        Row { submission: self.submission.clone(), test, checked, standing }
    }
}
