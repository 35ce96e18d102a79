//! Looks through debug prints and prompts to the answer, so that they hide no real failure.

use crate::domain::{Domain, Input};
use crate::doubt::Doubt;
use crate::program::{Run, Verdict};
use crate::subject::{Failure, Judgement, Rerun, Subject};

/// The same subject, judged by its answer alone.
pub(crate) fn looking_through<'a>(domain: &'a dyn Domain, subject: &'a Subject) -> Subject<'a> {
    let rerun = subject.rerun.as_ref().map(|rerun| -> Rerun {
        Box::new(|input, expected, mode| {
            rerun(input, expected, mode).map(|it| look_through(domain, it))
        })
    });
    let trial = |input: &Input| (subject.trial)(input).map(|it| look_through(domain, it));
    Subject { trial: Box::new(trial), rerun, budget: subject.budget }
}

pub(crate) fn look_through(domain: &dyn Domain, judgement: Judgement) -> Judgement {
    let Judgement::Fail(Failure { expected: Some(right), run }) = &judgement else {
        return judgement;
    };
    // A run that names its own cause, as a checker's does, is not judged by its text.
    if run.verdict != Verdict::WrongAnswer
        || !run.cause.is_empty()
        || run.doubts.contains(&Doubt::SeveralAnswers)
    {
        return judgement;
    }
    let Some(output) = domain.answer_within(&run.output, right) else { return judgement };
    if output.split_whitespace().eq(right.split_whitespace()) {
        return Judgement::Pass;
    }
    let printed = Some(run.printed.clone().unwrap_or_else(|| run.output.clone()));
    let run = Run { output, printed, has_extra: true, ..run.clone() };
    Judgement::Fail(Failure { expected: Some(right.clone()), run })
}
