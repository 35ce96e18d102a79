//! The legal inputs of any problem behind one type, so that the engine is not generic.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use gridcheck_model::{
    Answers, Ask, Cancelled, Catalogue, Draw, Explain, Feature, Generate, Hypothesis, Inputs,
    Listing, Mutator, Picture, Rank, Scale, SizeRange, Steps, Symptom, Tally, fingerprint,
};

/// How a problem's inputs are made, shrunk and shown. [`Erased`] makes one of any typed problem.
pub trait Domain: Explain<Input = Input> + Generate {}

/// An input of any domain. A clone shares it.
#[derive(Clone)]
pub struct Input(Arc<dyn Value>);

trait Value: Any + Send + Sync {
    fn fingerprint(&self) -> u64;
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + Eq + Hash + Send + Sync> Value for T {
    fn fingerprint(&self) -> u64 {
        fingerprint(self)
    }
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl Input {
    pub fn new<T: Any + Eq + Hash + Send + Sync>(value: T) -> Self {
        Self(Arc::new(value))
    }

    pub fn get<T: Any>(&self) -> &T {
        (&*self.0 as &dyn Any).downcast_ref().expect("a domain is given only its own inputs")
    }
}

impl Hash for Input {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(Value::fingerprint(&*self.0));
    }
}

impl PartialEq for Input {
    fn eq(&self, other: &Self) -> bool {
        Value::equals(&*self.0, &*other.0)
    }
}

impl Eq for Input {}

/// A typed problem as a [`Domain`]. Each method only converts the inputs.
#[derive(Clone, Debug)]
pub struct Erased<P>(pub P);

impl<P: Explain + Generate> Domain for Erased<P> {}

fn all<T: Any + Eq + Hash + Send + Sync>(typed: Vec<T>) -> Vec<Input> {
    typed.into_iter().map(Input::new).collect()
}

impl<P: Inputs> Inputs for Erased<P> {
    type Input = Input;

    fn print(&self, input: &Input) -> String {
        self.0.print(input.get())
    }
    fn rank(&self, input: &Input) -> Rank {
        self.0.rank(input.get())
    }
    fn describe_size(&self, input: &Input) -> String {
        self.0.describe_size(input.get())
    }
    fn pass<'a>(&'a self, number: usize, input: &'a Input) -> Option<Steps<'a, Input>> {
        Some(self.0.pass(number, input.get())?.map(Input::new))
    }
    fn survey_below(&self, input: &Input) -> Vec<Input> {
        all(self.0.survey_below(input.get()))
    }
    fn guess_below(&self, input: &Input, draw: &mut Draw) -> Input {
        Input::new(self.0.guess_below(input.get(), draw))
    }
    fn all_below<'a>(&'a self, input: &'a Input) -> Option<Listing<'a, Input>> {
        Some(Box::new(self.0.all_below(input.get())?.map(Input::new)))
    }
}

impl<P: Generate> Generate for Erased<P> {
    fn generate(&self, draw: &mut Draw) -> Input {
        Input::new(self.0.generate(draw))
    }
    fn generate_unless(&self, is_cancelled: Cancelled, draw: &mut Draw) -> Option<Input> {
        self.0.generate_unless(is_cancelled, draw).map(Input::new)
    }
    fn scale(&self, number: u64) -> Scale {
        self.0.scale(number)
    }
    fn aimed(&self) -> Vec<Input> {
        all(self.0.aimed())
    }
    fn mutator(&self) -> Option<&dyn Mutator<Input>> {
        self.0.mutator().map(|_| self as _)
    }
}

impl<P: Explain> Explain for Erased<P> {
    fn picture(&self, input: &Input, answers: Answers, ask: Ask<Self>) -> Option<Picture> {
        self.0.picture(input.get(), answers, &mut |other| ask(&Input::new(other.clone())))
    }
    fn listing(&self, input: &Input, fails: &mut dyn FnMut(&Input) -> bool) -> Option<String> {
        self.0.listing(input.get(), &mut |other| fails(&Input::new(other.clone())))
    }
    fn sizes(&self, input: &Input) -> Vec<SizeRange<'_>> {
        self.0.sizes(input.get())
    }
    fn bounds(&self) -> Vec<SizeRange<'_>> {
        self.0.bounds()
    }
    fn answer_within(&self, output: &str, right: &str) -> Option<String> {
        self.0.answer_within(output, right)
    }
    fn catalogue(&self) -> Option<&dyn Catalogue<Input>> {
        self.0.catalogue().map(|_| self as _)
    }
    fn tally(&self) -> Option<&dyn Tally<Input>> {
        self.0.tally().map(|_| self as _)
    }
}

fn offered<T>(part: Option<T>) -> T {
    part.expect("an erased problem offers only the parts that the typed one has")
}

impl<P: Generate> Mutator<Input> for Erased<P> {
    fn featuring(&self, constants: &[i64], draw: &mut Draw) -> Option<Input> {
        offered(self.0.mutator()).featuring(constants, draw).map(Input::new)
    }
    fn mutate(&self, input: &Input, constants: &[i64], draw: &mut Draw) -> Input {
        Input::new(offered(self.0.mutator()).mutate(input.get(), constants, draw))
    }
}

impl<P: Explain> Tally<Input> for Erased<P> {
    fn events(&self) -> Vec<String> {
        offered(self.0.tally()).events()
    }
    fn count(&self, input: &Input, counts: &mut [u64]) {
        offered(self.0.tally()).count(input.get(), counts);
    }
}

fn erased<T: Any>(Hypothesis { mistake, detail, predict }: Hypothesis<T>) -> Hypothesis<Input> {
    Hypothesis { mistake, detail, predict: Box::new(move |input| predict(input.get())) }
}

impl<P: Explain> Catalogue<Input> for Erased<P> {
    fn hypotheses(&self) -> Vec<Hypothesis<'_, Input>> {
        offered(self.0.catalogue()).hypotheses().into_iter().map(erased).collect()
    }
    fn families(&self) -> Vec<Hypothesis<'_, Input>> {
        offered(self.0.catalogue()).families().into_iter().map(erased).collect()
    }
    fn right_answer(&self, input: &Input) -> Option<String> {
        offered(self.0.catalogue()).right_answer(input.get())
    }
    fn separating_inputs(&self) -> Vec<Input> {
        all(offered(self.0.catalogue()).separating_inputs())
    }
    fn symptoms(&self, input: &Input, output: &str) -> Vec<Symptom> {
        offered(self.0.catalogue()).symptoms(input.get(), output)
    }
    fn traits(&self, input: &Input) -> Vec<String> {
        offered(self.0.catalogue()).traits(input.get())
    }
    fn probes(&self, failing: &Input) -> Vec<Input> {
        all(offered(self.0.catalogue()).probes(failing.get()))
    }
    fn features(&self, input: &Input) -> Vec<Feature> {
        offered(self.0.catalogue()).features(input.get())
    }
    fn direction(&self, input: &Input) -> Option<&'static str> {
        offered(self.0.catalogue()).direction(input.get())
    }
    fn directions(&self) -> Vec<Option<&'static str>> {
        offered(self.0.catalogue()).directions()
    }
}
