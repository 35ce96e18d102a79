//! Which lines the evidence points at.

use std::collections::BTreeSet;
use std::path::Path;

use gridcheck_locate::{Effect, Evidence, Failure, Language, Source, Standing, crash_line};

/// Each of these lines has one edit that cures the failing case, and that got this far.
fn evidence(standings: &[(usize, Standing)]) -> Evidence {
    let source = Source::parse(Language::Python, &"print(a < b)\n".repeat(5)).unwrap();
    let edits = source.edits(Failure::default(), &|_| true);
    let effects = standings.iter().map(|&(line, standing)| {
        let edit = edits.iter().position(|it| it.line == line).unwrap();
        (edit, Effect { cured: [1, 1], broken: [0, 5], standing })
    });
    Evidence { effects: effects.collect(), edits, ..Evidence::default() }
}

#[test]
fn the_further_an_edit_gets_the_likelier_its_line_but_a_crash_comes_first() {
    use Standing::{Close, Partial, Plausible, Verified};
    let mut evidence = evidence(&[(1, Partial), (2, Plausible), (3, Close), (4, Verified)]);
    assert_eq!(evidence.suspects(), [4, 2, 3]);
    evidence.crash = Some(5);
    assert_eq!(evidence.suspects(), [5, 4, 2]);
}

#[test]
fn of_two_lines_that_an_edit_mends_the_one_that_passing_cases_avoid_is_first() {
    let mut evidence = evidence(&[(1, Standing::Plausible), (2, Standing::Plausible)]);
    evidence.spectrum.add(&BTreeSet::from([1, 2]), false);
    evidence.spectrum.add(&BTreeSet::from([1]), true);
    assert_eq!(evidence.suspects(), [2, 1]);
    assert_eq!(evidence.edits[evidence.plausible()[0]].line, 2);
}

#[test]
fn with_no_cure_only_a_line_that_goes_with_failing_is_a_suspect() {
    let mut evidence = evidence(&[]);
    for has_passed in [false, true] {
        evidence.spectrum.add(&BTreeSet::from([1, 2, 3]), has_passed);
    }
    assert_eq!(evidence.suspects(), [0; 0]);
    evidence.spectrum.add(&BTreeSet::from([1, 3]), true);
    assert_eq!(evidence.suspects(), [2]);
}

#[test]
fn a_crash_is_at_the_innermost_line_of_the_users_own_file() {
    let python = "Traceback (most recent call last):\n  File \"a.py\", line 9, in <module>\n  \
                  File \"a.py\", line 4, in f\n  File \"/lib/a.py\", line 70, in g\nValueError";
    let java =
        "java.lang.Error\n\tat java.base/X.y(X.java:3)\n\tat A.f(A.java:7)\n\tat A.main(A.java:2)";
    for (errors, file, line) in [
        (python, "class/a.py", Some(4)),
        (java, "A.java", Some(7)),
        ("thread 'main' panicked at a.rs:12:5:", "a.rs", Some(12)),
        ("at data.js:5:1", "a.js", None),
        ("Segmentation fault", "a.c", None),
    ] {
        assert_eq!(crash_line(errors, Path::new(file)), line, "{errors}");
    }
}
