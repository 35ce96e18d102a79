//! What a description keeps of a statement besides the input: settings, samples and unread lines.

use super::source;
use crate::{Described, Sample, write_samples};

fn with(more: &str) -> Described {
    Described::new(&(source("n", "1 <= n <= 10^8") + more)).unwrap()
}

#[test]
fn a_setting_that_equals_its_default_is_still_stated() {
    let states = |it: Described| [it.states_time(), it.states_memory(), it.states_site()];
    assert_eq!(states(with("")), [false; 3]);
    assert_eq!(states(with("time: 2 s\n")), [true, false, false]);
    assert_eq!(states(with("memory: 512 MB\nsite: baekjoon\n")), [false, true, true]);
}

#[test]
fn a_tolerance_may_be_of_one_kind_and_ignore_case() {
    let agreements = |options: &str| {
        let comparison = with(&format!("compare: float 1e-3 {options}\n")).comparison();
        [("1000", "1000.5"), ("0.001", "0.0015"), ("No", "NO")]
            .map(|(a, b)| comparison.agrees(a, b))
    };
    assert_eq!(agreements(""), [true, true, false]);
    assert_eq!(agreements("absolute"), [false, true, false]);
    assert_eq!(agreements("relative any-case"), [true, false, true]);
    assert_eq!(agreements("any-case"), [true; 3]);
}

#[test]
fn outputs_must_differ_only_where_that_is_sure() {
    let minus = "impossible: -1";
    let no = "impossible: No";
    for (settings, expected, actual, differ) in [
        ("", "1 3\n", "2 2\n", false),
        ("", "-1\n", "2 2\n", false),
        ("", "1 3\n", " \n", false),
        (minus, "-1\n", "2 2\n", true),
        (minus, "-1\n", " -1", false),
        (minus, "2\n-1\n", "2\n5\n", false),
        (no, "No\n", "NO\n", true),
        ("impossible: No\ncompare: any-case", "No\n", "NO\n", false),
        (no, "Yes\n1\nNo\n", "Yes\n2\nYes\n3\n", true),
        (no, "Yes\n1\nNo\n", "Yes\n2\nNo\n", false),
        (no, "Yes\nNo\n", "Yes\nOn\n", false),
    ] {
        let described = with(&format!("answers: several\n{settings}\n"));
        assert!(described.has_several_answers());
        assert_eq!(described.must_differ(expected, actual), differ, "{expected:?} {actual:?}");
        assert_eq!(described.must_differ(actual, expected), differ, "{actual:?} {expected:?}");
    }
}

#[test]
fn samples_keep_any_text_through_an_editor() {
    let long = "1 2 3\n".repeat(20_000);
    let texts = [
        "",
        "\n\n",
        " a \n",
        "#.\"\\u{9}\n",
        "x\r\n\t\0\u{2028}é",
        "# unread: x\ntime: 9 s\n",
        &long,
    ];
    let sample = |text: &str| Sample { input: text.to_owned(), answer: Some(text.to_owned()) };
    let mut samples = texts.map(sample).to_vec();
    samples[1].answer = None;
    let section = write_samples(&samples);
    assert!(section.lines().all(|line| line == line.trim_end()));
    for line_break in ["\n", "\r\n", "  \n"] {
        let described = with(&section.replace('\n', line_break));
        assert_eq!(described.samples(), samples);
        assert!(described.unread().is_empty() && !described.states_time());
    }
}

#[test]
fn a_faulty_sample_or_setting_is_refused() {
    for (more, message) in [
        ("samples:\n  \"1\"", "no part of a sample"),
        ("samples:\n  input:\n    1", "no part of a sample"),
        ("samples:\n  input:\n  answer:\n  answer:", "no part of a sample"),
        ("samples:\n  input:\n    \"1", "cannot be read"),
        ("samples:\n  input:\n    \"1\" 2", "cannot be read"),
        ("samples:\n  input:\n    \"\\é\"", "cannot be read"),
        ("samples:\n  input:\n    \"\\u{d800}\"", "cannot be read"),
        ("answers: many", "`answers` cannot be"),
        ("impossible:", "`impossible` cannot be"),
        ("compare: float 1e-3 exact", "`compare` cannot be"),
    ] {
        let error = Described::new(&(source("n", "1 <= n <= 9") + more)).unwrap_err();
        assert!(error.summary().contains(message), "{more}: {}", error.summary());
    }
}

#[test]
fn another_reading_refuses_only_the_inputs_that_break_it() {
    let words = "108 is taken for 10^8; the other reading is: n <= 108";
    let broken = "the other reading is: m <=";
    let described =
        with(&format!("# unread: n is a square.\r\n  # unread: {words} \r\n# unread: {broken}"));
    assert_eq!(described.unread(), ["n is a square.", broken]);
    let refusal = |text| described.other_reading_refuses(&described.read(text).unwrap());
    assert_eq!(refusal("108\n"), None);
    assert_eq!(refusal("109\n").as_deref(), Some(words));
}
