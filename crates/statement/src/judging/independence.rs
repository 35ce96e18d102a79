//! Whether the test cases of an input are separate problems, each with an answer of its own.

use super::{Part, Remark};

/// `text` is the whole statement. Queries also come in rounds, so it must speak of test cases.
pub(super) fn holds(text: &str, remarks: &[Remark]) -> bool {
    let text = Vec::from_iter(text.to_lowercase().replace('$', "").split_whitespace()).join(" ");
    let names_cases = regex!(r"\b(test[ -]?cases?|data ?sets?|sets? of (input|test))");
    let links_them = regex!(
        r"(?x) \b(previous|preceding|prior|earlier|last|next|later|subsequent|other)\ (test|case|data\ ?set|answer)
        | (not|n't)\ independent | \bcarr(y|ies|ied)\ over | \b(kept|persists?|remains?|shared)\ (between|across)"
    );
    let joins_answers = regex!(
        r"\b(sum|xor|total|product) of (all )?(the |these )?answers|\b(over|across|among|after) all (the )?(\w+ )?(test|case)"
    );
    names_cases.is_match(&text)
        && !links_them.is_match(&text)
        && !remarks.iter().any(|it| it.part == Part::Output && joins_answers.is_match(&it.text))
}
