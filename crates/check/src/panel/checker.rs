//! A program that judges an output, by testlib's convention or by Kattis's.
//!
//! | | Arguments | Standard input | Accepts | Rejects |
//! | --- | --- | --- | --- | --- |
//! | testlib | input, output, answer | | 0 | 1, 2, 4, 8, or any score |
//! | Kattis | input, answer, feedback folder, flags | output | 42 | 43 |

use std::ffi::OsStr;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;
use gridcheck_engine::Error;
use gridcheck_model::text::encoding::to_bytes;
use gridcheck_runner::{Options, Outcome};

use super::crash::has_crashed;
use super::memo::Memo;
use super::tool::{self, Tool};

/// How testlib's message starts for a score. The status of `_pc(0)` is 0, as if it accepted.
const SCORES: [&str; 2] = ["partially correct (", "points "];

type Objection = Result<Option<String>, Error>;

#[derive(Clone, Copy)]
enum Convention {
    Testlib,
    Kattis,
}

pub(super) struct Checker {
    tool: Tool,
    flags: Vec<String>,
    /// Unknown until a verdict has shown it. The first that is asked for is on a known answer.
    convention: OnceLock<Convention>,
    objections: Memo<Option<String>>,
    /// Whether it gets outputs with no blanks at the ends of their lines, nor at their end.
    expects_trimmed: bool,
    /// Set once the tests have shown that an output will not do as an answer file.
    pub(super) needs_answer_files: AtomicBool,
}

/// One question to the checker, with its texts written to files.
struct Case<'a> {
    input: &'a str,
    output: &'a str,
    flags: &'a [String],
    folder: PathBuf,
}

impl Checker {
    pub(super) fn of_flag(source: &Path, options: &Options) -> Result<Self> {
        Ok(Self::of_tool(Tool::build("checker", source, tool::TIME, options)?))
    }

    /// It is called as testcase-ac calls it.
    pub(super) fn borrowed(tool: Tool) -> Self {
        Self {
            convention: Convention::Testlib.into(),
            expects_trimmed: true,
            ..Self::of_tool(tool)
        }
    }

    fn of_tool(tool: Tool) -> Self {
        let objections = Memo::of_objections();
        Self {
            tool,
            flags: Vec::new(),
            convention: OnceLock::new(),
            objections,
            expects_trimmed: false,
            needs_answer_files: false.into(),
        }
    }

    pub(super) fn of_package(source: &Path, flags: Vec<String>, options: &Options) -> Result<Self> {
        Ok(Self { flags, convention: Convention::Kattis.into(), ..Self::of_flag(source, options)? })
    }

    /// The objection under other flags than those of the package's tests.
    pub(super) fn objection_with(
        &self,
        flags: &[String],
        input: &str,
        output: &str,
        answer: &str,
    ) -> Objection {
        let temporary = tempfile::tempdir_in(self.tool.folder()).map_err(unwritable)?;
        let folder = path::absolute(temporary.path()).map_err(unwritable)?;
        for (name, text) in [("input", input), ("output", output), ("answer", answer)] {
            fs::write(folder.join(name), to_bytes(text)).map_err(unwritable)?;
        }
        let case = Case { input, output, flags, folder };
        match self.convention.get() {
            Some(Convention::Testlib) => self.as_testlib(&case),
            Some(Convention::Kattis) => self.as_kattis(&case),
            None => self.by_trial(&case),
        }
    }

    /// Only testlib's convention accepts with 0, and only Kattis's gives a verdict with 42 or 43.
    fn by_trial(&self, case: &Case) -> Objection {
        let as_testlib = self.as_testlib(case);
        if matches!(as_testlib, Ok(None)) {
            self.convention.get_or_init(|| Convention::Testlib);
            return as_testlib;
        }
        match (self.as_kattis(case), as_testlib) {
            (Ok(objection), _) => {
                self.convention.get_or_init(|| Convention::Kattis);
                Ok(objection)
            }
            (Err(error), _) if error.is_interruption() => Err(error),
            (Err(as_kattis), Err(as_testlib))
                if as_kattis.to_string() != as_testlib.to_string() =>
            {
                Err(Error::new(format!(
                    "called as testlib does, {as_testlib}\n\nCalled as Kattis does, {as_kattis}"
                )))
            }
            (_, as_testlib) => as_testlib,
        }
    }

    fn as_testlib(&self, case: &Case) -> Objection {
        let paths = ["input", "output", "answer"].map(|name| case.folder.join(name));
        let outcome = self.tool.run(&paths.each_ref().map(|path| path.as_os_str()), b"")?;
        let is_score =
            SCORES.iter().any(|it| outcome.errors.lines().any(|line| line.starts_with(it)));
        match outcome.status {
            Some(0) if !is_score => Ok(None),
            Some(1 | 2 | 4 | 8) if !has_crashed(&outcome) => Ok(Some(tool::last_words(&outcome))),
            Some(_) if is_score => Ok(Some(tool::last_words(&outcome))),
            _ => Err(self.failure(&outcome, case)),
        }
    }

    fn as_kattis(&self, case: &Case) -> Objection {
        let paths = ["input", "answer", "feedback/"].map(|name| case.folder.join(name));
        let flags = case.flags.iter().map(OsStr::new);
        let arguments = Vec::from_iter(paths.iter().map(|path| path.as_os_str()).chain(flags));
        fs::create_dir(&paths[2]).map_err(unwritable)?;
        let mut outcome = self.tool.run(&arguments, &to_bytes(case.output))?;
        let feedback = ["judgeerror.txt", "judgemessage.txt", "teammessage.txt"].map(|name| {
            String::from_utf8_lossy(&fs::read(paths[2].join(name)).unwrap_or_default()).into_owned()
        });
        let message = feedback.iter().map(|it| it.trim()).find(|it| !it.is_empty());
        match (outcome.status, message) {
            (Some(42), _) => Ok(None),
            (Some(43), None) => Ok(Some(tool::last_words(&outcome))),
            (Some(43), Some(message)) => Ok(Some(
                message.replace("\r\n", " ").replace('\n', " ").chars().take(300).collect(),
            )),
            _ => {
                outcome.errors.extend(message);
                Err(self.failure(&outcome, case))
            }
        }
    }

    fn failure(&self, outcome: &Outcome, case: &Case) -> Error {
        let failure = self.tool.failure(outcome, case.input);
        Error::new(format!("{failure}\nThe output:{}", tool::quoted(case.output)))
    }
}

impl gridcheck_engine::jury::Checker for Checker {
    fn objection(&self, input: &str, output: &str, answer: &str) -> Objection {
        self.objections.get_or([input, output, answer], || {
            if self.expects_trimmed {
                return self.objection_with(&self.flags, input, &trimmed(output), &trimmed(answer));
            }
            self.objection_with(&self.flags, input, output, answer)
        })
    }

    fn takes_output_as_answer(&self) -> bool {
        !self.needs_answer_files.load(Relaxed)
    }
}

fn trimmed(output: &str) -> String {
    Vec::from_iter(output.trim_ascii_end().lines().map(str::trim_ascii_end)).join("\n")
}

fn unwritable(cause: std::io::Error) -> Error {
    Error::new(format!("cannot write the checker's files: {cause}"))
}
