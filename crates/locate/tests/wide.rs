//! The copy with wider integers.

use gridcheck_locate::{Language, Source};

/// What follows the copy's own declarations.
fn widened(text: &str) -> Option<String> {
    let copy = Source::parse(Language::Cpp, text).unwrap().widened()?;
    let own = copy.strip_prefix(include_str!("../support/wide.h")).unwrap();
    Some(Vec::from_iter(own.replace("gridcheck_", "_").split_whitespace()).join(" "))
}

#[test]
fn signed_types_and_literals_are_widened_and_nothing_else() {
    for (source, copy) in [
        ("int a = 1; long long int b = 2LL;", "_int a = 1LL; _long b = ((_long)2LL);"),
        ("std::int64_t a; signed main(int, char**);", "::_long a; signed main(int, char**);"),
        ("#define int long long\nint a;", "#define int _long int a;"),
        ("numeric_limits<int>::max()", "_limits<_int>::max()"),
        ("scanf(\"%d %s\", &a, s);", "_stored(scanf(\"%lld %s\", GRIDCHECK_SLOT(&a), s));"),
        (
            "printf(\"%02d%%%c\", a, c);",
            "printf(\"%s%%%c\", _digits(\"%02lld\", a), (unsigned)(c));",
        ),
    ] {
        assert_eq!(widened(source).as_deref(), Some(copy));
    }
    for same in [
        "unsigned long long h = 1ULL; unsigned int u; long double x = 1e9 + .5; short s;",
        "T operator++(int); auto s = \"int 1\"; // int",
    ] {
        assert_eq!(widened(same).as_deref(), Some(same));
    }
}

#[test]
fn a_source_that_counts_on_a_width_has_no_copy() {
    for source in [
        "memset(a, 0, 4 * n);",
        "int low = 1 << 31;",
        "int low = 0xc0c0c0c0;",
        "bits[i >> 5] |= 1 << i;",
        "if (__builtin_mul_overflow(a, b, &c));",
        "union { int a; float b; };",
        "printf(format, a);",
        "printf(\"%*d\", w, a);",
        "#define read scanf",
    ] {
        assert_eq!(widened(source), None, "{source}");
    }
}
