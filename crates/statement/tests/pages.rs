//! Whole pages: the three kinds of file, the settings, and what is refused.

use gridcheck_description::Described;
use gridcheck_statement::{MAX_BYTES, Markup, Refusal, Sample, Statement};

const LAMPS: [(&str, Markup); 3] = [
    (include_str!("statements/lamps.md"), Markup::Text),
    (include_str!("statements/lamps.html"), Markup::Html),
    (include_str!("statements/lamps.txt"), Markup::Text),
];
const COINS: [(&str, Markup); 3] = [
    (include_str!("statements/coins.md"), Markup::Text),
    (include_str!("statements/coins.html"), Markup::Html),
    (include_str!("statements/coins.txt"), Markup::Text),
];

fn assert_all_give(pages: [(&str, Markup); 3], description: &str, input: &str, answer: &str) {
    let sample = Sample { input: input.to_owned(), answer: Some(answer.to_owned()) };
    for (text, markup) in pages {
        for text in [text.to_owned(), text.replace('\n', "\r\n"), text.replace('\n', " \n")] {
            let statement = Statement::read(&text, markup).unwrap();
            let rest = statement.description.strip_prefix(description);
            assert!(rest.is_some_and(|it| it.starts_with('\n')), "{}", statement.description);
            let described = Described::new(&statement.description).unwrap();
            assert!(described.unread().is_empty(), "{text}");
            assert_eq!(described.samples(), statement.samples);
            assert_eq!(statement.samples, std::slice::from_ref(&sample), "{text}");
        }
    }
}

fn lamps_with(old: &str, new: &str) -> Result<Statement, Refusal> {
    assert!(LAMPS[0].0.contains(old));
    Statement::read(&LAMPS[0].0.replace(old, new), Markup::Text)
}

#[test]
fn a_format_block_gives_one_description_from_markdown_html_and_copied_text() {
    let description = "\
site: atcoder
time: 3 s
memory: 1024 MB

input:
  N
  repeat N - 1:
    u v
  S[N]

constraints:
  2 <= N <= 2 * 10^5
  1 <= u < v <= N
  tree(N, u, v)
  S in \"#.\"
";
    assert_all_give(LAMPS, description, "3\n1 2\n2 3\n#..\n", "1\n");
}

#[test]
fn prose_gives_one_description_from_markdown_html_and_copied_text() {
    let description = "\
site: codeforces
time: 1 s
memory: 256 MB
compare: any-case

input:
  t
  tests t:
    n k
    a[n]

constraints:
  1 <= t <= 10^4
  1 <= n, k <= 2 * 10^5
  distinct(a)
  1 <= a <= 10^9
  sum(n) <= 2 * 10^5
";
    assert_all_give(COINS, description, "1\n2 3\n1 2\n", "YES\n");
}

#[test]
fn rounds_are_tests_only_if_they_are_called_so_and_each_has_its_own_answer() {
    let header = |story: &str, rounds: &str, output: &str| {
        let text = format!(
            "{story}\n\n## Input\n\nThe first line contains an integer $t$ ($1 \\le t \\le 9$), the \
             number of test cases.\n\nThe first line of each test case contains an integer $n$ \
             ($1 \\le n \\le 9$).\n\n## Output\n\n{output}\n"
        );
        let text = text.replace("test case", rounds);
        let description = Statement::read(&text, Markup::Text).unwrap().description;
        description.lines().find(|it| it.ends_with(" t:")).map(|it| it.trim().to_owned())
    };
    let each = "For each test case, print the answer.";
    assert_eq!(header("Double it.", "test case", each).unwrap(), "tests t:");
    for (story, rounds, output) in [
        ("Double it.", "query", each),
        ("Add the answer to the previous test case.", "test case", each),
        ("The test cases are not independent.", "test case", each),
        ("Solve each test case.", "test case", "Print the sum of the answers."),
        ("Double it.", "test case", "Print the largest value over all test cases."),
    ] {
        assert_ne!(header(story, rounds, output).as_deref(), Some("tests t:"), "{story} {output}");
    }
}

#[test]
fn a_copied_answer_that_runs_into_other_text_is_left_out() {
    for rest in ["The path from 2 to 3 is dark.\n", "Submit\n", "\n2 3\n"] {
        let statement = Statement::read(&format!("{}{rest}", LAMPS[2].0), Markup::Text).unwrap();
        assert_eq!(statement.samples[0].answer, None);
    }
}

#[test]
fn a_sample_that_the_description_refuses_makes_it_a_draft() {
    let statement = lamps_with("2 3\n#", "2 3 4\n#").unwrap();
    assert!(
        !statement.is_usable && statement.unread[0].starts_with("sample 1 is refused at line 3")
    );
}

#[test]
fn what_is_no_single_plain_problem_is_refused() {
    let refusal = |text: &str, markup| Statement::read(text, markup).unwrap_err();
    let interactive = lamps_with("A park", "This is an **interactive** problem. A park");
    assert_eq!(interactive.unwrap_err(), Refusal::Interactive);
    assert_eq!(refusal("3\n1 2 3\n", Markup::Text), Refusal::NoInput);
    let two = format!("{}\n{}", LAMPS[0].0, LAMPS[0].0.replace("$S$", "$T$"));
    assert_eq!(refusal(&two, Markup::Text), Refusal::SeveralProblems);
    assert_eq!(refusal(&"a".repeat(MAX_BYTES + 1), Markup::Text), Refusal::TooLarge);
    assert_eq!(refusal(&"<div>".repeat(100_000), Markup::Html), Refusal::TooDeep);
    assert_eq!(lamps_with("A park", &">".repeat(100_000)).unwrap_err(), Refusal::TooDeep);
    let long = lamps_with("The given graph is a tree.", &"$N$, ".repeat(10_000));
    assert!(matches!(long, Err(Refusal::TooLong(..))));
}

#[test]
fn deep_and_huge_formulas_are_unread() {
    let deep = format!("$N \\le {}9{}$", "(".repeat(2000), ")".repeat(2000));
    let long = format!("$N \\le 9{}$", "+1".repeat(2000));
    let powers = format!("$N \\le {}9$", "N^".repeat(2000));
    for formula in [&deep, &long, &powers, "$N \\le 9^{9^{9^9}}$"] {
        let statement =
            lamps_with("is a tree.\n-", &format!("is a tree.\n- {formula}\n-")).unwrap();
        assert_eq!(statement.unread.len(), 1, "{formula}");
    }
}

#[test]
fn the_text_of_a_page_stays_in_its_comment() {
    let rule = "<li>Odd&#10;N = 2<br>&#27;[2J\u{2028}\u{85}\u{202e} rule</li></ul>\n<h3>Input";
    let html = LAMPS[1].0.replace("</ul>\n<h3>Input", rule);
    let description = Statement::read(&html, Markup::Html).unwrap().description;
    let last = description.lines().rfind(|it| it.starts_with('#')).unwrap();
    assert!(last.starts_with("# unread: Odd N = 2") && last.ends_with("rule"), "{description}");
    assert!(last.chars().all(|it| it == ' ' || it.is_ascii_graphic()), "{last}");
}

#[test]
fn a_blank_line_ends_a_copied_answer_only_before_prose() {
    let answer = |output: &str, rest: &str| {
        let page = LAMPS[2].0.replace("Print the count.", output) + rest;
        let statement = Statement::read(&page, Markup::Text).unwrap();
        let answer = statement.samples[0].answer.clone();
        let says_why = statement.lost_answers().iter().any(|it| it.contains("to sample 1 "));
        assert_eq!(says_why, answer.is_none());
        answer
    };
    let (plain, prose) = ("Print the count.", "\nThe pairs are (1,2) and (2,4).\n");
    for rest in [prose, "\n\nWe have \n1+0=1.\n\n2 3\n", "\nIt goes as follows:\n"] {
        assert_eq!(answer(plain, rest).as_deref(), Some("1\n"), "{rest}");
    }
    assert_eq!(answer(plain, &format!("2 3\n{prose}")).as_deref(), Some("1\n2 3\n"));
    let gapped_sample = "\nSample Input 2\n2\n1 2\n#.\nSample Output 2\n1\n\n2\n";
    for (output, rest) in [
        (plain, format!("\n2\n{prose}")),
        (plain, "\nYes\n".to_owned()),
        (plain, "\nCase 2: no way out.\n".to_owned()),
        (plain, format!("{prose}{gapped_sample}")),
        ("Print a blank line after each count.", prose.to_owned()),
        ("Print the count, or No path exists.", "\nNo path exists.\n".to_owned()),
    ] {
        assert_eq!(answer(output, &rest), None, "{output} {rest}");
    }
}
