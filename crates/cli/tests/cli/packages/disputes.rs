//! Inputs on which a package's accepted submissions disagree.

use super::sum::{audit, package, printing};

/// Each is right on the tests alone.
const WRONG: &str = "a + b + (a not in (1, 10, 100))";
const CRASHING: &str = "(a + b) // (a in (1, 10, 100))";
const GENERATOR: (&str, &str) = ("generator.py", "import sys\nprint(int(sys.argv[1]) % 100, 1)");
const MINE: &str = "check p mine.py --cases 30 --seed 1 --shrink-runs 5 --no-locate --json";
const MUTANT: &str = "inconclusive [\"disputed-mutant\"]";

#[test]
fn nobody_fails_on_a_disputed_mutant() {
    for (odd, has_third) in [(WRONG, true), (CRASHING, false)] {
        // By its name it is the first reference, unless it is the slowest.
        let Some(sandbox) = package(&[("submissions/accepted/0.py", &printing(odd))]) else {
            return;
        };
        if has_third {
            sandbox.write("p/submissions/accepted/c.py", printing("b + a"));
        }
        audit(&sandbox, 30, 3, &[("accepted/0.py", MUTANT), ("accepted/a.py", "kept")]);
        sandbox.write("mine.py", printing(WRONG));
        let json = sandbox.run(MINE).json();
        assert_eq!(json["doubts"][0], "disputed-mutant", "{odd}: {json}");
    }
}

#[test]
fn a_source_that_sides_with_one_of_two_is_in_doubt() {
    let Some(sandbox) = package(&[("submissions/accepted/b.py", &printing(WRONG))]) else { return };
    sandbox.write("mine.py", printing("a + b"));
    assert_eq!(sandbox.run(MINE).json()["doubts"][0], "disputed-mutant");
}

#[test]
fn the_only_accepted_submission_is_in_doubt_only_if_it_crashes() {
    let Some(sandbox) = package(&[]) else { return };
    audit(&sandbox, 30, 0, &[("accepted/a.py", "pass [] kept")]);
    sandbox.write("p/submissions/accepted/a.py", printing(CRASHING));
    audit(&sandbox, 30, 3, &[("accepted/a.py", MUTANT)]);
    sandbox.write("p/submissions/wrong_answer/right.py", printing("a + b"));
    audit(&sandbox, 30, 1, &[("wrong_answer/right.py", "passes the tests")]);
}

#[test]
fn the_search_goes_on_to_a_mutant_that_is_not_disputed() {
    let Some(sandbox) = package(&[("submissions/accepted/b.py", &printing(WRONG))]) else { return };
    sandbox.write("mine.py", printing("a + b + ((a, b) not in [(1, 2), (10, 20), (100, 100)])"));
    let json = sandbox.run(MINE).json();
    let a = json["input"].as_str().unwrap().split(' ').next().unwrap();
    assert!(json["verdict"] == "wrong-answer" && ["1", "10", "100"].contains(&a), "{json}");
}

#[test]
fn on_a_generated_input_it_takes_a_majority_to_blame_an_accepted_submission() {
    let Some(sandbox) = package(&[GENERATOR, ("submissions/accepted/b.py", &printing(WRONG))])
    else {
        return;
    };
    let tie = [("accepted/a.py", "disputed-answer"), ("accepted/b.py", "disputed-answer")];
    audit(&sandbox, 5, 3, &tie);
    sandbox.write("p/submissions/accepted/c.py", printing("b + a"));
    audit(&sandbox, 5, 1, &[("accepted/a.py", "kept"), ("accepted/b.py", "wrong-answer")]);
    sandbox.write("p/submissions/accepted/d.py", printing(WRONG));
    audit(&sandbox, 5, 3, &tie);
}
