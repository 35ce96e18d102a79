//! A job's report, with what the command adds to it, as text, as JSON and as a page.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use gridcheck_harness::{Example, Report, Verdict, printable};
use indicatif::HumanCount;
use serde_json::{Value, json};

use crate::Status;
use crate::args::OutputFlags;
use crate::console::{self, BAD, GOOD};
use crate::locate::{Fix, Location};

pub(crate) struct Finding {
    pub(crate) problem: String,
    /// `None` where no case was generated.
    pub(crate) seed: Option<u64>,
    pub(crate) report: Report,
    /// What a pass means.
    pub(crate) assurance: String,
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
    pub(crate) fn new(problem: &str, seed: Option<u64>, report: Report, assurance: String) -> Self {
        Self {
            problem: problem.to_owned(),
            seed,
            report,
            assurance,
            saved: None,
            source: None,
            ran_program: false,
            is_piped: false,
            origin: None,
            in_package: None,
            location: Location::default(),
        }
    }

    pub(crate) fn status(&self) -> Status {
        match self.report.verdict {
            Verdict::Pass => Status::NoFailingCase,
            Verdict::CompileError => Status::JobNotDone,
            _ => Status::FailingCase,
        }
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
        if let Some(seed) = self.seed {
            let _ = match (self.report.first_failure, self.report.cases) {
                (Some(number), _) => write!(subject, ", case {}, seed {seed}", HumanCount(number)),
                (None, 0) => Ok(()),
                (None, 1) => write!(subject, ", 1 case, seed {seed}"),
                (None, cases) => write!(subject, ", {} cases, seed {seed}", HumanCount(cases)),
            };
        }
        subject
    }

    /// This process's own command line, with its seed and any piped input, and writing no file.
    pub(crate) fn repeat_command(&self) -> String {
        let mut given = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
        let mut words = Vec::new();
        while let Some(word) = given.next() {
            match word.as_str() {
                "--html" | "--csv" | "--start-with" => drop(given.next()),
                "--" => words.extend([word].into_iter().chain(given.by_ref())),
                _ if ["--html=", "--csv=", "--start-with="]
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
        let joined = shlex::try_join(words.iter().map(String::as_str));
        let piped = self.report.example.as_ref().filter(|_| self.is_piped);
        let pipe = piped
            .and_then(|it| Some(format!("printf %s {} | ", shlex::try_quote(&it.input).ok()?)));
        printable(&format!("{}gridcheck {}", pipe.unwrap_or_default(), joined.unwrap_or_default()))
    }

    fn text(&self) -> String {
        let Report { verdict, exercised, .. } = &self.report;
        let passed = *verdict == Verdict::Pass;
        let style = if passed { GOOD } else { BAD };
        let mut text = format!("{style}{verdict}{style:#}: {}\n", self.subject());
        if passed {
            text += &format!("{}\n", self.assurance);
        }
        let (left, right) = exercised.split_at(exercised.len().div_ceil(2));
        let cell = |(event, count): &(String, u64)| {
            format!("{:>12} {event}", HumanCount(*count).to_string())
        };
        for (at, first) in left.iter().enumerate() {
            let line =
                format!("{:<42}{}", cell(first), right.get(at).map(cell).unwrap_or_default());
            text += &format!("{}\n", line.trim_end());
        }
        let explanation = self.report.styled_explanation();
        if !explanation.is_empty() {
            text += &format!("\n{explanation}");
        }

        // The first line may have left the screen.
        let mut closing =
            if passed { String::new() } else { format!("Verdict: {style}{verdict}{style:#}\n") };
        closing.extend(self.origin.iter().map(|it| printable(it) + "\n"));
        if let Some(path) = &self.saved {
            let answer = self.report.example.as_ref().and_then(Example::answer);
            let rest = if answer.is_some() { " and .out" } else { ", with no known answer" };
            closing += &printable(&format!("Saved as {}{rest}.\n", path.display()));
        }
        if self.seed.is_some() && self.status() == Status::FailingCase {
            closing += &format!("Repeat: {}\n", self.repeat_command());
        }
        if let Some(command) = self.report.replay.as_ref().filter(|_| self.saved.is_none()) {
            closing += &format!("To inspect it, or to keep it with --save:\n\n{command}\n");
        }
        if closing.is_empty() { text } else { text + "\n" + &closing }
    }

    fn json(&self) -> Value {
        let report = &self.report;
        let failing =
            report.example.as_ref().filter(|_| report.verdict != Verdict::Pass || self.ran_program);
        let exercised = report.exercised.iter().map(|(event, count)| (event.clone(), json!(count)));
        let fix = self.location.fix.as_ref().map(|Fix { line, before, after, cases, .. }| {
            json!({ "line": line, "before": before, "after": after, "cases": cases })
        });
        json!({
            "format": 1,
            "problem": self.problem,
            "source": self.source.as_ref().map(|path| path.to_string_lossy()),
            "package": self.in_package,
            "seed": self.seed,
            "verdict": report.verdict.to_string(),
            "cases": report.cases,
            "runs": report.runs,
            "unanswered": report.unanswered,
            "coverage": Vec::from_iter(report.coverage.iter().chain(&self.origin)),
            "first_failure": report.first_failure,
            "input": failing.map(|example| &example.input),
            "expected": failing.and_then(Example::answer),
            "actual": failing.map(|example| &example.actual),
            "mistake": report.mistake.map(|mistake| mistake.id),
            "directions": report.directions,
            "smallest": report.smallest,
            "size": report.size,
            "reason": report.summary,
            "symptoms": report.symptoms,
            "reasons": report.reasons,
            "suspects": self.location.suspects,
            "fix": fix,
            "warnings": report.warnings,
            "stderr": report.errors,
            "saved": self.saved.as_ref().map(|path| path.to_string_lossy()),
            "replay": report.replay,
            "exercised": serde_json::Map::from_iter(exercised),
        })
    }
}

/// JSON allows DEL and the C1 controls raw, but a terminal may act on them.
fn escape_controls(json: &str) -> String {
    let escape = |c: char| if c.is_control() { format!("\\u{:04x}", c as u32) } else { c.into() };
    json.chars().map(escape).collect()
}
