//! What `find` and `assert_same` do, and what a fuzzer's find is put through.

use std::sync::Mutex;

use gridcheck_engine::isolate::{Job, Worker, write_errors};
use gridcheck_engine::{Error, Result};
use gridcheck_model::printable;
use gridcheck_model::text::output::first_characters;

use crate::conclusion::Conclusion;
use crate::functions::{Care, Functions};
use crate::investigate::investigate;
use crate::layout::Layout;
use crate::remote::{Remote, Trial, has_passed, serve};
use crate::saved::{Saved, Store};
use crate::search::{Settings, search};
use crate::shrink::Space;

#[track_caller]
pub(crate) fn find(functions: &dyn Functions, settings: Settings) -> Conclusion {
    in_a_worker(functions, &|space| {
        if settings.cases == Some(0) {
            return Err(Error::new("inconclusive: with `cases(0)` there is nothing to run"));
        }
        Ok(search(space, settings)?.map_or(Conclusion::Same, Conclusion::of))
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
            let is_stale = !now.as_ref().is_some_and(|text| saved.means(text));
            if is_stale {
                if !store.owns(&saved) {
                    continue;
                }
                let now = now.map_or("no input".to_owned(), |text| first_characters(&text, 200));
                tell_stale(&saved, &format!("its bytes make {now}"));
            }
            match space.remote.compare(&saved.bytes, Care::PATIENT)? {
                Trial::Same => has_replayed = true,
                Trial::Illegal if is_stale || !store.is_finder_of(&saved) => {}
                Trial::Illegal => {
                    warn(&format!("`assume` now refuses the saved case {}", saved.path.display()));
                }
                Trial::Failed(culprit, failure) => {
                    let finding = investigate(space, saved.bytes.clone(), culprit, failure)?;
                    return Ok(Conclusion::saved(finding, &store, Some(&saved)));
                }
            }
        }
        if settings.cases == Some(0) && !has_replayed {
            return Err(Error::new(
                "inconclusive: with `cases(0)` and no saved case to run, nothing ran",
            ));
        }
        Ok(search(space, settings)?
            .map_or(Conclusion::Same, |it| Conclusion::saved(it, &store, None)))
    })
}

/// Shrinks and saves one input, if it fails.
#[track_caller]
pub(crate) fn examine(functions: &dyn Functions, bytes: &[u8], store: &Store) -> Conclusion {
    in_a_worker(functions, &|space| {
        let Trial::Failed(culprit, failure) = space.remote.compare(bytes, Care::PATIENT)? else {
            return Ok(Conclusion::Same);
        };
        Ok(Conclusion::saved(investigate(space, bytes.to_vec(), culprit, failure)?, store, None))
    })
}

fn tell_stale(saved: &Saved, change: &str) {
    warn(&format!(
        "the saved case {} no longer means what it did. It was {}, and now {change}. Write that \
         input as a test of its own if it still matters, and delete the file.",
        saved.path.display(),
        first_characters(&saved.text, 200),
    ));
}

/// Past the test harness's capture, which would hide it while the test passes.
fn warn(message: &str) {
    write_errors(&printable(&format!("warning: {message}\n")));
}

#[track_caller]
fn in_a_worker(
    functions: &dyn Functions,
    job: &dyn Fn(&Space) -> Result<Conclusion>,
) -> Conclusion {
    Worker::run(Job {
        serve: &|request, milestone| serve(functions, request, milestone),
        has_passed,
        work: &|worker| {
            let space = Space { remote: Remote(worker), layout: &Mutex::new(Layout::new()) };
            job(&space).unwrap_or_else(|error| Conclusion::Error(error.to_string()))
        },
        memorize: Conclusion::memorize,
        recall: Conclusion::recall,
    })
}
