//! Holds a program to itself, on inputs that have no known answer.
//!
//! Each rule gets a second output for an input, which a right program would agree with: that of
//! its tests alone (`independence`), of a copy with wider integers (`overflow`), or of a build with
//! other contents in memory that is not the program's to read (`bounds`, `uninitialized`).
//! A rule that would fail the program where its answer is known to be right is not used on it.

mod alignment;
mod bounds;
mod carried;
mod filled;
mod independence;
mod overflow;
mod search;
mod uninitialized;

use std::sync::OnceLock;
use std::time::Duration;

use gridcheck_engine::cases::Cases;
use gridcheck_engine::domain::Input;
use gridcheck_engine::findings::Reason;
use gridcheck_engine::jury::{Answer, Examiner, Jury};
use gridcheck_engine::subject::Judgement;
use gridcheck_engine::{InputFile, Mode, Problem, Result, Run, Verdict};
use gridcheck_locate::crash_line;
use gridcheck_model::text::difference::excerpts;
use gridcheck_runner::{self as runner, Runner};

use crate::given::Fixed;
use crate::sanitized::SanitizedCopy;
use crate::solution::{self, Solution};

/// So many of the first generated cases are tiny, and any reference answers them.
const TINY_CASES: u64 = 24;
const BUILD_TIME: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Independence,
    Overflow,
    Bounds,
    Uninitialized,
}

/// An input, and what the real program printed for it.
struct Case {
    input: Input,
    text: String,
    output: String,
    mode: Mode,
}

/// A sample or a tiny input, on which a rule is tried before it is believed.
struct Control {
    case: Case,
    is_known_right: bool,
}

/// Two outputs for one input, of which at most one is right.
#[derive(Clone)]
struct Contradiction {
    rule: Rule,
    /// What is amiss, in sentences.
    fault: String,
    /// What gave the other output, as the start of a sentence that ends with it.
    witness: &'static str,
    other: String,
    line: Option<usize>,
}

pub(crate) struct Itself<'a> {
    solution: &'a Solution,
    sanitized: &'a SanitizedCopy<'a>,
    examiner: Examiner<'a>,
    samples: &'a [Fixed],
    seed: u64,
    controls: OnceLock<Vec<Control>>,
    are_tests_separable: OnceLock<bool>,
    wide: overflow::Wide,
    filled: filled::Filled,
}

impl Rule {
    const ALL: [Self; 4] = [Self::Independence, Self::Overflow, Self::Bounds, Self::Uninitialized];

    /// The id of the symptom that a breach of the rule is reported as.
    fn id(self) -> &'static str {
        match self {
            Self::Independence => "state-carried-over",
            Self::Overflow => "signed-overflow",
            Self::Bounds => "out-of-bounds",
            Self::Uninitialized => "uninitialized",
        }
    }
}

impl<'a> Itself<'a> {
    pub(crate) fn new(
        problem: &'a dyn Problem,
        jury: Jury<'a>,
        sanitized: &'a SanitizedCopy<'a>,
        samples: &'a [Fixed],
        seed: u64,
    ) -> Self {
        Self {
            solution: sanitized.solution,
            sanitized,
            examiner: Examiner::new(problem, jury),
            samples,
            seed,
            controls: OnceLock::new(),
            are_tests_separable: OnceLock::new(),
            wide: overflow::Wide::default(),
            filled: filled::Filled::default(),
        }
    }

    /// The real program's run, if it breaks one of these rules.
    fn judge(
        &self,
        rules: &[Rule],
        input: &Input,
        mode: Mode,
    ) -> Result<Option<(Run, Contradiction)>> {
        let text = self.examiner.domain.print(input);
        // A checker is given where two outputs that differ may both be right.
        if self.examiner.jury.checker.is_some() || !self.is_legal(input, &text)? {
            return Ok(None);
        }
        let Some(run) = self.finished_run(&text, mode)? else { return Ok(None) };
        if self.may_have_run_against_a_clock(&run) {
            return Ok(None);
        }
        let case = Case { input: input.clone(), text, output: run.output.clone(), mode };
        for rule in rules {
            let found = match rule {
                Rule::Independence => self.tests_alone(&case)?,
                Rule::Overflow => self.overflow(&case)?,
                Rule::Bounds => self.out_of_bounds(&case)?,
                Rule::Uninitialized => self.uninitialized(&case)?,
            };
            // With no control, nothing has shown that the rule suits this program.
            if let Some(contradiction) = found
                && !self.controls().is_empty()
            {
                let doubts = Vec::from_iter(self.examiner.doubt_of_input(input, &case.text));
                return Ok(Some((
                    Run { verdict: Verdict::WrongAnswer, doubts, ..run },
                    contradiction,
                )));
            }
        }
        Ok(None)
    }

    /// A program that searches until its time is up gets less far in a slower build, or with more tests.
    fn may_have_run_against_a_clock(&self, run: &Run) -> bool {
        const WORDS: [&str; 6] = ["clock", "now(", "time(", "Time(", "TimeMillis", "perf_counter"];
        let runner = &self.solution.runner;
        run.time > runner.time_limit() / 4
            && runner.source().is_none_or(|(_, text)| WORDS.iter().any(|it| text.contains(it)))
    }

    /// A draft's input counts too, and the failure then has the draft's doubt.
    fn is_legal(&self, input: &Input, text: &str) -> Result<bool> {
        Ok(!self.examiner.is_loose_edit(text)
            && self.examiner.problem.other_reading_refuses(input).is_none()
            && self.examiner.is_valid(text)?)
    }

    /// Any other ending is the main search's to judge, with the doubts that it needs.
    fn finished_run(&self, text: &str, mode: Mode) -> Result<Option<Run>> {
        let run = solution::run(&self.solution.runner, text, solution::in_runner(mode))?;
        Ok((run.verdict == Verdict::Pass).then_some(run))
    }

    /// Whether the two outputs cannot both be right.
    fn conflict(&self, one: &str, other: &str) -> bool {
        let problem = self.examiner.problem;
        !problem.comparison().between_right_outputs().agrees(one, other)
            && !problem.may_both_be_right(one, other)
            && problem.doubt_of_difference(one, other).is_none()
    }

    /// None if they cannot be had. The search that needs them then meets the same obstacle.
    fn controls(&self) -> &[Control] {
        self.controls.get_or_init(|| self.run_controls().unwrap_or_default())
    }

    fn run_controls(&self) -> Result<Vec<Control>> {
        let examiner = &self.examiner;
        let mut inputs = Vec::new();
        for sample in self.samples {
            let file = InputFile::read(&sample.name, sample.input.as_bytes())?;
            inputs.push((examiner.problem.read(&file, &|_| {})?, sample.answer.clone()));
        }
        if examiner.problem.can_generate() || examiner.jury.generator.is_some() {
            let drawn =
                examiner.supply(Cases::seeded(examiner.domain, TINY_CASES, self.seed), self.seed);
            for input in examiner.only_valid(&drawn).modest(0..TINY_CASES) {
                inputs.push((input?, None));
            }
        }
        let mut controls: Vec<Control> = Vec::new();
        for (input, mut answer) in inputs {
            let text = examiner.domain.print(&input);
            if controls.iter().any(|it| it.case.text == text) {
                continue;
            }
            let Some(run) = self.finished_run(&text, Mode::Quick)? else { continue };
            if answer.is_none()
                && let Answer::Known(known) = examiner.answer(&input, &text)?
            {
                answer = Some(known);
            }
            let output = run.output.clone();
            let is_known_right = matches!(examiner.judge(&text, run, answer)?, Judgement::Pass);
            let case = Case { input, text, output, mode: Mode::Quick };
            controls.push(Control { case, is_known_right });
        }
        Ok(controls)
    }

    fn known_right(&self) -> impl Iterator<Item = &Case> {
        self.controls().iter().filter(|it| it.is_known_right).map(|it| &it.case)
    }

    /// Another build, in which each local variable starts as `zero` or as a `pattern` if the compiler can do that.
    fn build(&self, text: &str, flags: &[&str], locals: &str) -> Option<Runner> {
        const OPTION: &str = "-ftrivial-auto-var-init";
        let runner = &self.solution.runner;
        let filling = format!("{OPTION}={locals}");
        match runner.variant(text, &[flags, &[&filling]].concat(), BUILD_TIME) {
            Err(runner::Error::Compile(log)) if log.contains(OPTION) => {
                runner.variant(text, flags, BUILD_TIME).ok()
            }
            built => built.ok(),
        }
    }

    /// The line of the source that a tool's message names.
    fn line_in(&self, message: &str) -> Option<usize> {
        crash_line(message, self.solution.source.as_ref()?)
    }

    /// As ` at file:line`, or empty.
    fn place(&self, line: Option<usize>) -> String {
        let place = self.solution.source.as_ref().zip(line);
        place.map(|(source, line)| format!(" at {}:{line}", source.display())).unwrap_or_default()
    }

    /// Does the work that only the reported case is worth.
    fn reason(&self, contradiction: Contradiction, text: &str, output: &str) -> Reason {
        let Contradiction { rule, mut fault, witness, other, mut line } = contradiction;
        let further = match rule {
            Rule::Overflow if line.is_none() => self.caller_of_overflow(text),
            Rule::Uninitialized => self.warning_of_compiler(),
            _ => None,
        };
        if let Some((sentence, number)) = further {
            fault += &format!(" {sentence}");
            line = Some(number);
        }
        let comparison = self.examiner.problem.comparison().between_right_outputs();
        let [other, output] = excerpts(comparison, &other, output).unwrap_or_default();
        let words = format!("{fault} {witness}:\n{other}and the program:\n{}", output.trim_end());
        Reason::Fault { id: rule.id(), words, line }
    }
}

/// What a copy prints, if it finishes.
fn output_of(copy: &Runner, text: &str, mode: runner::Mode) -> Result<Option<String>> {
    let run = solution::run(copy, text, mode)?;
    Ok((run.verdict == Verdict::Pass).then_some(run.output))
}
