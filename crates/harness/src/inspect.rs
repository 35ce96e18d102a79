//! Reruns one text case or fuzz artifact, and explains it.

use std::path::Path;

use gridcheck_calls::Script;
use gridcheck_engine::domain::Input;
use gridcheck_engine::findings::Findings;
use gridcheck_engine::{InputFile, Listener, Problem, Report, Result, Run, note};
use gridcheck_model::Draw;

use crate::core::CoreCases;
use crate::{Harness, read};

impl Harness {
    /// Reruns a text case or a fuzz artifact, shrinks it if it fails, and explains it.
    pub fn inspect(
        &self,
        file: &InputFile,
        plant: Option<&str>,
        listener: Listener,
    ) -> Result<Report> {
        let wide = self.widened(plant);
        if let (Some(script), None) = (read::script(file), plant) {
            return wide.inspect_script(script?, listener);
        }
        let input = if may_be_artifact(file) && self.read_oversized(file).is_err() {
            note(listener, &format!("{} is read as a fuzz artifact", file.name()));
            if plant.is_none() {
                return wide.inspect_script(wide.0.script_of_bytes(file.bytes()), listener);
            }
            wide.0.generate(&mut Draw::of_bytes(file.bytes()))
        } else {
            wide.read(file, listener)?
        };
        let failure = wide.examine(&input, plant, listener)?;
        Ok(failure.unwrap_or_else(|| illustrate(&wide, &input)).into())
    }

    fn inspect_script(&self, script: Script, listener: Listener) -> Result<Report> {
        let failure = self.examine_scripts(1, &|_| script.clone(), listener)?;
        let findings = failure.unwrap_or_else(|| match self.0.as_plain(&script) {
            Some(input) => illustrate(self, &input),
            None => illustrate(&self.scripts(), &Input::new(script)),
        });
        Ok(findings.into())
    }
}

fn illustrate(cases: &dyn CoreCases, input: &Input) -> Findings {
    let expected = cases.expected(input);
    Findings::of_pass(cases.inputs(), input, Some(expected.clone()), Run::finished(expected))
}

/// Any bytes make a case for the generator, so a damaged text case must not be taken for them.
/// An artifact has a name that libFuzzer gives, or is a short binary file of no other known kind.
fn may_be_artifact(file: &InputFile) -> bool {
    const PREFIXES: [&str; 6] =
        ["crash-", "timeout-", "oom-", "leak-", "slow-unit-", "minimized-from-"];
    const LIBFUZZER_MAX_BYTES: usize = 4096;
    let path = Path::new(file.name());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let named = PREFIXES.iter().any(|prefix| name.starts_with(prefix))
        || (name.len() == 40 && name.bytes().all(|byte| byte.is_ascii_hexdigit()));
    path.extension().is_none_or(|extension| extension == "bin")
        && (named || (file.bytes().len() <= LIBFUZZER_MAX_BYTES && file.text().is_err()))
}
