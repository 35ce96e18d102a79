//! Makes text safe to show on a terminal.

use crate::text::encoding::escaped_byte;

/// The text with every character that could steer a terminal, and every byte of an output that is
/// not UTF-8, written as an escape.
///
/// ```
/// assert_eq!(gridcheck_model::printable("\x1b[2J4\n"), "\\u{1b}[2J4\n");
/// ```
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' => safe.push('\n'),
            '\t' => safe.push_str("    "),
            '\0'..='\x1f' | '\x7f'..='\u{9f}' => safe.extend(character.escape_debug()),
            // These reorder the text around them, or cannot be seen.
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' => {
                safe.extend(character.escape_unicode());
            }
            _ => match escaped_byte(character) {
                Some(byte) => safe.push_str(&format!("\\x{byte:02x}")),
                None => safe.push(character),
            },
        }
    }
    safe
}
