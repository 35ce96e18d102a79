//! What `find` and `assert_same` do, and what a fuzzer's find is put through.

use std::sync::Mutex;

use gridcheck_engine::isolate::{Entry, Limit, Worker, pack, unpack, write_errors};
use gridcheck_engine::{Error, Result};
use gridcheck_model::printable;
use gridcheck_model::text::output::first_characters;

use crate::functions::{Care, Functions};
use crate::investigate::{Finding, Repeats, investigate};
use crate::layout::Layout;
use crate::remote::{Culprit, Remote, Trial, serve, to_text};
use crate::report::report;
use crate::saved::{Saved, Store};
use crate::search::{Settings, search};
use crate::shrink::Space;

pub(crate) enum Conclusion {
    Same,
    Failed {
        bytes: Vec<u8>,
        report: String,
    },
    /// Nothing can be said of the fast function.
    Error(String),
}

#[track_caller]
pub(crate) fn find(functions: &dyn Functions, settings: Settings) -> Conclusion {
    in_a_worker(functions, &|space| {
        if settings.cases == Some(0) {
            return Err(Error::new("inconclusive: with `cases(0)` there is nothing to run"));
        }
        Ok(search(space, settings)?.map_or(Conclusion::Same, |finding| conclude(finding, None)))
    })
}

#[track_caller]
pub(crate) fn assert_same(
    functions: &dyn Functions,
    settings: Settings,
    input_type: &'static str,
) -> Conclusion {
    let store = Store::of(input_type);
    in_a_worker(functions, &|space| {
        store.orphans().iter().for_each(|it| tell_stale(it, "the pair takes another type"));
        let mut has_replayed = false;
        for saved in store.cases()? {
            let now = space.remote.read(&saved.bytes).map(|reading| reading.text);
            if !now.as_ref().is_some_and(|text| saved.means(text)) {
                if !store.owns(&saved) {
                    continue;
                }
                let now = now.map_or("no input".to_owned(), |text| first_characters(&text, 200));
                tell_stale(&saved, &format!("its bytes make {now}"));
            }
            has_replayed = true;
            if let Some(finding) = try_one(space, &saved.bytes)? {
                return Ok(save(&store, finding, Some(&saved)));
            }
        }
        if settings.cases == Some(0) && !has_replayed {
            return Err(Error::new("inconclusive: with `cases(0)` and no saved case, nothing ran"));
        }
        Ok(search(space, settings)?.map_or(Conclusion::Same, |it| save(&store, it, None)))
    })
}

/// Shrinks and saves one input, if it fails.
#[track_caller]
pub(crate) fn examine(functions: &dyn Functions, bytes: &[u8], store: &Store) -> Conclusion {
    in_a_worker(functions, &|space| {
        Ok(try_one(space, bytes)?.map_or(Conclusion::Same, |finding| save(store, finding, None)))
    })
}

fn try_one(space: &Space, bytes: &[u8]) -> Result<Option<Finding>> {
    match space.remote.compare(bytes, Care { patience: Limit::HANG, is_thorough: false })? {
        Trial::Same | Trial::Illegal => Ok(None),
        Trial::Failed(culprit, failure) => {
            investigate(space, bytes.to_vec(), culprit, failure).map(Some)
        }
    }
}

/// Past the test harness's capture, which would hide it while the test passes.
fn tell_stale(saved: &Saved, change: &str) {
    write_errors(&printable(&format!(
        "warning: the saved case {} no longer means what it did. It was {}, and now {change}. Write \
         that input as a test of its own if it still matters, and delete the file.\n",
        saved.path.display(),
        first_characters(&saved.text, 200),
    )));
}

/// Saves the case, unless no later run could repeat it or the fast function is not to blame.
fn save(store: &Store, finding: Finding, replayed: Option<&Saved>) -> Conclusion {
    let mut whereabouts = Vec::new();
    whereabouts.extend(replayed.map(|it| format!("The saved case {} fails.", it.path.display())));
    let is_known = replayed.is_some_and(|saved| saved.means(&finding.case.text));
    if finding.culprit == Culprit::Fast && finding.repeats != Repeats::Never && !is_known {
        whereabouts.push(match store.save(&finding.case) {
            Ok(path) => {
                format!("Saved in {}\nIt runs first from now on. Commit it.", path.display())
            }
            Err(error) => return conclude_unsaved(finding, &error),
        });
    }
    conclude(finding, Some(whereabouts.join("\n")).filter(|it| !it.is_empty()).as_deref())
}

fn conclude_unsaved(finding: Finding, error: &Error) -> Conclusion {
    let bytes = finding.case.bytes.clone();
    Conclusion::Failed { bytes, report: format!("{}\nerror: {error}\n", report(finding, None)) }
}

fn conclude(finding: Finding, whereabouts: Option<&str>) -> Conclusion {
    let (bytes, culprit) = (finding.case.bytes.clone(), finding.culprit);
    let report = report(finding, whereabouts);
    match culprit {
        Culprit::Fast => Conclusion::Failed { bytes, report },
        Culprit::Plain => Conclusion::Error(report),
    }
}

#[track_caller]
fn in_a_worker(
    functions: &dyn Functions,
    job: &dyn Fn(&Space) -> Result<Conclusion>,
) -> Conclusion {
    let serve = |request: &[u8], milestone: &dyn Fn()| serve(functions, request, milestone);
    let worker = match Worker::enter(&serve) {
        Entry::Begun(worker) => worker,
        Entry::Recalled(result) => {
            return match unpack(&result)[..] {
                [bytes, report] => {
                    Conclusion::Failed { bytes: bytes.to_vec(), report: to_text(report) }
                }
                [message] => Conclusion::Error(to_text(message)),
                _ => Conclusion::Same,
            };
        }
    };
    let space = Space { remote: Remote(&worker), layout: &Mutex::new(Layout::new()) };
    let conclusion = job(&space).unwrap_or_else(|error| Conclusion::Error(error.to_string()));
    worker.finish(match &conclusion {
        Conclusion::Same => Vec::new(),
        Conclusion::Failed { bytes, report } => pack(&[bytes, report.as_bytes()]),
        Conclusion::Error(message) => pack(&[message.as_bytes()]),
    });
    conclusion
}
