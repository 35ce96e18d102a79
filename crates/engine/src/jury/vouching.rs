//! What can be claimed: whether an input is known to be legal, and whether a pass means anything.

use gridcheck_model::fingerprint;

use super::examiner::Examiner;
use crate::costs;
use crate::domain::Input;
use crate::doubt::{Doubt, Scarcity};
use crate::ledger::Ledger;

/// Fewer different inputs with an answer are next to nothing, if more were to be had. A statement
/// has fewer samples than this, and a brute force over permutations answers more sizes.
const ENOUGH_ANSWERS: u64 = 8;
/// A validator that has refused this many different inputs has probably not been shown all that it
/// would accept.
const MANY_REFUSALS: u64 = 100;
/// No input of up to so many bytes is deep enough to overflow a brute force's stack.
const SMALL_BYTES: usize = 200;

impl Examiner<'_> {
    /// Notes an input that is known to be legal: a sample, a test, or a file with an answer.
    pub fn vouch_for_input(&self, input: &Input) {
        self.note_own(input);
        self.state().vouched.insert(fingerprint(&self.domain.print(input).as_str()));
    }

    /// Why the input may be illegal.
    pub fn doubt_of_input(&self, input: &Input, text: &str) -> Option<Doubt> {
        if self.is_vouched_for(text) {
            return None;
        }
        self.doubt_of_every_edit()
            .or_else(|| self.problem.other_reading_refuses(input).map(Doubt::TwoReadings))
    }

    /// Whether the input may well be illegal, so that it is no fault of the jury to fail on it.
    pub(super) fn may_be_illegal(&self, text: &str) -> bool {
        self.doubts_every_edit() && !self.is_vouched_for(text)
    }

    /// Whether the input is an edit for which only a loose validator speaks.
    pub fn is_loose_edit(&self, text: &str) -> bool {
        self.jury.validator.is_some() && self.may_be_illegal(text)
    }

    fn has_sure_validator(&self) -> bool {
        self.jury.validator.is_some_and(|it| !it.is_loose())
    }

    fn is_vouched_for(&self, text: &str) -> bool {
        let key = fingerprint(&text);
        let state = self.state();
        self.has_sure_validator()
            || state.vouched.contains(&key)
            || state.generated.contains_key(&key)
            // With no format to hold it to, the user's own file is all that there is to go by.
            || (!self.problem.knows_format() && state.own.contains(&key))
    }

    /// The doubt of any input that gridcheck makes or edits itself.
    pub(super) fn doubt_of_every_edit(&self) -> Option<Doubt> {
        self.doubts_every_edit().then(|| match self.problem.unread_rules() {
            [] if self.jury.validator.is_some() => Doubt::LooseValidator,
            [] => Doubt::Unvalidated,
            rules => Doubt::UnreadRules(rules.to_vec()),
        })
    }

    pub fn doubts_every_edit(&self) -> bool {
        let is_checked = self.problem.knows_format() && self.problem.unread_rules().is_empty();
        !is_checked && !self.has_sure_validator()
    }

    /// A package's accepted submissions settle their crashes by a vote instead.
    pub(super) fn reference_crashed_on(&self, text: &str) -> bool {
        self.jury.accepted.is_none() && self.state().crashed_on.contains(&fingerprint(&text))
    }

    /// Where both programs fail, the description may be too loose.
    pub fn doubt_of_shared_crash(&self, text: &str) -> Option<Doubt> {
        let is_doubtful = self.reference_crashed_on(text) && !self.is_vouched_for(text);
        is_doubtful.then_some(Doubt::ReferenceCrash)
    }

    /// A brute force may crash beyond some size, as it may run out of time there. A crash below
    /// that size leaves a hole in what a pass says that it reached.
    fn doubt_of_hole(&self) -> Option<Doubt> {
        let (input, _) = self.state().crash.clone()?;
        let text = self.domain.print(&input);
        let is_hole = text.len() <= SMALL_BYTES
            && self.reference_crashed_on(&text)
            && self.state().ceiling.is_within_reach(&costs::measures(self.domain, &input));
        is_hole.then_some(Doubt::ReferenceCrash)
    }

    /// Why a search that met no failure is still no pass. It asked for `generated` new inputs.
    pub fn doubts_of_pass(
        &self,
        ledger: &Ledger,
        generated: u64,
        is_out_of_time: bool,
    ) -> Vec<Doubt> {
        let compared = ledger.compared.different();
        let scarcity = match ledger.unanswered() {
            1.. if !self.outputs_are_answers() => Some(Scarcity::AnswerFiles),
            1.. if self.jury.reference.is_none() => Some(Scarcity::NoReference),
            1.. => Some(Scarcity::ReferenceFails),
            0 if is_out_of_time => Some(Scarcity::OutOfTime),
            0 if self.jury.generator.is_some() && generated >= 2 * ENOUGH_ANSWERS => {
                Some(Scarcity::FewInputs)
            }
            0 if ledger.loose_edits > 0 => Some(Scarcity::FewInputs),
            0 if ledger.refused >= MANY_REFUSALS || compared == 0 => Some(Scarcity::FewInputs),
            0 => None,
        };
        let mut doubts = Vec::new();
        if self.state().observed.checker_needs_answer {
            doubts.push(Doubt::CheckerNeedsAnswer);
        } else if let (Some(scarcity), ..ENOUGH_ANSWERS) = (scarcity, compared) {
            doubts.push(Doubt::FewAnswers { compared, scarcity });
        }
        if ledger.has_unvouched {
            doubts.extend(self.doubt_of_every_edit());
        }
        doubts.extend(self.doubt_of_hole());
        doubts.extend(self.doubt_of_checker());
        doubts
    }
}
