//! A job's report, with what the command adds to it, as text, as JSON and as a page.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use gridcheck_engine::location::{Fix, Location};
use gridcheck_engine::{Doubt, Report, Verdict};
use gridcheck_model::printable;
use gridcheck_model::text::output::grouped;
use gridcheck_model::text::shell;
use gridcheck_model::text::style::{DOUBTFUL, RIGHT, Style, WRONG, paragraph};
use serde_json::{Value, json};

use super::flags::OutputFlags;
use super::{Status, console};

#[derive(Default)]
pub(crate) struct Finding {
    pub(crate) problem: String,
    /// `None` where no case was generated.
    pub(crate) seed: Option<u64>,
    pub(crate) report: Report,
    /// What a pass means, unless the coverage of a search says that.
    pub(crate) assurance: Option<String>,
    /// That it is one row of a table, in a sentence.
    pub(crate) row: Option<String>,
    pub(crate) saved: Option<PathBuf>,
    pub(crate) source: Option<PathBuf>,
    /// Whether the user's program was run, whose output counts even in a pass.
    pub(crate) ran_program: bool,
    /// Whether the case came from standard input.
    pub(crate) is_piped: bool,
    /// Where the problem's rules came from, if that is a statement.
    pub(crate) origin: Option<String>,
    /// Of a submission of a package, the value of the JSON key `package`.
    pub(crate) in_package: Option<Value>,
    pub(crate) location: Location,
}

impl Finding {
    pub(crate) fn new(
        problem: &str,
        seed: Option<u64>,
        report: Report,
        assurance: Option<String>,
    ) -> Self {
        Self { problem: problem.to_owned(), seed, report, assurance, ..Self::default() }
    }

    pub(crate) fn status(&self) -> Status {
        status_of(self.report.verdict)
    }

    pub(crate) fn print(&self, flags: &OutputFlags) -> Result<()> {
        console::print(&if flags.json {
            escape_controls(&self.json().to_string()) + "\n"
        } else {
            self.text()
        })
    }

    /// Such as "boj-23796, case 3, seed 7".
    pub(crate) fn subject(&self) -> String {
        let mut subject = printable(&self.problem);
        let label = self.report.label.as_deref().unwrap_or_default();
        if let Some(seed) = self.seed {
            let _ = match (self.report.first_failure, self.report.cases) {
                (Some(_), _) if !label.is_empty() => write!(subject, ", {label}, seed {seed}"),
                (Some(number), _) => write!(subject, ", case {}, seed {seed}", grouped(number)),
                (None, 0) => Ok(()),
                (None, 1) => write!(subject, ", 1 case, seed {seed}"),
                (None, cases) => write!(subject, ", {} cases, seed {seed}", grouped(cases)),
            };
        }
        if let (Verdict::Pass, Some(reach)) = (self.report.verdict, &self.report.reach) {
            subject += &format!("; compared {}", printable(reach));
        }
        subject
    }

    /// What was shown by a job that has no failing case.
    pub(crate) fn assurance(&self) -> String {
        if let Some(assurance) = &self.assurance {
            return format!("{assurance}\n");
        }
        let alarm = self.report.doubts.iter().find_map(|doubt| match doubt {
            Doubt::Sanitizer(alarm) => Some(alarm),
            _ => None,
        });
        let mut assurance = match (alarm, self.report.verdict) {
            (Some(alarm), _) => paragraph(&printable(&format!("{alarm}. Its input is below."))),
            (None, Verdict::Pass) => {
                "No failing input was found. That is evidence, not proof.\n".into()
            }
            (None, Verdict::Inconclusive) => {
                "No failing input was found, but that is no pass.\n".into()
            }
            _ => String::new(),
        };
        assurance.extend(self.report.coverage.iter().map(|it| paragraph(&printable(it))));
        if self.report.is_out_of_time {
            assurance += "The default time for the search ran out; --cases N runs all N.\n";
        }
        assurance
    }

    /// This process's own command line, with its seed and any piped input, and writing no file.
    pub(crate) fn repeat_command(&self) -> String {
        let mut given = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
        let mut words = Vec::new();
        while let Some(word) = given.next() {
            match word.as_str() {
                "--html" | "--csv" | "--evidence" | "--start-with" => drop(given.next()),
                "--watch" => {}
                "--" => words.extend([word].into_iter().chain(given.by_ref())),
                _ if ["--html=", "--csv=", "--evidence=", "--start-with="]
                    .iter()
                    .any(|it| word.starts_with(it)) => {}
                _ => words.push(word),
            }
        }
        let flags_end = words.iter().position(|word| word == "--").unwrap_or(words.len());
        if let Some(seed) = self.seed
            && !words[..flags_end].iter().any(|word| word.starts_with("--seed"))
        {
            words.splice(flags_end..flags_end, ["--seed".to_owned(), seed.to_string()]);
        }
        if let Some(case) = self.report.start_with {
            words.splice(flags_end..flags_end, ["--start-with".to_owned(), case.to_string()]);
        }
        let piped = if self.is_piped { self.report.example.as_ref() } else { None };
        let pipe = piped.and_then(|it| shell::piping(&it.input));
        printable(&format!("{}{} {}", pipe.unwrap_or_default(), crate::PROGRAM, shell::join(words)))
    }

    fn text(&self) -> String {
        let Report { verdict, exercised, .. } = &self.report;
        let passed = *verdict == Verdict::Pass;
        let style = style_of(*verdict);
        let mut text = format!("{style}{verdict}{style:#}: {}\n", self.subject());
        let mut explanation = self.report.styled_explanation();
        // With no case to show, a pass has only warnings to explain, and they matter most.
        if passed && self.report.example.is_none() && !explanation.is_empty() {
            text += &(std::mem::take(&mut explanation) + "\n");
        }
        if self.report.first_failure.is_none() {
            text += &self.assurance();
        }
        let (left, right) = exercised.split_at(exercised.len().div_ceil(2));
        let cell = |(event, count): &(String, u64)| format!("{:>12} {event}", grouped(*count));
        for (at, first) in left.iter().enumerate() {
            let line =
                format!("{:<42}{}", cell(first), right.get(at).map(cell).unwrap_or_default());
            text += &format!("{}\n", line.trim_end());
        }
        if !explanation.is_empty() {
            text += &format!("\n{explanation}");
        }

        // The first line may have left the screen.
        let mut closing =
            if passed { String::new() } else { format!("Verdict: {style}{verdict}{style:#}\n") };
        closing.extend(self.report.usage.iter().map(|it| it.describe() + "\n"));
        closing.extend(self.origin.iter().map(|it| printable(it) + "\n"));
        if let Some(path) = &self.saved {
            let answer = self.report.example.as_ref().and_then(|it| it.expected.as_ref());
            let rest = match answer {
                _ if *verdict == Verdict::Inconclusive => ", with no answer",
                Some(_) => " and .out",
                None => ", with no known answer",
            };
            closing += &printable(&format!("Saved as {}{rest}.\n", path.display()));
        }
        if self.seed.is_some() && self.report.first_failure.is_some() {
            closing += &format!("Repeat: {}\n", self.repeat_command());
        }
        if let (Some(command), None) = (&self.report.replay, &self.saved) {
            closing += &format!("To inspect it, run this; to keep it, add --save:\n\n{command}\n");
        }
        if closing.is_empty() { text } else { text + "\n" + &closing }
    }

    /// What is known of the cause, and then each doubt.
    pub(crate) fn reasons(&self) -> Vec<String> {
        let doubts = self.report.doubts.iter().map(Doubt::to_string);
        self.report.reasons.iter().cloned().chain(doubts).collect()
    }

    fn json(&self) -> Value {
        let report = &self.report;
        let has_output = report.verdict != Verdict::Pass || self.ran_program;
        let failing = if has_output { report.example.as_ref() } else { None };
        let exercised = report.exercised.iter().map(|(event, count)| (event.clone(), json!(count)));
        let fix = self.location.fix.as_ref().map(|Fix { line, before, after, cases, removal, .. }| {
            json!({ "line": line, "before": before, "after": after, "cases": cases, "may_remove_condition": removal.is_some() })
        });
        let mib = |bytes: u64| (bytes > 0).then(|| bytes as f64 / f64::from(1 << 20));
        let slowest = report.usage.map(|it| {
            json!({ "seconds": it.time.as_secs_f64(), "mib": mib(it.memory), "bytes": it.bytes, "peak_mib": mib(it.peak_memory) })
        });
        json!({
            "format": 1,
            "problem": self.problem,
            "source": self.source.as_ref().map(|path| path.to_string_lossy()),
            "package": self.in_package,
            "seed": self.seed,
            "verdict": report.verdict.to_string(),
            "doubts": Vec::from_iter(report.doubts.iter().map(Doubt::id)),
            "unread": Vec::from_iter(report.doubts.iter().flat_map(Doubt::rules)),
            "cases": report.cases,
            "compared": report.compared,
            "runs": report.runs,
            "unanswered": report.unanswered,
            "coverage": Vec::from_iter(report.coverage.iter().chain(&self.origin)),
            "first_failure": report.first_failure,
            "input": failing.map(|example| &example.input),
            "expected": failing.and_then(|it| it.expected.as_ref()),
            "actual": failing.map(|example| &example.actual),
            "mistake": report.mistake.map(|mistake| mistake.id),
            "directions": report.directions,
            "smallest": report.smallest,
            "smaller": report.smaller,
            "size": report.size,
            "slowest": slowest,
            "growth": report.growth.as_ref().map(|it| it.exponent),
            "reason": report.summary,
            "symptoms": report.symptoms,
            "reasons": self.reasons(),
            "suspects": self.location.suspects,
            "fix": fix,
            "locating": self.location.obstacle.map(|it| it.id()),
            "warnings": report.warnings,
            "stderr": report.errors,
            "saved": self.saved.as_ref().map(|path| path.to_string_lossy()),
            "replay": report.replay,
            "exercised": serde_json::Map::from_iter(exercised),
        })
    }
}

pub(crate) fn status_of(verdict: Verdict) -> Status {
    match verdict {
        Verdict::Pass => Status::NoFailingCase,
        Verdict::CompileError => Status::JobNotDone,
        Verdict::Inconclusive => Status::Inconclusive,
        _ => Status::FailingCase,
    }
}

pub(crate) fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Pass => RIGHT,
        Verdict::Inconclusive => DOUBTFUL,
        _ => WRONG,
    }
}

/// JSON allows DEL and the C1 controls raw, but a terminal may act on them.
pub(crate) fn escape_controls(json: &str) -> String {
    let escape = |c: char| if c.is_control() { format!("\\u{:04x}", c as u32) } else { c.into() };
    json.chars().map(escape).collect()
}
