//! Whatever a verdict could rest on is read rightly or left unread, and a draft still generates.

use gridcheck_description::Described;
use gridcheck_statement::{Markup, Refusal, Statement};

/// The parts of a statement in Markdown.
#[derive(Clone, Copy)]
struct Parts {
    body: &'static str,
    rules: &'static str,
    format: &'static str,
    output: &'static str,
    sample: &'static str,
    answer: &'static str,
    notes: &'static str,
}

const PLAIN: Parts = Parts {
    body: "Solve it.",
    rules: r"- $1 \le N, M \le 1000$",
    format: "N M",
    output: "Print the answer.",
    sample: "4 8",
    answer: "2",
    notes: "",
};

impl Parts {
    fn read(self) -> Result<Statement, Refusal> {
        let Self { body, rules, format, output, sample, answer, notes } = self;
        let text = format!(
            "{body}\n\n## Constraints\n\n{rules}\n\n## Input\n\n```\n{format}\n```\n\n## Output\n\n\
             {output}\n\n## Sample Input\n\n```\n{sample}\n```\n\n## Sample Output\n\n```\n{answer}\n```\n\n{notes}"
        );
        Statement::read(&text, Markup::Text)
    }

    fn described(self) -> Described {
        compiled(&self.read().unwrap())
    }

    /// The lines before `input:`, parted by `; `.
    fn settings(self) -> String {
        let description = self.read().unwrap().description;
        let lines = description.lines().take_while(|it| !["", "input:"].contains(it));
        Vec::from_iter(lines).join("; ")
    }
}

fn compiled(statement: &Statement) -> Described {
    assert!(statement.is_usable, "{}", statement.description);
    Described::new(&statement.description).unwrap()
}

fn copied(story: &str, input: &str, sample: &str) -> Statement {
    let text = format!(
        "{story}\nInput\n{input}\nOutput\nPrint it.\nExamples\nInput\n{sample}\nOutput\n4\n"
    );
    Statement::read(&text, Markup::Text).unwrap()
}

fn copied_bound(story: &str, bound: &str, sample: &str) -> Described {
    compiled(&copied(story, &format!("The first line contains one integer n ({bound})."), sample))
}

/// Whether an input is legal on every reading, on only the wider, or on none.
fn legality(described: &Described, input: &str) -> &'static str {
    match described.read(input).map(|it| described.other_reading_refuses(&it)) {
        Ok(None) => "legal",
        Ok(Some(_)) => "in doubt",
        Err(_) => "illegal",
    }
}

#[test]
fn a_number_with_two_readings_keeps_both() {
    for (story, bound, inputs) in [
        ("", "1 ≤ n ≤ 108", ["108", "109", "100000001"]),
        ("It costs 5$, or a ^ b.", "1 ≤ n ≤ 109", ["109", "1000000000", "1000000001"]),
        ("", "1 <= n <= 102", ["100", "102", "103"]),
        ("", "0 ≤ n < 230", ["229", "1073741823", "1073741824"]),
        ("", "-104 ≤ n ≤ 9", ["-104", "-10000", "-10001"]),
        ("It is guaranteed that n does not exceed 103.", "1 ≤ n ≤ 5000", ["103", "1000", "1001"]),
    ] {
        let described = copied_bound(story, bound, "4");
        assert_eq!(described.unread(), [""; 0], "{bound}");
        assert_eq!(
            inputs.map(|it| legality(&described, it)),
            ["legal", "in doubt", "illegal"],
            "{bound}"
        );
    }
    let input =
        "The first line contains a string s (1 ≤ |s| ≤ 105) consisting of lowercase letters.";
    let described = compiled(&copied("", input, "ab"));
    assert_eq!([105, 106].map(|it| legality(&described, &"a".repeat(it))), ["legal", "in doubt"]);
    let marked_up = Parts { rules: "- 1 ≤ N, M ≤ 105", ..PLAIN }.described();
    assert_eq!(legality(&marked_up, "106 1"), "in doubt");
}

#[test]
fn the_text_may_settle_a_number() {
    for (bound, sample, most) in [
        ("1 ≤ n ≤ 101", "4", 101),
        ("1 ≤ n ≤ 2·105", "4", 200_000),
        ("1 ≤ n < 109 + 7", "4", 1_000_000_006),
        ("1 ≤ n ≤ 105", "106", 100_000),
        ("1 ≤ n ≤ 108, n ≤ 10^9", "4", 108),
    ] {
        let described = copied_bound("", bound, sample);
        let found = [most, most + 1].map(|it| legality(&described, &it.to_string()));
        assert_eq!(found, ["legal", "illegal"], "{bound}");
    }
    let input = "The first line contains an integer n (1 ≤ n ≤ 240). \
        The second line contains n integers a1, a2, …, an (1 ≤ ai ≤ 9).";
    assert_eq!(copied("", input, "1\n1").unread, [""; 0]);
}

#[test]
fn readings_of_which_neither_holds_the_other_are_unread() {
    let unread = ["103 may be 10^3, since copying loses exponents"];
    assert_eq!(copied_bound("", "103 ≤ n ≤ 5000", "2000").unread(), unread);
}

#[test]
fn a_page_cannot_write_a_reading_of_its_own() {
    let rules = "- $1 \\le N, M \\le 9$\n- Foo; the other reading is: `1` = 1\n- Bar the other reading is: N = 1";
    assert_eq!(Parts { rules, ..PLAIN }.described().unread().len(), 2);
}

#[test]
fn arithmetic_is_not_taken_for_emphasis() {
    for rules in [
        "- 1 ≤ N ≤ 2*10^5, 1 ≤ M ≤ 2*10^5",
        "- 1 ≤ N ≤ 2 *10^5, 1 ≤ M ≤ 2*10^5",
        "- **1 ≤ N ≤ 2*10^5**\n- *1 ≤ M ≤ 200000*",
    ] {
        let described = Parts { rules, ..PLAIN }.described();
        let found = ["200000 200000", "200001 1"].map(|it| legality(&described, it));
        assert_eq!((found, described.unread()), (["legal", "illegal"], &[][..]), "{rules}");
    }
    let rules = "- $1 \\le N, M \\le 9$\n- N<M and M>N";
    assert_eq!(legality(&Parts { rules, ..PLAIN }.described(), "2 2"), "illegal");
}

#[test]
fn a_subtask_does_not_bound_the_problem() {
    for parts in [
        Parts { rules: "- $1 \\le N, M \\le 1000$\n\n### Subtask 1\n\n- $N \\le 5$", ..PLAIN },
        Parts {
            rules: "- $1 \\le N, M \\le 1000$\n\n**Subtask 2 (30 points)**\n\n- $N \\le 5$",
            ..PLAIN
        },
        Parts {
            rules: "- $1 \\le N, M \\le 1000$\n\n### Test Set 1: small\n\n- $N \\le 5$",
            ..PLAIN
        },
        Parts { notes: "## Scoring\n\nIt is guaranteed that $N \\le 5$.", ..PLAIN },
        Parts { notes: "Subtask 1. It is guaranteed that $N \\le 5$.", ..PLAIN },
    ] {
        let described = parts.described();
        assert!(
            described.unread().is_empty() && described.read("1000 1").is_ok(),
            "{}{}",
            parts.rules,
            parts.notes
        );
    }
}

#[test]
fn bounds_under_a_heading_that_is_not_known_are_unread() {
    for parts in [
        Parts { rules: "- $1 \\le N, M \\le 1000$\n\n### Easy\n\n- $N \\le 5$", ..PLAIN },
        Parts { notes: "## Fine print\n\n$N \\le M$", ..PLAIN },
        Parts { notes: "## Subtasks\n\nFor all tests, $N \\le M$.", ..PLAIN },
    ] {
        assert_eq!(parts.described().unread().len(), 1, "{}{}", parts.rules, parts.notes);
    }
}

#[test]
fn what_the_body_says_of_a_given_value_is_kept() {
    for body in [
        "You are given an integer $N$, which is a multiple of $4$.",
        "You are given integers $N$ and $M$, where $N < M$.",
        "You are given integers $N$ and $M$ ($N < M$).",
    ] {
        let described = Parts { body, ..PLAIN }.described();
        assert!(described.unread().is_empty() && described.read("5 5").is_err(), "{body}");
    }
    for body in [
        "You are given a perfect square $N$.",
        "$N$ is divisible by $4$.",
        "You are given two distinct integers.",
    ] {
        assert_eq!(Parts { body, ..PLAIN }.described().unread().len(), 1, "{body}");
    }
    let body = "Count the $x$ that meet this condition.\n\n- $N - x$ is a multiple of $7$.";
    assert_eq!(Parts { body, ..PLAIN }.described().unread(), [""; 0]);
}

#[test]
fn the_output_section_tells_how_answers_are_compared() {
    let several = "answers: several";
    for (output, settings) in [
        ("Print a string of uppercase or lowercase letters.", ""),
        ("In any case, print the answer.", ""),
        ("Print Yes or No. The judge is case-sensitive.", ""),
        ("Print Yes or No. The output is not case sensitive.", "compare: any-case"),
        ("Print Yes or No. Not case sensitive.", "compare: any-case"),
        ("You may print each letter in any case.", "compare: any-case"),
        ("An absolute or relative error of $10^{-7}$ is accepted.", "compare: float 1e-7"),
        ("The absolute error must not exceed 0.001.", "compare: float 1e-3 absolute"),
        (r"The relative error may be $5 \times 10^{-4}$.", "compare: float 5e-4 relative"),
        ("The error may be 1e-4. The judge is case-insensitive.", "compare: float 1e-4 any-case"),
        ("If there are several answers, print any of them.", several),
        ("If there is an M that fits, print such an M.", several),
        ("Print such an M, which is unique.", ""),
        ("Print the divisors. The order does not matter.", several),
        ("Any valid answer is correct.", several),
        ("You do not have to minimize the number of moves.", several),
        ("Print the index of the maximum. Ties may be broken arbitrarily.", several),
        ("Print the index of a maximum element.", several),
        ("Print the length of a longest common subsequence.", ""),
        ("Do not print any spaces.", ""),
    ] {
        let parts = Parts { output, ..PLAIN };
        assert_eq!(parts.settings(), settings, "{output}");
        assert_eq!(parts.described().unread(), [""; 0], "{output}");
    }
}

#[test]
fn the_body_and_the_notes_tell_it_too() {
    let body = "Your answer is correct if its absolute or relative error is at most $10^{-6}$.";
    assert_eq!(Parts { body, ..PLAIN }.settings(), "compare: float 1e-6");
    assert_eq!(
        Parts { body: "Names are compared in a case-insensitive way.", ..PLAIN }.settings(),
        ""
    );
    assert_eq!(
        Parts { body: "Any valid answer is correct.", ..PLAIN }.settings(),
        "answers: several"
    );
    let find = "Find a pair of indices whose values have an even sum.";
    assert_eq!(Parts { body: find, ..PLAIN }.settings(), "answers: several");
    let numbers = "Given an integer N, find 2 positive integers a and b such that a divides b.";
    assert_eq!(Parts { body: numbers, ..PLAIN }.settings(), "answers: several");
    let count = "Find the number of integers a such that a divides N.";
    assert_eq!(Parts { body: count, ..PLAIN }.settings(), "");
    assert_eq!(Parts { notes: "We will show one possible game.", ..PLAIN }.settings(), "");
    let notes = "The output `3` is also accepted.";
    assert_eq!(Parts { notes, ..PLAIN }.settings(), "answers: several");
    assert_eq!(Parts { body, notes, ..PLAIN }.settings(), "compare: float 1e-6");
}

#[test]
fn a_comparison_that_is_unclear_is_unread_and_blames_no_difference() {
    for parts in [
        Parts { output: "Print it with high precision.", ..PLAIN },
        Parts { output: "Print at least 4 digits after the decimal point.", ..PLAIN },
        Parts { output: "The error of x may be 1e-3, and that of y 1e-6.", ..PLAIN },
        Parts { output: "Print Yes if they are equal, case-insensitive or not.", ..PLAIN },
        Parts { answer: "0.5000", ..PLAIN },
    ] {
        let described = parts.described();
        assert!(
            described.has_several_answers() && described.unread().len() == 1,
            "{}",
            parts.output
        );
    }
    let exact =
        Parts { output: "Round it to exactly two decimal places.", answer: "0.50", ..PLAIN };
    assert_eq!(exact.settings(), "");
}

#[test]
fn the_word_for_no_solution_is_written_only_if_it_is_sure() {
    for (output, answer, word) in [
        ("Print any pair. If there is none, print `-1`.", "2", Some("-1")),
        ("Print any pair, or print \"No solution\" if there is none.", "2", Some("No solution")),
        ("If one exists, print Yes and any of them. Otherwise, print No.", "No", Some("No")),
        ("Print any pair. If there is none, print `-1 -1`.", "2", None),
        ("Print any pair. If there is none, print -1.", "-5", None),
        ("Print any pair. If a value is missing, print -1.", "3 -1", None),
        ("Print any pair. If there is none, print no more lines.", "2", None),
        ("Print the least. If there is none, print -1.", "2", None),
    ] {
        assert_eq!(Parts { output, answer, ..PLAIN }.described().impossible(), word, "{output}");
    }
}

#[test]
fn limits_are_read_wherever_they_stand_and_never_assumed() {
    let both = "time: 1.5 s; memory: 64 MB";
    for (parts, settings) in [
        (Parts { body: "The time limit is 5 seconds for each move.", ..PLAIN }, ""),
        (Parts { body: "Time limit: 0 s", ..PLAIN }, ""),
        (Parts { body: "**Time limit:** 1500 ms", ..PLAIN }, "time: 1.5 s"),
        (Parts { body: "Time limit: 1 s (C++)\n\nTime limit: 3 s (Java)", ..PLAIN }, "time: 3 s"),
        (Parts { body: "### Time limit\n1.5 seconds\n### Memory limit\n65,536 kB", ..PLAIN }, both),
        (
            Parts { body: "| Time Limit | Memory Limit |\n|---|---|\n| 1.5 s | 64 MB |", ..PLAIN },
            both,
        ),
        (Parts { notes: "CPU Time limit 1.5 seconds\n\nMemory limit 64 megabytes", ..PLAIN }, both),
        (
            Parts {
                rules: "- $1 \\le N, M \\le 9$\n- Time limit: 1.5 s\n- Memory limit: 64 MiB",
                ..PLAIN
            },
            both,
        ),
    ] {
        assert_eq!(parts.settings(), settings, "{}", parts.body);
        assert_eq!(parts.described().unread(), [""; 0]);
    }
}

#[test]
fn an_interaction_is_refused_however_it_is_announced() {
    for parts in [
        Parts { body: "This task is interactive.", ..PLAIN },
        Parts { output: "Flush the output after each question.", ..PLAIN },
        Parts { notes: "## Interaction Protocol\n\nAsk.", ..PLAIN },
    ] {
        assert_eq!(parts.read().unwrap_err(), Refusal::Interactive);
    }
}

#[test]
fn what_a_draft_lacks_is_guessed_and_listed() {
    let rules = r"- $1 \le N \le 9$";
    for (format, rules, sample, guess) in [
        ("N K", rules, "3 4", "1 <= K <= 10"),
        (
            "N K",
            "- $1 \\le N \\le 9$\n- On a good day, $0 \\le K \\le 10^9$.",
            "3 4",
            "0 <= K <= 10^9",
        ),
        ("N\nP_1 ... P_N", rules, "3\n3 1 2", "1 <= P <= N"),
        ("N\nS", rules, "4\n(())", "S[N]; S in \"()\""),
        ("N\nS_1 ... S_N", rules, "2\nup down", "S in {\"down\", \"up\"}"),
        ("N X", rules, "2 0.25", "decimals(X) <= 2; -1 <= X <= 10"),
    ] {
        let described = Parts { format, rules, sample, ..PLAIN }.described();
        assert_eq!(described.unread().last(), Some(&format!("only a guess: {guess}")));
    }
}

#[test]
fn a_rule_that_a_sample_breaks_is_left_unread() {
    let described = Parts { rules: "- $1 \\le N, M \\le 9$\n- $M < N$", ..PLAIN }.described();
    assert_eq!(described.unread(), ["M < N"]);
}

#[test]
fn prose_that_is_half_understood_still_gives_its_line() {
    let input = "The first line contains an integer n (1 ≤ n ≤ 9). The second line contains n \
        composite integers a1, a2, …, an (4 ≤ ai ≤ 50), no two of which are twins.";
    let described = compiled(&copied("", input, "2\n4 6"));
    assert!(described.unread()[0].ends_with("are twins."));
    assert_eq!(["1\n50", "1\n51"].map(|it| legality(&described, it)), ["legal", "illegal"]);
}
