//! How far a real number may be from the judge's.

use super::{Finding, Part, Remark};

/// The value of `compare`, such as `float 1e-6`.
pub(super) fn read(remarks: &[Remark], answers: &[&str]) -> Finding<String> {
    let mut stated = Vec::new();
    for remark in remarks.iter().filter(|it| speaks_of_error(it)) {
        stated.extend(errors(&remark.text).into_iter().map(|error| (error, remark)));
    }
    // The notes may speak of the error of one output, so they count only if nothing else does.
    if stated.iter().any(|it| it.1.part != Part::Notes) {
        stated.retain(|it| it.1.part != Part::Notes);
    }
    let Some((error, _)) = stated.first() else { return unstated(remarks, answers) };
    if let Some((_, other)) = stated.iter().find(|it| it.0 != *error) {
        return Finding::Unclear(other.shown.clone());
    }
    let says = |word| stated.iter().any(|it| it.1.text.contains(word));
    let kind = match (says("absolute"), says("relative")) {
        (true, false) if !says("max") => " absolute",
        (false, true) if !says("max") => " relative",
        _ => "",
    };
    Finding::Read(format!("float {error:e}{kind}"))
}

pub(super) fn speaks_of_error(remark: &Remark) -> bool {
    let has_error = regex!(r"\b(errors?|precision|accura\w+|differ\w*|toleran\w+|within)\b");
    let is_about_answer = regex!(
        r"(absolute|relative) (error|precision|accuracy|or )|\b(your|the) (answer|output)\b.*\b(correct|accepted|error|precision)"
    );
    let is_formula = regex!(r"(correct|accepted) if .*\|.*max");
    let text = &remark.text;
    is_formula.is_match(text)
        || (has_error.is_match(text)
            && (remark.part == Part::Output || is_about_answer.is_match(text)))
}

/// Each small number, written as `10^{-6}`, `5 * 10^-7`, `1e-6`, `0.001`, or `10 - 6` once copied.
fn errors(text: &str) -> Vec<f64> {
    let number = regex!(
        r"\b(?:(?:(\d(?:\.\d+)?) *\* *)?10\^?[{(]? *[-–] *|(\d(?:\.\d+)?)e-)(\d\d?)\b|\b(0\.0*[15])\b( *\\?%)?"
    );
    // What follows "such as" is an output.
    let text = regex!(r"such as|for example").split(text).next().unwrap_or_default();
    let value = |found: regex_lite::Captures| -> Option<f64> {
        let written = match (found.get(3), found.get(4)) {
            (Some(exponent), _) => {
                let digits = found.get(1).or(found.get(2)).map_or("1", |it| it.as_str());
                format!("{digits}e-{}", exponent.as_str())
            }
            (None, decimal) => format!("{}e-{}", decimal?.as_str(), found.get(5).map_or(0, |_| 2)),
        };
        written.parse().ok().filter(|it| *it < 1.)
    };
    number.captures_iter(text).filter_map(value).collect()
}

/// With no tolerance, real answers can be compared only if the statement fixes their digits.
fn unstated(remarks: &[Remark], answers: &[&str]) -> Finding<String> {
    let is_loose = regex!(
        r"(absolute|relative) (error|precision)|\bprecision|\baccura(cy|te)|(at least|less than) \S+ (\w+ ){0,2}(digits after|decimal|places)"
    );
    let is_said = |it: &&Remark| match it.part {
        Part::Output => is_loose.is_match(&it.text),
        _ => regex!(r"(absolute|relative) error").is_match(&it.text),
    };
    if let Some(remark) = remarks.iter().find(is_said) {
        return Finding::Unclear(remark.shown.clone());
    }
    let fixes_digits = regex!(
        r"\b(exactly|round\w*|truncat\w*)\b.*\b(digits?|decimal|places?)\b|trailing|must have \w+ decimal places"
    );
    let mut words = answers.iter().flat_map(|it| it.split_whitespace());
    match words.find(|it| regex!(r"^-?\d+\.\d+$").is_match(it)) {
        Some(real) if !remarks.iter().any(|it| fixes_digits.is_match(&it.text)) => {
            Finding::Unclear(format!("a sample's answer has {real}, but no tolerance was read"))
        }
        _ => Finding::Nothing,
    }
}
