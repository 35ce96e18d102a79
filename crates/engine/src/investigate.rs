//! From a failing case to its findings, in three stages: shrink and diagnose, confirm, explain.

use crate::cases::Cases;
use crate::confirm::{self, Confirmation, Demand};
use crate::diagnose::{Reach, diagnose};
use crate::domain::{Domain, Input};
use crate::doubt::Doubt;
use crate::error::Result;
use crate::event::Listener;
use crate::explain::{Cause, explain};
use crate::findings::{Findings, Reason};
use crate::presentation::PresentationError;
use crate::program::Verdict;
use crate::search::{self, Aids, FailingCase, Searched};
use crate::search_options::Search;
use crate::shrink::{Minimality, Shrinker};
use crate::subject::{Failure, Judgement, Subject};
use crate::trials::Trials;
use crate::{evidence, noise};

/// How many of the cases that passed before the failure a model must also pass. Any model that
/// is wrong about them shows it long before this.
const REMEMBERED_PASSES: usize = 2000;
/// A search against the clock comes to this many generated cases on any machine, since a described
/// problem's are all tiny up to here, and only larger ones wait for their share of the time.
const ALWAYS_REACHED: u64 = 38;

/// The findings of a finished search. If its failure is only extra output, the search is made again
/// for a real one.
pub fn conclude(
    domain: &dyn Domain,
    cases: &Cases,
    subject: &Subject,
    searched: Searched,
    search: &Search,
    listener: Listener,
) -> Result<Findings> {
    let first = match searched {
        Searched::Failed(first) => first,
        Searched::NoFailure { cases, counts, is_out_of_time } => {
            let exercised = domain.tally().into_iter().flat_map(|it| it.events()).zip(counts);
            let exercised = exercised.collect();
            return Ok(Findings { exercised, is_out_of_time, ..Findings::default() }.after(cases));
        }
    };
    let passed_first = search::count(&first.earlier);
    let examine = |subject, FailingCase { number, earlier, input, failure }| {
        let mut trials = Trials::new(domain, subject);
        // Only a catalogue can make use of them.
        let remembered = domain.catalogue().map_or(0, |_| REMEMBERED_PASSES);
        for passed in cases.modest(earlier.into_iter().flatten().take(remembered)) {
            trials.remember(&passed?, Judgement::Pass);
        }
        let is_in_order = search.time.is_none() && search.start_with.is_none();
        let is_late = |&number: &u64| !is_in_order && number >= ALWAYS_REACHED;
        let start_with = cases.among_generated(number).filter(is_late).map(|it| it + 1);
        let findings = investigate(trials, input, failure, listener)?;
        Ok(Findings { start_with, ..findings.after(passed_first) })
    };

    let through = noise::looking_through(domain, subject);
    let looked_through = noise::look_through(domain, Judgement::Fail(first.failure.clone()));
    let has_extra = looked_through.failure().is_none_or(|it| it.run.has_extra);
    let mut findings = match looked_through {
        Judgement::Fail(failure) => examine(&through, FailingCase { failure, ..first })?,
        _ => match search::first_failure(cases, &through, Aids::default(), search, listener)? {
            Searched::Failed(real) => examine(&through, real)?,
            Searched::NoFailure { .. } => return examine(subject, first),
        },
    };
    findings.reasons.extend(has_extra.then_some(Reason::ExtraOutput { is_shown: false }));
    Ok(findings)
}

/// The findings of one input, if the subject fails it.
pub fn try_one(
    domain: &dyn Domain,
    subject: &Subject,
    input: &Input,
    listener: Listener,
) -> Result<Option<Findings>> {
    let Judgement::Fail(failure) = (subject.trial)(input)? else { return Ok(None) };
    investigate(Trials::new(domain, subject), input.clone(), failure, listener).map(Some)
}

/// The findings of one failing case, as if it were the first one tried.
pub fn investigate(
    mut trials: Trials,
    original: Input,
    failure: Failure,
    listener: Listener,
) -> Result<Findings> {
    let mut shrinker = Shrinker::new(&mut trials, original, failure, listener);
    let cause = shrink_and_diagnose(&mut trials, &mut shrinker)
        .and_then(|cause| confirm(&mut trials, &mut shrinker, cause));
    let cause = match cause {
        Err(error) if error.is_interruption() => {
            shrinker.minimality = Minimality::Interrupted;
            Cause::Unexamined
        }
        other => other?,
    };
    shrinker.note_other_failures(&trials);
    let shrinking = (!matches!(cause, Cause::Flaky(_))).then(|| shrinker.summary(trials.domain));
    let findings = explain(&mut trials, &shrinker.input, &shrinker.failure, cause);
    Ok(Findings { shrinking, runs: findings.runs + trials.runs, ..findings })
}

/// The findings of one failing case as it is, with no shrinking and no search for its mistake.
pub fn show(domain: &dyn Domain, subject: &Subject, input: &Input, failure: Failure) -> Findings {
    let through = noise::looking_through(domain, subject);
    let mut trials = Trials::new(domain, &through);
    let judgement = noise::look_through(domain, Judgement::Fail(failure.clone()));
    trials.remember(input, judgement.clone());
    let failure = judgement.failure().unwrap_or(&failure);
    let cause =
        PresentationError::find(&trials, failure).map_or(Cause::Unexamined, Cause::Presentation);
    explain(&mut trials, input, failure, cause)
}

/// The findings of a case that failed in a search, but passes alone.
pub fn unrepeated(input: String, failure: Failure) -> Findings {
    Findings { reasons: vec![Reason::PassesAlone], ..Findings::of_case(input, failure) }
}

fn shrink_and_diagnose(trials: &mut Trials, shrinker: &mut Shrinker) -> Result<Cause> {
    shrinker.descend(trials)?;
    let verdict = shrinker.failure.run.verdict;
    let mut catalogue = trials.domain.catalogue().filter(|it| {
        matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
            && it.right_answer(&shrinker.input).is_some()
    });
    if !catalogue.map_or(Ok(false), |it| evidence::gather_separating(trials, it))? {
        catalogue = None;
    }
    let always_crashes = trials.evidence().all(|(_, it)| it.fails_with(Verdict::RuntimeError));
    let presentation = |trials: &_, it: &Shrinker| PresentationError::find(trials, &it.failure);
    let may_be_logic = !always_crashes && presentation(trials, shrinker).is_none();
    let (Some(catalogue), true) = (catalogue, may_be_logic) else {
        shrinker.sweep(trials)?;
        return Ok(presentation(trials, shrinker).map_or(Cause::Unexamined, Cause::Presentation));
    };

    let catalogued = diagnose(trials, catalogue, &shrinker.input, Reach::Catalogue);
    let also_crashes = trials.evidence().any(|(_, it)| it.fails_with(Verdict::RuntimeError));
    if !catalogued.is_complete() || also_crashes {
        evidence::gather(trials, &catalogue.probes(&shrinker.input))?;
    } else if !trials.subject.budget.sweeps_when_named {
        return Ok(Cause::Examined(catalogued));
    }
    // The diagnosis must hold of what the sweep tries, too.
    shrinker.sweep(trials)?;
    Ok(Cause::Examined(diagnose(trials, catalogue, &shrinker.input, Reach::Families)))
}

fn confirm(trials: &mut Trials, shrinker: &mut Shrinker, cause: Cause) -> Result<Cause> {
    // A model that predicted every output has already shown that they are not random.
    let is_named = matches!(&cause, Cause::Examined(diagnosis) if diagnosis.mistake().is_some());
    let reruns =
        if is_named || shrinker.failure.is_at_limit() { 1 } else { trials.subject.budget.reruns };
    // A debug print may well hold a time or an address, and one of several answers may be drawn at random.
    let same_answer = trials.subject.budget.reruns_must_agree
        && !shrinker.failure.run.doubts.contains(&Doubt::SeveralAnswers)
        && !matches!(cause, Cause::Presentation(PresentationError::ExtraOutput));
    Ok(match confirm::confirm(trials, shrinker, Demand { reruns, same_answer })? {
        Confirmation::Repeats => cause,
        Confirmation::Flaky(difference) => Cause::Flaky(difference),
    })
}
