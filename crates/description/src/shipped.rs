//! The descriptions that are built in. Each opens with a comment: its source, and what it is about.

macro_rules! shipped {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../problems/", $name, ".problem")))),*]
    };
}

/// The name and the text of each description.
pub const ALL: &[(&str, &str)] = shipped![
    "boj-3190",
    "boj-13460",
    "boj-14499",
    "boj-14500",
    "boj-14502",
    "boj-14503",
    "boj-14889",
    "boj-14890",
    "boj-14891",
    "boj-15683",
    "boj-15686",
    "boj-16235",
    "boj-16236",
    "boj-17140",
    "boj-17142",
    "boj-17143",
    "boj-17779",
    "boj-20055",
    "boj-20056",
    "boj-20058",
    "boj-21608",
    "boj-21609",
    "boj-21610",
];

/// What the problem is about: the text after the colon in the description's first line.
pub fn summary(text: &str) -> &str {
    text.lines().next().and_then(|line| line.split_once(": ")).unwrap_or_default().1
}

/// The name and the text of the one that has this name, in either case, or this number.
pub fn named(name: &str) -> Option<(&'static str, &'static str)> {
    let matches =
        |known: &str| known.eq_ignore_ascii_case(name) || known.strip_prefix("boj-") == Some(name);
    ALL.iter().copied().find(|(known, _)| matches(known))
}
