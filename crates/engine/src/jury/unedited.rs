//! Reports a failure where no edit of its input could be vouched for, so that it cannot be shrunk.

use std::time::Instant;

use gridcheck_model::Comparison;
use gridcheck_model::text::difference::excerpts;
use gridcheck_model::text::output::excerpt;

use super::hearing::Hearing;
use crate::error::Result;
use crate::findings::Findings;
use crate::investigate;
use crate::program::Mode;
use crate::search::{FailingCase, Searched};
use crate::shrink::{Minimality, Shrinker};
use crate::subject::{Budget, Failure, Judgement, Subject};
use crate::trials::Trials;

/// How many of the generator's inputs are searched for a smaller one that fails.
const MAX_DRAWN: u64 = 300;

/// The findings of the smallest vouched-for input that fails, with a shrunk one as a hint.
pub(super) fn conclude(
    hearing: &Hearing,
    subject: &Subject,
    mut first: FailingCase,
) -> Result<Findings> {
    let Hearing { examiner, cases, search, listener, .. } = *hearing;
    let mut hint = None;
    // Each further overrun of a limit would take as long as the first.
    if !first.failure.is_at_limit() {
        let looked = draw_smaller(hearing, subject, &mut first)
            .and_then(|()| shrunk(hearing, subject, &first));
        hint = match looked {
            Err(error) if error.is_interruption() => None,
            looked => looked?,
        };
    }
    let unshrinking =
        Subject { budget: Budget { runs: 0, guesses: 0, ..subject.budget }, ..subject.borrowed() };
    let searched = Searched::Failed(first);
    let mut findings =
        investigate::conclude(examiner.domain, cases, &unshrinking, searched, search, listener)?;
    if let Some(shrinking) = &mut findings.shrinking {
        shrinking.minimality = Minimality::Unedited;
    }
    if let Some((input, failure)) = hint {
        findings.warnings.push(in_words(&input, &failure, examiner.problem.comparison()));
        findings.smaller = Some(input);
    }
    Ok(findings)
}

fn in_words(input: &str, failure: &Failure, comparison: Comparison) -> String {
    let input = excerpt(input, 20);
    let mut words = format!("It also fails on this smaller input, which may be illegal:\n{input}");
    if let (Some(expected), Some(actual)) = (&failure.expected, failure.wrong_answer())
        && let Some([expected, actual]) = excerpts(comparison, expected, actual)
    {
        words += &format!("The reference prints:\n{expected}and the program:\n{actual}");
    }
    words.trim_end().to_owned()
}

/// Replaces the failing case with the smallest of the generator's own that fails, in whatever way.
fn draw_smaller(hearing: &Hearing, subject: &Subject, first: &mut FailingCase) -> Result<()> {
    let Hearing { examiner, cases, .. } = *hearing;
    if examiner.jury.generator.is_none() {
        return Ok(());
    }
    let domain = examiner.domain;
    let started = Instant::now();
    let is_within =
        |rounds: u32| subject.budget.sweep_time.is_none_or(|it| started.elapsed() < it * rounds);
    let numbers = 0..cases.count().min(MAX_DRAWN).min(subject.budget.runs);
    let mut drawn =
        cases.modest(numbers.take_while(|_| is_within(1))).collect::<Result<Vec<_>>>()?;
    drawn.retain(|input| domain.rank(input) < domain.rank(&first.input));
    drawn.retain(|input| !examiner.is_loose_edit(&domain.print(input)));
    drawn.sort_by_cached_key(|input| domain.rank(input));
    drawn.dedup();
    for input in drawn.into_iter().take_while(|_| is_within(2)) {
        let judgement = match ((subject.trial)(&input)?, &subject.rerun) {
            // Only a rerun shows whether an overrun is certain.
            (Judgement::Fail(overrun), Some(rerun)) if overrun.is_at_limit() => {
                rerun(&input, overrun.expected, Mode::Fresh)?
            }
            (judgement, _) => judgement,
        };
        if let Judgement::Fail(failure) = judgement.tolerating(&[]) {
            first.input = input;
            first.failure = failure;
            break;
        }
    }
    Ok(())
}

/// The input that the shrinker reaches if it may doubt every step, unless that is no smaller.
fn shrunk(
    hearing: &Hearing,
    subject: &Subject,
    first: &FailingCase,
) -> Result<Option<(String, Failure)>> {
    if first.failure.is_at_limit() {
        return Ok(None);
    }
    let domain = hearing.examiner.domain;
    let mut failure = first.failure.clone();
    failure.run.doubts.extend(hearing.examiner.doubt_of_every_edit());
    let mut trials = Trials::new(domain, subject);
    let mut shrinker = Shrinker::new(&mut trials, first.input.clone(), failure, hearing.listener);
    shrinker.descend(&mut trials)?;
    Ok((shrinker.input != first.input).then(|| (domain.print(&shrinker.input), shrinker.failure)))
}
