//! Checks the submissions of a whole class.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use gridcheck_engine::{Event, Extent};

use crate::submissions;
use crate::workbench::{Checked, Job, Workbench};

const LOCATE_TIME: Duration = Duration::from_secs(4);

impl Workbench<'_> {
    /// Checks, locates and saves. One that cannot be checked stops no other.
    pub fn check_class(&self, sources: &[PathBuf]) -> Vec<Result<Checked>> {
        self.note_if_unconfined();
        (self.listener)(Event::Stage("submissions", Extent::Count(sources.len() as u64)));
        let check_one = |source: &PathBuf| -> Result<Checked> {
            // Every submission meets the same files, so one of them tells of those.
            let listener = &|event: Event| {
                if matches!(event, Event::Note(_)) && *source == sources[0] {
                    (self.listener)(event);
                }
            };
            let job = Job { listener, ..self.job_among_many(source, sources) };
            let checked = self.check(&job)?;
            let location = self.locate_within(&job, &checked, LOCATE_TIME);
            (self.listener)(Event::Passed(1));
            Ok(Checked { location, solution: None, ..checked })
        };
        let mut results = submissions::for_each(sources, self.plan.request.search.threads, |it| {
            check_one(it).with_context(|| format!("cannot check {}", it.display()))
        });
        // Only now, since a case saved earlier would be given to the later submissions alone.
        results.iter_mut().flatten().for_each(|checked| self.save(checked));
        results
    }
}
