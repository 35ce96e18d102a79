//! Results go to standard output. Progress, notes and errors go to standard error.

use std::fmt;
use std::io::{ErrorKind, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result};
use gridcheck_engine::{Event, Extent, lock};
use gridcheck_model::printable;
use gridcheck_model::text::style::{HEADING, Style, WRONG};
use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Whether the reader of standard output has gone.
#[allow(dead_code, reason = "the light program ends by itself")]
pub(crate) fn is_closed() -> bool {
    IS_CLOSED.load(Relaxed)
}

/// Styles are dropped unless this is a terminal that wants them.
pub(crate) fn print(text: &str) -> Result<()> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        // The reader has what it wanted, and the exit code still tells the result.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            IS_CLOSED.store(true, Relaxed);
            Ok(())
        }
        result => result.context("cannot write to standard output"),
    }
}

pub(crate) fn note(message: &str) {
    tell(HEADING, "note", message);
}

pub(crate) fn error(message: &str) {
    tell(WRONG, "error", message);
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

/// A bar for each stage in turn. It is drawn only on a terminal, and cleared when it is dropped.
pub(crate) struct Progress {
    problem: String,
    /// Says why a bar stands still, if it knows.
    remark: fn() -> String,
    bar: Mutex<ProgressBar>,
}

impl Progress {
    pub(crate) fn new(problem: &str, remark: fn() -> String) -> Self {
        Self { problem: printable(problem), remark, bar: Mutex::new(ProgressBar::hidden()) }
    }

    pub(crate) fn clear(&self) {
        *lock(&self.bar) = ProgressBar::hidden();
    }

    /// Prints a result above the bar.
    #[allow(dead_code, reason = "the light program prints only at the end")]
    pub(crate) fn print(&self, text: &str) -> Result<()> {
        lock(&self.bar).suspend(|| print(text))
    }

    pub(crate) fn listen(&self, event: Event) {
        let bar = lock(&self.bar).clone();
        match event {
            Event::Stage(name, extent) => {
                bar.finish_and_clear();
                *lock(&self.bar) = self.start(name, extent);
            }
            Event::Step(name) => bar.set_message(name.to_owned()),
            Event::Passed(cases) => bar.inc(cases),
            Event::Shrinking => {
                bar.set_message("");
                bar.set_style(self.style("{spinner} a case failed; shrinking it, {elapsed}{msg}"));
            }
            Event::Shrunk(size) => bar.set_message(format!(", now {size}")),
            Event::Note(_) => bar.suspend(|| notes(event)),
        }
    }

    fn start(&self, name: &str, extent: Extent) -> ProgressBar {
        let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
        bar.set_style(match extent {
            Extent::Unknown => self.style("{spinner} {elapsed} {msg}"),
            Extent::Count(count) => {
                bar.set_length(count);
                self.style("{bar:30} {human_pos}/{human_len} {msg}")
            }
            Extent::CasesFor(time) => self.style(&format!(
                "{{spinner}} {{human_pos}} cases, {{elapsed}} of about {}s {{msg}}",
                time.as_secs()
            )),
            Extent::AtMost(time) => {
                self.style(&format!("{name} {{timer}} {{msg}}")).with_key("timer", timer(time))
            }
        });
        bar.set_prefix(self.problem.clone());
        if !matches!(extent, Extent::AtMost(_)) {
            bar.set_message(name.to_owned());
        }
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        bar
    }

    fn style(&self, template: &str) -> ProgressStyle {
        let remark = self.remark;
        let style = ProgressStyle::with_template(&format!("{{prefix}} {template}{{remark}}"));
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
        style.with_key("remark", move |_: &ProgressState, line: &mut dyn fmt::Write| {
            let _ = line.write_str(&remark());
        })
    }
}

/// Draws a bar that fills as this time passes.
fn timer(time: Duration) -> impl Fn(&ProgressState, &mut dyn fmt::Write) + Clone {
    const WIDTH: f32 = 20.0;
    move |state, line| {
        let full = (WIDTH * state.elapsed().div_duration_f32(time)).min(WIDTH) as usize;
        let _ = write!(line, "{}{}", "█".repeat(full), "░".repeat(WIDTH as usize - full));
    }
}
