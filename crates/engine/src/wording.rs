//! Puts a job's findings in words, once, as the public report.

use gridcheck_model::text::output::any_of;

use crate::doubt::Doubt;
use crate::evidence::SharedTraits;
use crate::findings::{Case, Findings, Reason};
use crate::presentation::PresentationError;
use crate::program::Verdict;
use crate::report::{Example, Report};
use crate::shrink::Minimality;

const FLAKY_ADVICE: &str = "Look for an uninitialized variable, a read outside an array, a race \
     between threads, the use of time or random numbers, or a run close to the time limit.";
const EXTRA_OUTPUT: &str = "The program also prints extra output, which the judge will not take. \
     Remove the debug print or prompt, or send it to standard error.";
/// Those after these are mostly their consequences.
const SYMPTOMS_TOLD: usize = 2;

impl From<Findings> for Report {
    fn from(findings: Findings) -> Self {
        let (verdict, mistake) = (findings.verdict(), findings.mistake());
        let Findings { cases, runs, shrinking, ledger, exercised, replay, .. } = findings;
        let warning = |form| {
            format!(
                "The program fails if the input {form}, as a judge's may. Trim each line, or \
                 split at any white space."
            )
        };
        let has_failed = verdict == Verdict::Flaky
            || findings.case.as_ref().is_some_and(|it| it.run.verdict != Verdict::Pass);
        let compared = ledger.as_ref().filter(|_| !has_failed).map(|it| &it.compared);
        let mut report = Self {
            cases,
            runs,
            first_failure: has_failed.then_some(cases),
            label: findings.label,
            smaller: findings.smaller,
            compared: compared.map(|it| it.different()),
            reach: compared.map(|it| it.summary()),
            unanswered: findings.unanswered,
            coverage: ledger
                .map(|it| it.describe(verdict == Verdict::Pass, findings.is_out_of_time))
                .unwrap_or_default(),
            smallest: shrinking.as_ref().is_some_and(|it| it.minimality == Minimality::Proven),
            introduction: shrinking.map(|it| it.describe(verdict)).unwrap_or_default(),
            mistake,
            warnings: findings.fragile_line_ends.into_iter().map(warning).collect(),
            usage: findings.usage,
            exercised,
            replay,
            start_with: findings.start_with,
            is_out_of_time: findings.is_out_of_time,
            verdict,
            ..Self::default()
        };
        report.coverage.extend(findings.remarks);
        report.warnings.extend(findings.warnings);
        findings.case.into_iter().for_each(|case| report.show(case));
        if let Some(growth) = &findings.growth {
            report.conclude(&growth.summary(), &growth.sentences());
        }
        report.growth = findings.growth;
        let trigger = findings.reasons.iter().rev().find_map(trigger);
        findings.reasons.into_iter().for_each(|reason| report.tell(reason));
        if report.summary.is_empty() {
            report.summary = trigger.unwrap_or_default();
        }
        if !findings.doubts.is_empty() {
            report.summary = Vec::from_iter(findings.doubts.iter().map(Doubt::id)).join(", ");
            report.doubts = findings.doubts;
        }
        report
    }
}

impl Report {
    fn show(&mut self, Case { input, size, expected, run, picture, listing, is_users_own }: Case) {
        self.observed = run.verdict;
        if run.verdict == Verdict::RuntimeError {
            self.summary = run.last_words();
        }
        // Beside a picture of the whole answer, one wrong value of a call would be taken for that.
        let is_quoted = run.verdict == Verdict::WrongAnswer
            && !run.cause.is_empty()
            && run.cause.contains(run.output.trim());
        let is_shown = picture.as_ref().is_some_and(|it| it.shows_wrong || is_quoted);
        self.needs_output =
            is_users_own || (run.verdict != Verdict::Pass && (run.has_extra || !is_shown));
        // A checker has said what is wrong, and another right answer may differ anywhere.
        let cause = Some(run.cause).filter(|it| !it.is_empty() && run.verdict != Verdict::Pass);
        self.reasons.extend(cause.or(picture.as_ref().and_then(|it| it.difference.clone())));
        (self.picture, self.scene) = picture.map(|it| (it.text, it.scene)).unwrap_or_default();
        (self.size, self.errors, self.listing) = (size, run.errors, listing);
        self.example = Some(Example { input, expected, actual: run.printed.unwrap_or(run.output) });
    }

    fn tell(&mut self, reason: Reason) {
        match reason {
            Reason::Flaky(how) => {
                self.introduction =
                    format!("The failure does not repeat. Run again on the same input, {how}.");
                self.conclude("another run gives another result", FLAKY_ADVICE);
            }
            Reason::PassesAlone => {
                self.introduction = "The failure does not repeat when the case runs alone.".into();
                self.reasons.push(
                    "Look for state that lasts from one call to the next, or for undefined behaviour."
                        .to_owned(),
                );
            }
            Reason::Presentation(error) => {
                let (id, advice) = presentation(error);
                self.observe(id, advice);
            }
            Reason::Symptoms(symptoms) => {
                let told = if self.mistake.is_some() { 0 } else { SYMPTOMS_TOLD };
                symptoms.iter().take(told).for_each(|it| self.observe(it.id, &it.detail));
                self.symptoms.extend(symptoms.iter().skip(told).map(|it| it.id));
            }
            Reason::Diagnosis(diagnosis) => {
                self.reasons.extend(diagnosis.describe());
                if let Some(mistake) = self.mistake {
                    (self.summary, self.directions) = (mistake.id.into(), diagnosis.directions());
                    self.directions.sort_unstable();
                }
            }
            Reason::SharedTraits(shared) => self.reasons.push(shared_traits(shared)),
            Reason::NoKnownMistake => self.reasons.push("No known mistake matches.".to_owned()),
            Reason::ExtraOutput { is_shown: true } => {
                let taken = "The last lines that have an answer's shape were taken for the answer.";
                self.observe("extra-output", &format!("{EXTRA_OUTPUT} {taken}"));
            }
            Reason::ExtraOutput { .. } if self.symptoms.contains(&"extra-output") => {}
            Reason::ExtraOutput { .. } => self.observe("extra-output", EXTRA_OUTPUT),
            Reason::AlsoCrashes { input, last_words } => {
                self.observe(
                    "also-crashes",
                    &format!("It also crashes, as on {input}: {last_words}"),
                );
            }
            Reason::AlsoWrong { input } => {
                self.reasons.push(format!("It also gives a wrong answer, as on {input}."));
            }
            Reason::Fault { id, words, line } => {
                self.fault_line = line;
                self.observe(id, &words);
            }
            Reason::LineFeedKept => {
                self.symptoms.push("line-feed-kept");
                self.conclude(
                    "line-feed-kept",
                    "The program is right if the input has no line feed at its end, so it keeps \
                     that line feed in the last value. Trim the line after reading it.",
                );
            }
            Reason::SolutionOf { name, summary, cases } => {
                self.summary = format!("a solution of {name}");
                self.reasons = vec![format!(
                    "The program passes {cases} cases of {name} ({summary}). If it was written \
                     for that problem, check it as {name}."
                )];
            }
            Reason::NotBuilt(log) => {
                let error = |line: &str| {
                    let start = line.to_ascii_lowercase().find("error")?;
                    Some(line[start..].chars().take(160).collect())
                };
                self.summary = log.lines().find_map(error).unwrap_or_default();
                self.errors = log;
            }
            Reason::ReadsFile(file) => self.conclude(
                "reads a named file",
                &format!(
                    "The program reads the file `{file}` instead of standard input. The judge has \
                     no such file: read standard input, and write to standard output."
                ),
            ),
        }
    }

    /// Tells a symptom. The first is the summary, which a second fault beside it joins.
    fn observe(&mut self, id: &'static str, reason: &str) {
        if self.summary.is_empty() || matches!(id, "extra-output" | "also-crashes") {
            self.summary = [&self.summary, id].join(", ").trim_start_matches(", ").to_owned();
        }
        self.symptoms.push(id);
        self.reasons.push(reason.to_owned());
    }

    /// Tells a reason that explains the whole failure.
    fn conclude(&mut self, summary: &str, reason: &str) {
        self.summary = summary.to_owned();
        self.reasons.push(reason.to_owned());
    }
}

/// What sets the failure off, in a few words, if this reason says.
fn trigger(reason: &Reason) -> Option<String> {
    match reason {
        Reason::SharedTraits(shared) => {
            Some(format!("fails with {}", shared.traits.join(", and ")))
        }
        Reason::Diagnosis(diagnosis) if !diagnosis.describe().is_empty() => {
            Some(format!("fails when moving {}", any_of(&diagnosis.directions())))
        }
        _ => None,
    }
}

fn shared_traits(shared: SharedTraits) -> String {
    let SharedTraits { traits, direction, failed, passed, passed_with_them } = shared;
    let moving = direction.map(|it| format!(" moving {it}")).unwrap_or_default();
    let having = if passed_with_them == 0 { "none".into() } else { passed_with_them.to_string() };
    let (that, traits) = (if traits.len() == 1 { "that" } else { "both" }, traits.join(", and "));
    format!(
        "All {failed} cases that fail like this{moving} have {traits}. Of {passed} that pass, \
         {having} had {that}."
    )
}

/// The id of its symptom, and the advice.
fn presentation(error: PresentationError) -> (&'static str, &'static str) {
    match error {
        PresentationError::NoOutput => (
            "no-output",
            "The program printed nothing (no output). If it never prints, write to standard \
             output, not to a file, and flush a buffered writer before the program ends.",
        ),
        PresentationError::SometimesNoOutput => {
            ("no-output", "The program printed nothing for this input, although it answers others.")
        }
        PresentationError::Spacing => (
            "bad-format",
            "The numbers are right, but the spacing is not. Print single spaces between numbers, \
             none before the first, and line breaks only where the format has them.",
        ),
        PresentationError::Punctuation => (
            "bad-format",
            "The numbers are right, but they have brackets or commas around them, as when a list \
             is printed whole. Print the numbers alone, with spaces between them.",
        ),
        PresentationError::ExtraOutput => (
            "extra-output",
            "The right answer is there, with extra output around it. Remove the debug print or \
             prompt, or send it to standard error.",
        ),
    }
}
