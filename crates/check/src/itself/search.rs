//! Searches for an input on which a program contradicts itself, and shrinks it.

use std::time::Duration;

use gridcheck_engine::cases::Cases;
use gridcheck_engine::domain::Input;
use gridcheck_engine::findings::Findings;
use gridcheck_engine::investigate::investigate;
use gridcheck_engine::jury::Candidate;
use gridcheck_engine::search::{Aids, Searched, first_failure};
use gridcheck_engine::shrink::Minimality;
use gridcheck_engine::subject::{Budget, Failure, Judgement, Subject};
use gridcheck_engine::trials::Trials;
use gridcheck_engine::{Event, InputFile, Mode, Result, Search};

use super::{Itself, Rule};
use crate::given;
use crate::sanitizers::{self, Sanitizers};
use crate::workbench::Job;

/// With no reference, this is the only search that can find a wrong answer.
const TIME: Duration = Duration::from_secs(8);
const CASES: u64 = 1000;
/// With one, only the large inputs are left.
const TIME_WITH_REFERENCE: Duration = Duration::from_secs(2);
const RERUNS: u32 = 3;

impl Itself<'_> {
    /// Follows up a search that has no case to show, by these rules and by the sanitizers.
    pub(crate) fn follow_up(
        &self,
        job: &Job,
        sanitizers: Sanitizers,
        mut earlier: Findings,
    ) -> Result<Findings> {
        let mut found = self.search(job, &earlier)?;
        // A certain failure tells more than a draft's, and the sanitizers may yet lead to one.
        if !found.as_ref().is_some_and(|it| it.verdict().is_failure()) {
            (job.listener)(Event::Step("sanitizers"));
            if let (Some(alarm), None) = (sanitizers.follow_up(&mut earlier)?, &found) {
                found = self.investigate(job, &alarm)?;
            }
        }
        Ok(match found {
            Some(found) if !earlier.verdict().is_failure() => earlier.superseded_by(found),
            _ => earlier,
        })
    }

    /// Goes through the inputs of an earlier search that had no answer.
    fn search(&self, job: &Job, earlier: &Findings) -> Result<Option<Findings>> {
        let examiner = &self.examiner;
        let Some(ledger) = earlier.ledger.as_ref().filter(|it| it.only_run.cases > 0) else {
            return Ok(None);
        };
        (job.listener)(Event::Step("holding it to itself"));
        // The build is no part of the search's time.
        self.sanitized.runner()?;
        let has_reference = examiner.jury.reference.is_some();
        let search = if has_reference {
            sanitizers::share_of(&job.search, TIME_WITH_REFERENCE)
        } else {
            let (cases, time) = (job.search.cases.min(CASES), job.search.time.map(|_| TIME));
            Search { cases, time, start_with: None, ..job.search.clone() }
        };
        let is_c_family = matches!(self.solution.runner.source(), Some(("C" | "C++", _)));
        let trial = |input: &Input| {
            let text = examiner.domain.print(input);
            let has_rule = is_c_family || examiner.problem.count_tests(input) > 1;
            let is_open = if has_reference {
                ledger.only_run.has(&text)
            } else {
                !ledger.compared.has(&text)
            };
            if has_rule && is_open {
                self.trial(&Rule::ALL, input, Mode::Quick)
            } else {
                Ok(Judgement::Unanswered)
            }
        };
        let subject = Subject { trial: Box::new(trial), rerun: None, budget: Budget::PROGRAM };
        let mut fixed = given::fixed(examiner, &job.files.fixed, &|_| {})?;
        fixed.extend(job.files.saved.iter().flat_map(|saved| saved.cases(examiner, &|_| {})));
        fixed.extend(given::named(examiner, search.from.as_deref(), &|_| {})?);
        let fixed = fixed.into_iter().map(|(input, _)| input).collect();
        let drawn = Cases::aimed_after(examiner.domain, fixed, search.cases, search.seed)?;
        let drawn = examiner.supply(drawn, search.seed);
        let cases = examiner.only_valid(&drawn);
        match first_failure(&cases, &subject, Aids::default(), &search, &|_| {})? {
            Searched::Failed(first) => self.investigate(job, &first.input),
            Searched::NoFailure { .. } => Ok(None),
        }
    }

    /// The findings of the first case that was saved for a contradiction, and still shows one.
    pub(crate) fn retry_saved(&self, job: &Job) -> Result<Option<Findings>> {
        let (problem, has_validator) =
            (self.examiner.problem, self.examiner.jury.validator.is_some());
        let saved =
            job.files.saved.iter().flat_map(|it| it.listed(problem, has_validator, &|_| {}));
        for case in saved.filter(|it| it.was_contradiction) {
            if case.is_generated {
                self.examiner.vouch_for_input(&case.input);
            }
            let found = self.investigate(job, &case.input)?;
            if found.as_ref().is_some_and(|it| it.verdict().is_failure()) {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// The findings of one input as it is, if the program contradicts itself on it.
    pub(crate) fn show(&self, input: &Input, is_legal: bool) -> Result<Option<Findings>> {
        if is_legal {
            self.examiner.vouch_for_input(input);
        }
        self.examiner.note_own(input);
        let Some((mut run, contradiction)) = self.judge(&Rule::ALL, input, Mode::Fresh)? else {
            return Ok(None);
        };
        for _ in 0..RERUNS {
            if self.judge(&[contradiction.rule], input, Mode::Fresh)?.is_none() {
                return Ok(None);
            }
        }
        let text = self.examiner.domain.print(input);
        // A reference that crashes on the input may be refusing it.
        self.examiner.answer(input, &text)?;
        run.doubts.extend(self.examiner.doubt_of_shared_crash(&text));
        let reasons = vec![self.reason(contradiction, &text, &run.output)];
        let size = self.examiner.domain.describe_size(input);
        let findings = Findings::of_case(text, Failure { expected: None, run });
        Ok(Some(Findings { reasons, ..findings.with_case(|case| case.size = size) }))
    }

    /// The findings of a shrunk input, if the program contradicts itself on this one, and again in
    /// every rerun. If the reference can answer the shrunk input, it has the last word.
    fn investigate(&self, job: &Job, input: &Input) -> Result<Option<Findings>> {
        let examiner = &self.examiner;
        let Some((run, contradiction)) = self.judge(&Rule::ALL, input, Mode::Fresh)? else {
            return Ok(None);
        };
        let rules = &[contradiction.rule];
        let mut budget =
            examiner.budget_of_program().limited(job.search.shrink_time, job.search.shrink_runs);
        // What lies in memory may differ from run to run, and so may the wrong answer.
        (budget.reruns, budget.reruns_must_agree) = (RERUNS, false);
        let must_stay = run.doubts.is_empty() && examiner.doubts_every_edit();
        if must_stay {
            (budget.runs, budget.guesses) = (0, 0);
        }
        let subject = Subject {
            trial: Box::new(|input| self.trial(rules, input, Mode::Quick)),
            rerun: Some(Box::new(|input, _, mode| self.trial(rules, input, mode))),
            budget,
        };
        let trials = Trials::new(examiner.domain, &subject);
        let failure = Failure { expected: None, run };
        let mut findings = investigate(trials, input.clone(), failure, job.listener)?;
        let Some(case) = findings.case.as_mut().filter(|_| findings.shrinking.is_some()) else {
            return Ok(None);
        };
        let file = InputFile::read("the shrunk case", case.input.as_bytes())?;
        let shrunk = examiner.problem.read(&file, &|_| {})?;
        let Some((run, contradiction)) = self.judge(rules, &shrunk, Mode::Fresh)? else {
            return Ok(None);
        };
        if examiner.jury.reference.is_some() {
            let real = Candidate::Program(self.solution, Mode::Fresh);
            match examiner.trial(&shrunk, real)?.tolerating(&[]) {
                Judgement::Pass => return Ok(None),
                Judgement::Fail(_) => {
                    let problem = examiner.problem;
                    return crate::search::retry(problem, self.solution, job, &case.input);
                }
                Judgement::Unanswered => {
                    findings.doubts.extend(examiner.doubt_of_shared_crash(&case.input))
                }
            }
        }
        findings.reasons = vec![self.reason(contradiction, &case.input, &run.output)];
        case.run = run;
        if let (Some(shrinking), true) = (&mut findings.shrinking, must_stay) {
            shrinking.minimality = Minimality::Unedited;
        }
        Ok(Some(findings))
    }

    /// A program that agrees with itself has not been shown to be right.
    fn trial(&self, rules: &[Rule], input: &Input, mode: Mode) -> Result<Judgement> {
        Ok(match self.judge(rules, input, mode)? {
            Some((run, _)) => Judgement::Fail(Failure { expected: None, run }),
            None => Judgement::Unanswered,
        })
    }
}
