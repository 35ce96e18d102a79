//! Looks through debug prints and prompts to the answer, so that they hide no real failure.

use gridcheck_model::Explain;

use super::run::{Run, Verdict};
use super::subject::{Failure, Judgement, Rerun, Subject};

/// The same subject, judged by its answer alone.
pub(super) fn looking_through<'a, P: Explain>(
    problem: &'a P,
    subject: &'a Subject<P::Input>,
) -> Subject<'a, P::Input> {
    let rerun = subject.rerun.as_ref().map(|rerun| -> Rerun<P::Input> {
        Box::new(|input, expected| rerun(input, expected).map(|it| look_through(problem, it)))
    });
    let trial = |input: &P::Input| (subject.trial)(input).map(|it| look_through(problem, it));
    Subject { trial: Box::new(trial), rerun, budget: subject.budget }
}

pub(super) fn look_through(problem: &impl Explain, judgement: Judgement) -> Judgement {
    let Judgement::Fail(Failure { expected: Some(right), run }) = &judgement else {
        return judgement;
    };
    // A run that names its own cause, as a checker's does, is not judged by its text.
    let answer = problem.answer_within(&run.output, right);
    let Some(output) =
        answer.filter(|_| run.verdict == Verdict::WrongAnswer && run.cause.is_empty())
    else {
        return judgement;
    };
    if output.split_whitespace().eq(right.split_whitespace()) {
        return Judgement::Pass;
    }
    let printed = Some(run.printed.clone().unwrap_or_else(|| run.output.clone()));
    let run = Run { output, printed, has_extra: true, ..run.clone() };
    Judgement::Fail(Failure { expected: Some(right.clone()), run })
}
