//! The public type, which ties compiling, reading, generating and shrinking together.

use std::ops::Range;
mod generating;
mod inputs;

use std::sync::Arc;
use std::time::Duration;

use crate::build::Plan;
use crate::compile::compile;
use crate::error::Result;
use crate::generate::Shapes;
use crate::python::{self, PythonReader};
use crate::read::read;
use crate::schema::Schema;
use crate::shrink::Editor;
use crate::syntax::{Sample, Settings, parse, with_empty_input};
use crate::unread::Unread;
use crate::{Values, independent, several};
use gridcheck_model::text::diagnostic::Diagnostic;
use gridcheck_model::{Comparison, Inputs, Site};

/// The budget for finding a first input, in values tried times rules.
const MAX_WORK: usize = 60_000_000;

#[derive(Clone, Debug)]
pub struct Described(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    source: String,
    settings: Settings,
    samples: Vec<Sample>,
    unread: Unread,
    schema: Schema,
    plan: Plan,
    /// The simplest input that was found, which proves that a legal one exists.
    first: Values,
}

impl Described {
    pub fn new(source: &str) -> Result<Self, Diagnostic> {
        Self::within(source, MAX_WORK)
    }

    /// Gives up on finding an input far sooner, for a caller that tries many descriptions.
    pub fn new_quickly(source: &str) -> Result<Self, Diagnostic> {
        Self::within(source, MAX_WORK / 100)
    }

    /// Only the settings and the samples, for a draft whose input is not yet described.
    pub fn without_input(source: &str) -> Result<Self, Diagnostic> {
        Self::new(&with_empty_input(source))
    }

    fn within(source: &str, max_work: usize) -> Result<Self, Diagnostic> {
        let parts = || -> Result<Parts> {
            let tree = parse(source)?;
            let schema = compile(source, &tree)?;
            let plan = Plan::new(&schema);
            let first = generating::first_input(&schema, &plan, max_work)?;
            Ok(Parts {
                source: source.to_owned(),
                settings: tree.settings,
                samples: tree.samples,
                unread: Unread::find(source),
                schema,
                plan,
                first,
            })
        };
        Ok(Self(Arc::new(parts().map_err(|error| error.in_text(source))?)))
    }

    pub fn time(&self) -> Duration {
        self.0.settings.time.unwrap_or(Duration::from_secs(2))
    }

    pub fn memory(&self) -> u64 {
        self.0.settings.memory.unwrap_or(512 << 20)
    }

    pub fn comparison(&self) -> Comparison {
        self.0.settings.comparison.unwrap_or(Comparison::Tokens)
    }

    /// Compares outputs in another way, unless it has been cloned.
    pub fn with_comparison(mut self, comparison: Comparison) -> Option<Self> {
        Arc::get_mut(&mut self.0)?.settings.comparison = Some(comparison);
        Some(self)
    }

    /// A copy that compares outputs in another way. It is compiled again.
    pub fn compared_by(&self, comparison: Comparison) -> Option<Self> {
        Self::new(&self.0.source).ok()?.with_comparison(comparison)
    }

    /// Python that reads an input into its names, of which none is one of `reserved`.
    pub fn python_reader(&self, reserved: &[&str]) -> Result<PythonReader, String> {
        python::reader(&self.0.schema, reserved)
    }

    #[cfg(test)]
    pub(crate) fn schema(&self) -> &Schema {
        &self.0.schema
    }

    pub fn site(&self) -> Site {
        self.0.settings.site.unwrap_or(Site::Baekjoon)
    }

    /// Whether the time limit was given, and is not the default.
    pub fn states_time(&self) -> bool {
        self.0.settings.time.is_some()
    }

    /// Whether the memory limit was given, and is not the default.
    pub fn states_memory(&self) -> bool {
        self.0.settings.memory.is_some()
    }

    /// Whether the way to compare outputs was given, and is not the default.
    pub fn states_comparison(&self) -> bool {
        self.0.settings.comparison.is_some()
    }

    /// Whether the judge was named, and is not the default.
    pub fn states_site(&self) -> bool {
        self.0.settings.site.is_some()
    }

    /// Whether two outputs that do not agree may both be right.
    pub fn has_several_answers(&self) -> bool {
        self.0.settings.has_several_answers
    }

    /// What is printed if there is no solution.
    pub fn impossible(&self) -> Option<&str> {
        self.0.settings.impossible.as_deref()
    }

    /// Whether two outputs cannot both be right, even if several answers are. False when in doubt.
    pub fn must_differ(&self, expected: &str, actual: &str) -> bool {
        several::must_differ(self.comparison(), self.impossible(), [expected, actual])
    }

    /// They are not checked against the rules, so `read` may refuse one.
    pub fn samples(&self) -> &[Sample] {
        &self.0.samples
    }

    /// The words of each `# unread:` line, but for those that hold another reading.
    pub fn unread(&self) -> &[String] {
        &self.0.unread.rules
    }

    /// The words of every `# unread:` line.
    pub fn unread_lines(&self) -> impl Iterator<Item = &String> {
        self.unread().iter().chain(self.0.unread.readings.iter().map(|it| &it.words))
    }

    /// The words of the first `# unread:` line on whose other reading this input is illegal.
    pub fn other_reading_refuses(&self, input: &Values) -> Option<String> {
        let Parts { unread, source, .. } = &*self.0;
        if unread.readings.is_empty() {
            return None;
        }
        // Another constraint may change how values are stored, so the input goes by its text.
        let text = self.print(input);
        let refusal = unread.readings.iter().find(|it| read(&it.schema, source, &text).is_err());
        refusal.map(|it| it.words.clone())
    }

    pub fn read(&self, text: &str) -> Result<Values, Diagnostic> {
        read(&self.0.schema, &self.0.source, text).map_err(|error| error.in_text(text))
    }

    /// How many rounds the block of `tests` has, or 0 if there is no such block.
    pub fn count_tests(&self, input: &Values) -> usize {
        self.0.schema.tests.map_or(0, |axis| input.count(axis))
    }

    /// The input with only these of its tests, counted from 0, if that is legal.
    pub fn only_tests(&self, input: &Values, kept: Range<usize>) -> Option<Values> {
        let edited = independent::only_tests(&self.0.schema, input, kept.clone())?;
        let Parts { schema, source, .. } = &*self.0;
        let legal = read(schema, source, &self.print(&edited)).ok()?;
        (self.count_tests(&legal) == kept.len()).then_some(legal)
    }

    /// Every value of a name, in the order of the input. A matrix goes row by row.
    pub fn values_of<'a>(&self, input: &'a Values, name: &str) -> &'a [i64] {
        let var = self.0.schema.variables.iter().position(|variable| variable.name == name);
        var.map_or(&[], |var| &input.columns[var])
    }

    /// The simplest input that is known.
    pub fn simplest(&self) -> &Values {
        &self.0.first
    }

    pub fn shapes(&self) -> Shapes<'_> {
        Shapes::new(&self.0.schema, &self.0.plan)
    }

    fn edit<'a>(&'a self, input: &'a Values) -> Editor<'a> {
        Editor { schema: &self.0.schema, plan: &self.0.plan, input }
    }
}
