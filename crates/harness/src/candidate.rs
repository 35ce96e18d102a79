//! The things under test. `core`, a planted mistake and an outside program all answer an input,
//! so one search and one shrinker serve the three.

use crate::error::{Error, Result};
use crate::problem::{Problem, Variant};
use crate::text::same_output;
use crate::{Verdict, panics};

/// What a candidate did with one input. [`Program`] has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// [`Verdict::Pass`] if it ended normally, whatever it printed.
    pub verdict: Verdict,
    /// What it wrote to standard output.
    pub output: String,
    /// How it ended, in a sentence, if there is something to say.
    pub cause: String,
    /// The useful end of what it wrote to standard error.
    pub errors: String,
    /// Whether it was made by a shortcut, which [`Program::confirm`] does not take.
    pub provisional: bool,
}

impl Run {
    /// A run that ended normally with this output.
    pub fn finished(output: String) -> Self {
        let (cause, errors) = (String::new(), String::new());
        Self { verdict: Verdict::Pass, output, cause, errors, provisional: false }
    }

    /// The run as a failure, or `None` if it printed the expected output.
    pub(crate) fn against(self, expected: &str) -> Option<Self> {
        match self.verdict {
            Verdict::Pass if same_output(&self.output, expected) => None,
            Verdict::Pass => Some(Self { verdict: Verdict::WrongAnswer, ..self }),
            _ => Some(self),
        }
    }
}

/// An outside program, for [`Harness::check`](crate::Harness::check).
///
/// ```
/// use gridcheck_harness::{Error, Harness, Program, Run, Search};
///
/// struct AlwaysFour;
/// impl Program for AlwaysFour {
///     fn run(&self, _input: &str) -> Result<Run, Error> {
///         Ok(Run::finished("4\n".to_owned()))
///     }
/// }
/// let store = std::path::Path::new("no-saved-cases");
/// let report = Harness::named("dice")?.check(&AlwaysFour, &Search::new(9, 1), store, &|_| {})?;
/// assert_eq!(report.example.unwrap().input, "2 2 1\n1 2\n1 1\n");
/// # Ok::<(), Error>(())
/// ```
pub trait Program: Sync {
    /// Runs the program on one input. An error stops the whole job.
    fn run(&self, input: &str) -> Result<Run>;

    /// The same with no shortcut, to confirm a failure before it is reported.
    fn confirm(&self, input: &str) -> Result<Run> {
        self.run(input)
    }
}

/// The failed run, or `None` for a pass.
pub(crate) type Outcome = Option<Run>;

pub(crate) enum Candidate<'a, P: Problem> {
    /// Every backend of `core` that this CPU can run.
    Core,
    Planted(Variant<P>),
    Outside(&'a dyn Program),
}

impl<P: Problem> Candidate<'_, P> {
    /// `core`, or the mistake of this id in its place.
    pub(crate) fn core_or_planted(problem: &P, plant: Option<&str>) -> Result<Self> {
        let Some(id) = plant else { return Ok(Self::Core) };
        let model = problem.mistakes().find(|model| model.mistake.id == id).ok_or_else(|| {
            let ids: Vec<_> = problem.mistakes().map(|model| model.mistake.id).collect();
            let name = problem.judge().name;
            Error::new(format!("{name} has no mistake `{id}`; choose {}", ids.join(", ")))
        })?;
        Ok(Self::Planted(model.variants[0]))
    }

    pub(crate) fn try_on(&self, problem: &P, input: &P::Input) -> Result<Outcome> {
        Ok(match (self, self.try_alone(problem, input)?) {
            (Self::Core, None) => run_core(problem, || problem.batch_mismatch(input)),
            (_, outcome) => outcome,
        })
    }

    /// [`Self::try_on`] without the batch that `core` is also given.
    pub(crate) fn try_alone(&self, problem: &P, input: &P::Input) -> Result<Outcome> {
        let expected = || problem.print_output(&problem.oracle(input));
        Ok(match self {
            Self::Core => run_core(problem, || problem.core_mismatch(input)),
            Self::Planted(variant) => {
                catching_panics(|| Run::finished(variant(problem, input)).against(&expected()))
            }
            Self::Outside(program) => program.run(&problem.print(input))?.against(&expected()),
        })
    }
}

fn run_core<P: Problem>(
    problem: &P,
    mismatch: impl FnOnce() -> Option<(String, P::Output)>,
) -> Outcome {
    catching_panics(|| {
        let (part, output) = mismatch()?;
        Some(Run {
            verdict: Verdict::WrongAnswer,
            cause: format!("The wrong answer came from {part}."),
            ..Run::finished(problem.print_output(&output))
        })
    })
}

pub(crate) fn catching_panics(work: impl FnOnce() -> Outcome) -> Outcome {
    panics::catch(work).unwrap_or_else(|errors| {
        let cause = "It panicked.".to_owned();
        Some(Run { verdict: Verdict::RuntimeError, cause, errors, ..Run::finished(String::new()) })
    })
}
