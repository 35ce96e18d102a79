//! The legal inputs of a problem: how they are printed, ordered, shrunk and generated.

use std::hash::Hash;

use crate::draw::Draw;

/// All that the shrinker needs. Every input that it gives is legal.
pub trait Inputs: Send + Sync {
    type Input: Clone + Eq + Hash + Send + Sync + 'static;

    fn print(&self, input: &Self::Input) -> String;
    fn rank(&self, input: &Self::Input) -> Rank;
    /// The size in words, such as "3 tiles (sum 8)".
    fn describe_size(&self, input: &Self::Input) -> String;

    /// The steps of the shrinker's pass of this number, or `None` past the last. The boldest is 0.
    fn pass<'a>(&'a self, number: usize, input: &'a Self::Input) -> Option<Steps<'a, Self::Input>>;
    /// Smaller inputs that go through the rules in many different ways: too many for a pass, but
    /// likelier to fail than guesses.
    fn survey_below(&self, _input: &Self::Input) -> Vec<Self::Input> {
        Vec::new()
    }
    /// A random input that may rank below this one.
    fn guess_below(&self, input: &Self::Input, draw: &mut Draw) -> Self::Input;
    /// Every input whose size is smaller, or `None` if they cannot be listed.
    fn all_below<'a>(&'a self, _input: &'a Self::Input) -> Option<Listing<'a, Self::Input>> {
        None
    }

    /// The steps of each pass in turn.
    fn passes<'a>(&'a self, input: &'a Self::Input) -> Listing<'a, Steps<'a, Self::Input>> {
        Box::new((0..).map_while(move |number| self.pass(number, input)))
    }
}

pub type Listing<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

/// A problem that makes its own cases.
pub trait Generate: Inputs {
    fn generate(&self, draw: &mut Draw) -> Self::Input;
    /// The same, or `None` if it was cancelled. Only an input that takes long to make asks.
    fn generate_unless(&self, _: Cancelled, draw: &mut Draw) -> Option<Self::Input> {
        Some(self.generate(draw))
    }
    /// How large the case of this number may be, whatever the seed.
    fn scale(&self, _number: u64) -> Scale {
        Scale::Small
    }
    /// A few inputs aimed at every rule and at both ends of every limit, densest first.
    fn aimed(&self) -> Vec<Self::Input> {
        Vec::new()
    }
    fn mutator(&self) -> Option<&dyn Mutator<Self::Input>> {
        None
    }
}

/// Says whether the work under way is no longer wanted.
pub type Cancelled<'a> = &'a dyn Fn() -> bool;

/// The classes of size between which a search divides its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Small,
    Medium,
    Large,
}

/// Makes inputs from what a search has learnt of the programs.
pub trait Mutator<Input>: Sync {
    /// An input in which a value or a size is at or next to one of these numbers, if any fits.
    fn featuring(&self, constants: &[i64], draw: &mut Draw) -> Option<Input>;
    /// An input a few edits away from this one.
    fn mutate(&self, input: &Input, constants: &[i64], draw: &mut Draw) -> Input;
}

/// Inputs near this one. The shrinker skips those that do not rank lower.
pub type Pass<P> = for<'a> fn(&'a P, &'a <P as Inputs>::Input) -> Steps<'a, <P as Inputs>::Input>;

/// What a pass proposes, in order. A step is `None` if its edit gives no legal input.
pub struct Steps<'a, I>(Box<dyn FnOnce(usize) -> Listing<'a, Option<I>> + 'a>);

impl<'a, I: 'a> Steps<'a, I> {
    /// For inputs that cost little to make.
    pub fn of(inputs: impl IntoIterator<Item = I> + 'a) -> Self {
        Self::lazy(inputs, Some)
    }

    /// Only the edits that the shrinker gets to are applied.
    pub fn lazy<Edit>(
        edits: impl IntoIterator<Item = Edit> + 'a,
        apply: impl FnMut(Edit) -> Option<I> + 'a,
    ) -> Self {
        Self(Box::new(|place| Box::new(edits.into_iter().skip(place).map(apply))))
    }

    pub fn map<J: 'a>(self, convert: fn(I) -> J) -> Steps<'a, J> {
        Steps(Box::new(move |place| Box::new(self.0(place).map(move |step| step.map(convert)))))
    }

    pub fn starting_at(self, place: usize) -> Listing<'a, Option<I>> {
        self.0(place)
    }
}

/// The order that the shrinker descends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// The measures that define "smallest", most important first. The first counts values.
    pub size: [u128; 3],
    /// Among inputs of one size, lower is easier to read.
    pub clutter: usize,
}

impl Rank {
    /// How many values the input has.
    pub fn values(self) -> u128 {
        self.size[0]
    }

    /// How large its values are in all.
    pub fn magnitude(self) -> u128 {
        self.size[1].saturating_add(self.size[2])
    }
}

/// A number, its half, its quarter and so on down to 1: the amounts by which a shrinker tries to cut.
pub fn halvings<N>(from: N) -> impl Iterator<Item = N> + Clone
where
    N: Copy + Ord + From<u8> + std::ops::Div<Output = N>,
{
    std::iter::successors(Some(from), |&by| Some(by / 2.into())).take_while(|&by| by > 0.into())
}
