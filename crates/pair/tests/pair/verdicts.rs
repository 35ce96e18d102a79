//! Nothing right fails, and nothing that was not compared passes.

use std::cell::Cell;
use std::collections::HashSet;
use std::hint::black_box;

use arbitrary::{Arbitrary, Unstructured};
use gridcheck_pair::Pair;

use crate::{assert_says, panic_of};

#[test]
fn a_run_repeats_and_a_seed_changes_it() {
    let pair = || Pair::new(|_| false, |it: &Vec<u32>| it.len() > 20 && it[3] > it[17]);
    let report = |pair: Pair<_, _>| pair.find().unwrap().to_string();
    assert_eq!(report(pair()), report(pair()));
    assert_ne!(report(pair()), report(pair().seed(1)));
}

#[test]
fn as_many_cases_are_compared_as_were_asked_for() {
    let passes = |cases| {
        let calls = Cell::new(0);
        let tires = |_: &u8| calls.replace(calls.get() + 1) >= 30;
        Pair::new(|_| false, tires).assume(|it| it % 2 == 1).cases(cases).find().is_none()
    };
    assert_eq!([passes(30), passes(31)], [true, false]);
}

#[test]
fn a_failure_that_needs_earlier_calls_is_flaky() {
    let last = Cell::new(0);
    let failure = Pair::new(|it: &u8| *it, |it| last.replace(*it).max(*it)).find().unwrap();
    assert_says(&failure.to_string(), &["flaky", "state that lasts from one call to the next"]);
}

#[test]
fn each_function_has_an_input_of_its_own() {
    let doubled = |it: &Cell<u8>| {
        it.set(it.get().wrapping_mul(2));
        it.get()
    };
    assert!(Pair::new(doubled, doubled).cases(200).find().is_none());
    assert_eq!(Pair::new(doubled, Cell::get).find().unwrap().input.get(), 1);
}

#[test]
fn outputs_may_follow_the_order_of_a_hash_table_in_the_input() {
    let listed = |it: &HashSet<u8>| Vec::from_iter(it.iter().copied());
    assert!(Pair::new(listed, listed).cases(500).find().is_none());
}

#[test]
fn two_nans_agree() {
    assert!(Pair::new(|it: &f64| vec![it * 2.0], |it| vec![it + it]).cases(2000).find().is_none());
    assert!(
        Pair::new(|it: &f64| *it, |it| it.max(f64::NEG_INFINITY)).find().unwrap().input.is_nan()
    );
}

#[test]
fn a_plain_function_with_no_fixed_answer_is_an_error() {
    let shuffled = |it: &Vec<u8>| Vec::from_iter(HashSet::<u8>::from_iter(it.clone()));
    let error = panic_of(|| Pair::new(shuffled, shuffled).find());
    assert_says(&error, &["error: the plain function does not agree with itself"]);
}

#[test]
fn comparing_next_to_nothing_is_no_pass() {
    #[derive(Debug)]
    struct Never;
    impl Arbitrary<'_> for Never {
        fn arbitrary(_: &mut Unstructured) -> arbitrary::Result<Self> {
            Err(arbitrary::Error::IncorrectFormat)
        }
    }
    let pair = || Pair::new(|_: &u64| (), |_| ());
    assert_says(&panic_of(|| pair().assume(|_| false).cases(10).find()), &["inconclusive", "none"]);
    assert_says(&panic_of(|| pair().assume(|it| *it == 0).cases(60).find()), &["only one"]);
    let only_empty = Pair::new(|_: &Vec<u8>| (), |_| ()).assume(Vec::is_empty);
    assert_says(&panic_of(|| only_empty.cases(300).find()), &["only one"]);
    assert_says(&panic_of(|| pair().cases(0).find()), &["inconclusive"]);
    assert_says(&panic_of(|| Pair::new(|_: &Never| (), |_| ()).cases(1).find()), &["inconclusive"]);
    assert!(Pair::new(|_: &bool| (), |_| ()).cases(100).find().is_none());
}

#[test]
fn a_panic_of_the_arbitrary_is_an_error() {
    #[derive(Debug)]
    struct Fragile;
    impl Arbitrary<'_> for Fragile {
        fn arbitrary(bytes: &mut Unstructured) -> arbitrary::Result<Self> {
            assert!(bytes.arbitrary::<u8>()? != 200, "an unlucky byte");
            Ok(Self)
        }
    }
    let error = panic_of(|| Pair::new(|_: &Fragile| (), |_| ()).find());
    assert_says(&error, &["the input's `Arbitrary` panicked", "an unlucky byte"]);
}

#[test]
#[ignore = "it takes several seconds"]
fn long_a_brute_force_is_given_only_what_it_can_answer() {
    let subsets = |list: &Vec<u8>| (0..1u128 << list.len().min(99)).fold(0, |_, it| black_box(it));
    let direct = |list: &Vec<u8>| (1 << list.len().min(99)) - 1;
    assert!(Pair::new(subsets, direct).cases(200).find().is_none());
}

#[test]
#[ignore = "it takes several seconds"]
fn nightly_a_function_that_is_only_slow_on_large_lists_passes() {
    let cubic = |list: &Vec<u8>| (0..list.len().pow(3)).fold(0, |_, it| black_box(it));
    let direct = |list: &Vec<u8>| list.len().pow(3).saturating_sub(1);
    assert!(Pair::new(cubic, direct).find().is_none());
    assert!(Pair::new(direct, cubic).find().is_none());
}
