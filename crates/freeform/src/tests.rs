use gridcheck_model::{Comparison, Draw, Generate, Inputs};

use super::*;

/// A text with `/` for a line feed.
fn text(lines: &str) -> String {
    lines.replace('/', "\n") + "\n"
}

#[test]
fn a_cut_takes_the_count_with_it() {
    for (before, after) in [
        ("4/5 6 7 8/9 9 8 8", "2/5 6/9 9"),
        ("4 9/abcd", "2 9/ab"),
        ("2 4/0110/1001", "2 2/01/10"),
        ("4 4/ab.d/efgh/ijkl/mnop", "2 4/ab.d/efgh"),
        ("5/7 8 9 7 9/2/0 5 5/7", "5/7 8 9 7 9/1/0 5 5"),
        ("5 10 20 30 40 50", "3 10 20 30"),
        ("2/2 1/7 8/1 2/3 1/7 8 9/1 3", "1/2 1/7 8/1 2"),
        ("4/1 2/2 3/3 4", "2/1 2"),
    ] {
        let (freeform, before) = (Freeform::new(Comparison::Tokens, []), text(before));
        let mut steps = freeform.passes(&before).take(2).flat_map(|it| it.starting_at(0)).flatten();
        assert!(steps.any(|it| it == text(after)), "{before}");
    }
}

#[test]
fn a_number_is_printed_as_it_was_read() {
    for token in ["0", "-7", "0.50", "-0.001", "123456789012345678901234567890"] {
        assert_eq!(Number::parse(token).unwrap().to_string(), token);
    }
    assert!(["", "-", "01", "1.", ".5", "1e9", "+1", "1.2.3"].map(Number::parse) == [None; 8]);
}

#[test]
fn no_text_makes_an_edit_panic() {
    let tokens = ["0", "1", "1", "2", "2", "3", "4", "-1", "0.5", "ab", "é.", "", "4294967295"];
    let huge = ["999999999999999999999999999999", "0.0000000000000000000000000001"];
    for number in 0..120 {
        let draw = &mut Draw::seeded(1, number).fork();
        let tokens =
            [&tokens[..draw.between(5, tokens.len())], &huge[..number as usize % 3]].concat();
        let (lines, width) = (draw.below(8), draw.between(2, 5));
        let line = |_| Vec::from_iter((0..draw.below(width)).map(|_| draw.pick(&tokens))).join(" ");
        let input = String::from_iter((0..lines).map(line).map(|it| it + "\n"));
        let mut freeform = Freeform::new(Comparison::Tokens, [input.clone()]);
        freeform.is_validated = number % 4 > 0;
        let steps = freeform.passes(&input).flat_map(|it| it.starting_at(0).take(60)).flatten();
        let mutants = [freeform.generate(draw), freeform.guess_below(&input, draw)];
        assert!(steps.chain(mutants).all(|it| it.is_empty() || it.ends_with('\n')), "{input}");
    }
}
