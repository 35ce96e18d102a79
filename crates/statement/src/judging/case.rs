//! Whether the judge ignores the case of letters.

use super::{Finding, Part, Remark};

pub(super) fn read(remarks: &[Remark]) -> Finding<&'static str> {
    let insists = regex!(r"\b(is|are) case[- ]sensitive|not case[- ]insensitive|case matters");
    let allows = remarks.iter().find(|it| allows_any_case(it));
    let doubt = match (allows, remarks.iter().find(|it| insists.is_match(&it.text))) {
        (Some(_), None) => return Finding::Read("any-case"),
        (Some(remark), Some(_)) => Some(remark),
        (None, Some(_)) => None,
        // "Print Yes if they are equal, ignoring case" is about the input.
        (None, None) => remarks.iter().find(|it| {
            let mentions = regex!(
                r"case[- ]insensitive\b|n[o']t case[- ]sensitive|\b(any|either|arbitrary) (letter )?(case|register)\b[^,]"
            );
            it.part == Part::Output && mentions.is_match(&it.text)
        }),
    };
    doubt.map_or(Finding::Nothing, |it| Finding::Unclear(it.shown.clone()))
}

/// "Print a string of uppercase or lowercase letters" allows nothing: it takes a word of permission.
pub(super) fn allows_any_case(remark: &Remark) -> bool {
    let of_the_judge = regex!(
        r"(?x) \b(judge|judging|checker|checking|grader|outputs?|answers?|responses?)\ (is|are|will\ be)\ (case[-\ ]insensitive|not\ case[-\ ]sensitive)
        | \b(judge|checker|output|answer)\ (isn't\ case[-\ ]sensitive|ignores\ (the\ )?(letter\ )?case)
        | \b(may|can|allowed\ to|free\ to)\ (be\ )?(print|output|display)\w*\ .*\b(any|either|arbitrary)\ (letter\ )?(case|register)\b"
    );
    let of_the_output = regex!(
        r"(?x) (^|\()(case[-\ ]insensitive|not\ case[-\ ]sensitive|in\ any\ (letter\ )?case)(\)|\.?$)
        | \b(case|register|capitalization)\ (of\ [\w\ ]+\ )?(does\ not\ matter|doesn't\ matter|is\ (ignored|irrelevant|not\ important))
        | \b(may|can)\ .*\b(any|either|arbitrary)\ (letter\ )?(case|register)\b
        | \b(may|can)\ (print|output|use)\ (each|every|the|all)\ .*\b(upper|lower)[-\ ]?(case\ )?or\ (in\ )?(upper|lower)
        | \bin\ the\ output\ (may|can)\ be\ (either\ )?(upper|lower)[-\ ]?(case\ )?or\ (upper|lower)
        | \b(print|output)\ .*\b(yes|no)\b.*\ in\ any\ (letter\ )?(case|register)\b"
    );
    of_the_judge.is_match(&remark.text)
        || (remark.part != Part::Body && of_the_output.is_match(&remark.text))
}
