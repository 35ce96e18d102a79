//! `Pair` as another crate uses it.

mod generating;
mod isolation;
mod saving;
mod shrinking;
mod verdicts;

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use arbitrary::Arbitrary;
use gridcheck_pair::Pair;

/// The text of the shrunk input of which this is true.
fn smallest<T: for<'a> Arbitrary<'a> + Debug>(fails: impl Fn(&T) -> bool) -> String {
    format!("{:?}", Pair::new(|_| false, fails).find().expect("it must be found").input)
}

fn panic_of<T>(work: impl FnOnce() -> T) -> String {
    *catch_unwind(AssertUnwindSafe(work)).err().expect("it must panic").downcast().unwrap()
}

#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in parts {
        assert!(words(text).contains(&words(part)), "no `{part}` in:\n{text}");
    }
}

fn overflow(depth: u64) -> bool {
    std::hint::black_box(depth == u64::MAX || overflow(depth + 1))
}

fn spin() -> bool {
    while std::hint::black_box(true) {}
    true
}
