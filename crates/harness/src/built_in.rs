//! A simulation, and the scripts that test it, with the type of their inputs erased.

use std::sync::Arc;

use gridcheck_calls::{Answer, Calls, Driven, Module, Script};
use gridcheck_core::tiles::Backend;
use gridcheck_engine::domain::{Domain, Erased, Input};
use gridcheck_model::text::diagnostic::Diagnostic;
use gridcheck_model::{Listing, Mistake};
use gridcheck_simulations::text::reader::Reader;
use gridcheck_simulations::{Bounds, Judge};

/// The methods of [`Driven`], and of the `Simulation` that it extends.
pub(crate) trait BuiltIn: Domain {
    fn judge(&self) -> &'static Judge;
    fn module(&self) -> Module;
    fn default_cases(&self) -> u64;
    fn within(&self, bounds: Bounds) -> Arc<dyn BuiltIn>;
    fn parse(&self, reader: &mut Reader) -> Result<Input, Diagnostic>;
    fn mistakes(&self) -> Vec<&'static Mistake>;
    /// The output of the mistake that has this place in [`Self::mistakes`].
    fn mistaken(&self, mistake: usize, input: &Input) -> String;
    fn oracle(&self, input: &Input) -> String;
    fn naive(&self, input: &Input) -> Result<String, &'static str>;
    fn solve(&self, input: &Input, backend: Backend) -> String;

    /// The domain whose inputs are its scripts.
    fn calls(&self) -> Box<dyn Domain>;
    fn script_of_bytes(&self, bytes: &[u8]) -> Script;
    fn plain(&self, input: &Input) -> Script;
    fn output(&self, input: &Input, wrong: &Answer) -> String;
    fn variants(&self, input: &Input) -> Script;
    fn inputs_in<'a>(&'a self, script: &'a Script) -> Listing<'a, Input>;
    fn as_plain(&self, script: &Script) -> Option<Input>;
}

impl<P: Driven> BuiltIn for Erased<P> {
    fn judge(&self) -> &'static Judge {
        self.0.judge()
    }
    fn module(&self) -> Module {
        P::MODULE
    }
    fn default_cases(&self) -> u64 {
        self.0.default_cases()
    }
    fn within(&self, bounds: Bounds) -> Arc<dyn BuiltIn> {
        Arc::new(Self(self.0.within(bounds)))
    }
    fn parse(&self, reader: &mut Reader) -> Result<Input, Diagnostic> {
        self.0.parse(reader).map(Input::new)
    }
    fn mistakes(&self) -> Vec<&'static Mistake> {
        self.0.mistakes().map(|model| &model.mistake).collect()
    }
    fn mistaken(&self, mistake: usize, input: &Input) -> String {
        let model = self.0.mistakes().nth(mistake).expect("a place in the list of mistakes");
        model.variants[0](&self.0, input.get())
    }
    fn oracle(&self, input: &Input) -> String {
        self.0.oracle(input.get())
    }
    fn naive(&self, input: &Input) -> Result<String, &'static str> {
        self.0.naive(input.get())
    }
    fn solve(&self, input: &Input, backend: Backend) -> String {
        self.0.solve(input.get(), backend)
    }
    fn calls(&self) -> Box<dyn Domain> {
        Box::new(Erased(Calls(self.0)))
    }
    fn script_of_bytes(&self, bytes: &[u8]) -> Script {
        Calls(self.0).of_bytes(bytes)
    }
    fn plain(&self, input: &Input) -> Script {
        self.0.plain(input.get())
    }
    fn output(&self, input: &Input, wrong: &Answer) -> String {
        self.0.output(input.get(), wrong)
    }
    fn variants(&self, input: &Input) -> Script {
        self.0.variants(input.get())
    }
    fn inputs_in<'a>(&'a self, script: &'a Script) -> Listing<'a, Input> {
        Box::new(self.0.inputs_in(script).map(Input::new))
    }
    fn as_plain(&self, script: &Script) -> Option<Input> {
        self.0.as_plain(script).map(Input::new)
    }
}
