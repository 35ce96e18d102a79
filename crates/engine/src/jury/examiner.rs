//! Holds a program to a jury: asks the validator, the reference and the checker in turn, and keeps
//! count of what they could not decide.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, MutexGuard};

use gridcheck_model::text::output::{excerpt, spaced_like};
use gridcheck_model::{Comparison, fingerprint};

use super::Jury;
use super::answers::Answer;
use super::ceiling::Ceiling;
use super::scrutiny::Observations;
use crate::cases::Cases;
use crate::domain::{Domain, Input};
use crate::doubt::Doubt;
use crate::error::Result;
use crate::file::InputFile;
use crate::ledger::Ledger;
use crate::program::{Mode, Program, Run, Verdict};
use crate::subject::{Budget, Failure, Judgement, Subject};
use crate::{Problem, lock};

/// What is held to the jury.
#[derive(Clone, Copy)]
pub enum Candidate<'a> {
    /// It runs in this process, and gives the same output each time.
    Function(&'a (dyn Fn(&Input) -> String + Sync)),
    Program(&'a dyn Program, Mode),
}

impl<'a> Candidate<'a> {
    pub fn program(self) -> Option<&'a dyn Program> {
        if let Self::Program(program, _) = self { Some(program) } else { None }
    }
}

/// An input from a file, with its answer if only the file knows that.
pub type Given = (Input, Option<String>);

pub struct Examiner<'a> {
    pub problem: &'a dyn Problem,
    pub domain: &'a dyn Domain,
    pub jury: Jury<'a>,
    /// The inputs from files by their fingerprints, with the answers that only the files know.
    pub(super) given: HashMap<u64, Option<String>>,
    state: Mutex<State>,
}

#[derive(Default)]
pub(super) struct State {
    pub ledger: Ledger,
    pub ceiling: Ceiling,
    /// The same for edits that may be illegal, on which a reference may loop at any size.
    pub ceiling_of_edits: Ceiling,
    /// The lowest input on which the reference crashed.
    pub crash: Option<(Input, Run)>,
    /// The fingerprints of all the texts on which it did.
    pub crashed_on: HashSet<u64>,
    pub observed: Observations,
    /// The number that gave each input of the jury's generator, by the fingerprint of its text.
    pub generated: HashMap<u64, u32>,
    /// The fingerprints of the texts that are the user's own, or a package's.
    pub own: HashSet<u64>,
    /// Those of them that are known to be legal.
    pub vouched: HashSet<u64>,
    /// Whether the validator accepted an input, by the fingerprint of its text.
    validated: HashMap<u64, bool>,
    /// Whether any run of the candidate was provisional.
    pub took_shortcut: bool,
    /// Whether the candidate has printed a right answer that is not empty.
    pub has_answered: bool,
}

impl<'a> Examiner<'a> {
    pub fn new(problem: &'a dyn Problem, jury: Jury<'a>) -> Self {
        let (given, state) = Default::default();
        Self { problem, domain: problem.domain(), jury, given, state }
    }

    /// Notes the cases from files, and returns their inputs.
    pub fn admit(&mut self, cases: Vec<Given>) -> Vec<Input> {
        let note = |(input, answer): Given| {
            let known = self.given.entry(fingerprint(&input)).or_default();
            *known = answer.or(known.take());
            input
        };
        cases.into_iter().map(note).collect()
    }

    pub fn subject<'s>(&'s self, candidate: Candidate<'s>) -> Subject<'s> {
        let trial = Box::new(move |input: &Input| self.trial(input, candidate));
        let Some(program) = candidate.program() else {
            return Subject { trial, rerun: None, budget: self.budget_of_function() };
        };
        let rerun = move |input: &Input, expected: Option<String>, mode| {
            let text = self.domain.print(input);
            self.confirm_answer(input, &text, expected.as_deref())?;
            self.judge_case(input, &text, Run::guarded(|| program.run(&text, mode))?, expected)
        };
        let budget = if program.is_function() {
            self.budget_of_function().in_a_worker()
        } else {
            self.budget_of_program()
        };
        Subject { trial, rerun: Some(Box::new(rerun)), budget }
    }

    /// Outside a simulation, a few values leave few ways to guess better than the passes did.
    pub fn budget_of_program(&self) -> Budget {
        match self.problem.oracle() {
            Some(_) => Budget::PROGRAM,
            None => Budget { guesses_per_value: 12, ..Budget::PROGRAM },
        }
    }

    /// Outside a simulation, cases differ too much in cost to be handed out in long chunks.
    fn budget_of_function(&self) -> Budget {
        match self.problem.oracle() {
            Some(_) => Budget::FUNCTION,
            None => Budget { chunk: 1, guesses_per_value: 200, ..Budget::FUNCTION },
        }
    }

    pub fn trial(&self, input: &Input, candidate: Candidate) -> Result<Judgement> {
        self.trial_against(self.jury.reference, input, candidate)
    }

    /// A trial in which another form of the reference answers.
    pub fn trial_against(
        &self,
        reference: Option<&dyn Program>,
        input: &Input,
        candidate: Candidate,
    ) -> Result<Judgement> {
        let text = self.domain.print(input);
        if !self.is_valid(&text)? {
            return Ok(Judgement::Unanswered);
        }
        let expected = match self.answer_by(reference, input, &text)? {
            Answer::Known(expected) => Some(expected),
            Answer::Unknown => None,
            // A slip that the two programs share must not pass unseen.
            Answer::Doubtful if self.reference_crashed_on(&text) => None,
            Answer::Doubtful => return self.trial_in_dispute(input, &text, candidate),
        };
        let run = Run::guarded(|| match candidate {
            Candidate::Function(function) => Ok(Run::finished(function(input))),
            Candidate::Program(program, mode) => program.run(&text, mode),
        })?;
        if run.provisional {
            self.state().took_shortcut = true;
        }
        let has_printed = !run.output.trim_ascii().is_empty();
        let judgement = self.judge_case(input, &text, run, expected)?;
        if has_printed && matches!(judgement, Judgement::Pass) {
            self.state().has_answered = true;
        }
        Ok(judgement)
    }

    /// [`Self::judge`], with a doubt if the input may be illegal.
    pub fn judge_case(
        &self,
        input: &Input,
        text: &str,
        run: Run,
        expected: Option<String>,
    ) -> Result<Judgement> {
        let mut judgement = self.judge(text, run, expected)?;
        if let Judgement::Fail(failure) = &mut judgement {
            failure.run.doubts.extend(self.doubt_of_input(input, text));
            failure.run.doubts.extend(self.doubt_of_shared_crash(text));
            let dispute = self.doubt_of_dispute(text, failure)?;
            if dispute.is_some() && self.is_loose_edit(text) {
                // The dispute is a sign that the edit is illegal, so there is nothing to show.
                return Ok(Judgement::Unanswered);
            }
            failure.run.doubts.extend(dispute);
        }
        Ok(judgement)
    }

    /// Notes an input that a person vouches for, so that the jury is to blame if it fails on it.
    pub fn note_own(&self, input: &Input) {
        self.state().own.insert(fingerprint(&self.domain.print(input).as_str()));
    }

    /// Fails if the validator refuses a file's input, which it gets in its exact format.
    pub fn demand_valid(&self, input: &Input, file: &InputFile) -> Result<()> {
        let Some(validator) = self.jury.validator else { return Ok(()) };
        file.demand_no(validator.objection(self.domain.print(input).as_bytes()))
    }

    pub fn is_valid(&self, text: &str) -> Result<bool> {
        let Some(validator) = self.jury.validator else { return Ok(true) };
        let key = fingerprint(&text);
        if let Some(&known) = self.state().validated.get(&key) {
            return Ok(known);
        }
        let objection = match validator.objection(text.as_bytes()) {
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
        state.observed.refusal.get_or_insert_with(|| (excerpt(text, 12), objection));
        Ok(false)
    }

    /// The same cases, with another draw in place of each that the validator refuses.
    pub fn only_valid<'s>(&'s self, cases: &'s Cases) -> Cases<'s> {
        let accepts = |input: &Input| match self.jury.validator {
            Some(_) => self.is_valid(&self.domain.print(input)),
            None => Ok(true),
        };
        cases.redrawn(accepts, || self.state().ledger.refusals_per_case())
    }

    /// Whether the input was made with no knowledge of the format.
    pub fn is_blind_edit(&self, text: &str) -> bool {
        let (state, key) = (self.state(), fingerprint(&text));
        !self.problem.knows_format()
            && !state.generated.contains_key(&key)
            && !state.own.contains(&key)
    }

    /// The one judge of a candidate's output.
    pub fn judge(&self, text: &str, mut run: Run, expected: Option<String>) -> Result<Judgement> {
        if run.verdict != Verdict::Pass {
            return Ok(Judgement::Fail(Failure { expected, run }));
        }
        let answer = expected.as_deref().or(self.checker_decides_alone().then_some(""));
        let Some(answer) = answer else { return Ok(Judgement::Unanswered) };
        let comparison = self.problem.comparison();
        if let Some(checker) = self.jury.checker {
            match checker.objection(text, &run.output, answer) {
                Ok(None) => {
                    if expected.is_none() || !comparison.agrees(answer, &run.output) {
                        self.state().observed.relied_on_checker = true;
                    }
                    return self.probe_checker(text, answer).map(|()| Judgement::Pass);
                }
                Err(error) if error.is_interruption() => return Err(error),
                // A testlib checker fails, and does not reject, if it cannot read the answer.
                Ok(Some(_)) | Err(_)
                    if expected.is_none() && self.needs_answer(text, &run.output)? =>
                {
                    return Ok(Judgement::Unanswered);
                }
                Ok(Some(why)) => run.cause = format!("The checker rejects the output: {why}"),
                Err(error) if !self.may_be_illegal(text) => {
                    return Err(error);
                }
                Err(_) => return Ok(Judgement::Unanswered),
            }
        } else if comparison.agrees(answer, &run.output) {
            self.note_forgiven(comparison.forgiven_integers(answer, &run.output));
            return Ok(Judgement::Pass);
        } else if self.problem.may_both_be_right(answer, &run.output) {
            run.doubts.push(Doubt::SeveralAnswers);
        } else if let Some(doubt) = self.problem.doubt_of_difference(answer, &run.output) {
            run.doubts.push(doubt);
        } else if comparison == Comparison::Tokens
            && self.domain.catalogue().is_some()
            && let Some(respaced) = spaced_like(&run.output, answer)
        {
            // Spacing that the judge forgives must not hide a catalogued mistake.
            run.printed = Some(std::mem::replace(&mut run.output, respaced));
        }
        Ok(Judgement::Fail(Failure { expected, run: Run { verdict: Verdict::WrongAnswer, ..run } }))
    }

    pub fn oracle_answers_all(&self) -> bool {
        self.problem.oracle().is_some()
            && self.jury.reference.is_none()
            && self.jury.validator.is_none()
    }

    pub(super) fn checker_decides_alone(&self) -> bool {
        self.jury.checker.is_some()
            && self.jury.reference.is_none()
            && !self.state().observed.checker_needs_answer
    }

    /// What has been counted since the last call.
    pub fn take_ledger(&self) -> Ledger {
        let ledger = &mut self.state().ledger;
        let first_too_slow = ledger.first_too_slow.clone();
        std::mem::replace(ledger, Ledger { first_too_slow, ..Ledger::default() })
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }
}
