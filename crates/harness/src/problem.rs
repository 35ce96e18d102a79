//! What a simulation gives the harness. Everything outside `tiles` and `dice` sees only this.

use std::hash::Hash;
use std::time::Duration;

use arbitrary::Unstructured;
use gridcheck_core::tiles::Backend;

use crate::text::{Fault, Reader};

pub(crate) trait Problem: Sync + Sized + 'static {
    type Input: Clone + Eq + Hash + Send + Sync + 'static;
    type Output;

    /// Whether `core` has backends for it, or one implementation that runs under every name.
    const HAS_BACKENDS: bool;
    /// The most bytes that `generate` reads.
    const ENTROPY: usize;
    /// The shrinker's steps, boldest first.
    const PASSES: &'static [Pass<Self>];
    const MISTAKES: &'static [Model<Self>];

    fn judge(&self) -> &Judge;

    /// Reads an input within the reader's bounds.
    fn parse(&self, reader: &mut Reader) -> Result<Self::Input, Fault>;
    fn print(&self, input: &Self::Input) -> String;
    fn print_output(&self, output: &Self::Output) -> String;

    /// The right answer, from `naive`, to an input within [`Bounds::Naive`].
    fn oracle(&self, input: &Self::Input) -> Self::Output;
    /// Why `naive` alone cannot answer this input, although it is within its bounds.
    fn naive_overflow(&self, _input: &Self::Input) -> Option<String> {
        None
    }
    /// Whether `naive` would take more than a moment.
    fn is_slow_for_naive(&self, _input: &Self::Input) -> bool {
        false
    }
    fn core(&self, input: &Self::Input, backend: Backend) -> Self::Output;
    /// The first part of `core` that differs from the oracle, and what it gives.
    fn core_mismatch(&self, input: &Self::Input) -> Option<(String, Self::Output)>;
    /// The same with the input among others, if `core` takes batches. It costs several times more.
    fn batch_mismatch(&self, _input: &Self::Input) -> Option<(String, Self::Output)> {
        None
    }

    /// An input within the judge's limits, from any bytes. Zeros give the simplest one.
    ///
    /// The first two bytes are a ticket. Consecutive cases get consecutive tickets, so a choice
    /// made from it covers all its options in turn instead of by chance.
    fn generate(&self, bytes: &mut Unstructured) -> Self::Input;
    /// A few inputs aimed at every rule and at both ends of every limit, densest first.
    fn aimed(&self) -> Vec<Self::Input>;

    /// The names of the events that `tally` counts.
    fn events(&self) -> Vec<String>;
    fn tally(&self, input: &Self::Input, counts: &mut [u64]);
    /// What makes this input unlike others, for choosing a varied suite.
    fn features(&self, input: &Self::Input) -> Vec<Feature>;

    fn rank(&self, input: &Self::Input) -> Rank;
    /// The size in words, such as "3 tiles (sum 8)".
    fn describe_size(&self, input: &Self::Input) -> String;
    /// Smaller inputs that go through the rules in many different ways: too many for a pass, but
    /// likelier to fail than guesses.
    fn survey_below(&self, _input: &Self::Input) -> Vec<Self::Input> {
        Vec::new()
    }
    /// A random legal input that may rank below this one.
    fn guess_below(&self, input: &Self::Input, bytes: &mut Unstructured) -> Self::Input;
    /// Every input within the judge's limits whose size is smaller.
    fn all_below(&self, input: &Self::Input) -> impl Iterator<Item = Self::Input>;

    /// The copy of the rules that an input goes through, where people write several.
    fn direction(&self, _input: &Self::Input) -> Option<&'static str> {
        None
    }

    /// The same input, turned to each direction.
    fn in_every_direction(&self, _input: &Self::Input) -> Vec<Self::Input> {
        Vec::new()
    }

    /// Draws the case. `ask` gives the candidate's output for another input.
    fn picture(&self, input: &Self::Input, answers: Answers, ask: Ask<Self>) -> Picture;

    /// The catalogue's mistakes that can occur within this judge's limits.
    fn mistakes(&self) -> impl Iterator<Item = &'static Model<Self>> {
        Self::MISTAKES.iter().filter(|model| (model.occurs)(self))
    }
}

/// Where a problem is set, and what its judge allows.
///
/// ```
/// assert_eq!(gridcheck_harness::Harness::named("23288")?.judge().time.as_secs(), 2);
/// # Ok::<(), gridcheck_harness::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Judge {
    /// The problem's name, such as `boj-23796`.
    pub name: &'static str,
    /// Other names for it.
    pub aliases: &'static [&'static str],
    /// What it is, in a few words.
    pub summary: &'static str,
    /// The CPU time of one case, for a compiled program.
    pub time: Duration,
    /// The memory of one case, in bytes.
    pub memory: u64,
}

/// How large an input may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bounds {
    Judge,
    Naive,
    Core,
}

/// A mistake from the catalogue.
///
/// ```
/// assert_eq!(gridcheck_harness::Harness::named("2048")?.mistakes()[0].id, "merge-twice");
/// # Ok::<(), gridcheck_harness::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Mistake {
    /// Its id, such as `merge-twice`.
    pub id: &'static str,
    /// What goes wrong, in a sentence.
    pub what: &'static str,
    /// How to fix it, in a sentence.
    pub fix: &'static str,
}

pub(crate) type Variant<P> = fn(&P, &<P as Problem>::Input) -> String;

pub(crate) struct Model<P: Problem> {
    pub(crate) mistake: Mistake,
    /// What the ways of making this mistake print. `--plant` uses the first.
    pub(crate) variants: &'static [Variant<P>],
    pub(crate) occurs: fn(&P) -> bool,
}

pub(crate) type Inputs<'a, P> = Box<dyn Iterator<Item = <P as Problem>::Input> + 'a>;

/// Legal inputs near this one. The shrinker skips those that do not rank lower.
pub(crate) type Pass<P> = for<'a> fn(&'a P, &'a <P as Problem>::Input) -> Inputs<'a, P>;

/// The order that the shrinker descends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    /// The measures that define "smallest", most important first.
    pub(crate) size: [u128; 3],
    /// Among inputs of one size, lower is easier to read.
    pub(crate) clutter: usize,
}

/// A family of features, and one member of it.
pub(crate) type Feature = (&'static str, [usize; 3]);

#[derive(Clone, Copy)]
pub(crate) struct Answers<'a> {
    pub(crate) expected: &'a str,
    /// The candidate's output, if it finished with a wrong one.
    pub(crate) wrong: Option<&'a str>,
}

pub(crate) type Ask<'a, P> = &'a mut dyn FnMut(&<P as Problem>::Input) -> Option<String>;

pub(crate) struct Picture {
    /// For a terminal 80 columns wide, with ANSI styles that add nothing the text does not say.
    pub(crate) text: String,
    /// The same case for the HTML page.
    pub(crate) scene: serde_json::Value,
    /// Whether the wrong output had a shape that could be drawn.
    pub(crate) shows_wrong: bool,
}
