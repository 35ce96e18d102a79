//! The few styles that explanations use. Colour only repeats what the text already marks.

use anstyle::AnsiColor;
pub use anstyle::Style;

pub const PLAIN: Style = Style::new();
pub const HEADING: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const RIGHT: Style = AnsiColor::Green.on_default().bold();
pub const WRONG: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const PATH: Style = AnsiColor::Cyan.on_default();

pub const WIDTH: usize = 80;

pub fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

/// How many columns the text takes. textwrap itself takes an ellipsis for a wide character.
pub fn width(text: &str) -> usize {
    textwrap::core::display_width(&text.replace('…', "."))
}

/// The text wrapped to the terminal's width, with a line feed at its end.
pub fn paragraph(text: &str) -> String {
    let options =
        textwrap::Options::new(WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options.break_words(false)) + "\n"
}
