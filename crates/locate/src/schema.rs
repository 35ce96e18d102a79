//! Mutant schemata: one program that holds many edits, so that one build and one warm host serve
//! them all. A first line of the input, which the program proper never sees, picks the edit.
//!
//! Python's schema is a loader that gets the edited source itself. In the other languages each
//! *site*, which is a statement or an expression, becomes a choice among its variants.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use std::time::Duration;

use crate::edits::{Edit, Kind};
use crate::mentions::lines_mentioned;
use crate::site::Role;
use crate::source::{Language, Source, children, field};
use crate::splice::Splice;

/// What all variants may add up to. The build takes time, and a Java method holds 64 KiB of code.
const MAX_VARIANT_BYTES: usize = 70_000;
/// Each variant is on lines of its own between these, so that an error in it can be told by its line.
const VARIANT: &str = "/*gridcheck edit ";
const RESUME: &str = "/*gridcheck source*/";

/// A source with some of its edits behind a switch.
pub struct Schema<'a> {
    source: &'a Source,
    edits: &'a [Edit],
    /// The edits that it holds, by their index, each with its site.
    held: BTreeMap<usize, (Role, Range<usize>)>,
    /// What picks each of them. Those of one site are consecutive.
    numbers: BTreeMap<usize, usize>,
    /// The edits that no site can hold, such as a change of type. Each needs a build of its own.
    pub standalone: Vec<usize>,
}

impl<'a> Schema<'a> {
    /// Takes as many of the edits as fit, from the first on.
    pub fn new(source: &'a Source, edits: &'a [Edit]) -> Self {
        let (mut held, mut standalone, mut bytes) = (BTreeMap::new(), Vec::new(), 0);
        for (index, edit) in edits.iter().enumerate() {
            match source.site_of(edit) {
                Some((role, site)) if bytes + site.len() <= MAX_VARIANT_BYTES => {
                    bytes += site.len() + if site.is_empty() { 0 } else { 10 };
                    held.insert(index, (role, site));
                }
                Some(_) => {}
                None if matches!(edit.kind, Kind::Depth | Kind::Flow | Kind::VariableForNumber) => {
                }
                None => standalone.push(index),
            }
        }
        let mut schema = Self { source, edits, held, numbers: BTreeMap::new(), standalone };
        schema.renumber();
        schema
    }

    /// The indexes of the edits that it holds, in order.
    pub fn held(&self) -> Vec<usize> {
        self.held.keys().copied().collect()
    }

    /// What the program must get for this input to meet this edit, or no edit. Python and Java then
    /// fail by themselves after `time`, which spares their warm host.
    pub fn input(&self, edit: Option<usize>, time: Duration, input: &str) -> String {
        let (source, milliseconds) = (self.source, time.as_millis().clamp(1, 9_999_999));
        if source.language == Language::Python {
            let text =
                edit.map_or_else(|| source.text.clone(), |it| source.edited(&self.edits[it]));
            return format!("{:07} {milliseconds:07}\n{text}{input}", text.len());
        }
        format!("{:07} {milliseconds:07}\n{input}", edit.map_or(0, |it| self.numbers[&it]))
    }

    /// The program.
    pub fn text(&self) -> String {
        let (source, mut splice) = (self.source, Splice::default());
        let whole = 0..source.text.len();
        match source.language {
            Language::Python => {
                // The warm host imports beforehand what the text mentions.
                let imports = source.text.lines().filter(|line| line.contains("import "));
                let comments = String::from_iter(imports.map(|line| format!("# {line}\n")));
                return include_str!("../support/switch.py").to_owned() + &comments;
            }
            Language::C | Language::Cpp => {
                splice.wrap(whole, concat!(include_str!("../support/switch.h"), "#line 1\n"), "");
            }
            Language::Java => {
                splice.wrap(whole, "", include_str!("../support/Switch.java"));
                let classes = children(source.root()).filter(|it| it.kind() == "class_declaration");
                for body in classes.filter_map(|it| field(it, "body")) {
                    let inside = body.start_byte() + 1..body.end_byte();
                    splice.wrap(inside, "static { GridcheckSwitch.read(); }", "");
                }
            }
        }
        for ((role, start, end), edits) in self.sites() {
            let (before, after) = self.choice(role, start..end, &edits);
            splice.wrap(start..end, before, &after);
        }
        splice.apply(&source.text)
    }

    /// What goes before and after a site to make it a choice.
    fn choice(&self, role: Role, span: Range<usize>, edits: &[usize]) -> (String, String) {
        let is_java = self.source.language == Language::Java;
        let (switch, edit) = if is_java {
            ("GridcheckSwitch.idle", "GridcheckSwitch.EDIT")
        } else {
            ("gridcheck_idle", "gridcheck_edit")
        };
        // One test skips all the variants, so that a site costs little unless its edit is on.
        let (first, last) = (self.numbers[&edits[0]], self.numbers[&edits[edits.len() - 1]]);
        let idle = format!("{switch}({first}, {last})");
        let open = match (role, is_java) {
            (Role::Statement, _) => "{",
            (Role::Condition, false) => "!!(",
            (Role::Effect, false) => "(void)(",
            _ => "(",
        };
        let mut after = String::new();
        for (number, &index) in (first..).zip(edits) {
            after += &match (role, number == last) {
                (Role::Statement, false) => format!("}} else if ({edit} == {number})"),
                (Role::Statement, true) => "} else".to_owned(),
                (_, false) => format!(") : {edit} == {number} ?"),
                (_, true) => ") :".to_owned(),
            };
            let variant = self.source.edited_within(span.clone(), &self.edits[index]);
            after += &format!("\n{VARIANT}{index}*/{open}{variant}");
        }
        let (before, close) = match (role, is_java) {
            (Role::Statement, _) => (format!("{{if ({idle}) {{"), "}}"),
            (Role::Effect, true) => (format!("GridcheckSwitch.use({idle} ? ("), "))"),
            _ => (format!(" ({idle} ? {open}"), "))"),
        };
        (before, format!("{after}{close}\n{RESUME}"))
    }

    /// The edits of each site.
    fn sites(&self) -> BTreeMap<(Role, usize, usize), Vec<usize>> {
        let mut sites: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (&index, (role, span)) in &self.held {
            sites.entry((*role, span.start, span.end)).or_default().push(index);
        }
        sites
    }

    fn renumber(&mut self) {
        self.numbers = self.sites().into_values().flatten().zip(1..).collect();
    }

    /// Drops the edits that a compiler's errors blame, and says whether there were any.
    pub fn drop_refused(&mut self, log: &str, file: &str) -> bool {
        let text = self.text();
        let start = text.find("#line 1\n").filter(|_| self.source.language.is_c_family());
        let own = start.map_or(&*text, |at| &text[at + "#line 1\n".len()..]);
        // For each line of the schema, the edit that it belongs to and the line of the source.
        let (mut owners, mut edit, mut line, mut is_variant) = (Vec::new(), None, 0, false);
        for text in own.lines() {
            if let Some(rest) = text.strip_prefix(VARIANT) {
                (edit, is_variant) = (rest.split('*').next().and_then(|it| it.parse().ok()), true);
            } else if text.starts_with(RESUME) {
                (edit, is_variant) = (None, false);
            } else if !is_variant {
                line += 1;
            }
            owners.push((edit, line));
        }
        let is_error = |it: &&str| {
            ["error", "required from", "expansion of"].iter().any(|word| it.contains(word))
        };
        let errors = log.lines().filter(is_error).flat_map(|it| lines_mentioned(it, file));
        let (mut edits, mut lines) = (HashSet::<usize>::new(), HashSet::new());
        for &(edit, line) in errors.filter_map(|it| owners.get(it.checked_sub(1)?)) {
            _ = if let Some(edit) = edit { edits.insert(edit) } else { lines.insert(line) };
        }
        // Java finds a missing return or an unassigned variable far from the edit that is to blame.
        let blames_flow = !lines.is_empty() && self.source.language == Language::Java;
        let (before, all) = (self.held.len(), self.edits);
        self.held.retain(|index, (role, _)| {
            let edit = &all[*index];
            let may_change_flow = matches!(
                edit.kind,
                Kind::Flow | Kind::Deletion | Kind::Depth | Kind::VariablesSwapped
            ) || *role == Role::Statement
                && self
                    .source
                    .at(edit.span.end..self.source.text.len())
                    .trim_start()
                    .starts_with('=');
            !(edits.contains(index) || lines.contains(&edit.line) || blames_flow && may_change_flow)
        });
        self.renumber();
        self.held.len() < before
    }
}
