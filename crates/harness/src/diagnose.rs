//! The reason for a wrong answer: a mistake from the catalogue, or a slip that is not logic.
//!
//! A wrong name is worse than none. A mistake is named only if its model printed what the
//! candidate printed on every input tried, and no other mistake's model did.

use std::collections::BTreeMap;

use crate::candidate::Outcome;
use crate::error::Result;
use crate::problem::{Mistake, Problem, Variant};
use crate::text::same_output;
use crate::trials::Trials;
use crate::{Verdict, cases};

/// Generated inputs that a model must also match, after the aimed ones.
const GENERATED_PROBES: u64 = 12;

pub(crate) struct Diagnosis {
    pub(crate) mistake: &'static Mistake,
    /// Empty for a problem whose rules are written once.
    pub(crate) directions: Vec<&'static str>,
    pub(crate) in_every_direction: bool,
}

/// One way of making one mistake, in the directions where the evidence so far shows it.
struct Suspect<P: Problem> {
    mistake: &'static Mistake,
    variant: Variant<P>,
    affects: BTreeMap<Option<&'static str>, bool>,
}

impl<P: Problem> Suspect<P> {
    fn explains(&mut self, problem: &P, input: &P::Input, expected: &str, seen: &Outcome) -> bool {
        let predicted = (self.variant)(problem, input);
        if predicted == expected {
            return seen.is_none();
        }
        let matches = seen.as_ref().is_none_or(|run| {
            run.verdict == Verdict::WrongAnswer && same_output(&run.output, &predicted)
        });
        let affected = self.affects.entry(problem.direction(input)).or_insert(seen.is_some());
        matches && *affected == seen.is_some()
    }
}

pub(crate) fn name_mistake<P: Problem>(trials: &mut Trials<P>) -> Result<Option<Diagnosis>> {
    let problem = trials.problem;
    let mut suspects: Vec<Suspect<P>> = (problem.mistakes())
        .flat_map(|model| model.variants.iter().map(|&variant| (&model.mistake, variant)))
        .map(|(mistake, variant)| Suspect { mistake, variant, affects: BTreeMap::new() })
        .collect();
    let mut any_explains = |input: &P::Input, seen: &Outcome| {
        let expected = problem.print_output(&problem.oracle(input));
        suspects.retain_mut(|suspect| suspect.explains(problem, input, &expected, seen));
        !suspects.is_empty()
    };
    if !trials.all().all(|(input, seen)| any_explains(input, seen)) {
        return Ok(None);
    }
    // A test holds the aimed inputs to telling every two models apart, in every direction.
    let generated = (0..GENERATED_PROBES).map(|number| cases::generated(problem, 0, number));
    for probe in problem.aimed().into_iter().chain(generated) {
        if !any_explains(&probe, trials.outcome(&probe)?) {
            return Ok(None);
        }
    }

    let Suspect { mistake, affects, .. } = suspects.swap_remove(0);
    let directions: Vec<_> =
        affects.into_iter().filter_map(|(name, hit)| name.filter(|_| hit)).collect();
    let mut tried = trials.all().filter_map(|(input, _)| problem.direction(input));
    let in_every_direction = tried.all(|direction| directions.contains(&direction));
    let unique = suspects.iter().all(|other| other.mistake.id == mistake.id);
    Ok(unique.then_some(Diagnosis { mistake, directions, in_every_direction }))
}

/// A fault in how the answer is printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Slip {
    NoOutput,
    SometimesNoOutput,
    Spacing,
    ExtraOutput,
    ExtraOutputHere,
}

impl Slip {
    /// The slip of the shrunk case, worded by whether the other trials agree.
    pub(crate) fn find<P: Problem>(trials: &Trials<P>, shrunk: &P::Input) -> Option<Self> {
        let slips = trials.all().filter_map(|(input, seen)| {
            let run = seen.as_ref().filter(|run| run.verdict == Verdict::WrongAnswer)?;
            Some((input == shrunk, Self::between(&trials.expected(input), &run.output)))
        });
        let slips: Vec<_> = slips.collect();
        let slip = slips.iter().find(|(is_shrunk, _)| *is_shrunk)?.1?;
        let always = slips.iter().all(|&(_, other)| other == Some(slip));
        let any_passed = trials.all().any(|(_, seen)| seen.is_none());
        match slip {
            Self::NoOutput if any_passed || !always => Some(Self::SometimesNoOutput),
            Self::ExtraOutput if !always => Some(Self::ExtraOutputHere),
            _ => always.then_some(slip),
        }
    }

    fn between(expected: &str, actual: &str) -> Option<Self> {
        fn words(text: &str) -> Vec<&str> {
            text.split(|c: char| c.is_whitespace() || matches!(c, ':' | '='))
                .filter(|word| !word.is_empty())
                .collect()
        }
        let mut lines = actual.lines().map(words);
        // One number may carry a label, but a row with more in it is a wrong row.
        let may_be_labelled = words(expected).len() == 1;
        let mut follows = |wanted: Vec<&str>| {
            lines.any(|line| line == wanted || (may_be_labelled && line.ends_with(&wanted)))
        };
        if actual.trim().is_empty() {
            Some(Self::NoOutput)
        } else if actual.split_whitespace().eq(expected.split_whitespace()) {
            Some(Self::Spacing)
        } else {
            let around = expected.lines().all(|line| follows(words(line)));
            around.then_some(Self::ExtraOutput)
        }
    }

    pub(crate) fn advice(self) -> &'static str {
        match self {
            Self::NoOutput => {
                "The program printed nothing (no output). Write the answer to standard output, \
                 not to a file, and flush a buffered writer before the program ends."
            }
            Self::SometimesNoOutput => {
                "The program printed nothing for this input, although it answers others."
            }
            Self::Spacing => {
                "The numbers are right, but the spacing is not. Print single spaces between \
                 numbers, none before the first, and line breaks only where the format has them."
            }
            Self::ExtraOutputHere => {
                "For this input the right answer is there, with extra output around it. Remove any \
                 debug print and check again, because other inputs were wrong in other ways."
            }
            Self::ExtraOutput => {
                "The right answer is there, with extra output around it. Remove the debug print \
                 or prompt, or send it to standard error."
            }
        }
    }
}
