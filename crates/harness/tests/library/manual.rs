//! The examples of `docs/library.md`, word for word.

#[test]
fn every_example_of_the_page_is_here() {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let page = include_str!("../../../../docs/library.md");
    let page = &page[page.find("## The built-in problems").unwrap()..];
    let examples = page.split("```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let parts: Vec<_> = examples.flat_map(|example| example.split("\n\n")).collect();
    assert!(parts.len() >= 8);
    for part in parts {
        assert!(words(include_str!("manual.rs")).contains(&words(part)), "{part}");
    }
}

mod as_a_test {
    use gridcheck_harness::{Move, Search};

    use crate::engine::slide;

    #[test]
    fn slides_like_the_reference() {
        let report = Move::test(|it| slide(it.tiles(), it.direction()), &Search::new(10_000, 1));
        report.unwrap().assert_pass();
    }
}

mod under_proptest {
    use gridcheck_harness::Move;
    use proptest::prelude::*;

    use crate::engine::slide;

    proptest! {
        #[test]
        fn slides_any_board(case in Move::strategy()) {
            prop_assert_eq!(slide(case.tiles(), case.direction()), case.expected());
        }
    }
}

mod from_a_fuzz_target {
    use gridcheck_harness::Move;

    use crate::engine::{fuzz_inputs, slide};

    /// libFuzzer's own macro would take the place of `main`.
    macro_rules! fuzz_target {
        (|$case:ident: $type:ty| $body:expr) => {
            #[test]
            fn target() {
                for bytes in fuzz_inputs() {
                    let bytes = arbitrary::Unstructured::new(&bytes);
                    let $case: $type = arbitrary::Arbitrary::arbitrary_take_rest(bytes).unwrap();
                    $body;
                }
            }
        };
    }

    fuzz_target!(|case: Move| case.check(|it| slide(it.tiles(), it.direction())));
}

mod with_text {
    use gridcheck_harness::{Harness, Search};

    use crate::engine::solve;

    #[test]
    fn solves_the_problem() {
        let harness = Harness::named("boj-23796").unwrap();
        harness.test(solve, &Search::new(10_000, 1)).unwrap().assert_pass();
    }
}
