//! What can be claimed of an input on which a package's accepted submissions disagree.

use gridcheck_model::fingerprint;

use super::examiner::{Candidate, Examiner};
use crate::domain::Input;
use crate::doubt::Doubt;
use crate::error::Result;
use crate::program::{Mode, Run, Verdict};
use crate::subject::{Failure, Judgement};

impl Examiner<'_> {
    /// Whether the input is a blind edit of a package's test. Only the validator says that it is
    /// legal, and validators often leave a rule unchecked.
    pub(super) fn is_mutant(&self, text: &str) -> bool {
        self.jury.accepted.is_some() && self.jury.generator.is_none() && self.is_blind_edit(text)
    }

    /// Why the accepted submissions do not bear this failure out.
    pub(super) fn doubt_of_dispute(&self, text: &str, failure: &Failure) -> Result<Option<Doubt>> {
        let Some(accepted) = self.jury.accepted else { return Ok(None) };
        if accepted.must_all_agree() {
            return self.doubt_of_dissent(text, failure, accepted.others().len());
        }
        if self.state().vouched.contains(&fingerprint(&text)) {
            return Ok(None);
        }
        let is_mutant = self.is_mutant(text);
        if is_mutant && accepted.include_candidate() {
            return Ok(Some(Doubt::DisputedMutant));
        }
        let rests_on_votes = accepted.give_answers() && failure.wrong_answer().is_some();
        if !is_mutant && !rests_on_votes {
            return Ok(None);
        }
        let members = accepted.others().len();
        let outputs = self.accepted_outputs(text)?;
        let mut votes = 0;
        for output in &outputs {
            votes += usize::from(match &failure.expected {
                Some(answer) => self.bears_out(text, output, answer)?,
                None => true,
            });
        }
        if is_mutant {
            return Ok((votes < members).then_some(Doubt::DisputedMutant));
        }
        let against = outputs.len() - votes + usize::from(accepted.include_candidate());
        Ok((votes <= against || votes < members.min(2)).then_some(Doubt::DisputedAnswer))
    }

    /// Why not all of the `members` bear this failure out. Even a crash needs them to agree, since
    /// right programs part ways on an illegal input.
    fn doubt_of_dissent(
        &self,
        text: &str,
        failure: &Failure,
        members: usize,
    ) -> Result<Option<Doubt>> {
        let outputs = self.accepted_outputs(text)?;
        if outputs.len() < members {
            return Ok(Some(Doubt::ReferenceFailsToo));
        }
        for output in &outputs {
            if !self.bears_out(text, output, failure.expected.as_ref().unwrap_or(&outputs[0]))? {
                return Ok(Some(Doubt::ReferencesDisagree));
            }
        }
        Ok(None)
    }

    /// The trial of an input to which the references gave no sure answer. The candidate is held to
    /// each accepted submission in turn, so that the dispute is shown and not passed over.
    pub(super) fn trial_in_dispute(
        &self,
        input: &Input,
        text: &str,
        candidate: Candidate,
    ) -> Result<Judgement> {
        let (Some(accepted), Candidate::Program(program, mode)) = (self.jury.accepted, candidate)
        else {
            return Ok(Judgement::Unanswered);
        };
        if !accepted.give_answers() || !self.outputs_are_answers() || self.is_loose_edit(text) {
            return Ok(Judgement::Unanswered);
        }
        let run = Run::guarded(|| program.run(text, mode))?;
        if run.verdict != Verdict::Pass {
            // Anyone else may fail where an accepted submission does.
            if !accepted.include_candidate() && !accepted.must_all_agree() && !self.is_mutant(text)
            {
                return Ok(Judgement::Unanswered);
            }
            return self.judge_case(input, text, run, None);
        }
        let mut contrary = None;
        for output in self.accepted_outputs(text)? {
            if !self.bears_out(text, &output, &output)? {
                continue;
            }
            if !self.bears_out(text, &run.output, &output)? {
                contrary.get_or_insert(output);
            } else if accepted.include_candidate() {
                // Two accepted submissions agree, so the dispute is told of the one that does not.
                return Ok(Judgement::Unanswered);
            }
        }
        match contrary {
            Some(answer) => self.judge_case(input, text, run, Some(answer)),
            None => Ok(Judgement::Unanswered),
        }
    }

    /// Of those that finish, other than the candidate.
    fn accepted_outputs(&self, text: &str) -> Result<Vec<String>> {
        let mut outputs = Vec::new();
        for program in self.jury.accepted.iter().flat_map(|it| it.others()) {
            let run = Run::guarded(|| program.run(text, Mode::Quick))?;
            if run.verdict == Verdict::Pass {
                outputs.push(run.output);
            }
        }
        Ok(outputs)
    }
}
