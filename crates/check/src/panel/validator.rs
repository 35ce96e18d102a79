//! The programs that say whether an input is legal.

use std::ffi::OsStr;
use std::path::{self, Path};

use anyhow::{Result, bail, ensure};
use gridcheck_engine::Error;
use gridcheck_engine::jury::Validator;
use gridcheck_runner::{Ending, Mode, Options, Runner};

use super::crash::has_crashed;
use super::memo::Memo;
use super::tool::{self, Tool};
use crate::package::{Package, own_options};

/// All of them must accept an input.
pub(super) struct Validators {
    tools: Vec<Tool>,
    /// The exit statuses that accept.
    accepting: &'static [i32],
    /// For each group of tests, the arguments of each tool. A legal input fits some group.
    groups: Vec<Vec<Vec<String>>>,
    objections: Memo<Option<String>>,
    is_loose: bool,
}

impl Validators {
    pub(super) fn of_flag(source: &Path, options: &Options) -> Result<Self> {
        Ok(Self::of_tool(build(source, options)?))
    }

    pub(super) fn borrowed(tool: Tool) -> Self {
        Self { is_loose: true, ..Self::of_tool(tool) }
    }

    fn of_tool(tool: Tool) -> Self {
        let groups = vec![vec![Vec::new()]];
        let objections = Memo::of_objections();
        Self { tools: vec![tool], accepting: &[0, 42], groups, objections, is_loose: false }
    }

    pub(super) fn of_package(package: &Package, options: &Options) -> Result<Self> {
        let tools = package
            .validators
            .iter()
            .map(|it| build(it, &own_options(it, options)?))
            .collect::<Result<_>>()?;
        let groups = package.data.input_flags.clone();
        let objections = Memo::of_objections();
        Ok(Self { tools, accepting: &[42], groups, objections, is_loose: false })
    }

    pub(super) fn objection_of_group(
        &self,
        group: &[Vec<String>],
        input: &[u8],
    ) -> Result<Option<String>, Error> {
        for (tool, arguments) in self.tools.iter().zip(group) {
            let outcome = tool.run(&Vec::from_iter(arguments.iter().map(OsStr::new)), input)?;
            if has_crashed(&outcome) {
                return Err(tool.failure(&outcome, &String::from_utf8_lossy(input)));
            }
            match outcome.status {
                Some(status) if self.accepting.contains(&status) => {}
                Some(0) => return Ok(Some("It exited with 0, and only 42 accepts.".to_owned())),
                _ => return Ok(Some(tool::last_words(&outcome))),
            }
        }
        Ok(None)
    }
}

impl Validator for Validators {
    fn objection(&self, input: &[u8]) -> Result<Option<String>, Error> {
        self.objections.get_or(input, || {
            let mut first = None;
            for group in &self.groups {
                let Some(why) = self.objection_of_group(group, input)? else { return Ok(None) };
                first.get_or_insert(why);
            }
            Ok(first)
        })
    }

    fn is_loose(&self) -> bool {
        self.is_loose
    }
}

fn build(path: &Path, options: &Options) -> Result<Tool> {
    let or_else = "Or give --validator SOURCE, a program that exits 0 or 42 if its input is legal.";
    match path.extension().and_then(OsStr::to_str) {
        Some("viva") => bail!(
            "{} is written in VIVA, which is not supported. Write it as a .ctd file. {or_else}",
            path.display()
        ),
        Some("ctd") => {
            let Ok(converter) = Runner::of_command(&["pyctd".into()], &converting(options)) else {
                bail!(
                    "{} is written in Checktestdata, which needs `pyctd`; install it with \
                     `pip install checktestdata`. {or_else}",
                    path.display()
                )
            };
            checktestdata(&converter, path, options)
        }
        _ => Tool::build("validator", path, tool::TIME, options),
    }
}

fn converting(of_validator: &Options) -> Options {
    let mut options = Options::new(tool::TIME, 1 << 30);
    options.confined = of_validator.confined;
    options
}

/// The script becomes a Python program, which can run warm.
fn checktestdata(converter: &Runner, script: &Path, options: &Options) -> Result<Tool> {
    let source = converter.tool_folder().join("checktestdata.py");
    let absolute = path::absolute(script)?;
    let outcome = converter
        .run(b"", Mode::Tool(&[absolute.as_ref(), "--convert".as_ref(), source.as_ref()]))?;
    let title = format!("the validator {}", script.display());
    let (ending, errors) = (&outcome.ending, tool::quoted(&outcome.errors));
    ensure!(*ending == Ending::Finished, "pyctd cannot read {title}. {ending}{errors}");
    let mut tool = Tool::build("validator", &source, tool::TIME, options)?;
    tool.title = title;
    Ok(tool)
}
