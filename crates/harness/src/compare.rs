//! Compares the oracle with `core`, or with a planted mistake, on a folder and on generated cases.

use std::path::Path;

use gridcheck_calls::Script;
use gridcheck_engine::cases::Cases;
use gridcheck_engine::domain::{Domain, Input};
use gridcheck_engine::findings::Findings;
use gridcheck_engine::investigate::{conclude, unrepeated};
use gridcheck_engine::jury::{Candidate, Examiner, Jury};
use gridcheck_engine::search::{self, Aids, FailingCase, Searched};
use gridcheck_engine::subject::{Budget, Failure, Subject};
use gridcheck_engine::{
    InputFile, Listener, Oracle, Problem, Report, Result, Run, Search, Verdict, note, store,
};
use gridcheck_model::{Comparison, Draw, printable};

use crate::core::CoreCases;
use crate::{Harness, core, read};

impl Harness {
    /// Compares `naive` with every backend of `core`, or with a planted mistake in their place.
    pub fn compare(
        &self,
        search: &Search,
        plant: Option<&str>,
        listener: Listener,
    ) -> Result<Report> {
        let planted = plant.map(|id| self.planted(id)).transpose()?;
        let paths = store::named_inputs(search.from.as_deref())?;
        for (passed, path) in (0..).zip(&paths) {
            if let Some(findings) = self.try_file(path, plant, listener)? {
                let label = Some(printable(&path.to_string_lossy()));
                return Ok(Findings { label, ..findings.after(passed) }.into());
            }
        }
        let findings = if let Some(planted) = planted {
            let examiner = Examiner::new(self, Jury::default());
            let subject = examiner.subject(Candidate::Function(&planted));
            let examine = |_, input: &Input| self.examine(input, plant, listener);
            generated(self.domain(), &subject, search, listener, &examine)
        } else {
            let wide = self.widened(None);
            let calls = &wide.scripts();
            let script = |number| calls.inputs().generate(&mut Draw::seeded(search.seed, number));
            generated(calls.inputs(), &core::subject(calls), search, listener, &|number, _| {
                // These ran in the same child, and so may have left something behind.
                let count = (number % Budget::CORE.chunk) as usize + 1;
                let earlier = |back: usize| script(number - back as u64).get::<Script>().clone();
                wide.examine_scripts(count, &earlier, listener)
            })
        };
        Ok(findings?.after(paths.len() as u64).into())
    }

    /// Holds a file's answer to the oracle, and then `core` or the mistake to that.
    fn try_file(
        &self,
        path: &Path,
        plant: Option<&str>,
        listener: Listener,
    ) -> Result<Option<Findings>> {
        let file = InputFile::open(path)?;
        let wide = self.widened(plant);
        let answer = store::answer_to(path);
        if answer.is_none() {
            let path = path.display();
            note(listener, &format!("{path} has no .out file, so the oracle gives its answer"));
        }
        // This cannot be shrunk, because the file has no answer for any other input.
        let refuted = |input: String, given: String, right: String, oracle: &str, path: &Path| {
            let cause = format!("{} does not hold the answer that {oracle} gives.", path.display());
            let run = Run { verdict: Verdict::WrongAnswer, cause, ..Run::finished(right) };
            Ok(Some(Findings::of_case(input, Failure { expected: Some(given), run })))
        };

        if let (Some(script), None) = (read::script(&file), plant) {
            let script = script?;
            if let Some(path) = answer {
                let given = InputFile::open(&path)?.text()?.into_owned();
                let right = script.answered().to_string();
                if !Comparison::Tokens.agrees(&given, &right) {
                    return refuted(script.to_string(), given, right, "the oracle", &path);
                }
            }
            return wide.examine_scripts(1, &|_| script.clone(), listener);
        }
        let (input, oracle) = match self.read(&file, listener) {
            Ok(input) => (input, "naive"),
            Err(error) if plant.is_some() => return self.read_oversized(&file).and(Err(error)),
            Err(_) => (self.read_oversized(&file)?, "the oracle"),
        };
        if let Some(path) = answer {
            let given = read::answer(&InputFile::open(&path)?, listener)?;
            let right = self.answer(&input);
            if given != right {
                return refuted(self.0.print(&input), given, right, oracle, &path);
            }
        }
        wide.examine(&input, plant, listener)
    }
}

/// Searches, and has `examine` make the findings of the first failing case and its number.
pub(crate) fn generated(
    domain: &dyn Domain,
    subject: &Subject,
    search: &Search,
    listener: Listener,
    examine: &dyn Fn(u64, &Input) -> Result<Option<Findings>>,
) -> Result<Findings> {
    let cases = Cases::seeded(domain, search.cases, search.seed);
    let aids = Aids { tally: domain.tally(), ..Aids::default() };
    match search::first_failure(&cases, subject, aids, search, listener)? {
        Searched::Failed(FailingCase { number, input, failure, .. }) => {
            let findings = examine(number, &input)?;
            Ok(findings.unwrap_or_else(|| unrepeated(domain.print(&input), failure)).after(number))
        }
        passed => conclude(domain, &cases, subject, passed, search, listener),
    }
}
