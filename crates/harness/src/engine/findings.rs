//! What a job has found so far, as values. Each stage adds to it, and `wording` puts it in words.

use gridcheck_model::{Answers, Explain, Mistake, Picture, Symptom};

use super::diagnose::Diagnosis;
use super::evidence::SharedTraits;
use super::ledger::Ledger;
use super::presentation::PresentationError;
use super::run::{Run, Verdict};
use super::shrink::Shrinking;
use super::subject::Failure;

#[derive(Default)]
pub(crate) struct Findings {
    /// The inputs searched, of which the last is the one that failed, if any did.
    pub(crate) cases: u64,
    pub(crate) runs: u64,
    pub(crate) case: Option<Case>,
    pub(crate) shrinking: Option<Shrinking>,
    /// In the order in which they are told.
    pub(crate) reasons: Vec<Reason>,
    /// What an input's lines may have that the program cannot cope with.
    pub(crate) fragile_line_ends: Vec<&'static str>,
    /// About the jury, and about what it could not vouch for.
    pub(crate) warnings: Vec<String>,
    pub(crate) unanswered: u64,
    /// What became of the cases, unless an oracle answered them all.
    pub(crate) ledger: Option<Ledger>,
    pub(crate) exercised: Vec<(String, u64)>,
    pub(crate) replay: Option<String>,
    /// The failing case, if another search against the clock might not come to it first.
    pub(crate) start_with: Option<u64>,
    pub(crate) is_out_of_time: bool,
}

/// The case that a report shows.
pub(crate) struct Case {
    pub(crate) input: String,
    pub(crate) size: String,
    pub(crate) expected: Option<String>,
    pub(crate) run: Run,
    pub(crate) picture: Option<Picture>,
    pub(crate) listing: Option<String>,
    /// Whether the user gave it, and so wants the output whatever the picture shows.
    pub(crate) is_users_own: bool,
}

pub(crate) enum Reason {
    /// With how a rerun differed, in a clause.
    Flaky(String),
    /// The case failed in a search, but passes alone.
    PassesAlone,
    Presentation(PresentationError),
    /// Most telling first.
    Symptoms(Vec<Symptom>),
    Diagnosis(Diagnosis),
    SharedTraits(SharedTraits),
    NoKnownMistake,
    /// Whether the shown case has it, or only another.
    ExtraOutput {
        is_shown: bool,
    },
    AlsoCrashes {
        input: String,
        last_words: String,
    },
    AlsoWrong {
        input: String,
    },
    LineFeedKept,
    /// The program passes so many cases of another problem. That leaves no other reason standing.
    SolutionOf {
        name: &'static str,
        summary: &'static str,
        cases: usize,
    },
    ReadsFile(String),
}

impl Findings {
    /// Of one case, with no size and no picture.
    pub(crate) fn of_case(input: String, Failure { expected, run }: Failure) -> Self {
        let (size, picture, listing, is_users_own) = (String::new(), None, None, false);
        let case = Case { input, size, expected, run, picture, listing, is_users_own };
        Self { cases: 1, runs: 1, case: Some(case), ..Self::default() }
    }

    /// Of one case that passed, with the same picture that a failure gets.
    pub(crate) fn of_pass<P: Explain>(
        problem: &P,
        input: &P::Input,
        expected: Option<String>,
        run: Run,
    ) -> Self {
        let answers =
            expected.as_deref().map(|expected| Answers { expected, wrong: None, mistake: None });
        let picture = answers.and_then(|answers| problem.picture(input, answers, &mut |_| None));
        Self::of_case(problem.print(input), Failure { expected, run })
            .with_case(|case| (case.size, case.picture) = (problem.describe_size(input), picture))
    }

    pub(crate) fn with_case(mut self, change: impl FnOnce(&mut Case)) -> Self {
        self.case.as_mut().map(change);
        self
    }

    /// The same, counting `passed` more cases before its own.
    pub(crate) fn after(self, passed: u64) -> Self {
        Self { cases: self.cases + passed, runs: self.runs + passed, ..self }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        if self.reasons.iter().any(|it| matches!(it, Reason::Flaky(_) | Reason::PassesAlone)) {
            return Verdict::Flaky;
        }
        self.case.as_ref().map_or(Verdict::Pass, |case| case.run.verdict)
    }

    pub(crate) fn mistake(&self) -> Option<&'static Mistake> {
        self.reasons.iter().find_map(|reason| match reason {
            Reason::Diagnosis(diagnosis) => diagnosis.mistake(),
            _ => None,
        })
    }

    /// Whether it is a wrong answer or a crash that no known mistake explains.
    pub(crate) fn is_unexplained(&self) -> bool {
        matches!(self.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError)
            && self.mistake().is_none()
    }
}
