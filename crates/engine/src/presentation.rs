//! Wrong answers whose logic may be right: no output, extra output, or other spacing.

use crate::domain::Domain;
use crate::noise::look_through;
use crate::subject::{Failure, Judgement};
use crate::trials::Trials;

/// A fault in how the answer is printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PresentationError {
    NoOutput,
    SometimesNoOutput,
    Spacing,
    Punctuation,
    ExtraOutput,
}

impl PresentationError {
    /// The error of the shrunk case, if the other wrong answers bear it out.
    pub(crate) fn find(trials: &Trials, shrunk: &Failure) -> Option<Self> {
        let error = Self::of(trials.domain, shrunk)?;
        let failures = trials.evidence().filter_map(|(_, judgement)| judgement.failure());
        let mut wrong_answers = failures.filter(|it| it.wrong_answer().is_some());
        let always = wrong_answers.all(|it| Self::of(trials.domain, it) == Some(error));
        let has_printed = |(_, judgement): (_, &Judgement)| match judgement {
            // The right answer of a described problem may be no output at all.
            Judgement::Pass => trials.domain.catalogue().is_some(),
            Judgement::Fail(it) => it.wrong_answer().is_some_and(|it| !it.trim().is_empty()),
            Judgement::Unanswered => false,
        };
        match error {
            Self::NoOutput if trials.evidence().any(has_printed) => Some(Self::SometimesNoOutput),
            Self::NoOutput => Some(error),
            _ => always.then_some(error),
        }
    }

    pub(crate) fn of(domain: &dyn Domain, failure: &Failure) -> Option<Self> {
        // A run that names its own cause needs no guess.
        let actual = failure.wrong_answer().filter(|_| failure.run.cause.is_empty())?;
        let words = failure.expected.as_ref()?.split_whitespace();
        let unpunctuated =
            actual.split(|it: char| it.is_whitespace() || "[](){},;'\"".contains(it));
        if actual.trim().is_empty() {
            Some(Self::NoOutput)
        } else if actual.split_whitespace().eq(words.clone()) {
            Some(Self::Spacing)
        } else if unpunctuated.filter(|it| !it.is_empty()).eq(words) {
            Some(Self::Punctuation)
        } else {
            let is_right =
                look_through(domain, Judgement::Fail(failure.clone())).failure().is_none();
            is_right.then_some(Self::ExtraOutput)
        }
    }
}
