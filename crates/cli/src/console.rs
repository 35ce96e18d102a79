//! Results go to standard output. Progress, notes and errors go to standard error.

use std::io::{ErrorKind, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use gridcheck_harness::{Event, printable};
use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use crate::waiting;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();

/// Styles are dropped unless this is a terminal that wants them.
pub(crate) fn print(text: &str) -> Result<()> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        // The reader has what it wanted, and the exit code still tells the result.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

pub(crate) fn note(message: &str) {
    tell(BOLD, "note", message);
}

pub(crate) fn error(message: &str) {
    tell(BAD, "error", message);
}

fn tell(style: Style, label: &str, message: &str) {
    // If even this cannot be written, there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(message));
}

/// The listener of a job that shows no progress.
pub(crate) fn notes(event: Event) {
    if let Event::Note(message) = event {
        note(message);
    }
}

/// A bar that is drawn only on a terminal, and cleared when it is dropped.
pub(crate) struct Progress(ProgressBar);

impl Progress {
    pub(crate) fn new(problem: &str, cases: u64) -> Self {
        let bar = ProgressBar::new(cases)
            .with_prefix(printable(problem))
            .with_finish(ProgressFinish::AndClear);
        bar.set_style(style("{prefix} {bar:30} {human_pos}/{human_len} {msg}{waiting}"));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self(bar)
    }

    /// For a job with no cases to count.
    pub(crate) fn spinner(problem: &'static str) -> Self {
        let progress = Self::new(problem, 0);
        progress.0.set_style(style("{prefix} {spinner} {elapsed}"));
        progress
    }

    /// For a search that the clock ends sooner than its count.
    pub(crate) fn run_for(&self, time: Duration) {
        let limit = format!("of about {}s", time.as_secs());
        let template =
            ["{prefix} {spinner} {human_pos} cases, {elapsed}", &limit, "{msg}{waiting}"];
        self.0.set_style(style(&template.join(" ")));
    }

    /// A bar that fills as this time passes.
    pub(crate) fn timer(job: &'static str, time: Duration) -> Self {
        const WIDTH: f32 = 20.0;
        let bar = move |state: &ProgressState, line: &mut dyn std::fmt::Write| {
            let full = (WIDTH * state.elapsed().div_duration_f32(time)).min(WIDTH) as usize;
            let _ = write!(line, "{}{}", "█".repeat(full), "░".repeat(WIDTH as usize - full));
        };
        let progress = Self::new(job, 0);
        progress.0.set_style(style("{prefix} {timer} {msg}").with_key("timer", bar));
        progress
    }

    pub(crate) fn stage(&self, name: &'static str) {
        self.0.set_message(name);
    }

    pub(crate) fn listen(&self, event: Event) {
        match event {
            Event::Passed(cases) => self.0.inc(cases),
            Event::Shrinking => {
                self.0.set_style(style(
                    "{prefix} {spinner} a case failed; shrinking it, {elapsed}{msg}{waiting}",
                ));
            }
            Event::Shrunk(size) => self.0.set_message(format!(", now {size}")),
            other => self.0.suspend(|| notes(other)),
        }
    }
}

fn style(template: &str) -> ProgressStyle {
    let waiting = |_: &ProgressState, line: &mut dyn std::fmt::Write| {
        let _ = line.write_str(&waiting::remark());
    };
    let style = ProgressStyle::with_template(template);
    style.unwrap_or_else(|_| ProgressStyle::default_bar()).with_key("waiting", waiting)
}
