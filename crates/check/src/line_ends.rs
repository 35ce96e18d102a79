//! Whether a program depends on how the lines of its input end, which judges' files differ in.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use gridcheck_engine::cases::Cases;
use gridcheck_engine::domain::Input;
use gridcheck_engine::findings::{Findings, Reason};
use gridcheck_engine::jury::{Answer, Examiner};
use gridcheck_engine::{Mode, Program, Result, Run, Verdict};

/// What each form has, and how a clean input becomes it.
type Form = (&'static str, fn(&str) -> String);

const UNTERMINATED: Form =
    ("has no line feed at its end", |text| text.trim_end_matches('\n').to_owned());
const FORMS: [Form; 3] = [
    ("has a space at the end of each line", |text| text.replace('\n', " \n")),
    ("has CRLF line ends", |text| text.replace('\n', "\r\n")),
    UNTERMINATED,
];

/// How many of the cases that passed are run again with other line ends.
const CASES: u64 = 6;
/// How many of the first cases a program that has failed must pass without their last line feed.
const PROBES: u64 = 30;

/// Adds warnings to a pass, or a reason to a failure.
pub(crate) fn examine(
    examiner: &Examiner,
    program: &dyn Program,
    cases: &Cases,
    failed: Option<Input>,
    findings: &mut Findings,
) -> Result<()> {
    if !examiner.problem.knows_format() {
        // Its white space may mean something.
        return Ok(());
    }
    let domain = examiner.domain;
    let runs = AtomicU64::new(0);
    let counted =
        |input: &str, mode| program.run(input, mode).inspect(|_| _ = runs.fetch_add(1, Relaxed));
    if findings.verdict() == Verdict::Pass {
        let numbers = (0..findings.cases).step_by(findings.cases.div_ceil(CASES).max(1) as usize);
        let mut inputs = Vec::new();
        for input in cases.modest(numbers) {
            let input = input?;
            if domain.rank(&input).values() <= 1000 && examiner.is_valid(&domain.print(&input))? {
                inputs.push(input);
            }
        }
        findings.fragile_line_ends = failing_forms(&counted, examiner, &inputs)?;
    } else if let (Some(failed), true) = (failed, findings.is_unexplained()) {
        let known = [failed].into_iter().chain(domain.aimed()).map(Ok);
        let first = cases.modest(0..cases.count().min(PROBES));
        if keeps_line_feed(&counted, examiner, known.chain(first))? {
            findings.reasons.push(Reason::LineFeedKept);
        }
    }
    findings.runs += runs.into_inner();
    Ok(())
}

/// `None` if the program refuses the text, as one that was written for exact inputs may.
fn attempt(program: &dyn Program, text: &str) -> Result<Option<Run>> {
    match program.run(text, Mode::Quick) {
        Err(error) if error.is_interruption() => Err(error),
        run => Ok(run.ok()),
    }
}

/// For a program that passes these inputs as they are.
fn failing_forms(
    program: &dyn Program,
    examiner: &Examiner,
    inputs: &[Input],
) -> Result<Vec<&'static str>> {
    let mut changing: Vec<&str> = Vec::new();
    for text in inputs.iter().map(|input| examiner.domain.print(input)) {
        let clean = program.run(&text, Mode::Quick)?;
        for (form, rewrite) in FORMS {
            if clean.verdict == Verdict::Pass
                && !changing.contains(&form)
                && let Some(run) = attempt(program, &rewrite(&text))?
            {
                let judged =
                    examiner.judge(&text, run, Some(clean.output.clone()))?.tolerating(&[]);
                changing.extend(judged.failure().map(|_| form));
            }
        }
    }
    Ok(changing)
}

/// Whether a program passes the input that it has failed, which comes first, and all the others
/// that have an answer, without their last line feed.
fn keeps_line_feed(
    program: &dyn Program,
    examiner: &Examiner,
    inputs: impl Iterator<Item = Result<Input>>,
) -> Result<bool> {
    let (_, rewrite) = UNTERMINATED;
    for (at, input) in inputs.enumerate() {
        let input = input?;
        let text = examiner.domain.print(&input);
        if !examiner.is_valid(&text)? {
            continue;
        }
        let right = match examiner.answer(&input, &text)? {
            Answer::Known(right) => right,
            _ if at == 0 => return Ok(false),
            _ => continue,
        };
        let Some(run) = attempt(program, &rewrite(&text))? else { return Ok(false) };
        if examiner.judge(&text, run, Some(right))?.failure().is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}
