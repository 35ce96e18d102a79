//! LaTeX and typeset characters become plain mathematics, with one spelling for each symbol.

use regex_lite::Captures;

/// A symbol, and the commands that mean it. An unknown command stays, so no formula with it is read.
const COMMANDS: &[(&str, &str)] = &[
    ("≤", "le leq leqq leqslant"),
    ("≥", "ge geq geqq geqslant"),
    ("<", "lt"),
    (">", "gt"),
    ("≠", "ne neq"),
    ("∈", "in"),
    ("⇒", "implies Rightarrow Longrightarrow to rightarrow"),
    ("∧", "land wedge"),
    ("∨", "lor vee"),
    ("*", "times cdot"),
    ("%", "bmod"),
    ("…", "dots ldots cdots vdots dotsc dotsb"),
    ("∑", "sum Sigma"),
    ("|", "vert lvert rvert"),
    ("{", "lbrace"),
    ("}", "rbrace"),
    ("⌊", "lfloor"),
    ("⌋", "rfloor"),
    ("⌈", "lceil"),
    ("⌉", "rceil"),
    ("l", "ell"),
    ("", "dagger ddagger"),
    (" frac", "frac dfrac tfrac"),
    (" min", "min"),
    (" max", "max"),
    (" ", "quad qquad space"),
    ("", "left right big Big bigl bigr displaystyle textstyle limits rm it bf"),
];

const SPELLINGS: &[(&str, &[&str])] = &[
    ("≤", &["<=", "≦", "⩽"]),
    ("≥", &[">=", "≧", "⩾"]),
    ("≠", &["!=", "\\not=", "\\not ="]),
    ("⇒", &["⟹", "→"]),
    ("-", &["−"]),
    ("*", &["×", "·", "⋅", "∗"]),
    ("…", &["...", "..", "⋯", "⋮", "︙"]),
    ("|", &["∣"]),
    (",", &["{,}", "，"]),
    ("'", &["’", "′"]),
    ("{", &["\\{"]),
    ("}", &["\\}"]),
    (" ", &["\\,", "\\;", "\\:", "\\ ", "~"]),
    ("", &["\\!", "\u{200b}"]),
];

pub(crate) fn to_plain(text: &str) -> String {
    let mut text: String = text.chars().map(upright).collect();
    for (symbol, spellings) in SPELLINGS {
        for spelling in spellings.iter() {
            text = text.replace(spelling, symbol);
        }
    }
    let text = regex!(r"\\(?:hspace|color|textcolor) *\{[^{}]*\}").replace_all(&text, "");
    let font = regex!(r"\\(?:text\w*|math\w+|operatorname|rm) *\{([^{}]*)\}|\{\\rm ([^{}]*)\}");
    let text = font.replace_all(&text, " $1$2");
    let text = regex!(r"\\([a-zA-Z][a-z]*)").replace_all(&text, |found: &Captures| {
        let known = COMMANDS.iter().find(|(_, names)| names.split(' ').any(|it| it == &found[1]));
        known.map_or(&found[0], |(symbol, _)| symbol).to_owned()
    });
    let text = regex!("[⁰¹²³⁴⁵⁶⁷⁸⁹]+").replace_all(&text, |found: &Captures| {
        let digit =
            |it| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|known| known == it).unwrap_or(0).to_string();
        format!("^{}", found[0].chars().map(digit).collect::<String>())
    });
    regex!(r" *([_^]) *").replace_all(&text, "$1").into_owned()
}

/// Unicode has italic letters of its own for mathematics, and many kinds of space.
fn upright(character: char) -> char {
    match character {
        '𝐴'..='𝑍' => char::from(b'A' + (character as u32 - '𝐴' as u32) as u8),
        '𝑎'..='𝑧' => char::from(b'a' + (character as u32 - '𝑎' as u32) as u8),
        'ℎ' => 'h',
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}
