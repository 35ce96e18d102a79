//! Small cases that a program passes and fails, as evidence of where its fault is.

use std::collections::HashSet;

use gridcheck_model::{Draw, Scale, fingerprint};

use super::examiner::{Answer, Examiner};
use super::jury::Jury;
use super::task::Task;
use crate::engine::cases::Cases;
use crate::engine::run::{Program, Run};
use crate::engine::subject::Judgement;
use crate::error::Result;
use crate::file::InputFile;

const MAX_DRAWS: u64 = 600;
/// An input may be this long, or twice as long as the failing one.
const SMALL_BYTES: usize = 400;

/// A legal input on which a program was judged.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "it is hidden, and the names say it")]
pub struct Sample {
    pub input: String,
    pub answer: Option<String>,
    pub has_passed: bool,
}

/// Every other input is near one that failed, since those tell most, and the rest are generated.
pub(crate) fn run<P: Task>(
    problem: &P,
    program: &dyn Program,
    jury: Jury,
    failing: &str,
    seed: u64,
    is_enough: &dyn Fn(&[Sample]) -> bool,
) -> Result<Vec<Sample>> {
    let first = problem.read_file(&InputFile::read("the case", failing.as_bytes())?, &|_| {})?;
    let (examiner, mut samples) = (Examiner::new(problem, jury), Vec::new());
    let (mut seen, mut failures) = (HashSet::from([fingerprint(&first)]), vec![first]);
    let cases = examiner.supply(Cases::seeded(problem, u64::MAX, seed), seed);
    let mut generated = (0..100 * MAX_DRAWS).filter(|&it| (cases.scale)(it) == Scale::Small);
    for number in 0..MAX_DRAWS {
        if is_enough(&samples) {
            break;
        }
        // The jury's generator may keep promises that an edited input would not.
        let input = if number % 2 == 0 && jury.generator.is_none() {
            let draw = &mut Draw::seeded(seed, number);
            Some(problem.guess_below(&failures[draw.below(failures.len())], draw))
        } else {
            cases.get(generated.next().unwrap_or(0), &|| false)?
        };
        let Some(input) = input else { continue };
        let text = problem.print(&input);
        let is_small = text.len() <= SMALL_BYTES.max(2 * failing.len());
        if !is_small || !seen.insert(fingerprint(&input)) || !examiner.is_valid(&text)? {
            continue;
        }
        let answer = match examiner.answer(&input, &text)? {
            Answer::Known(answer) => Some(answer),
            Answer::Unknown => None,
            Answer::Doubtful => continue,
        };
        let has_passed = match examiner.judge(&text, program.run(&text)?, answer.clone())? {
            Judgement::Pass => true,
            Judgement::Fail(_) => false,
            Judgement::Unanswered => continue,
        };
        failures.extend((!has_passed).then_some(input));
        samples.push(Sample { input: text, answer, has_passed });
    }
    Ok(samples)
}

pub(crate) fn accepts(
    problem: &impl Task,
    jury: Jury,
    sample: &Sample,
    output: String,
) -> Result<bool> {
    let examiner = Examiner::new(problem, jury);
    let judgement = examiner.judge(&sample.input, Run::finished(output), sample.answer.clone())?;
    Ok(judgement.failure().is_none())
}
