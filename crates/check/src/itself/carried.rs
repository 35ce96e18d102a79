//! Says of a failure that needs two tests that state is carried over, and in which variable.

use std::time::{Duration, Instant};

use gridcheck_engine::findings::{self, Findings, Reason};
use gridcheck_engine::jury::Candidate;
use gridcheck_engine::subject::Judgement;
use gridcheck_engine::{InputFile, Mode, Result, Run, Verdict};
use gridcheck_locate::Resets;
use gridcheck_model::text::output::any_of;
use gridcheck_runner as runner;

use super::alignment::Part;
use super::independence::{ADVICE, joined};
use super::{BUILD_TIME, Case, Itself, Rule};
use crate::{solution, traced};

/// For all the resets. One that makes a loop endless may take a twentieth of it.
const RESETS_TIME: Duration = Duration::from_secs(5);
const MAX_NAMED: usize = 3;

impl Itself<'_> {
    /// Adds to the findings of any failure. The variable is sought only if `may_edit`.
    /// An interruption leaves them as they are.
    pub(crate) fn explain_carried_state(
        &self,
        findings: &mut Findings,
        may_edit: bool,
    ) -> Result<()> {
        match self.explain(findings, may_edit) {
            Err(error) if error.is_interruption() => Ok(()),
            result => result,
        }
    }

    fn explain(&self, findings: &mut Findings, may_edit: bool) -> Result<()> {
        let (Some(shown), true) = (&findings.case, findings.is_unexplained()) else {
            return Ok(());
        };
        let file = InputFile::read("the failing case", shown.input.as_bytes());
        let Ok(input) = file.and_then(|it| self.examiner.problem.read(&it, &|_| {})) else {
            return Ok(());
        };
        let (text, output) = (shown.input.clone(), shown.run.output.clone());
        let case = Case { input, text, output, mode: Mode::Fresh };
        let Some(parts) = self.run_parts(&case)? else { return Ok(()) };
        let id = Rule::Independence.id();
        let told = findings.reasons.iter().position(|it| matches!(it, Reason::Fault { .. }));
        let words = match told.map(|at| &findings.reasons[at]) {
            Some(Reason::Fault { id: of_fault, words, .. }) if *of_fault == id => words.clone(),
            Some(_) => return Ok(()),
            None => match self.evidence(&case, &parts, shown)? {
                Some(evidence) => format!("{ADVICE} {evidence}"),
                None => return Ok(()),
            },
        };
        let is_cured = |run: Run| match &shown.expected {
            _ if run.verdict != Verdict::Pass => false,
            None => self.is_made_of(&parts, &run.output),
            expected => {
                matches!(
                    self.examiner.judge(&case.text, run, expected.clone()),
                    Ok(Judgement::Pass)
                )
            }
        };
        let variables = if may_edit { self.curing_resets(&case.text, is_cured) } else { None };
        let (line, sentence) = variables.unzip();
        let words = words + &sentence.unwrap_or_default();
        let reason = Reason::Fault { id, words, line };
        match told {
            Some(at) => findings.reasons[at] = reason,
            None => findings.reasons.insert(0, reason),
        }
        Ok(())
    }

    /// What shows that the failure needs several tests, in a sentence.
    fn evidence(
        &self,
        case: &Case,
        parts: &[Part],
        shown: &findings::Case,
    ) -> Result<Option<&'static str>> {
        let mut are_right = true;
        for (_, part) in self.parts(&case.input, case.text.len())?.unwrap_or_default() {
            match self.examiner.trial(&part, Candidate::Program(self.solution, Mode::Fresh))? {
                Judgement::Pass => {}
                Judgement::Unanswered => are_right = false,
                Judgement::Fail(_) => return Ok(None),
            }
        }
        if shown.run.verdict == Verdict::RuntimeError {
            return Ok(Some("The program does not crash when these tests are run apart."));
        }
        // A test's wrong number, or a missing divider, needs two tests as well. The expected output
        // tells those from an answer that happens to grow as a test's number would.
        let words = |output: &str| output.split_ascii_whitespace().count();
        let has_other_answer = shown.expected.as_deref().is_some_and(|expected| {
            words(expected) == words(&case.output)
                && self.conflict(expected, &case.output)
                && self.conflict(&joined(parts), &case.output)
        });
        Ok(if are_right && has_other_answer {
            Some("The program passes these tests when they are run apart.")
        } else if self.tests_alone(case)?.is_some() {
            Some("The program gives other answers when these tests are run apart.")
        } else {
            None
        })
    }

    /// The first line that declares a variable whose reset cures the case, and a sentence on them.
    fn curing_resets(&self, text: &str, is_cured: impl Fn(Run) -> bool) -> Option<(usize, String)> {
        let source = traced::parse(&self.solution.runner)?;
        let resets = source.resets()?;
        let flags = source.language().draft_flags();
        let copy = self.solution.runner.edited(&resets.text, flags, BUILD_TIME).ok()?;
        let cures = |reset| {
            let mode = runner::Mode::Within(RESETS_TIME / 20);
            solution::run(&copy, &Resets::input(reset, text), mode).is_ok_and(&is_cured)
        };
        if cures(None) {
            return None;
        }
        let started = Instant::now();
        let timely = (0..resets.variables.len()).take_while(|_| started.elapsed() < RESETS_TIME);
        let curing = timely.filter(|&reset| cures(Some(reset))).take(MAX_NAMED);
        let variables = Vec::from_iter(curing.map(|reset| &resets.variables[reset]));
        let names =
            Vec::from_iter(variables.iter().map(|(name, line)| format!("`{name}` (line {line})")));
        let names = Vec::from_iter(names.iter().map(String::as_str));
        let line = variables.first()?.1;
        Some((
            line,
            format!("\nResetting {} at the start of each test cures this case.", any_of(&names)),
        ))
    }
}
