//! Experiments that tell whether a program uses a file in place of a standard stream.

use std::fs;

use crate::error::Result;
use crate::files;
use crate::outcome::{Ending, Outcome};
use crate::runner::Runner;

impl Runner {
    /// The file that the program reads in place of standard input, if it can be shown to. It must
    /// do the same with no input at all, and either say that the file is missing or behave
    /// differently once it is there.
    pub fn file_read(&self, input: &str, errors: &str) -> Result<Option<String>> {
        let missing = files::missing_in(errors);
        let names = self.source().map(|(_, text)| files::named_in(text)).unwrap_or_default();
        if missing.is_none() && names.is_empty() {
            return Ok(None);
        }
        let behaviour = |standard_input: &str, file: Option<&String>| {
            self.with_slot(standard_input.as_bytes(), |slot| {
                if let Some(path) = file.map(|name| slot.home.join(name)) {
                    let _ = path.parent().map(fs::create_dir_all);
                    let _ = fs::write(path, input);
                }
                let Outcome { ending, output, errors, .. } = self.run_in(slot, &[], self.limits)?;
                let mut written = files::take_all(&slot.home);
                written.retain(|(_, bytes)| bytes != input.as_bytes());
                Ok((ending, output, errors, written))
            })
        };
        let usual = behaviour(input, None)?;
        if behaviour("", None)? != usual {
            return Ok(None);
        }
        if let Some(missing) = missing {
            return Ok(Some(missing.to_owned()));
        }
        for name in names {
            if behaviour(input, Some(&name))? != usual {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }

    /// The file that the program writes its answer to, if it prints none.
    pub fn file_written(&self, input: &str) -> Result<Option<String>> {
        self.with_slot(input.as_bytes(), |slot| {
            let Outcome { ending, output, .. } = self.run_in(slot, &[], self.limits)?;
            let is_silent = ending == Ending::Finished && output.trim().is_empty();
            Ok(if is_silent { files::answer_in(&slot.home) } else { None })
        })
    }
}
