//! From a failing case to its report: shrink, diagnose, confirm and explain.

use std::time::{Duration, Instant};

use crate::candidate::{Candidate, Run};
use crate::diagnose::{self, Diagnosis, Slip};
use crate::error::Result;
use crate::harness::{Event, Listener};
use crate::problem::{Answers, Picture, Problem};
use crate::search::{Cases, Searched};
use crate::shrink::{Budget, Minimality, Shrinker};
use crate::text::{counted, same_output};
use crate::trials::Trials;
use crate::{Example, Program, Report, Verdict};

/// How many of the cases that passed before the failure a model must also pass. Any model that
/// is wrong about them shows it long before this.
const REMEMBERED_PASSES: u64 = 2000;

/// The report of a finished search.
pub(crate) fn conclude<P: Problem>(
    cases: &Cases<P>,
    candidate: &Candidate<P>,
    Searched { passed, failure, counts }: Searched,
    listener: Listener,
) -> Result<Report> {
    let Some(failure) = failure else {
        let exercised = cases.problem.events().into_iter().zip(counts).collect();
        return Ok(Report { cases: passed, runs: passed, exercised, ..Report::new(Verdict::Pass) });
    };
    listener(Event::Shrinking);
    let mut trials = Trials::new(cases.problem, candidate);
    let tried_in_full = if matches!(candidate, Candidate::Core) { cases.batched() } else { passed };
    for number in 0..passed.min(tried_in_full).min(REMEMBERED_PASSES) {
        trials.remember(cases.get(number), None);
    }
    Ok(investigate(trials, cases.get(passed), failure)?.after(passed))
}

/// The report of one failing case, as if it were the first one tried.
pub(crate) fn investigate<P: Problem>(
    mut trials: Trials<P>,
    original: P::Input,
    failure: Run,
) -> Result<Report> {
    let problem = trials.problem;
    let program = match trials.candidate {
        Candidate::Outside(program) => Some(*program),
        _ => None,
    };
    let size_before = problem.describe_size(&original);
    trials.remember(original.clone(), Some(failure.clone()));
    let mut shrinker = Shrinker::new(original, failure, budget(program.is_some()));
    shrinker.descend(&mut trials)?;

    let wrong_answer = shrinker.failure.verdict == Verdict::WrongAnswer;
    let mut diagnosis = if wrong_answer { diagnose::name_mistake(&mut trials)? } else { None };
    // Once the reason is known, a slow program's user gains nothing by waiting for more runs.
    if program.is_none() || diagnosis.is_none() {
        shrinker.sweep(&mut trials)?;
        if diagnosis.is_some() {
            diagnosis = diagnose::name_mistake(&mut trials)?;
        }
    }
    let slip = Slip::find(&trials, &shrinker.input).filter(|_| wrong_answer && diagnosis.is_none());
    let mut unrepeated = None;
    if let Some(program) = program {
        let at_limit =
            matches!(shrinker.failure.verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        // A model that predicted every output has already shown that they are not random.
        let reruns = if diagnosis.is_some() || at_limit { 1 } else { 8 };
        loop {
            unrepeated = confirm(
                &mut trials,
                program,
                &shrinker.input,
                &mut shrinker.failure,
                reruns,
                slip,
            )?;
            // A slow program shrinks to the very edge of its limit, which does not make it flaky.
            if !(unrepeated.is_some() && at_limit && shrinker.retreat()) {
                break;
            }
        }
    }
    let shrinking = describe_shrinking(problem, &size_before, &shrinker);
    let Shrinker { input, failure, minimality, .. } = shrinker;

    let directions = match diagnosis.is_none() && unrepeated.is_none() && wrong_answer {
        true => failing_directions(&mut trials, &input)?,
        false => None,
    };
    let expected = trials.expected(&input);
    let wrong = Some(failure.output.as_str()).filter(|_| wrong_answer);
    let picture = draw(&mut trials, &input, Answers { expected: &expected, wrong });
    let mut report = Report::of_failure(problem.print(&input), expected, failure, Some(picture));
    report.runs += trials.runs;
    report.introduction = shrinking;
    report.smallest = minimality == Minimality::Proven;
    if let Some(difference) = unrepeated {
        (report.verdict, report.smallest) = (Verdict::Flaky, false);
        report.introduction = format!("The failure does not repeat. {difference}");
        report.reasons.push(FLAKY_ADVICE.to_owned());
    } else if let Some(diagnosis) = diagnosis {
        report.reasons.extend(describe_mistake(&diagnosis));
        (report.mistake, report.directions) = (Some(diagnosis.mistake), diagnosis.directions);
    } else if wrong_answer {
        report.reasons.push(slip.map_or("No known mistake matches.", Slip::advice).to_owned());
        report.reasons.extend(directions);
    }
    Ok(report)
}

/// The report of one passing case, with the same picture that a failure gets.
pub(crate) fn illustrate<P: Problem>(mut trials: Trials<P>, input: &P::Input) -> Report {
    let expected = trials.expected(input);
    let picture = draw(&mut trials, input, Answers { expected: &expected, wrong: None });
    let example =
        Example { input: trials.problem.print(input), actual: expected.clone(), expected };
    Report { cases: 1, runs: 1, ..Report::new(Verdict::Pass) }.showing(example, Some(picture))
}

const FLAKY_ADVICE: &str = "Look for an uninitialized variable, a read outside an array, a race \
     between threads, the use of time or random numbers, or a run close to the time limit.";

fn budget(outside: bool) -> Budget {
    if outside {
        let deadline = Some(Instant::now() + Duration::from_secs(30));
        Budget { runs: 3000, guesses: 400, deadline, patience: Some(Duration::from_secs(6)) }
    } else {
        // No deadline, so that a seed always gives the same report.
        Budget { runs: 30_000, guesses: 2000, deadline: None, patience: None }
    }
}

/// Reruns the final case, and says how it differed if it did.
fn confirm<P: Problem>(
    trials: &mut Trials<P>,
    program: &dyn Program,
    input: &P::Input,
    failure: &mut Run,
    reruns: u32,
    slip: Option<Slip>,
) -> Result<Option<String>> {
    let (text, expected) = (trials.problem.print(input), trials.expected(input));
    for _ in 0..reruns {
        trials.runs += 1;
        let Some(again) = program.confirm(&text)?.against(&expected) else {
            return Ok(Some("Run again on the same input, the program passed.".to_owned()));
        };
        if again.verdict != failure.verdict {
            return Ok(Some(format!("Run again on the same input, it gave {}.", again.verdict)));
        }
        // A debug print may well hold a time or an address.
        let must_match = again.verdict == Verdict::WrongAnswer
            && !matches!(slip, Some(Slip::ExtraOutput | Slip::ExtraOutputHere));
        if must_match && !same_output(&again.output, &failure.output) {
            return Ok(Some(
                "Run again on the same input, it gave another wrong answer.".to_owned(),
            ));
        }
        *failure = again;
    }
    Ok(None)
}

/// Says in which directions the case fails, if not in all.
fn failing_directions<P: Problem>(
    trials: &mut Trials<P>,
    input: &P::Input,
) -> Result<Option<String>> {
    let (turned, mut failing) = (trials.problem.in_every_direction(input), Vec::new());
    for input in &turned {
        if trials.outcome(input)?.is_some() {
            failing.extend(trials.problem.direction(input));
        }
    }
    let sentence = || {
        format!("Turned to each direction, this case fails only when moving {}.", any_of(&failing))
    };
    Ok((failing.len() < turned.len()).then(sentence))
}

fn draw<P: Problem>(trials: &mut Trials<P>, input: &P::Input, answers: Answers) -> Picture {
    trials.problem.picture(input, answers, &mut |other| match trials.outcome(other).ok()? {
        Some(run) => (run.verdict == Verdict::WrongAnswer).then(|| run.output.clone()),
        None => Some(trials.expected(other)),
    })
}

fn describe_shrinking<P: Problem>(problem: &P, before: &str, shrinker: &Shrinker<P>) -> String {
    let (after, runs) = (problem.describe_size(&shrinker.input), counted(shrinker.runs, "run"));
    let verdict = match shrinker.minimality {
        Minimality::Proven => "This is the smallest input that fails this way.",
        Minimality::Local => "Nothing smaller that was tried fails.",
        Minimality::NearLimit => "Smaller inputs are too near the limit to fail every time.",
        Minimality::OutOfBudget => "The budget ran out, so a smaller input may fail too.",
    };
    match shrinker.runs {
        0 => verdict.to_owned(),
        _ if before == after => format!("The size stayed at {after}.\nIt took {runs}. {verdict}"),
        _ => format!("Shrunk from {before} to {after}.\nIt took {runs}. {verdict}"),
    }
}

fn describe_mistake(diagnosis: &Diagnosis) -> [String; 3] {
    let Diagnosis { mistake, directions, in_every_direction } = diagnosis;
    let scope = match directions.as_slice() {
        [] => String::new(),
        _ if *in_every_direction => ", in every direction".to_owned(),
        [only] => format!(", only when moving {only}"),
        several => format!(", when moving {}", any_of(several)),
    };
    [
        format!("Mistake: {}{scope}.", mistake.id),
        mistake.what.to_owned(),
        format!("Fix: {}", mistake.fix),
    ]
}

fn any_of(words: &[&str]) -> String {
    match words {
        [first @ .., last] if !first.is_empty() => format!("{} or {last}", first.join(", ")),
        _ => words.concat(),
    }
}
