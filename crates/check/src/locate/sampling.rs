//! Small cases that a program passes and fails, as evidence of where its fault is.

use std::collections::HashSet;

use gridcheck_engine::cases::Cases;
use gridcheck_engine::domain::Input;
use gridcheck_engine::jury::{Answer, Examiner, Jury};
use gridcheck_engine::subject::Judgement;
use gridcheck_engine::{InputFile, Mode, Problem, Program, Result, Run};
use gridcheck_model::{Draw, Scale, fingerprint};
use gridcheck_runner::{Ending, Outcome};

const MAX_DRAWS: u64 = 600;
/// An input may be this long, or twice as long as the failing one.
const SMALL_BYTES: usize = 400;

/// A legal input on which a program was judged.
#[derive(Clone, Debug)]
pub(super) struct Sample {
    pub(super) input: String,
    pub(super) answer: Option<String>,
    pub(super) has_passed: bool,
}

/// Generates small inputs, and says which others are small.
pub(super) struct SmallInputs<'a> {
    examiner: &'a Examiner<'a>,
    cases: Cases<'a>,
    numbers: std::ops::Range<u64>,
    max_bytes: usize,
}

impl<'a> SmallInputs<'a> {
    pub(super) fn new(examiner: &'a Examiner<'a>, failing: &str, seed: u64) -> Self {
        let cases = examiner.supply(Cases::seeded(examiner.domain, u64::MAX, seed), seed);
        let max_bytes = SMALL_BYTES.max(2 * failing.len());
        Self { examiner, cases, numbers: 0..100 * MAX_DRAWS, max_bytes }
    }

    pub(super) fn generate(&mut self) -> Result<Option<Input>> {
        let number = self.numbers.find(|&it| (self.cases.scale)(it) == Scale::Small);
        self.cases.get(number.unwrap_or(0), &|| false)
    }

    pub(super) fn fits(&self, input: &Input) -> bool {
        self.examiner.domain.print(input).len() <= self.max_bytes
    }
}

/// Every other input is near one that failed, since those tell most, and the rest are generated.
pub(super) fn run(
    problem: &dyn Problem,
    program: &dyn Program,
    jury: Jury,
    failing: &str,
    seed: u64,
    is_enough: &dyn Fn(&[Sample]) -> bool,
) -> Result<Vec<Sample>> {
    let first = read(problem, failing)?;
    let examiner = Examiner::new(problem, jury);
    let domain = problem.domain();
    let mut samples = Vec::new();
    let mut seen = HashSet::from([fingerprint(&first)]);
    let mut failures = vec![first];
    let mut small = SmallInputs::new(&examiner, failing, seed);
    for number in 0..MAX_DRAWS {
        if is_enough(&samples) {
            break;
        }
        // The jury's generator may keep promises that an edited input would not.
        let input = if number % 2 == 0 && jury.generator.is_none() {
            let draw = &mut Draw::seeded(seed, number);
            Some(domain.guess_below(&failures[draw.below(failures.len())], draw))
        } else {
            small.generate()?
        };
        let Some(input) = input else { continue };
        if !small.fits(&input) || !seen.insert(fingerprint(&input)) {
            continue;
        }
        let Some(sample) = judge(&examiner, &input, |text| program.run(text, Mode::Quick))? else {
            continue;
        };
        if !sample.has_passed {
            failures.push(input);
        }
        samples.push(sample);
    }
    Ok(samples)
}

pub(super) fn read(problem: &dyn Problem, text: &str) -> Result<Input> {
    problem.read(&InputFile::read("the case", text.as_bytes())?, &|_| {})
}

/// `None` if the input is illegal, or the jury cannot say for certain whether the run is right.
pub(super) fn judge(
    examiner: &Examiner,
    input: &Input,
    run: impl FnOnce(&str) -> Result<Run>,
) -> Result<Option<Sample>> {
    let text = examiner.domain.print(input);
    if !examiner.is_valid(&text)? {
        return Ok(None);
    }
    let answer = match examiner.answer(input, &text)? {
        Answer::Known(answer) => Some(answer),
        Answer::Unknown => None,
        Answer::Doubtful => return Ok(None),
    };
    let judgement = examiner.judge_case(input, &text, run(&text)?, answer.clone())?;
    let has_passed = match judgement.tolerating(&[]) {
        Judgement::Pass => true,
        Judgement::Fail(_) => false,
        Judgement::Unanswered => return Ok(None),
    };
    Ok(Some(Sample { input: text, answer, has_passed }))
}

pub(super) fn accepts(
    problem: &dyn Problem,
    jury: Jury,
    sample: &Sample,
    outcome: Outcome,
) -> Result<bool> {
    if outcome.ending != Ending::Finished {
        return Ok(false);
    }
    let run = Run::finished(outcome.output);
    let judgement =
        Examiner::new(problem, jury).judge(&sample.input, run, sample.answer.clone())?;
    Ok(judgement.failure().is_none())
}
