//! The verdicts that a submission is meant to get on the tests.

use gridcheck_engine::Verdict;

use super::glob::Glob;
use Grade::{Accepted, Crash, Slow, Wrong};

/// A test's verdict, of the four that the format knows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grade {
    Accepted,
    Wrong,
    Slow,
    Crash,
}

impl Grade {
    pub(super) const ALL: [Self; 4] = [Accepted, Wrong, Slow, Crash];

    /// Of one run. Kattis counts too much memory as a crash.
    pub(super) fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Pass => Accepted,
            Verdict::TimeLimit => Slow,
            Verdict::RuntimeError | Verdict::MemoryLimit => Crash,
            _ => Wrong,
        }
    }

    pub(super) fn code(self) -> &'static str {
        match self {
            Accepted => "AC",
            Wrong => "WA",
            Slow => "TLE",
            Crash => "RTE",
        }
    }
}

/// What is promised of some tests.
#[derive(Clone)]
pub(super) struct Clause {
    /// The pattern as it is written, and as it is read. With none, every test is meant.
    pub(super) tests: Option<(String, Glob)>,
    /// Each test must get one of these.
    pub(super) permitted: Vec<Grade>,
    /// Some test must get one of these.
    pub(super) required: Vec<Grade>,
    /// Whether a derived time limit must leave room for these runs, if they may not be too slow.
    pub(super) bounds_time: bool,
}

impl Clause {
    pub(super) fn new(permitted: &[Grade], required: &[Grade]) -> Self {
        Self {
            tests: None,
            permitted: permitted.to_vec(),
            required: required.to_vec(),
            bounds_time: true,
        }
    }

    /// What the name of a folder promises, if anything.
    pub(super) fn of_folder(name: &str, is_legacy: bool) -> Option<Self> {
        let clause = match name {
            "accepted" => Self::new(&[Accepted], &Grade::ALL),
            "wrong_answer" => Self::new(&[Accepted, Wrong], &[Wrong]),
            "time_limit_exceeded" if is_legacy => Self::new(&[Accepted, Wrong, Slow], &[Slow]),
            "time_limit_exceeded" => Self::new(&[Accepted, Slow], &[Slow]),
            "run_time_error" if is_legacy => Self::new(&Grade::ALL, &[Crash]),
            "run_time_error" => Self::new(&[Accepted, Crash], &[Crash]),
            "brute_force" => Self::new(&[Accepted, Slow, Crash], &[Slow, Crash]),
            "rejected" | "partially_accepted" => Self::new(&Grade::ALL, &[Wrong, Slow, Crash]),
            _ => return None,
        };
        Some(Self { bounds_time: !is_legacy || name == "accepted", ..clause })
    }

    fn covers(&self, test: &str) -> bool {
        self.tests.as_ref().is_none_or(|(_, glob)| glob.covers(test))
    }

    fn is_met_by(&self, test: &str, grade: Grade) -> bool {
        self.covers(test) && self.required.contains(&grade)
    }

    /// Such as "no test of secret/hard gives TLE".
    pub(super) fn describe_unmet(&self) -> String {
        let tests =
            self.tests.as_ref().map_or(String::new(), |(pattern, _)| format!(" of {pattern}"));
        let codes = Vec::from_iter(self.required.iter().map(|it| it.code()));
        format!("no test{tests} gives {}", codes.join(" or "))
    }
}

/// All of its clauses must hold. A test is known by its name, such as `secret/03-large`.
#[derive(Clone, Default)]
pub(super) struct Promise {
    pub(super) clauses: Vec<Clause>,
    /// What else is promised, and cannot be checked.
    pub(super) unchecked: Option<&'static str>,
}

impl Promise {
    pub(super) fn is_accepted(&self) -> bool {
        self.clauses.iter().any(|it| it.tests.is_none() && it.permitted == [Accepted])
    }

    pub(super) fn permits(&self, test: &str, grade: Grade) -> bool {
        self.clauses.iter().all(|it| !it.covers(test) || it.permitted.contains(&grade))
    }

    /// Whether this is a failure that some clause asks for.
    pub(super) fn asks_for(&self, test: &str, grade: Grade) -> bool {
        let asks = |it: &Clause| !it.required.contains(&Accepted) && it.is_met_by(test, grade);
        self.clauses.iter().any(asks)
    }

    /// The first clause that requires what none of these tests gave.
    pub(super) fn unmet(&self, tests: &[String], grades: &[Grade]) -> Option<&Clause> {
        let is_met = |clause: &Clause| {
            tests.iter().zip(grades).any(|(test, &grade)| clause.is_met_by(test, grade))
        };
        self.clauses.iter().find(|it| !is_met(it))
    }

    /// Whether the grades of the first tests leave nothing for the others to decide.
    pub(super) fn is_settled(&self, tests: &[String], grades: &[Grade]) -> bool {
        let is_broken = tests.iter().zip(grades).any(|(test, &grade)| !self.permits(test, grade));
        let is_free = |test: &String| Grade::ALL.iter().all(|&grade| self.permits(test, grade));
        is_broken
            || (self.unmet(tests, grades).is_none() && tests[grades.len()..].iter().all(is_free))
    }

    pub(super) fn bounds_time_on(&self, test: &str) -> bool {
        self.clauses
            .iter()
            .any(|it| it.bounds_time && it.covers(test) && !it.permitted.contains(&Slow))
    }
}
