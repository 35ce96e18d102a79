//! Whether the outputs for the parts of an input make up the output for the whole.
//!
//! They do even if the program numbers its tests, or prints a heading, a closing or a divider.
//! What could be one of those is taken for it, since another input will show a real fault.

/// A heading and a closing together have no more words than this.
const MAX_FRAME: usize = 40;

/// What a program printed for some consecutive tests, run without the others.
pub(super) struct Part {
    /// How many tests come before them, and how many they are.
    pub(super) start: usize,
    pub(super) tests: usize,
    pub(super) output: String,
}

/// `agrees` compares two words. There are at least two parts.
pub(super) fn add_up(parts: &[Part], whole: &str, agrees: impl Fn(&str, &str) -> bool) -> bool {
    let whole = Vec::from_iter(whole.split_ascii_whitespace());
    let words =
        Vec::from_iter(parts.iter().map(|it| Vec::from_iter(it.output.split_ascii_whitespace())));
    let total: usize = words.iter().map(Vec::len).sum();
    let joints = parts.len() - 1;
    if !total.abs_diff(whole.len()).is_multiple_of(joints) {
        return false;
    }
    let frame = total.saturating_sub(whole.len()) / joints;
    let divider = whole.len().saturating_sub(total) / joints;
    let fits = |heading: usize| {
        let closing = frame - heading;
        let mut rest = &whole[..];
        for (at, (part, own)) in parts.iter().zip(&words).enumerate() {
            let [opens, closes] = [(at > 0, heading), (at < joints, closing)]
                .map(|(is_cut, cut)| if is_cut { cut } else { 0 });
            let (body, tail) = (&own[opens..own.len() - closes], &own[own.len() - closes..]);
            let gap = if at > 0 { divider } else { 0 };
            let (found, after) = rest[gap..].split_at(body.len());
            let is_alike = |(alone, together): (&&str, &&str)| {
                agrees(alone, together) || is_renumbered(alone, together, part)
            };
            let is_framed = whole.starts_with(&own[..opens])
                && whole.ends_with(tail)
                && rest[..gap].iter().all(|it| !it.contains(|it: char| it.is_ascii_digit()));
            if !is_framed || !body.iter().zip(found).all(is_alike) {
                return false;
            }
            rest = after;
        }
        true
    };
    frame <= MAX_FRAME && words.iter().all(|it| it.len() >= frame) && (0..=frame).any(fits)
}

/// Such as `#1:` alone and `#3:` together, for the third test.
fn is_renumbered(alone: &str, together: &str, part: &Part) -> bool {
    fn split(word: &str) -> Option<(&str, usize, &str)> {
        let (before, rest) = word.split_at(word.find(|it: char| it.is_ascii_digit())?);
        let after = rest.trim_start_matches(|it: char| it.is_ascii_digit());
        let number = rest[..rest.len() - after.len()].parse().ok()?;
        let unsuffixed = ["st", "nd", "rd", "th"].iter().find_map(|it| after.strip_prefix(it));
        Some((before, number, unsuffixed.unwrap_or(after)))
    }
    split(alone).is_some_and(|(before, number, after)| {
        number <= part.tests && split(together) == Some((before, number + part.start, after))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn adds_up(alone: &[&str], together: &str) -> bool {
        let part =
            |(start, output): (usize, &&str)| Part { start, tests: 1, output: output.to_string() };
        add_up(&Vec::from_iter(alone.iter().enumerate().map(part)), together, |a, b| a == b)
    }

    #[test]
    fn numbering_and_framing_are_no_difference() {
        for (alone, together) in [
            (&["5\n", "7\n"][..], "5\n\n7\n\n"),
            (&["Case #1: 5", "Case #1: 1"], "Case #1: 5\nCase #2: 1"),
            (&["#1 5", "#1 7", "#1 9"], "#1 5 #2 7 #3 9"),
            (&["Data Set 01:\n5", "Data Set 01:\n7"], "Data Set 01:\n5\n\nData Set 02:\n7"),
            (&["0 5", "0 7"], "0 5\n1 7"),
            (&["1st: 5", "1st: 7"], "1st: 5 2nd: 7"),
            (&["THE OUTPUT 5 END", "THE OUTPUT 7 END", "THE OUTPUT END"], "THE OUTPUT 5 7 END"),
            (&["5", "7", "9"], "5 --- 7 --- 9"),
            (&["", ""], ""),
        ] {
            assert!(adds_up(alone, together), "{together}");
        }
    }

    #[test]
    fn another_answer_is_one_whatever_is_around_it() {
        for (alone, together) in [
            (&["5", "7"][..], "5 12"),
            (&["5", "2"], "5 3"),
            (&["1", "1"], "2 1"),
            (&["Case #1: 5", "Case #1: 7"], "Case #1: 5\nCase #2: 12"),
            (&["OUT Yes", "OUT No"], "OUT Yes Yes"),
            (&["5", "7"], "5 5 7"),
            (&["5", "7"], "5"),
            (&["5", "7"], ""),
        ] {
            assert!(!adds_up(alone, together), "{together}");
        }
    }
}
