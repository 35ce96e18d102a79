//! Names the mistake behind a wrong answer, in each direction apart.
//!
//! A wrong name is worse than none. A mistake is named only if its model printed what the
//! candidate printed on every input tried in that direction, and no other mistake's model did.

use std::collections::HashSet;

use gridcheck_model::text::output::{all_of, any_of};
use gridcheck_model::{Catalogue, Comparison, Hypothesis, Mistake, Symptom};

use crate::domain::Input;
use crate::program::Verdict;
use crate::subject::Judgement;
use crate::trials::Trials;

/// What the evidence says of each direction. A problem whose rules are written once has one part.
pub struct Diagnosis {
    parts: Vec<(Option<&'static str>, Conclusion)>,
    /// The part of the shrunk case.
    own: usize,
}

#[derive(Clone)]
enum Conclusion {
    NoFailure,
    /// With what sets its member of a family apart, if that is known.
    Named(&'static Mistake, String),
    /// With what the failures have in common, in a clause.
    Unnamed(String),
}

impl Conclusion {
    fn summary(&self) -> &str {
        match self {
            Self::NoFailure => "no failure",
            Self::Named(mistake, _) => mistake.id,
            Self::Unnamed(summary) => summary,
        }
    }
}

type Evidence<'a> = Vec<(&'a Input, &'a Judgement)>;

/// Which models are tried. The many of the families need more evidence to be told apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    Catalogue,
    Families,
}

/// A catalogued mistake wins where a family fits too.
pub(crate) fn diagnose(
    trials: &Trials,
    catalogue: &dyn Catalogue<Input>,
    shrunk: &Input,
    reach: Reach,
) -> Diagnosis {
    let directions = catalogue.directions();
    let conclusion = |direction| {
        let mut evidence: Evidence = trials
            .evidence()
            .filter(|(input, _)| catalogue.direction(input) == direction)
            .collect();
        if evidence.iter().all(|(_, judgement)| judgement.failure().is_none()) {
            return Conclusion::NoFailure;
        }
        // A small wrong answer rules out the most models for the least work.
        evidence.sort_by_cached_key(|(input, judgement)| {
            (judgement.failure().is_none(), trials.domain.rank(input))
        });
        let families = || if reach == Reach::Families { catalogue.families() } else { Vec::new() };
        (fit(catalogue, catalogue.hypotheses(), &evidence)
            .or_else(|| fit(catalogue, families(), &evidence)))
        .unwrap_or_else(|| Conclusion::Unnamed(in_common(catalogue, &evidence)))
    };
    let own = directions.iter().position(|&it| it == catalogue.direction(shrunk)).unwrap_or(0);
    Diagnosis { parts: directions.into_iter().map(|it| (it, conclusion(it))).collect(), own }
}

fn fit(
    catalogue: &dyn Catalogue<Input>,
    mut suspects: Vec<Hypothesis<Input>>,
    evidence: &Evidence,
) -> Option<Conclusion> {
    let mut explained = 0;
    for (input, judgement) in evidence {
        let Some(right) = catalogue.right_answer(input) else { continue };
        // A crash is a fault of its own, and printed nothing to hold a model to.
        let printed = match judgement {
            Judgement::Pass => Some(right.as_str()),
            Judgement::Fail(failure) => failure.wrong_answer().inspect(|_| explained += 1),
            Judgement::Unanswered => None,
        };
        let Some(printed) = printed else { continue };
        suspects.retain(|it| {
            (it.predict)(input).is_some_and(|it| Comparison::Lines.agrees(&it, printed))
        });
        suspects.first()?;
    }
    let Hypothesis { mistake, detail, .. } = suspects.first().filter(|_| explained > 0)?;
    let detail = if suspects.iter().all(|it| it.detail == *detail) { detail.as_str() } else { "" };
    let is_alone = suspects.iter().all(|it| it.mistake.id == mistake.id);
    is_alone.then(|| Conclusion::Named(mistake, detail.to_owned()))
}

/// The symptoms of each wrong answer.
fn symptoms(catalogue: &dyn Catalogue<Input>, evidence: &Evidence) -> Vec<Vec<Symptom>> {
    let of = |(input, judgement): &(&Input, &Judgement)| {
        Some(catalogue.symptoms(input, judgement.failure()?.wrong_answer()?))
    };
    evidence.iter().filter_map(of).collect()
}

fn is_shared(symptom: &Symptom, all: &[Vec<Symptom>]) -> bool {
    all.iter().all(|others| others.iter().any(|other| other.summary == symptom.summary))
}

fn in_common(catalogue: &dyn Catalogue<Input>, evidence: &Evidence) -> String {
    let all = symptoms(catalogue, evidence);
    match all.first().map(|first| first.iter().find(|it| is_shared(it, &all))) {
        Some(Some(symptom)) => symptom.summary.clone(),
        Some(None) => "wrong in more than one way".to_owned(),
        None if evidence.iter().any(|(_, it)| it.fails_with(Verdict::RuntimeError)) => {
            "it crashes".to_owned()
        }
        None => "it passes a limit".to_owned(),
    }
}

/// The symptoms of one wrong answer, each id once. Those that all the wrong answers in its direction
/// share come first, and one that may be chance is kept only if they do.
pub(crate) fn telling_symptoms(trials: &Trials, input: &Input, output: &str) -> Vec<Symptom> {
    let Some(catalogue) = trials.domain.catalogue() else { return Vec::new() };
    let alike = trials
        .evidence()
        .filter(|(other, _)| catalogue.direction(other) == catalogue.direction(input));
    let all = symptoms(catalogue, &alike.collect());
    let (mut own, mut seen) = (catalogue.symptoms(input, output), HashSet::new());
    own.retain(|it| !it.may_be_chance || is_shared(it, &all));
    own.sort_by_cached_key(|it| !is_shared(it, &all));
    own.retain(|it| seen.insert(it.id));
    own
}

impl Diagnosis {
    /// The one that the shrunk case shows.
    pub(crate) fn mistake(&self) -> Option<&'static Mistake> {
        match self.parts[self.own].1 {
            Conclusion::Named(mistake, _) => Some(mistake),
            Conclusion::NoFailure | Conclusion::Unnamed(_) => None,
        }
    }

    /// Those that fail as the shrunk case does, in the order of the problem.
    pub(crate) fn directions(&self) -> Vec<&'static str> {
        self.directions_with(self.parts[self.own].1.summary())
    }

    /// Whether one mistake explains every failure.
    pub(crate) fn is_complete(&self) -> bool {
        self.mistake().is_some() && self.kinds_of_failure() == 1
    }

    pub(crate) fn describe(&self) -> Vec<String> {
        let mut reasons = Vec::new();
        if let Conclusion::Named(Mistake { id, what, fix, .. }, detail) = &self.parts[self.own].1 {
            let mut directions = self.directions();
            directions.sort_unstable();
            let scope = match directions.as_slice() {
                [] => String::new(),
                all if all.len() == self.parts.len() => ", in every direction".to_owned(),
                [only] if self.is_complete() => format!(", only when moving {only}"),
                several => format!(", when moving {}", any_of(several)),
            };
            let what = format!("{what} {detail}").trim_end().to_owned();
            reasons = vec![format!("Mistake: {id}{scope}."), what, format!("Fix: {fix}")];
        }
        let summaries = self.summaries();
        if summaries.len() > 1 && !self.is_complete() {
            let clause = |summary| format!("{}: {summary}", all_of(&self.directions_with(summary)));
            reasons.push(format!(
                "Moving {}.",
                Vec::from_iter(summaries.into_iter().map(clause)).join("; ")
            ));
        }
        reasons
    }

    fn directions_with(&self, summary: &str) -> Vec<&'static str> {
        self.parts.iter().filter(|(_, it)| it.summary() == summary).filter_map(|it| it.0).collect()
    }

    /// The different ones, in the order of the directions.
    fn summaries(&self) -> Vec<&str> {
        let all = Vec::from_iter(self.parts.iter().map(|(_, conclusion)| conclusion.summary()));
        (0..all.len()).filter(|&at| !all[..at].contains(&all[at])).map(|at| all[at]).collect()
    }

    fn kinds_of_failure(&self) -> usize {
        self.summaries().into_iter().filter(|&it| it != Conclusion::NoFailure.summary()).count()
    }
}
