//! One run of a fuzzer.

use std::cell::RefCell;

use gridcheck_engine::isolate::{Guard, Limit};
use gridcheck_model::{Draw, fingerprint};

use crate::conclusion::Conclusion;
use crate::functions::{Care, Functions, Outcome};
use crate::generate::generate;
use crate::jobs::examine;
use crate::layout::{Layout, encode};
use crate::saved::Store;
use crate::search::level_of;

/// A fuzzer is slow to make long lists and repeated values, so one run in this many also tries a
/// generated case, with the fuzzer's bytes as its seed.
const GENERATED_SHARE: u64 = 8;
/// Nothing here can tell a slow function from one that hangs, so these cases stay modest.
const MAX_LEVEL: usize = 10;

thread_local! {
    /// By the name of the input's type.
    static LAYOUTS: RefCell<Vec<(&'static str, Layout)>> = RefCell::default();
}

/// The report, if a case fails.
#[track_caller]
pub(crate) fn run(
    functions: &dyn Functions,
    bytes: &[u8],
    input_type: &'static str,
) -> Option<String> {
    let explain = |cases: &[&[u8]]| match examine(functions, cases[0], &Store::of(input_type)) {
        Conclusion::Same => None,
        Conclusion::Failed { report, .. } | Conclusion::Error(report) => Some(report),
    };
    let guard = Guard::of_caller(bytes, &explain);
    let try_case = |bytes: &[u8]| {
        let outcome = guard.run(bytes, |allow| {
            allow(Limit::HANG);
            functions.compare(bytes, Care::PATIENT, &|| {})
        });
        if matches!(outcome, Outcome::Same | Outcome::Illegal) {
            return None;
        }
        Some(guard.explain(&explain).unwrap_or_else(|| {
            let input = functions.read(bytes).map(|reading| reading.text).unwrap_or_default();
            format!(
                "flaky: this input failed in the fuzzer, but passes in a new process. Look for state \
                 that lasts from one call to the next, or for a race.\n\nInput\n  {input}\n"
            )
        }))
    };
    try_case(bytes).or_else(|| try_case(&generated(functions, bytes, input_type)?))
}

fn generated(functions: &dyn Functions, seed: &[u8], input_type: &'static str) -> Option<Vec<u8>> {
    let seed = fingerprint(&seed);
    if !seed.is_multiple_of(GENERATED_SHARE) {
        return None;
    }
    let size = 1 << level_of(seed / GENERATED_SHARE).min(MAX_LEVEL);
    LAYOUTS.with_borrow_mut(|layouts| {
        if layouts.iter().all(|(known, _)| *known != input_type) {
            layouts.push((input_type, Layout::new()));
        }
        let (_, layout) = layouts.iter_mut().find(|(known, _)| *known == input_type)?;
        let read = |bytes: &[u8]| functions.read(bytes);
        Some(encode(&generate(layout, &read, &mut Draw::seeded(seed, 0), size)))
    })
}
