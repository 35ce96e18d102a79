//! What a job comes to: a finding is saved, and put in words.

use gridcheck_engine::isolate::{pack, unpack};

use crate::investigate::{Finding, Repeats};
use crate::remote::{Culprit, to_text};
use crate::report::report;
use crate::saved::{Saved, Store};

pub(crate) enum Conclusion {
    Same,
    Failed {
        bytes: Vec<u8>,
        report: String,
    },
    /// Nothing can be said of the fast function.
    Error(String),
}

impl Conclusion {
    pub(crate) fn of(finding: Finding) -> Self {
        Self::ending_with(finding, false, &[])
    }

    /// Saves the case, unless no later run could repeat it or the fast function is not to blame.
    pub(crate) fn saved(finding: Finding, store: &Store, replayed: Option<&Saved>) -> Self {
        let mut lines = Vec::new();
        lines.extend(replayed.map(|it| format!("The saved case {} fails.", it.path.display())));
        let mut is_in_a_file = replayed.is_some_and(|saved| saved.means(&finding.case.text));
        if finding.culprit == Culprit::Fast && finding.repeats != Repeats::Never && !is_in_a_file {
            match store.save(&finding.case) {
                Ok(path) => {
                    is_in_a_file = true;
                    lines.push(format!("Saved in {}", path.display()));
                    lines.push("It runs first from now on. Commit it.".to_owned());
                }
                Err(error) => lines.push(format!("error: {error}")),
            }
        }
        Self::ending_with(finding, is_in_a_file, &lines)
    }

    fn ending_with(finding: Finding, is_in_a_file: bool, last_lines: &[String]) -> Self {
        let bytes = finding.case.bytes.clone();
        match finding.culprit {
            Culprit::Fast => {
                Self::Failed { bytes, report: report(finding, is_in_a_file, last_lines) }
            }
            Culprit::Plain => Self::Error(report(finding, is_in_a_file, last_lines)),
        }
    }

    /// For a second run of the test, which does not do the job again.
    pub(crate) fn memorize(&self) -> Vec<u8> {
        match self {
            Self::Same => Vec::new(),
            Self::Failed { bytes, report } => pack(&[bytes, report.as_bytes()]),
            Self::Error(message) => pack(&[message.as_bytes()]),
        }
    }

    pub(crate) fn recall(memory: &[u8]) -> Self {
        match unpack(memory)[..] {
            [bytes, report] => Self::Failed { bytes: bytes.to_vec(), report: to_text(report) },
            [message] => Self::Error(to_text(message)),
            _ => Self::Same,
        }
    }
}
