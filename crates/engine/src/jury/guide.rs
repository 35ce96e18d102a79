//! The guided cases of a check, which learn from the two programs: from the constants in their sources,
//! the branches that they take, and the answers that the reference seldom gives.
//!
//! Only guided cases teach the corpus, and they run in order, so a seed repeats them too.

use std::collections::HashSet;
use std::sync::Mutex;

use gridcheck_model::{Cancelled, Draw, Mutator, Scale, fingerprint};

use super::examiner::{Candidate, Examiner};
use crate::cases::{Cases, FIRST_CASES, Request};
use crate::corpus::Corpus;
use crate::domain::Input;
use crate::error::Result;
use crate::lock;
use crate::program::{Mode, Program, Run};
use crate::search::Guide;
use crate::search_options::Search;
use crate::subject::{Judgement, Subject};

/// A larger input is too slow to mutate and to trace.
const MAX_KEPT_VALUES: u128 = 3000;
/// How often a case is drawn again for being a repeat, or refused by the validator.
const ATTEMPTS: usize = 8;

pub(super) struct Feedback<'a> {
    examiner: &'a Examiner<'a>,
    candidate: Candidate<'a>,
    /// The trial of the real programs.
    subject: &'a Subject<'a>,
    cases: &'a Cases<'a>,
    search: &'a Search,
    constants: Vec<i64>,
    state: Mutex<State>,
    /// The branches that the solution and the reference have taken so far.
    known: [Mutex<HashSet<u64>>; 2],
}

struct State {
    /// The user's own inputs that are still to be traced. A sample often has the rare answer.
    seeds: Vec<Input>,
    corpus: Corpus,
    tried: HashSet<u64>,
    /// How many cases have featured a constant, which picks the next.
    featured: u64,
}

impl<'a> Feedback<'a> {
    pub(super) fn new(
        examiner: &'a Examiner<'a>,
        candidate: Candidate<'a>,
        subject: &'a Subject<'a>,
        cases: &'a Cases<'a>,
        search: &'a Search,
        seeds: &[Input],
    ) -> Self {
        let programs = [candidate.program(), examiner.jury.reference].into_iter().flatten();
        let mut constants = Vec::from_iter(programs.flat_map(|it| it.constants()));
        constants.sort_unstable();
        constants.dedup();
        let is_small = |it: &&Input| examiner.domain.rank(it).values() <= MAX_KEPT_VALUES;
        let seeds = seeds.iter().filter(is_small).take(32).cloned().collect();
        let state = State { seeds, corpus: Corpus::new(), tried: HashSet::new(), featured: 0 };
        let (state, known) = (Mutex::new(state), Default::default());
        Self { examiner, candidate, subject, cases, search, constants, state, known }
    }

    fn next_input(&self, mutator: &dyn Mutator<Input>, request: Request) -> Result<Option<Input>> {
        let (state, domain) = (&mut *lock(&self.state), self.examiner.domain);
        let draw = &mut Draw::seeded(!self.search.seed, request.number).fork();
        for attempt in 0..ATTEMPTS {
            let learnt = state.seeds.pop().or_else(|| match draw.below(8) {
                0 | 1 if attempt == 0 => None,
                2 => {
                    state.featured += 1;
                    let draw = &mut Draw::seeded(!self.search.seed, state.featured);
                    mutator.featuring(&self.constants, draw)
                }
                _ => Some(mutator.mutate(&state.corpus.choose(draw)?, &self.constants, draw)),
            });
            let input = learnt.map_or_else(|| (self.cases.source)(request), |it| Ok(Some(it)))?;
            if let Some(input) = input.filter(|it| state.tried.insert(fingerprint(it)))
                && self.examiner.is_valid(&domain.print(&input))?
            {
                return Ok(Some(input));
            }
        }
        // A search with no clock owes the user its count of cases.
        self.search.time.map_or_else(|| (self.cases.source)(request), |_| Ok(None))
    }

    /// Holds the instrumented copies to each other. Only the real programs can make a failure.
    fn trial(&self, input: &Input) -> Result<Judgement> {
        if self.examiner.domain.rank(input).values() > MAX_KEPT_VALUES {
            return (self.subject.trial)(input);
        }
        let mode =
            if let Candidate::Program(_, mode) = self.candidate { mode } else { Mode::Quick };
        let traces = self.search.traces && mode == Mode::Quick;
        let programs = [self.candidate.program(), self.examiner.jury.reference];
        let [solution, reference] = [0, 1].map(|side| {
            let known = &self.known[side];
            Some(Observed { program: programs[side]?, traces, known, features: Mutex::default() })
        });
        let candidate = solution.as_ref().map_or(self.candidate, |it| Candidate::Program(it, mode));
        let judgement =
            self.examiner.trial_against(reference.as_ref().map(|it| it as _), input, candidate)?;
        let features = [solution, reference].into_iter().enumerate().flat_map(|(side, traced)| {
            let features = traced.map(|it| std::mem::take(&mut *lock(&it.features)));
            features.into_iter().flatten().map(move |feature| fingerprint(&(side, feature)))
        });
        lock(&self.state).corpus.add(input.clone(), features);
        match judgement {
            Judgement::Fail(_) => (self.subject.trial)(input),
            other => Ok(other),
        }
    }
}

impl Guide for Feedback<'_> {
    fn takes(&self, number: u64) -> bool {
        let is_due = match self.examiner.mutator() {
            Some(_) => matches!(number % 8, 0 | 2 | 4),
            // With nothing to mutate, a few traces still show the lines that never run.
            None => self.search.traces && self.search.time.is_some() && number.is_multiple_of(16),
        };
        is_due && number >= FIRST_CASES && (self.cases.scale)(number) == Scale::Small
    }

    fn try_next(&self, number: u64, is_cancelled: Cancelled) -> Result<Option<(Input, Judgement)>> {
        let request = Request { number, attempt: 0, is_cancelled };
        let input = match self.examiner.mutator() {
            Some(mutator) => self.next_input(mutator, request)?,
            None => (self.cases.source)(request)?,
        };
        input.map(|input| self.trial(&input).map(|judgement| (input, judgement))).transpose()
    }
}

/// Runs a program's instrumented copy in its place where it can, and keeps the features of the run.
struct Observed<'a> {
    program: &'a dyn Program,
    traces: bool,
    known: &'a Mutex<HashSet<u64>>,
    features: Mutex<Vec<u64>>,
}

impl Program for Observed<'_> {
    fn run(&self, input: &str, mode: Mode) -> Result<Run> {
        let traced = self.traces.then(|| self.program.trace(input)).transpose()?.flatten();
        let (of_copy, features) = traced.unzip();
        let mut features = features.unwrap_or_default();
        // The copy is not optimized, so a new branch must be tried in the real program too.
        let new = features.iter().filter(|&&it| lock(self.known).insert(it)).count();
        let run = match of_copy {
            Some(run) if new == 0 => run,
            _ => self.program.run(input, mode)?,
        };
        features.extend(kinds_of_answer(&run.output));
        *lock(&self.features) = features;
        Ok(run)
    }
}

/// Words such as `No` and the numbers near 0 are each a kind. Any other number counts by its length.
fn kinds_of_answer(output: &str) -> HashSet<u64> {
    let kind = |word: &str| match word.parse::<f64>() {
        Ok(number) if number.abs() <= 3.0 && number.fract() == 0.0 => fingerprint(&word),
        Ok(number) => fingerprint(&(number < 0.0, word.len().ilog2())),
        Err(_) if word.starts_with(char::is_uppercase) => fingerprint(&word.chars().next()),
        Err(_) => fingerprint(&word.len().ilog2()),
    };
    output.split_whitespace().take(50).map(kind).collect()
}
