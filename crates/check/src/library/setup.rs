//! Makes a jury of a problem's folder, and gathers its fixed cases.

use std::path::Path;

use anyhow::Result;
use gridcheck_engine::jury::Examiner;
use gridcheck_engine::{InputFile, note};
use gridcheck_runner::Supervisor;

use super::Entry;
use super::files::Provider;
use crate::given::Fixed;
use crate::panel::Borrowing;
use crate::submissions::name_of;
use crate::workbench::Workbench;

impl Workbench<'_> {
    /// Fills the roles that no flag has filled.
    pub(crate) fn borrow(&mut self, entry: &Entry) -> Result<()> {
        self.note_if_unconfined();
        entry.notes.iter().for_each(|it| note(self.listener, it));
        let borrowing = Borrowing { plan: self.plan, entry, listener: self.listener };
        self.panel.borrow(&borrowing)?;

        let read = |path: &Path| Ok(InputFile::open(path)?);
        let print = |path: &Path| borrowing.single_input(path);
        let mut fixed = self.fixed_cases(&entry.contents.cases, &read)?;
        fixed.extend(self.fixed_cases(&entry.contents.single_generators, &print)?);
        fixed.sort_by_key(|it| it.input.len());
        if entry.metadata.is_output_only {
            let name = "the empty input".to_owned();
            fixed.push(Fixed { name, input: String::new(), answer: None, is_stated: false });
        }
        fixed.extend_from_slice(&self.fixed);
        self.fixed = fixed.into();
        Ok(())
    }

    /// One that cannot be had or is not legal costs a note, since the user cannot mend it.
    fn fixed_cases(
        &self,
        providers: &[Provider],
        open: &dyn Fn(&Path) -> Result<InputFile>,
    ) -> Result<Vec<Fixed>> {
        let examiner = Examiner::new(self.plan.problem(), self.panel.jury());
        let fixed = |Provider { path, answer }: &Provider| {
            let file = open(path)?;
            let input = examiner.problem.read(&file, self.listener)?;
            examiner.demand_valid(&input, &file)?;
            let text_of = |path: &Path| anyhow::Ok(InputFile::open(path)?.text()?.into_owned());
            anyhow::Ok(Fixed {
                name: name_of(path).into_owned(),
                input: examiner.domain.print(&input),
                answer: answer.as_deref().map(text_of).transpose()?,
                is_stated: false,
            })
        };
        let mut cases = Vec::new();
        for provider in providers {
            match fixed(provider) {
                Ok(case) => cases.push(case),
                Err(error) if Supervisor::is_interrupted() => return Err(error),
                Err(error) => note(self.listener, &format!("skipped a fixed case: {error:#}")),
            }
        }
        Ok(cases)
    }
}
