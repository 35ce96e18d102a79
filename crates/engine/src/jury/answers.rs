//! Gets the right answer to an input from a file, the reference or the oracle, and counts it.

use gridcheck_model::{SizeRange, fingerprint};

use super::ceiling::Ceiling;
use super::examiner::{Examiner, State};
use crate::costs;
use crate::domain::Input;
use crate::error::Result;
use crate::program::{Mode, Program, Run, Verdict};
use crate::subject::Failure;

pub enum Answer {
    Known(String),
    /// There is no reference, or it is too slow.
    Unknown,
    /// The reference crashed, so the input may well be illegal; or no other reference bears its answer out.
    Doubtful,
}

impl State {
    fn ceiling_of(&mut self, is_loose_edit: bool) -> &mut Ceiling {
        if is_loose_edit { &mut self.ceiling_of_edits } else { &mut self.ceiling }
    }
}

impl Examiner<'_> {
    pub fn answer(&self, input: &Input, text: &str) -> Result<Answer> {
        self.answer_by(self.jury.reference, input, text)
    }

    pub(super) fn answer_by(
        &self,
        reference: Option<&dyn Program>,
        input: &Input,
        text: &str,
    ) -> Result<Answer> {
        let sizes = self.domain.sizes(input);
        let given = if self.given.is_empty() { None } else { self.given.get(&fingerprint(input)) };
        let answer = match (given.and_then(Option::as_ref), reference, self.problem.oracle()) {
            (Some(given), ..) => {
                // A given answer has been held to the reference.
                self.state().observed.has_printed |= !given.trim_ascii().is_empty();
                Answer::Known(given.clone())
            }
            (None, Some(reference), _) => self.ask(reference, input, text, &sizes)?,
            (None, None, Some(oracle)) => self.settle(text, oracle.answer(input))?,
            (None, None, None) => Answer::Unknown,
        };
        if self.is_loose_edit(text) {
            // It can lead to a doubt, but no pass rests on it.
            let Answer::Known(_) = answer else { return Ok(Answer::Doubtful) };
            self.state().ledger.loose_edits += 1;
            return Ok(answer);
        }
        let is_unvouched = self.may_be_illegal(text) || self.is_mutant(text);
        let checker_decides = self.checker_decides_alone();
        let ledger = &mut self.state().ledger;
        ledger.has_unvouched |= is_unvouched;
        match answer {
            Answer::Known(_) => ledger.compared.add(&sizes, text),
            Answer::Unknown if checker_decides => ledger.compared.add(&sizes, text),
            Answer::Unknown => ledger.only_run.add(&sizes, text),
            Answer::Doubtful => ledger.doubtful += 1,
        }
        Ok(answer)
    }

    fn ask(
        &self,
        reference: &dyn Program,
        input: &Input,
        text: &str,
        sizes: &[SizeRange],
    ) -> Result<Answer> {
        let rank = self.domain.rank(input);
        let measures = costs::measures(self.domain, input);
        let is_loose_edit = self.is_loose_edit(text);
        if !self.state().ceiling_of(is_loose_edit).allows(&measures) {
            return Ok(Answer::Unknown);
        }
        let run = Run::guarded(|| reference.run(text, Mode::Quick))?;
        Ok(match run.verdict {
            Verdict::Pass if !self.outputs_are_answers() => Answer::Unknown,
            Verdict::Pass => {
                self.state().ceiling_of(is_loose_edit).note_answer(measures);
                self.settle(text, run.output)?
            }
            Verdict::TimeLimit | Verdict::MemoryLimit => {
                let mut state = self.state();
                // The inputs from files run before any small one, so they set no ceiling.
                if !self.given.contains_key(&fingerprint(input)) {
                    state.ceiling_of(is_loose_edit).note_timeout(&measures);
                }
                if is_loose_edit {
                    return Ok(Answer::Unknown);
                }
                let named = |(name, range): &SizeRange| Some(format!("{name} = {}", (*range)?[1]));
                let size = match Vec::from_iter(sizes.iter().filter_map(named)).join(", ") {
                    names if names.is_empty() => self.domain.describe_size(input),
                    names => names,
                };
                state.ledger.first_too_slow.get_or_insert(size);
                Answer::Unknown
            }
            _ if self.may_be_illegal(text) || self.is_mutant(text) => Answer::Doubtful,
            _ => {
                let mut state = self.state();
                state.ledger.reference_crashes += 1;
                state.crashed_on.insert(fingerprint(&text));
                if state.crash.as_ref().is_none_or(|(other, _)| rank < self.domain.rank(other)) {
                    state.crash = Some((input.clone(), run));
                }
                Answer::Doubtful
            }
        })
    }

    /// The reference's output, if it is not this answer.
    pub fn dissent(&self, text: &str, answer: &str) -> Result<Option<String>> {
        let Some(reference) = self.jury.reference else { return Ok(None) };
        let judged = self.judge(
            text,
            Run::guarded(|| reference.run(text, Mode::Quick))?,
            Some(answer.into()),
        )?;
        Ok(judged.tolerating(&[]).failure().and_then(Failure::wrong_answer).map(str::to_owned))
    }
}
