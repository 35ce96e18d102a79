//! Whether a program depends on how the lines of its input end, which judges' files differ in.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::examiner::{Answer, Examiner};
use super::task::Task;
use crate::engine::cases::Cases;
use crate::engine::findings::{Findings, Reason};
use crate::engine::run::{Program, Run, Verdict};
use crate::error::Result;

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
pub(super) fn examine<P: Task>(
    examiner: &Examiner<P>,
    program: &dyn Program,
    cases: &Cases<P::Input>,
    failed: Option<P::Input>,
    findings: &mut Findings,
) -> Result<()> {
    if !P::KNOWS_FORMAT {
        // Its white space may mean something.
        return Ok(());
    }
    let (problem, counted) = (examiner.problem, Counted { program, runs: AtomicU64::new(0) });
    if findings.verdict() == Verdict::Pass {
        let numbers = (0..findings.cases).step_by(findings.cases.div_ceil(CASES).max(1) as usize);
        let mut inputs = Vec::new();
        for input in cases.modest(numbers) {
            let input = input?;
            if problem.rank(&input).values() <= 1000 && examiner.is_valid(&problem.print(&input))? {
                inputs.push(input);
            }
        }
        findings.fragile_line_ends = failing_forms(&counted, examiner, &inputs)?;
    } else if let Some(failed) = failed.filter(|_| findings.is_unexplained()) {
        let known = [failed].into_iter().chain(problem.aimed()).map(Ok);
        let first = cases.modest(0..cases.len().min(PROBES));
        if keeps_line_feed(&counted, examiner, known.chain(first))? {
            findings.reasons.push(Reason::LineFeedKept);
        }
    }
    findings.runs += counted.runs.into_inner();
    Ok(())
}

struct Counted<'a> {
    program: &'a dyn Program,
    runs: AtomicU64,
}

impl Program for Counted<'_> {
    fn run(&self, input: &str) -> Result<Run> {
        self.program.run(input).inspect(|_| _ = self.runs.fetch_add(1, Relaxed))
    }
}

/// `None` if the program refuses the text, as one that was written for exact inputs may.
fn attempt(program: &dyn Program, text: &str) -> Result<Option<Run>> {
    match Run::guarded(|| program.run(text)) {
        Err(error) if error.is_interruption() => Err(error),
        run => Ok(run.ok()),
    }
}

/// For a program that passes these inputs as they are.
fn failing_forms<P: Task>(
    program: &dyn Program,
    examiner: &Examiner<P>,
    inputs: &[P::Input],
) -> Result<Vec<&'static str>> {
    let mut changing: Vec<&str> = Vec::new();
    for text in inputs.iter().map(|input| examiner.problem.print(input)) {
        let clean = Run::guarded(|| program.run(&text))?;
        for (form, rewrite) in FORMS {
            if clean.verdict == Verdict::Pass
                && !changing.contains(&form)
                && let Some(run) = attempt(program, &rewrite(&text))?
            {
                let judged = examiner.judge(&text, run, Some(clean.output.clone()))?;
                changing.extend(judged.failure().map(|_| form));
            }
        }
    }
    Ok(changing)
}

/// Whether a program passes the input that it has failed, which comes first, and all the others
/// that have an answer, without their last line feed.
fn keeps_line_feed<P: Task>(
    program: &dyn Program,
    examiner: &Examiner<P>,
    inputs: impl Iterator<Item = Result<P::Input>>,
) -> Result<bool> {
    let (_, rewrite) = UNTERMINATED;
    for (at, input) in inputs.enumerate() {
        let input = input?;
        let text = examiner.problem.print(&input);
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
