//! Collects a failing case, its picture and what is known of its cause.

use std::time::Instant;

use gridcheck_model::Answers;

use crate::diagnose::{self, Diagnosis};
use crate::domain::Input;
use crate::evidence;
use crate::findings::{Findings, Reason};
use crate::presentation::PresentationError;
use crate::program::Verdict;
use crate::subject::{Failure, Judgement};
use crate::trials::Trials;

/// What is known of why a case fails.
pub(crate) enum Cause {
    /// The evidence was enough to look for a mistake, which may or may not have been found.
    Examined(Diagnosis),
    Presentation(PresentationError),
    /// No more than the case itself shows.
    Unexamined,
    /// With how a rerun differed.
    Flaky(String),
}

pub(crate) fn explain(
    trials: &mut Trials,
    input: &Input,
    failure: &Failure,
    cause: Cause,
) -> Findings {
    let mistake = if let Cause::Examined(diagnosis) = &cause { diagnosis.mistake() } else { None };
    let (domain, wrong) = (trials.domain, failure.wrong_answer());
    let picture = failure.expected.as_deref().and_then(|expected| {
        let answers = Answers { expected, wrong, mistake: mistake.map(|it| it.id) };
        domain.picture(input, answers, &mut |other| match trials.judge(other).ok()? {
            Judgement::Pass => domain.catalogue()?.right_answer(other),
            Judgement::Fail(failure) => failure.wrong_answer().map(str::to_owned),
            Judgement::Unanswered => None,
        })
    });
    let listing = list(trials, input, failure, matches!(cause, Cause::Flaky(_)));
    let findings = Findings::of_case(domain.print(input), failure.clone()).with_case(|case| {
        (case.size, case.picture, case.listing) = (domain.describe_size(input), picture, listing);
    });
    Findings { reasons: reasons(trials, input, failure, cause), ..findings }
}

fn reasons(trials: &Trials, input: &Input, failure: &Failure, cause: Cause) -> Vec<Reason> {
    let (mut reasons, verdict) = (Vec::new(), failure.run.verdict);
    match cause {
        Cause::Flaky(how) => return vec![Reason::Flaky(how)],
        Cause::Presentation(error) => reasons.push(Reason::Presentation(error)),
        Cause::Unexamined => reasons.extend(symptoms(trials, input, failure)),
        Cause::Examined(diagnosis) => {
            let is_named = diagnosis.mistake().is_some();
            reasons.extend(symptoms(trials, input, failure));
            reasons.push(Reason::Diagnosis(diagnosis));
            if !is_named {
                let shared = evidence::shared_traits(trials, input, verdict);
                reasons.extend(shared.map(Reason::SharedTraits));
                reasons.extend(failure.wrong_answer().map(|_| Reason::NoKnownMistake));
            }
        }
    }
    reasons.extend(failure.run.has_extra.then_some(Reason::ExtraOutput { is_shown: true }));
    reasons.extend(match verdict {
        Verdict::WrongAnswer => evidence::smallest_with(trials, Verdict::RuntimeError)
            .map(|(input, run)| Reason::AlsoCrashes { input, last_words: run.last_words() }),
        Verdict::RuntimeError => evidence::smallest_with(trials, Verdict::WrongAnswer)
            .map(|(input, _)| Reason::AlsoWrong { input }),
        _ => None,
    });
    reasons
}

fn symptoms(trials: &Trials, input: &Input, failure: &Failure) -> Option<Reason> {
    let mut symptoms = diagnose::telling_symptoms(trials, input, failure.wrong_answer()?);
    // What a run with a cause of its own gave need not be an answer at all.
    symptoms.retain(|it| failure.run.cause.is_empty() || it.id != "bad-format");
    if symptoms.is_empty() {
        return PresentationError::of(trials.domain, failure).map(Reason::Presentation);
    }
    Some(Reason::Symptoms(symptoms))
}

/// A limit takes too long to reach again for each value, and a flaky or doubtful failure would mislead.
fn list(trials: &mut Trials, input: &Input, failure: &Failure, is_flaky: bool) -> Option<String> {
    let (verdict, started) = (failure.run.verdict, Instant::now());
    let is_sure = !is_flaky && failure.run.doubts.is_empty();
    let is_worth_it = is_sure && matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
    let allowed = trials.subject.budget.sweep_time;
    trials.domain.listing(input, &mut |other| {
        is_worth_it
            && allowed.is_none_or(|allowed| started.elapsed() < allowed)
            && trials.judge(other).is_ok_and(|it| it.fails_with(verdict))
    })
}
