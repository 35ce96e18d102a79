//! Holds a program to a jury: asks the validator, the reference and the checker in turn, and keeps
//! count of what they could not decide.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use gridcheck_model::text::output::{excerpt, spaced_like};
use gridcheck_model::{Comparison, SizeRange, fingerprint};

use super::ceiling::Ceiling;
use super::folder::Given;
use super::jury::Jury;
use super::scrutiny::Doubts;
use super::task::Task;
use crate::engine::cases::Cases;
use crate::engine::costs;
use crate::engine::ledger::Ledger;
use crate::engine::run::{Program, Run, Verdict};
use crate::engine::subject::{Failure, Judgement, Subject};
use crate::error::Result;
use crate::file::InputFile;

/// What is held to the jury.
pub(crate) enum Candidate<'a, Input> {
    /// It runs in this process, and gives the same output each time.
    Function(&'a (dyn Fn(&Input) -> String + Sync)),
    Program(&'a dyn Program),
}

impl<Input> Copy for Candidate<'_, Input> {}

impl<Input> Clone for Candidate<'_, Input> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, Input> Candidate<'a, Input> {
    pub(super) fn program(self) -> Option<&'a dyn Program> {
        if let Self::Program(program) = self { Some(program) } else { None }
    }
}

pub(crate) struct Examiner<'a, P: Task> {
    pub(super) problem: &'a P,
    pub(super) jury: Jury<'a>,
    /// The inputs from files by their fingerprints, with the answers that only the files know.
    given: HashMap<u64, Option<String>>,
    state: Mutex<State<P::Input>>,
}

pub(super) struct State<Input> {
    pub(super) ledger: Ledger,
    ceiling: Ceiling,
    /// The lowest input on which the reference crashed.
    pub(super) crash: Option<(Input, Run)>,
    pub(super) doubts: Doubts,
    /// The number that gave each input of the jury's generator, by the fingerprint of its text.
    pub(super) generated: HashMap<u64, u32>,
    /// The fingerprints of the texts that are the user's own, or a package's.
    own: HashSet<u64>,
    /// Whether the validator accepted an input, by the fingerprint of its text.
    validated: HashMap<u64, bool>,
}

pub(super) enum Answer {
    Known(String),
    /// There is no reference, or it is too slow.
    Unknown,
    /// The reference crashed, so the input may well be illegal; or no second bears its answer out.
    Doubtful,
}

/// A function that is held to the oracle alone.
pub(crate) fn function_subject<'a, P: Task>(
    problem: &'a P,
    function: impl Fn(&P::Input) -> String + Sync + 'a,
) -> Subject<'a, P::Input> {
    let examiner = Examiner::new(problem, Jury::default());
    let trial = move |input: &P::Input| examiner.trial(input, Candidate::Function(&function));
    Subject { trial: Box::new(trial), rerun: None, budget: problem.budget_of_function() }
}

impl<'a, P: Task> Examiner<'a, P> {
    pub(crate) fn new(problem: &'a P, jury: Jury<'a>) -> Self {
        let (ledger, ceiling, doubts, generated, own, validated) = Default::default();
        let state = State { ledger, ceiling, crash: None, doubts, generated, own, validated };
        Self { problem, jury, given: HashMap::new(), state: Mutex::new(state) }
    }

    /// Notes the cases from files, and returns their inputs.
    pub(super) fn admit(&mut self, cases: Vec<Given<P::Input>>) -> Vec<P::Input> {
        let note = |(input, answer): Given<P::Input>| {
            let known = self.given.entry(fingerprint(&input)).or_default();
            *known = answer.or(known.take());
            input
        };
        cases.into_iter().map(note).collect()
    }

    pub(crate) fn subject<'s>(
        &'s self,
        candidate: Candidate<'s, P::Input>,
    ) -> Subject<'s, P::Input> {
        let trial = Box::new(move |input: &P::Input| self.trial(input, candidate));
        let Candidate::Program(program) = candidate else {
            return Subject { trial, rerun: None, budget: self.problem.budget_of_function() };
        };
        let rerun = move |input: &P::Input, expected: Option<String>| {
            let text = self.problem.print(input);
            self.confirm_answer(input, &text, expected.as_deref())?;
            self.judge(&text, Run::guarded(|| program.confirm(&text))?, expected)
        };
        Subject { trial, rerun: Some(Box::new(rerun)), budget: self.problem.budget_of_program() }
    }

    pub(super) fn trial(
        &self,
        input: &P::Input,
        candidate: Candidate<P::Input>,
    ) -> Result<Judgement> {
        self.trial_against(self.jury.reference, input, candidate)
    }

    /// A trial in which another form of the reference answers.
    pub(super) fn trial_against(
        &self,
        reference: Option<&dyn Program>,
        input: &P::Input,
        candidate: Candidate<P::Input>,
    ) -> Result<Judgement> {
        let text = self.problem.print(input);
        if !self.is_valid(&text)? {
            return Ok(Judgement::Unanswered);
        }
        let expected = match self.answer_by(reference, input, &text)? {
            Answer::Known(expected) => Some(expected),
            Answer::Unknown => None,
            Answer::Doubtful => return Ok(Judgement::Unanswered),
        };
        let run = Run::guarded(|| match candidate {
            Candidate::Function(function) => Ok(Run::finished(function(input))),
            Candidate::Program(program) => program.run(&text),
        })?;
        self.judge(&text, run, expected)
    }

    /// Notes an input that a person vouches for, so that the jury is to blame if it fails on it.
    pub(super) fn note_own(&self, input: &P::Input) {
        self.state().own.insert(fingerprint(&self.problem.print(input).as_str()));
    }

    /// Fails if the validator refuses a file's input, which it gets in its exact format.
    pub(crate) fn demand_valid(&self, input: &P::Input, file: &InputFile) -> Result<()> {
        let Some(validator) = self.jury.validator else { return Ok(()) };
        file.demand_no(validator.objection(&self.problem.print(input)))
    }

    pub(super) fn is_valid(&self, text: &str) -> Result<bool> {
        let Some(validator) = self.jury.validator else { return Ok(true) };
        let key = fingerprint(&text);
        if let Some(&known) = self.state().validated.get(&key) {
            return Ok(known);
        }
        let objection = match validator.objection(text) {
            // Many a validator refuses a broken format by crashing on it.
            Err(error) if self.is_blind_edit(text) && !error.is_interruption() => {
                Some(error.to_string())
            }
            objection => objection?,
        };
        let mut state = self.state();
        state.validated.insert(key, objection.is_none());
        let Some(objection) = objection else { return Ok(true) };
        state.ledger.refused += 1;
        state.doubts.refusal.get_or_insert_with(|| (excerpt(text, 12), objection));
        Ok(false)
    }

    /// The same cases, with another draw in place of each that the validator refuses.
    pub(super) fn only_valid<'s>(&'s self, cases: &'s Cases<P::Input>) -> Cases<'s, P::Input> {
        let accepts = |input: &P::Input| match self.jury.validator {
            Some(_) => self.is_valid(&self.problem.print(input)),
            None => Ok(true),
        };
        cases.redrawn(accepts, || self.state().ledger.refusals_per_case())
    }

    /// Whether the input was made with no knowledge of the format.
    pub(super) fn is_blind_edit(&self, text: &str) -> bool {
        let (state, key) = (self.state(), fingerprint(&text));
        !P::KNOWS_FORMAT && !state.generated.contains_key(&key) && !state.own.contains(&key)
    }

    /// Whether nothing vouches for the input, so that it is no fault of the jury to fail on it.
    pub(super) fn may_be_illegal(&self, text: &str) -> bool {
        self.jury.validator.is_none() && self.is_blind_edit(text)
    }

    pub(super) fn answer(&self, input: &P::Input, text: &str) -> Result<Answer> {
        self.answer_by(self.jury.reference, input, text)
    }

    fn answer_by(
        &self,
        reference: Option<&dyn Program>,
        input: &P::Input,
        text: &str,
    ) -> Result<Answer> {
        let sizes = self.problem.sizes(input);
        let given = if self.given.is_empty() { None } else { self.given.get(&fingerprint(input)) };
        let answer = match (given.and_then(Option::as_ref), reference, P::ORACLE) {
            (Some(given), ..) => Answer::Known(given.clone()),
            (None, Some(reference), _) => self.ask(reference, input, text, &sizes)?,
            (None, None, Some(oracle)) => self.settle(text, oracle(self.problem, input))?,
            (None, None, None) => Answer::Unknown,
        };
        let ledger = &mut self.state().ledger;
        match answer {
            Answer::Known(_) => ledger.compared.add(&sizes, text),
            Answer::Unknown if self.checker_decides_alone() => ledger.compared.add(&sizes, text),
            Answer::Unknown => ledger.only_run.add(&sizes, text),
            Answer::Doubtful => ledger.doubtful += 1,
        }
        Ok(answer)
    }

    fn ask(
        &self,
        reference: &dyn Program,
        input: &P::Input,
        text: &str,
        sizes: &[SizeRange],
    ) -> Result<Answer> {
        let rank = self.problem.rank(input);
        let measures = costs::measures(self.problem, input);
        if !self.state().ceiling.allows(&measures) {
            return Ok(Answer::Unknown);
        }
        let run = Run::guarded(|| reference.run(text))?;
        Ok(match run.verdict {
            Verdict::Pass => {
                self.state().ceiling.note_answer(measures);
                self.settle(text, run.output)?
            }
            Verdict::TimeLimit | Verdict::MemoryLimit => {
                let mut state = self.state();
                // The inputs from files run before any small one, so they set no ceiling.
                if !self.given.contains_key(&fingerprint(input)) {
                    state.ceiling.note_timeout(&measures);
                }
                let named = |(name, range): &SizeRange| Some(format!("{name} = {}", (*range)?[1]));
                let size = match Vec::from_iter(sizes.iter().filter_map(named)).join(", ") {
                    names if names.is_empty() => self.problem.describe_size(input),
                    names => names,
                };
                state.ledger.first_too_slow.get_or_insert(size);
                Answer::Unknown
            }
            _ if self.may_be_illegal(text) => Answer::Doubtful,
            _ => {
                let mut state = self.state();
                state.ledger.reference_crashes += 1;
                if state.crash.as_ref().is_none_or(|(other, _)| rank < self.problem.rank(other)) {
                    state.crash = Some((input.clone(), run));
                }
                Answer::Doubtful
            }
        })
    }

    /// The reference's output, if it is not this answer.
    pub(super) fn dissent(&self, input: &P::Input, answer: &str) -> Result<Option<String>> {
        let Some(reference) = self.jury.reference else { return Ok(None) };
        let text = self.problem.print(input);
        let judged =
            self.judge(&text, Run::guarded(|| reference.run(&text))?, Some(answer.into()))?;
        Ok(judged.failure().and_then(Failure::wrong_answer).map(str::to_owned))
    }

    /// The one judge of a candidate's output.
    pub(super) fn judge(
        &self,
        text: &str,
        mut run: Run,
        expected: Option<String>,
    ) -> Result<Judgement> {
        if run.verdict != Verdict::Pass {
            return Ok(Judgement::Fail(Failure { expected, run }));
        }
        let answer = expected.as_deref().or(self.checker_decides_alone().then_some(""));
        let Some(answer) = answer else { return Ok(Judgement::Unanswered) };
        let comparison = self.problem.output_comparison();
        if let Some(checker) = self.jury.checker {
            match checker.objection(text, &run.output, answer) {
                Ok(None) => return self.probe_checker(text, answer).map(|()| Judgement::Pass),
                Ok(Some(why)) => run.cause = format!("The checker rejects the output: {why}"),
                Err(error) if error.is_interruption() || !self.may_be_illegal(text) => {
                    return Err(error);
                }
                Err(_) => return Ok(Judgement::Unanswered),
            }
        } else if comparison.agrees(answer, &run.output) {
            self.note_forgiven(comparison.forgiven_integers(answer, &run.output));
            return Ok(Judgement::Pass);
        } else if comparison == Comparison::Tokens
            && self.problem.catalogue().is_some()
            && let Some(respaced) = spaced_like(&run.output, answer)
        {
            // Spacing that the judge forgives must not hide a catalogued mistake.
            run.printed = Some(std::mem::replace(&mut run.output, respaced));
        }
        Ok(Judgement::Fail(Failure { expected, run: Run { verdict: Verdict::WrongAnswer, ..run } }))
    }

    pub(super) fn oracle_answers_all(&self) -> bool {
        P::ORACLE.is_some() && self.jury.reference.is_none() && self.jury.validator.is_none()
    }

    fn checker_decides_alone(&self) -> bool {
        self.jury.checker.is_some() && self.jury.reference.is_none()
    }

    /// What has been counted since the last call.
    pub(super) fn take_ledger(&self) -> Ledger {
        let ledger = &mut self.state().ledger;
        let first_too_slow = ledger.first_too_slow.clone();
        std::mem::replace(ledger, Ledger { first_too_slow, ..Ledger::default() })
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State<P::Input>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
