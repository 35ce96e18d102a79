//! The integers of a source.

use gridcheck_locate::{Language, Source};

#[test]
fn constant_expressions_are_folded() {
    let constants = |language, text| Source::parse(language, text).unwrap().constants();
    assert_eq!(
        constants(Language::Python, "a = [10**9 + 7, -3, 1e5, 0.5, 10**30, x + 0x10]"),
        [-3, 10, 16, 30, 100_000, 1_000_000_007]
    );
    assert_eq!(
        constants(
            Language::Cpp,
            "#define N (1 << 20) // 5\nlong a = 1'000LL, b = (int)2e5 + 5, c = 010;"
        ),
        [8, 1000, 200_005, 1 << 20]
    );
    assert_eq!(constants(Language::Java, "class A { long a = 998_244_353L; }"), [998_244_353]);
}

#[test]
fn a_source_that_is_nested_too_deeply_is_refused() {
    assert!(Source::parse(Language::Python, &format!("a = 1{}", " + a".repeat(5000))).is_none());
}
