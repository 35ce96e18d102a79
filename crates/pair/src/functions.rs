//! The only code that knows the user's types. Everything else sees an input as the bytes that its
//! `Arbitrary` makes it from, and as its `Debug` text.

use std::fmt::Debug;
use std::time::{Duration, Instant};

use arbitrary::{Arbitrary, Unstructured};
use gridcheck_engine::isolate::{self, Limit, Milestone};
use gridcheck_engine::panics;

use crate::tokens::hash_of_value;

/// On top of its patience, the fast function may take this many times as long as the plain one.
const SLOWER: u32 = 20;
/// How often the plain function is called again, to see whether it agrees with itself.
const PLAIN_RERUNS: usize = 8;

pub(crate) trait Functions {
    /// `None` if the bytes make no input.
    fn read(&self, bytes: &[u8]) -> Option<Reading>;
    fn plain_output(&self, bytes: &[u8]) -> Option<String>;
    /// Passes `milestone` between the plain function and the fast one.
    fn compare(&self, bytes: &[u8], care: Care, milestone: Milestone) -> Outcome;
}

/// An input's text, and how many bytes its `Arbitrary` took from each end.
#[derive(Clone)]
pub(crate) struct Reading {
    pub(crate) text: String,
    pub(crate) front: usize,
    pub(crate) back: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Care {
    /// How long the plain function may take.
    pub(crate) patience: Duration,
    /// Whether the outputs are printed, and the plain function is held to itself.
    pub(crate) is_thorough: bool,
}

impl Care {
    pub(crate) const PATIENT: Self = Self { patience: Limit::HANG, is_thorough: false };
}

pub(crate) enum Outcome {
    Same,
    /// The bytes make no input, or one that `assume` refuses.
    Illegal,
    /// With the plain output and the fast one.
    Differ([String; 2]),
    /// With the plain output and the message.
    FastPanicked([String; 2]),
    PlainPanicked(String),
    ArbitraryPanicked(String),
    /// With two of its outputs.
    PlainVaries([String; 2]),
}

type Function<'a, Input, Output> = Box<dyn Fn(&Input) -> Output + 'a>;

pub(crate) struct Typed<'a, Input, Output> {
    pub(crate) plain: Function<'a, Input, Output>,
    pub(crate) fast: Function<'a, Input, Output>,
    pub(crate) assumptions: Vec<Function<'a, Input, bool>>,
}

impl<Input, Output> Functions for Typed<'_, Input, Output>
where
    Input: for<'bytes> Arbitrary<'bytes> + Debug,
    Output: PartialEq + Debug,
{
    fn read(&self, bytes: &[u8]) -> Option<Reading> {
        let mut rest = Unstructured::new(bytes);
        let text = attempt(bytes, || Some(format!("{:?}", Input::arbitrary(&mut rest).ok()?)));
        let text = text.ok()??;
        let rest = rest.take_rest();
        // An empty rest need not point into the bytes.
        let front = match rest {
            [] => bytes.len(),
            _ => rest.as_ptr().addr().saturating_sub(bytes.as_ptr().addr()).min(bytes.len()),
        };
        Some(Reading { text, front, back: (bytes.len() - front).saturating_sub(rest.len()) })
    }

    fn plain_output(&self, bytes: &[u8]) -> Option<String> {
        let input = make(bytes).ok()??;
        guarded(Limit::HANG, || format!("{:?}", (self.plain)(&input))).ok()
    }

    fn compare(&self, bytes: &[u8], care: Care, milestone: Milestone) -> Outcome {
        let input = match make(bytes) {
            Ok(Some(input)) => input,
            Ok(None) => return Outcome::Illegal,
            Err(panic) => return Outcome::ArbitraryPanicked(panic),
        };
        let started = Instant::now();
        let plain = || {
            let is_legal = self.assumptions.iter().all(|is_legal| is_legal(&input));
            is_legal.then(|| (self.plain)(&input))
        };
        let expected = match guarded(care.patience, plain) {
            Ok(Some(expected)) => expected,
            Ok(None) => return Outcome::Illegal,
            Err(panic) => return Outcome::PlainPanicked(panic),
        };
        let patience = care.patience + SLOWER * started.elapsed();
        let differing = |function: &Function<Input, Output>| {
            let output_for = |input: &Input| {
                guarded(patience, || Some(function(input)).filter(|it| !are_same(&expected, it)))
            };
            // The plain function may have changed its input through a `RefCell`.
            let Ok(Some(own_input)) = make::<Input>(bytes) else { return output_for(&input) };
            match output_for(&own_input) {
                Ok(Some(_)) if differ_only_in_order(&input, &own_input) => output_for(&input),
                output => output,
            }
        };
        let print = |output: &Output| {
            let text = care.is_thorough.then(|| guarded(patience, || format!("{output:?}")));
            text.map(|it| it.unwrap_or_else(|panic| format!("its Debug {panic}")))
                .unwrap_or_default()
        };
        let reruns = if care.is_thorough { PLAIN_RERUNS } else { 0 };
        for _ in 0..reruns {
            match differing(&self.plain) {
                Ok(None) => {}
                Ok(Some(again)) => return Outcome::PlainVaries([print(&expected), print(&again)]),
                Err(panic) => return Outcome::PlainPanicked(panic),
            }
        }
        milestone();
        match differing(&self.fast) {
            Ok(None) => Outcome::Same,
            Ok(Some(actual)) => Outcome::Differ([print(&expected), print(&actual)]),
            Err(panic) => Outcome::FastPanicked([print(&expected), panic]),
        }
    }
}

/// An output with a NaN in it is not even equal to itself, so there the texts decide.
#[expect(clippy::eq_op, reason = "it is false of a NaN")]
fn are_same<Output: PartialEq + Debug>(expected: &Output, actual: &Output) -> bool {
    expected == actual || expected != expected && format!("{expected:?}") == format!("{actual:?}")
}

/// Two equal `HashMap`s give their entries in different orders, on which right outputs may depend.
fn differ_only_in_order<Input: Debug>(first: &Input, second: &Input) -> bool {
    let texts = guarded(Limit::HANG, || [format!("{first:?}"), format!("{second:?}")]);
    texts.is_ok_and(|[first, second]| {
        first != second && hash_of_value(&first) == hash_of_value(&second)
    })
}

fn guarded<T>(patience: Duration, work: impl FnOnce() -> T) -> Result<T, String> {
    isolate::within(Limit::of(patience), || panics::catch(work))
}

fn make<Input: for<'bytes> Arbitrary<'bytes>>(bytes: &[u8]) -> Result<Option<Input>, String> {
    attempt(bytes, || Input::arbitrary(&mut Unstructured::new(bytes)).ok())
}

/// Once the bytes have run out, an `Arbitrary` may wait for ever for a value that it likes.
fn attempt<T>(bytes: &[u8], make: impl FnOnce() -> T) -> Result<T, String> {
    let cpu = Duration::from_millis(200) + Duration::from_micros(20) * bytes.len() as u32;
    isolate::within(Limit { cpu, idle: Limit::HANG + cpu }, || panics::catch(make))
}
