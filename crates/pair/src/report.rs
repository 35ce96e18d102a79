//! Puts a finding in words.

use gridcheck_engine::Verdict;
use gridcheck_engine::store::MAX_PRINTED_BYTES;
use gridcheck_model::printable;
use gridcheck_model::text::output::{excerpt, first_characters, last_characters};
use gridcheck_model::text::style::{paragraph, width};

use crate::investigate::{Finding, Repeats};
use crate::remote::Culprit;
use crate::tokens::{Kind, tokens};

/// How many characters of a long output are shown before its difference, and from there on.
const BEFORE: usize = 50;
const AFTER: usize = 40;

/// A long input is cut short only if a file has all of it.
pub(crate) fn report(finding: Finding, is_in_a_file: bool, last_lines: &[String]) -> String {
    let Finding { case, culprit, failure, shrinking, repeats } = finding;
    let verdict = failure.run.verdict;
    let mut sections = vec![format!("{}\n", headline(culprit, verdict, repeats))];
    sections.extend(shrinking.map(|it| paragraph(&it.describe(verdict))));
    let input =
        if is_in_a_file { first_characters(&case.text, MAX_PRINTED_BYTES) } else { case.text };
    sections.push(format!("Input\n  {}\n", printable(&input)));

    let mut reasons = Vec::from_iter(Some(failure.run.cause).filter(|cause| !cause.is_empty()));
    match (failure.expected.filter(|_| repeats != Repeats::Never), verdict) {
        (Some(expected), Verdict::WrongAnswer) => {
            let titles =
                if culprit == Culprit::Fast { ["Plain", "Fast"] } else { ["Once", "Again"] };
            let [first, second] = marked([&expected, &failure.run.output]);
            sections.push(format!("{}\n{first}{}\n{second}", titles[0], titles[1]));
            if expected == failure.run.output {
                reasons.push("The outputs print alike, but `==` says that they differ.".to_owned());
            }
        }
        (Some(expected), _) => sections.push(format!("Plain\n{}", excerpt(&expected, 10))),
        (None, _) => {}
    }
    if !failure.run.errors.trim().is_empty() {
        sections.push(format!("Standard error\n{}", excerpt(failure.run.errors.trim(), 16)));
    }
    reasons.extend(advice(culprit, verdict, repeats).map(str::to_owned));
    sections.push(reasons.iter().map(|reason| paragraph(&printable(reason))).collect());
    sections.push(last_lines.iter().map(|line| printable(line) + "\n").collect());
    sections.retain(|section| !section.is_empty());
    sections.join("\n")
}

fn headline(culprit: Culprit, verdict: Verdict, repeats: Repeats) -> String {
    let deed = match (culprit, verdict) {
        (Culprit::Plain, Verdict::WrongAnswer) => "does not agree with itself",
        (_, Verdict::WrongAnswer) => "differs from the plain one",
        (_, Verdict::TimeLimit) => "does not end",
        _ => "crashes",
    };
    match (culprit, repeats) {
        (Culprit::Plain, Repeats::Never) => {
            format!("{}: the plain function {deed}, but only after other calls", Verdict::Flaky)
        }
        (Culprit::Plain, _) => format!("error: the plain function {deed}"),
        (_, Repeats::Always | Repeats::Unknown) => format!("{verdict}: the fast function {deed}"),
        _ => format!("{}: the fast function {deed}, but not always", Verdict::Flaky),
    }
}

fn advice(culprit: Culprit, verdict: Verdict, repeats: Repeats) -> Option<&'static str> {
    Some(match (culprit, verdict, repeats) {
        (Culprit::Plain, _, Repeats::Never) => {
            "It passes this input in a new process, so an earlier call of either function may be to \
             blame. Look for state that lasts, or for a write out of bounds in unsafe code."
        }
        (Culprit::Plain, Verdict::WrongAnswer, _) => {
            "So nothing can be said of the fast function. Look for the order of a hash table, the \
             time or a random number in the output."
        }
        (Culprit::Plain, ..) => {
            "So nothing can be said of the fast function. Mend the plain one, or keep such inputs \
             out with `assume`."
        }
        (.., Repeats::Always) => return None,
        (.., Repeats::Unknown) => "So this is the first input that failed, and it is not shrunk.",
        (.., Repeats::Sometimes) => {
            "It passes this input at times. Look for a race between threads, the order of a hash \
             table, the time or a random number."
        }
        (.., Repeats::Never) => {
            "It failed after other inputs, but passes this one in a new process. Look for state \
             that lasts from one call to the next, or for a rare race."
        }
    })
}

/// Each output on a line, clipped around the first difference, with carets under that.
fn marked(outputs: [&str; 2]) -> [String; 2] {
    let [first, second] = outputs.map(str::chars);
    let same: usize =
        first.zip(second).take_while(|(a, b)| a == b).map(|(it, _)| it.len_utf8()).sum();
    let words = outputs.map(|output| {
        let is_word = |kind| matches!(kind, Kind::Number | Kind::Symbol);
        let tokens = tokens(output).into_iter().filter(|it| is_word(it.kind));
        let mut spans = tokens.map(|it| it.start..it.start + it.text.len());
        spans.find(|span| span.contains(&same))
    });
    // A number is marked whole, also where the other output's is only the start of it.
    let start = words.iter().flatten().map(|word| word.start).min().unwrap_or(same);
    [0, 1].map(|side| {
        let (output, rest) = (outputs[side], &outputs[side][same..]);
        let end = match &words[side] {
            Some(word) => word.end,
            None if start < same => same,
            None => same + rest.chars().next().map_or(0, char::len_utf8),
        };
        let head = printable(&last_characters(&output[..start], BEFORE)).replace('\n', " ");
        let tail = printable(&first_characters(&output[start..], AFTER)).replace('\n', " ");
        if outputs[0] == outputs[1] {
            return format!("  {head}\n");
        }
        let carets = "^".repeat(width(&output[start..end]).clamp(1, AFTER));
        format!("  {head}{tail}\n  {}{carets}\n", " ".repeat(width(&head)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_difference_is_marked_wherever_it_is() {
        let shown = |first: &str, second: &str| marked([first, second]).concat();
        assert_eq!(shown("[1, 25]", "[1, 256]"), "  [1, 25]\n      ^^\n  [1, 256]\n      ^^^\n");
        assert_eq!(shown("\"aé\"", "\"ae\""), "  \"aé\"\n    ^\n  \"ae\"\n    ^\n");
        assert_eq!(shown("Some(1)", "None"), "  Some(1)\n  ^^^^\n  None\n  ^^^^\n");
        let long = |last| format!("[{}{last}]", "0, ".repeat(1000));
        let lines = Vec::from_iter(shown(&long(7), &long(8)).lines().map(str::to_owned));
        assert!(lines[0].starts_with("  …") && lines[0].ends_with("0, 7]"), "{lines:?}");
        assert_eq!(lines[1].len(), lines[0].chars().count() - 1);
    }
}
