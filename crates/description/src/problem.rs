//! The public type, which ties compiling, reading, generating and shrinking together.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use crate::build::{DeadEnd, Effect, Plan, min_values_in};
use crate::compile::compile;
use crate::error::{Result, refuse};
use crate::generate::{FIRST_CASES, Profile, Shapes, Sizes, generate, suite_order};
use crate::print::print;
use crate::propagate::{Propagator, Target};
use crate::python::{self, PythonReader};
use crate::read::read;
use crate::schema::{Kind, MAX_VALUES, ROOT, Role, Schema, VarId, decimal};
use crate::shrink::{Editor, all_below, rank};
use crate::syntax::{Sample, Settings, parse, with_empty_input};
use crate::unread::Unread;
use crate::{Scope, Set, Values, independent, several, show};
use gridcheck_model::text::diagnostic::Diagnostic;
use gridcheck_model::text::output::counted;
use gridcheck_model::{
    Answers, Ask, Cancelled, Comparison, Draw, Explain, Generate, Inputs, Mutator, Picture, Rank,
    Scale, Site, SizeRange, Steps,
};

/// After this many dead ends, generation gives up and returns the first input.
const MAX_DEAD_ENDS: usize = 100;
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
            let first = first_input(&schema, &plan, max_work)?;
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

    /// An input of a few thousand values at most. A draw of all zeros gives the simplest.
    pub fn generate_modest(&self, draw: &mut Draw) -> Values {
        self.generate_with(Profile::modest(draw), draw)
    }

    /// Endless cases for a test suite: the first cases of a search, reordered so that any prefix
    /// has small and large ones, and then modest ones.
    pub fn for_a_suite(&self, seed: u64) -> impl Iterator<Item = Values> {
        let seeded = move |number| Draw::seeded(seed, number);
        let first = suite_order().map(move |number| self.generate(&mut seeded(number)));
        first.chain((FIRST_CASES..).map(move |number| self.generate_modest(&mut seeded(number))))
    }

    /// The simplest input that is known.
    pub fn simplest(&self) -> &Values {
        &self.0.first
    }

    pub fn shapes(&self) -> Shapes<'_> {
        Shapes::new(&self.0.schema, &self.0.plan)
    }

    fn generate_with(&self, profile: Profile, draw: &mut Draw) -> Values {
        self.try_generate(profile, draw, &|| false)
    }

    /// Gives the first input in place of one that is cancelled or cannot be found.
    fn try_generate(&self, profile: Profile, draw: &mut Draw, is_cancelled: Cancelled) -> Values {
        let (Parts { schema, plan, first, .. }, mut dead_ends) = (&*self.0, 0..MAX_DEAD_ENDS);
        let found =
            generate(schema, plan, profile, draw, is_cancelled, |_| dead_ends.next().is_none());
        self.mutated(found.unwrap_or_else(|| first.clone()), profile.mutations, &[], draw)
    }

    fn mutated(&self, input: Values, edits: usize, constants: &[i64], draw: &mut Draw) -> Values {
        (0..edits)
            .fold(input, |input, _| self.edit(&input).mutate(constants, draw).unwrap_or(input))
    }

    /// The sizes and the single whole numbers, which a report names.
    fn measures(&self) -> impl Iterator<Item = VarId> {
        let Parts { schema, plan, .. } = &*self.0;
        (0..schema.variables.len()).filter(|&var| {
            let it = &schema.variables[var];
            let is_single = it.role == Role::Explicit && it.axis == ROOT;
            (is_single || plan.variables[var].effect == Effect::Size)
                && (it.kind, it.places()) == (Kind::Number, 0)
        })
    }

    fn edit<'a>(&'a self, input: &'a Values) -> Editor<'a> {
        Editor { schema: &self.0.schema, plan: &self.0.plan, input }
    }
}

/// Finds a legal input, or else blames the rule that caused the most dead ends.
fn first_input(schema: &Schema, plan: &Plan, max_work: usize) -> Result<Values> {
    let bounds: Vec<_> = schema.variables.iter().map(|variable| variable.domain.hull()).collect();
    let (scope, target) = (&Scope::empty(schema), Target::Fold(usize::MAX)); // No target.
    let propagator = Propagator::new(scope, &bounds, target);
    let widest =
        || schema.axes.iter().max_by_key(|it| propagator.bounds_of(&it.length).map(|it| it.low));
    let span = widest().map_or(0..0, |axis| axis.span.clone());
    if min_values_in(&propagator, &schema.lines) > MAX_VALUES as i128 {
        let message = format!("even the smallest input is past the limit of {MAX_VALUES} values");
        return refuse(&span, message, "lower the least that this length can be");
    }
    let (mut work, mut refusals) = (0, vec![0; schema.rules.len()]);
    let gives_up = |dead_end: DeadEnd| {
        dead_end.rule.into_iter().for_each(|rule| refusals[rule] += 1);
        // The constants stand for the overhead of an attempt, so that empty ones are not free.
        work += (dead_end.work + 20) * (schema.rules.len() + 10);
        work > max_work
    };
    let profile = Profile { radius: 0, ..Profile::small(0) };
    if let Some(input) =
        generate(schema, plan, profile, &mut Draw::seeded(0, 0), &|| false, gives_up)
    {
        return Ok(input);
    }
    let blamed = (0..refusals.len()).filter(|&rule| refusals[rule] > 0);
    let Some(rule) = blamed.max_by_key(|&rule| refusals[rule]) else {
        let hint =
            format!("a length must be 0 or more, and an input has at most {MAX_VALUES} values");
        return refuse(&span, "no input was found", hint);
    };
    let hint =
        "it may contradict another or divide by zero; if it is only rarely true, narrow the bounds";
    refuse(&schema.rules[rule].span, "no input was found that meets this constraint", hint)
}

impl Generate for Described {
    fn generate(&self, draw: &mut Draw) -> Values {
        self.generate_with(Profile::of_case(&self.0.plan, draw), draw)
    }

    fn generate_unless(&self, is_cancelled: Cancelled, draw: &mut Draw) -> Option<Values> {
        let input = self.try_generate(Profile::of_case(&self.0.plan, draw), draw, is_cancelled);
        (!is_cancelled()).then_some(input)
    }

    fn scale(&self, number: u64) -> Scale {
        Profile::of_case(&self.0.plan, &mut Draw::seeded(0, number)).scale()
    }

    fn mutator(&self) -> Option<&dyn Mutator<Values>> {
        Some(self)
    }
}

impl Mutator<Values> for Described {
    fn featuring(&self, constants: &[i64], draw: &mut Draw) -> Option<Values> {
        let Parts { schema, plan, .. } = &*self.0;
        let near = constants.iter().flat_map(|it| [0, 1, -1].map(|step| it.saturating_add(step)));
        // Chance finds the values near the simplest one.
        let fits = |&(var, value): &(VarId, i64)| {
            let it = &schema.variables[var];
            it.kind == Kind::Number
                && it.role != Role::Round
                && it.domain.contains(value)
                && value.abs_diff(it.simplest) > 4
        };
        let pins = near.flat_map(|value| (0..schema.variables.len()).map(move |var| (var, value)));
        let pins = Vec::from_iter(pins.filter(fits));
        let (var, value) = pins[draw.ticket().checked_rem(pins.len())?];
        Some(self.generate_with(Profile::featuring(plan, var, value, draw), draw))
    }

    fn mutate(&self, input: &Values, constants: &[i64], draw: &mut Draw) -> Values {
        self.mutated(input.clone(), draw.pick(&[1, 1, 2, 3, 5]), constants, draw)
    }
}

impl Inputs for Described {
    type Input = Values;

    fn print(&self, input: &Values) -> String {
        print(&self.0.schema, input)
    }

    fn rank(&self, input: &Values) -> Rank {
        rank(&self.0.schema, input)
    }

    fn describe_size(&self, input: &Values) -> String {
        let Parts { schema, plan, .. } = &*self.0;
        let values = counted(rank(schema, input).values() as u64, "value");
        let is_shown = |&var: &usize| {
            plan.variables[var].effect == Effect::Size && schema.variables[var].axis == ROOT
        };
        let sizes = (0..schema.variables.len()).filter(is_shown).take(4);
        let show = |var: usize| {
            let variable = &schema.variables[var];
            let value = decimal(input.columns[var][0].into(), variable.places(), false);
            format!("{} = {value}", variable.name)
        };
        let sizes: Vec<_> = sizes.map(show).collect();
        if sizes.is_empty() { values } else { format!("{values} ({})", sizes.join(", ")) }
    }

    fn pass<'a>(&'a self, number: usize, input: &'a Values) -> Option<Steps<'a, Values>> {
        let passes = [
            Editor::trim,
            Editor::reset_all,
            Editor::trim_and_raise,
            Editor::cut,
            Editor::reset_chunks,
            Editor::compress,
            Editor::lower_together,
            Editor::lower_each,
            Editor::negate,
            Editor::merge_neighbours,
            Editor::swap_labels,
            Editor::borrow,
        ];
        passes.get(number).map(|pass| pass(self.edit(input)))
    }

    fn guess_below(&self, input: &Values, draw: &mut Draw) -> Values {
        // Two guesses in three mutate the input. The third is a fresh input of about its size.
        if draw.below(3) > 0 {
            return self.edit(input).mutate_below(draw).unwrap_or_else(|| input.clone());
        }
        // The components of the size are described in `shrink/rank.rs`.
        let [values, singles, others] = self.rank(input).size;
        let sizes = Sizes::Mixed(values.min(40) as u64);
        let radius = draw.pick(&[1, 2, 3, singles, singles, others]).min(u64::MAX.into()) as u64;
        let profile = Profile { sizes, budget: values as usize, radius, ..Profile::small(0) };
        self.generate_with(profile, draw)
    }

    fn all_below<'a>(&'a self, input: &'a Values) -> Option<gridcheck_model::Listing<'a, Values>> {
        Some(Box::new(all_below(&self.0.schema, &self.0.plan, input)?.into_iter()))
    }
}

impl Explain for Described {
    fn sizes(&self, input: &Values) -> Vec<SizeRange<'_>> {
        let schema = &self.0.schema;
        let range = |var| {
            let values = || input.occurrences(schema, var).map(|(_, value)| value);
            Some([values().min()?, values().max()?])
        };
        self.measures().map(|var| (schema.variables[var].name.as_str(), range(var))).collect()
    }

    fn bounds(&self) -> Vec<SizeRange<'_>> {
        let variables = self.measures().map(|var| &self.0.schema.variables[var]);
        let ends = |domain: &Set| [0, domain.last_index()].map(|index| domain.nth(index));
        variables.map(|it| (it.name.as_str(), Some(ends(&it.domain)))).collect()
    }

    fn listing(
        &self,
        input: &Values,
        still_fails: &mut dyn FnMut(&Values) -> bool,
    ) -> Option<String> {
        let Parts { schema, plan, source, .. } = &*self.0;
        let irrelevant = show::input::irrelevant_values(schema, plan, input, still_fails);
        Some(show::input::list(schema, source, input, irrelevant))
    }

    fn picture(&self, _: &Values, answers: Answers, _: Ask<Self>) -> Option<Picture> {
        gridcheck_model::text::difference::compare(self.comparison(), answers)
    }
}
