//! What a job has found so far, as values. Each stage adds to it, and `wording` puts it in words.

use gridcheck_model::{Answers, Mistake, Picture, Symptom};

use crate::diagnose::Diagnosis;
use crate::domain::{Domain, Input};
use crate::doubt::Doubt;
use crate::evidence::SharedTraits;
use crate::growth::Growth;
use crate::ledger::Ledger;
use crate::presentation::PresentationError;
use crate::program::{Run, Verdict};
use crate::shrink::Shrinking;
use crate::subject::Failure;
use crate::usage::Usage;

#[derive(Default)]
pub struct Findings {
    /// The inputs searched, of which the last is the one that failed, if any did.
    pub cases: u64,
    pub runs: u64,
    pub case: Option<Case>,
    /// What the user calls the failing case, if it has more than a number: "sample 2".
    pub label: Option<String>,
    /// A shrunk input that fails too, but may be illegal.
    pub smaller: Option<String>,
    pub doubts: Vec<Doubt>,
    pub shrinking: Option<Shrinking>,
    /// For a case that is slow by its size, and so was not shrunk.
    pub growth: Option<Growth>,
    pub usage: Option<Usage>,
    /// In the order in which they are told.
    pub reasons: Vec<Reason>,
    /// What an input's lines may have that the program cannot cope with.
    pub fragile_line_ends: Vec<&'static str>,
    /// About the jury, and about what it could not vouch for.
    pub warnings: Vec<String>,
    pub unanswered: u64,
    /// What became of the cases of a jury.
    pub ledger: Option<Ledger>,
    /// More sentences on what the cases covered, such as the lines that none ran.
    pub remarks: Vec<String>,
    pub exercised: Vec<(String, u64)>,
    pub replay: Option<String>,
    /// The failing case, if another search against the clock might not come to it first.
    pub start_with: Option<u64>,
    pub is_out_of_time: bool,
}

/// The case that a report shows.
#[derive(Default)]
pub struct Case {
    pub input: String,
    pub size: String,
    pub expected: Option<String>,
    pub run: Run,
    pub picture: Option<Picture>,
    pub listing: Option<String>,
    /// Whether the user gave it, and so wants the output whatever the picture shows.
    pub is_users_own: bool,
}

pub enum Reason {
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
    /// A fault that further runs have shown: the id of its symptom, its words, and any line.
    Fault {
        id: &'static str,
        words: String,
        line: Option<usize>,
    },
    /// The program passes so many cases of another problem. That leaves no other reason standing.
    SolutionOf {
        name: &'static str,
        summary: &'static str,
        cases: usize,
    },
    ReadsFile(String),
    /// With what the compiler said.
    NotBuilt(String),
}

impl Findings {
    /// Of one case, with no size and no picture.
    pub fn of_case(input: String, Failure { expected, run }: Failure) -> Self {
        let doubts = run.doubts.clone();
        let case = Case { input, expected, run, ..Case::default() };
        Self { cases: 1, runs: 1, case: Some(case), doubts, ..Self::default() }
    }

    /// Of one case that passed, with the same picture that a failure gets.
    pub fn of_pass(domain: &dyn Domain, input: &Input, expected: Option<String>, run: Run) -> Self {
        let answers =
            expected.as_deref().map(|expected| Answers { expected, wrong: None, mistake: None });
        let picture = answers.and_then(|answers| domain.picture(input, answers, &mut |_| None));
        Self::of_case(domain.print(input), Failure { expected, run })
            .with_case(|case| (case.size, case.picture) = (domain.describe_size(input), picture))
    }

    pub fn with_case(mut self, change: impl FnOnce(&mut Case)) -> Self {
        self.case.as_mut().map(change);
        self
    }

    /// The same, counting `passed` more cases before its own.
    pub fn after(self, passed: u64) -> Self {
        Self { cases: self.cases + passed, runs: self.runs + passed, ..self }
    }

    /// What a follow-up has found, with what this search has learnt of its cases and its jury.
    pub fn superseded_by(self, found: Self) -> Self {
        let mut warnings = self.warnings;
        let further =
            Vec::from_iter(found.warnings.iter().filter(|it| !warnings.contains(it)).cloned());
        warnings.extend(further);
        Self {
            cases: self.cases + found.cases,
            runs: self.runs + found.runs,
            ledger: self.ledger,
            unanswered: self.unanswered,
            warnings,
            ..found
        }
    }

    /// One run takes longer than another for many reasons that are not the program's.
    pub(crate) fn doubt_an_unrepeated_overrun(&mut self) {
        let is_overrun = self.case.as_ref().is_some_and(|case| {
            matches!(case.run.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
        });
        if is_overrun && matches!(self.reasons[..], [Reason::Flaky(_)]) {
            self.reasons.clear();
            self.doubts.push(Doubt::Unrepeated);
        }
    }

    /// The one place where a verdict is decided.
    pub fn verdict(&self) -> Verdict {
        if !self.doubts.is_empty() {
            return Verdict::Inconclusive;
        }
        if self.reasons.iter().any(|it| matches!(it, Reason::Flaky(_) | Reason::PassesAlone)) {
            return Verdict::Flaky;
        }
        if matches!(self.reasons[..], [Reason::NotBuilt(_)]) {
            return Verdict::CompileError;
        }
        self.case.as_ref().map_or(Verdict::Pass, |case| case.run.verdict)
    }

    pub fn mistake(&self) -> Option<&'static Mistake> {
        self.reasons.iter().find_map(|reason| match reason {
            Reason::Diagnosis(diagnosis) => diagnosis.mistake(),
            _ => None,
        })
    }

    /// Whether it is a wrong answer or a crash that no known mistake explains.
    pub fn is_unexplained(&self) -> bool {
        matches!(self.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError)
            && self.mistake().is_none()
    }
}
