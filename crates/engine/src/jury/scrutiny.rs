//! Checks the jury itself, since one that is believed blindly gives false verdicts both ways.

use std::iter;

use gridcheck_model::fingerprint;
use gridcheck_model::text::difference::excerpts;
use gridcheck_model::text::output::{counted, excerpt};

use super::answers::Answer;
use super::examiner::Examiner;
use crate::domain::Input;
use crate::doubt::Doubt;
use crate::error::{Error, Result};
use crate::investigate::investigate;
use crate::ledger::Ledger;
use crate::program::{Mode, Program, Run, Verdict};
use crate::report::Report;
use crate::subject::{Failure, Judgement, Subject};
use crate::trials::Trials;

/// A reference that prints nothing for this many inputs of all sizes is broken.
const SILENT_CASES: usize = 32;
const QUOTED_LINES: usize = 12;

/// What has been seen of the jury.
#[derive(Default)]
pub(super) struct Observations {
    /// An input that the validator refused, and why.
    pub refusal: Option<(String, String)>,
    /// The first failure of a borrowed generator.
    pub generator_fault: Option<String>,
    /// The input whose answer was last confirmed.
    confirmed: Option<u64>,
    pub has_printed: bool,
    is_checker_probed: bool,
    /// Whether the checker has rejected an output only for want of an answer.
    pub checker_needs_answer: bool,
    /// Whether the checker has accepted an output that is not the reference's.
    pub relied_on_checker: bool,
    /// The outputs that the checker should not have accepted, in words.
    accepted_nonsense: Vec<&'static str>,
    /// An expected integer, and another that the tolerance let pass for it.
    forgiven: Option<[String; 2]>,
    /// The shortest input on which no two of the references agreed.
    dispute: Option<String>,
}

impl Examiner<'_> {
    /// The answer, given the reference's output: the first output that the checker accepts and, if
    /// there are other references, that another agrees with.
    pub fn settle(&self, text: &str, of_reference: String) -> Result<Answer> {
        self.state().observed.has_printed |= !of_reference.trim_ascii().is_empty();
        let others = self
            .jury
            .other_references
            .iter()
            .flatten()
            .map(|it| Run::guarded(|| it.run(text, Mode::Quick)));
        let (mut outputs, mut complaint) = (Vec::<String>::new(), None);
        for run in iter::once(Ok(Run::finished(of_reference))).chain(others) {
            let Run { verdict: Verdict::Pass, output, .. } = run? else { continue };
            if let Some(error) = self.complaint(text, &output, &output)? {
                complaint.get_or_insert(error);
                continue;
            }
            for earlier in &outputs {
                if self.bears_out(text, &output, earlier)? {
                    return Ok(Answer::Known(earlier.clone()));
                }
            }
            outputs.push(output);
        }
        match (outputs.pop(), complaint) {
            (Some(only), _) if self.jury.other_references[0].is_none() => {
                return Ok(Answer::Known(only));
            }
            (Some(_), _) if outputs.is_empty() || self.is_loose_edit(text) => {}
            (Some(_), _) => {
                let dispute = &mut self.state().observed.dispute;
                if dispute.as_ref().is_none_or(|other| text.len() < other.len()) {
                    *dispute = Some(text.to_owned());
                }
            }
            (None, Some(error)) if !self.may_be_illegal(text) && !self.is_mutant(text) => {
                return Err(error);
            }
            (None, _) => {}
        }
        Ok(Answer::Doubtful)
    }

    /// Whether this output is right, if that answer is.
    pub(super) fn bears_out(&self, text: &str, output: &str, answer: &str) -> Result<bool> {
        Ok(match self.jury.checker {
            Some(_) => self.complaint(text, output, answer)?.is_none(),
            None => self.problem.comparison().agrees(answer, output),
        })
    }

    /// Whether a reference's output can stand for the answer to a new input.
    pub(super) fn outputs_are_answers(&self) -> bool {
        self.jury.checker.is_none_or(|it| it.takes_output_as_answer())
    }

    /// The error to give if the checker does not accept an output that is taken to be right.
    fn complaint(&self, text: &str, output: &str, answer: &str) -> Result<Option<Error>> {
        let own = "the reference's own answer";
        match self.jury.checker.map_or(Ok(None), |it| it.objection(text, output, answer)) {
            Ok(None) => Ok(None),
            Ok(Some(why)) => {
                let [text, output] = [text, output].map(|it| excerpt(it, QUOTED_LINES));
                Ok(Some(Error::new(format!(
                    "the checker rejects {own}, so one of the two is wrong: {why}\n\
                     The input:\n{text}The answer:\n{}",
                    output.trim_end()
                ))))
            }
            Err(error) if error.is_interruption() => Err(error),
            Err(error) => Ok(Some(Error::new(format!("on {own}, {error}")))),
        }
    }

    /// Fails if the checker does not accept the answer to the case of this name.
    pub fn demand_accepted(&self, text: &str, answer: &str, name: &str) -> Result<()> {
        match self.jury.checker.map_or(Ok(None), |it| it.objection(text, answer, answer))? {
            Some(why) => Err(Error::new(format!(
                "the checker rejects the answer to {name}, so one of the two is wrong: {why}"
            ))),
            None => Ok(()),
        }
    }

    /// For an output that the checker has rejected beside an empty answer: whether it accepts the
    /// same beside itself, as one that compares the two does.
    pub(super) fn needs_answer(&self, text: &str, output: &str) -> Result<bool> {
        let needs_answer = self.bears_out(text, output, output)?;
        self.state().observed.checker_needs_answer |= needs_answer;
        Ok(needs_answer)
    }

    /// Shows the checker outputs that can hardly be right, once.
    pub fn probe_checker(&self, text: &str, answer: &str) -> Result<()> {
        let words = answer.split_ascii_whitespace().count();
        let Some(checker) = self.jury.checker else { return Ok(()) };
        // Where the right answer is empty, so may the output be.
        if (words == 0 && self.jury.reference.is_some())
            || std::mem::replace(&mut self.state().observed.is_checker_probed, true)
        {
            return Ok(());
        }
        let garbled = "?!\n".repeat(words.max(1));
        for (name, output) in [("an empty output", ""), ("a garbled output", &garbled)] {
            match checker.objection(text, output, answer) {
                Ok(None) => self.state().observed.accepted_nonsense.push(name),
                Err(error) if error.is_interruption() => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }

    pub fn note_forgiven(&self, integers: Option<[&str; 2]>) {
        if let Some(integers) = integers {
            self.state().observed.forgiven.get_or_insert(integers.map(str::to_owned));
        }
    }

    pub fn doubt_of_checker(&self) -> Option<Doubt> {
        let Observations { accepted_nonsense, relied_on_checker, .. } = &self.state().observed;
        let is_lenient = *relied_on_checker && !accepted_nonsense.is_empty();
        is_lenient.then(|| Doubt::LenientChecker(accepted_nonsense.join(" and ")))
    }

    /// What is amiss with the jury, although no verdict rests on it.
    pub fn warnings(&self) -> Vec<String> {
        let state = self.state();
        let Observations { accepted_nonsense, relied_on_checker, forgiven, dispute, .. } =
            &state.observed;
        let quoted = |text: &str| excerpt(text, QUOTED_LINES).trim_end().to_owned();
        let lenient = (!accepted_nonsense.is_empty() && !relied_on_checker).then(|| {
            let outputs = accepted_nonsense.join(" and ");
            format!("The checker accepts {outputs}, so it may pass a wrong program.")
        });
        let forgiven = forgiven.as_ref().map(|[wanted, found]| {
            format!(
                "The tolerance let {found} pass for {wanted}. If such integers must be exact, the \
                 problem needs a checker, or no tolerance."
            )
        });
        let crash = state.crash.as_ref().map(|(input, run)| {
            let (words, input) = (run.last_words(), quoted(&self.domain.print(input)));
            format!("The reference crashes on this input ({words}):\n{input}")
        });
        let dispute = dispute.as_deref().map(|input| {
            format!(
                "The references disagree on this input, so it went unanswered:\n{}",
                quoted(input)
            )
        });
        let fault = state.observed.generator_fault.as_ref();
        let fault = fault.map(|it| format!("Some cases were passed over, since {it}"));
        [lenient, forgiven, crash, dispute, fault].into_iter().flatten().collect()
    }

    /// Fails if the reference prints nothing whatever the input. A checker may not need it to.
    pub fn demand_output(&self) -> Result<()> {
        if self.jury.reference.is_none() || self.jury.checker.is_some() {
            return Ok(());
        }
        let has_printed = || self.state().observed.has_printed;
        let mut inputs = self.varied_inputs(SILENT_CASES, 1).take(SILENT_CASES);
        while !has_printed() {
            let Some(input) = inputs.next().transpose()? else {
                return Err(Error::new(
                    "the reference printed nothing for any input. It must be a whole program: a \
                     function needs a `main` that reads the input, calls it and prints the result. \
                     A buffered writer must be flushed before the end",
                ));
            };
            let text = self.domain.print(&input);
            if self.is_valid(&text)? {
                self.answer(&input, &text)?;
            }
        }
        Ok(())
    }

    /// A reference that changes its mind must not put the blame on the program.
    pub fn confirm_answer(&self, input: &Input, text: &str, expected: Option<&str>) -> Result<()> {
        let (Some(reference), Some(expected), None, [None, None]) =
            (self.jury.reference, expected, self.jury.checker, self.jury.other_references)
        else {
            return Ok(());
        };
        if expected.trim_ascii().is_empty() {
            self.demand_output()?;
        }
        let key = fingerprint(input);
        if self.state().observed.confirmed.replace(key) == Some(key) {
            return Ok(());
        }
        let again = reference.run(text, Mode::Fresh)?;
        if again.verdict == Verdict::Pass
            && !self.problem.may_both_be_right(expected, &again.output)
            && let Some([first, second]) =
                excerpts(self.problem.comparison(), expected, &again.output)
        {
            let text = excerpt(text, 12);
            return Err(Error::new(format!(
                "the reference gave two different answers to this input:\n{text}first:\n{first}then:\n{}",
                second.trim_end()
            )));
        }
        Ok(())
    }

    /// Fails if the jury could decide too little for a pass to mean anything.
    pub fn vouch_for(&self, ledger: &Ledger) -> Result<()> {
        let (crash, refusal) = {
            let mut state = self.state();
            (state.crash.clone(), state.observed.refusal.take())
        };
        let legal = ledger.compared.cases + ledger.unanswered();
        if let (Some(reference), Some((input, run)), true) =
            (self.jury.reference, crash, ledger.crashes_are_common())
        {
            let advice = if self.problem.knows_format() && self.jury.generator.is_none() {
                "The description is probably too loose, and allows inputs that the problem does \
                 not. Tighten it, or add a --validator."
            } else {
                "Either it is wrong, or the inputs are illegal."
            };
            return Err(Error::new(format!(
                "the reference fails on {} of {}. {advice}\n\n{}",
                ledger.reference_crashes,
                counted(legal, "case"),
                self.shrink_crash(reference, input, run)?.trim_end(),
            )));
        }
        match (refusal, &ledger.first_too_slow) {
            (Some((input, objection)), _) if legal == 0 => Err(Error::new(format!(
                "the validator refused every case, such as this:\n{input}{objection}"
            ))),
            (_, Some(size)) if ledger.compared.cases == 0 => Err(Error::new(format!(
                "the reference answered no case: it ran out of time or memory even at {size}"
            ))),
            _ if legal > 0 && legal == ledger.doubtful && !ledger.has_unvouched => Err(Error::new(
                format!("the jury gave no sure answer to any case\n{}", self.warnings().join("\n")),
            )),
            _ if ledger.compared.cases > 0 => self.demand_output(),
            _ => Ok(()),
        }
    }

    fn shrink_crash(&self, reference: &dyn Program, input: Input, run: Run) -> Result<String> {
        let trial = |input: &Input| {
            let text = self.domain.print(input);
            if !self.is_valid(&text)? {
                return Ok(Judgement::Unanswered);
            }
            let run = Run::guarded(|| reference.run(&text, Mode::Quick))?;
            let crashed = run.verdict != Verdict::Pass;
            Ok(if crashed {
                Judgement::Fail(Failure { expected: None, run })
            } else {
                Judgement::Unanswered
            })
        };
        let subject =
            Subject { trial: Box::new(trial), rerun: None, budget: self.budget_of_program() };
        let trials = Trials::new(self.domain, &subject);
        let findings = investigate(trials, input, Failure { expected: None, run }, &|_| {})?;
        Ok(Report::from(findings).explanation())
    }
}
