//! Whether several answers are right, and what is printed where there is none.

use super::{Part, Remark, case, tolerance};

/// `forgives` tells that the judge has a tolerance or ignores case, which explains why a note may
/// call another output right.
pub(super) fn are_allowed(remarks: &[Remark], forgives: bool) -> bool {
    let anywhere = regex!(
        r"(?x) \b(multiple|several|many|more\ than\ one|two\ or\ more)\b.*(\b(print|output|return)\w*\ (\w+\ )?(any|an\ arbitrary|either|whichever|one\ of\ them)\b|\bany\b.*\b(accepted|acceptable|printed|will\ do))
        | \b(print|output)\ any\ (one|of|such|valid|correct|possible)\b
        | \b(find|construct|print|output|show|present|give)\ (any\ )?one\ (such|possible|valid|example)\b
        | \bany\ (valid|correct|such|suitable|optimal|possible)\ (answer|solution|output)s?\ (is|are|will|would|may|can)\b
        | \b(printed|(print|output)\ [^,]*)\ in\ (any|an\ arbitrary|arbitrary)\ order
        | \border\ (of|in\ which)\ .*\b(output|print\w*)\b.*\b(not|n't)\ matter
        | \b(you\ (do\ not|don't)\ (need|have)|you\ are\ not\ required|not\ (necessary|required)|no\ need)\ to\ (minimi[sz]e|maximi[sz]e)
        | \b(answer|solution|output)\ (is\ not|may\ not\ be|need\ not\ be|is\ not\ necessarily)\ unique
        | \b(if|when)\ .*\b(exists?|possible|so)\b.*,\ (find|construct|show|present|print)\ (one|an\ example)(\.|$|\ such|\ way|\ of\ them)
        | \bties?\b.*\barbitrar | \b(index|indices|position)\ of\ (an?|any)\ (maxim|minim|largest|smallest|greatest)
        | (^|\band\ |\bplease\ )construct\ (an?|one)\ | \bconstruct\ (any|an\ (instance|example))\ | ^present\ one\ | special\ judge | 스페셜\ 저지"
    );
    let in_output = regex!(
        r"(?x) \b(multiple|several|many|more\ than\ one)\ (\w+\ ){0,3}(answers?|solutions?|ways?|such|of\ them)\b.*\b(any|arbitrary)
        | \b(print|output|find|choose|report)(ing)?\ (\w+\ )?(any|an\ arbitrary)\b | \bany\ (one\ )?of\ them
        | \bin\ (any|an\ arbitrary|arbitrary|either|whatever)\ order
        | \border\b.*((not|n't)\ (matter|important)|is\ (irrelevant|unimportant|arbitrary|up\ to\ you)|(may|can)\ be\ (any|arbitrary))
        | (not|n't)\ matter\ (which|in\ wh\w+\ order)
        | \b(any|either|all\ of\ them)\ .*\b(accepted|acceptable|(considered|judged|is|are|be)\ (as\ )?(correct|fine)|will\ do)\b
        | \bany\ (valid|correct|suitable|optimal)\b | [—–:]\ any\b
        | (not|n't)\ (need|have|required)\ to\ be\ (minimal|minimum|minimized|the\ (minimum|shortest|smallest))
        | \b(print|output)\ (one\ of\ the\ (possible|optimal|valid|shortest|longest)|a\ (possible|valid|solution)|an\ example|one\ (way|solution))\b"
    );
    let in_body = regex!(
        r"(?x) ^(find|print|output)\ (an?|two|three)\ (pair|triple|subset|subsequence|permutation|path|cycle|index|indices)\b
        | (^|,\ |\bto\ )find\ (an?|two|three|four|[234])\ ([\w-]+\ ){0,2}(integers?|numbers?|string|array|sequence)\b.*\b(such\ that|satisfying)\b"
    );
    let in_notes = regex!(
        r"(?x) \balso\ (be\ )?(an?\ )?(accepted|acceptable|considered\ correct|judged\ (as\ )?correct|(correct|valid)\ (answer|output)|correct\ to)
        | \b(accepted|considered\ correct),?\ (too|as\ well) | \b(another|other)\ (correct|valid|accepted)\ (answer|output)"
    );
    let is_unique = remarks.iter().any(|it| it.part != Part::Notes && it.text.contains("unique"));
    let has_tie_break = remarks
        .iter()
        .any(|it| regex!(r"lexicograph|multiple|several|more than one").is_match(&it.text));
    remarks.iter().any(|remark| {
        if case::allows_any_case(remark) || (forgives && tolerance::speaks_of_error(remark)) {
            return false;
        }
        // These only look like a choice that is left to the program.
        let text = regex!(r"\bwe (will |can )?(show|give|present|find|construct)|(not|n't|never) (print|output) any|(for|in) any (case|test|query)\b")
            .replace_all(&remark.text, "");
        let asks_for_one = !is_unique && regex!(r"(print|output) such an? ").is_match(&text);
        anywhere.is_match(&text)
            || match remark.part {
                Part::Output => asks_for_one || in_output.is_match(&text),
                Part::Notes => !forgives && in_notes.is_match(&text),
                Part::Body => !is_unique && !has_tie_break && in_body.is_match(&text),
            }
    })
}

/// The one word that the statement asks for where there is no solution, if no solution can be it.
pub(super) fn impossible(remarks: &[Remark], answers: &[&str]) -> Option<String> {
    let asks = regex!(
        r#"(?x) \b(?i:print|output)\ (?:(?:a|an|the|just|only|one|single|line|word|string|number|integer|containing|with)\ )*
        [`"'“«]*(-1|(?i:no\ solution|no\ answer|not\ possible|no|impossible|none|nie))[`"'”»]*
        (?:[.,;:]?$|[.,;]\ [a-zA-Z]|\ \(|\ (?:if|in|on|instead|otherwise|when|and|or|without)\b)"#
    );
    let has_condition = regex!(r"\b(if|otherwise|when|in case)\b");
    let mut words = Vec::new();
    for remark in remarks.iter().filter(|it| it.part != Part::Notes) {
        if has_condition.is_match(&remark.text) {
            words.extend(asks.captures_iter(&remark.shown).map(|found| found[1].to_owned()));
        }
    }
    // Where the body and the output spell it differently, only the samples could tell.
    words.dedup();
    let [word] = <[String; 1]>::try_from(words).ok()?;
    let is_in_longer_line = |line: &str| line != word && line.split(' ').any(|it| it == word);
    let is_spelt_otherwise = |line: &str| line != word && line.eq_ignore_ascii_case(&word);
    let mut lines = answers.iter().flat_map(|it| it.lines());
    let may_be_solution = word == "-1"
        && (answers.iter().any(|it| regex!(r"-([02-9]|1\d)").is_match(it))
            || remarks.iter().any(|it| {
                let has_negatives =
                    regex!(r"(^|[^-n])negative|-[\d^{}*]+ *[≤<]|between -|from -|absolute value");
                it.part == Part::Output && has_negatives.is_match(&it.text)
            }));
    let is_sure =
        !may_be_solution && !lines.any(|it| is_in_longer_line(it) || is_spelt_otherwise(it));
    is_sure.then_some(word)
}
