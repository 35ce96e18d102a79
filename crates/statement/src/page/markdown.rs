//! Markdown becomes HTML, which it may also contain.

use regex_lite::Captures;

pub(super) fn to_html(markdown: &str) -> String {
    // Markdown would take the `_`, `*` and `\` of a formula for its own. The parser's option for
    // mathematics is no help, since it refuses `$ N $`.
    let code_or_math = regex!(r"(?s:```.*?```)|`[^`\n]*`|\$+[^$\n]+\$+|\\\(.+?\\\)");
    // Some converters from HTML put a nested list on its parent's line, and escape code twice.
    let markdown = markdown
        .replace("-   - ", "\n- ")
        .replace("`&amp;lt;`", "`<`")
        .replace("`&amp;gt;`", "`>`");
    let protected = code_or_math.replace_all(&markdown, |found: &Captures| {
        let escape = |it: char| match it {
            '_' | '*' | '\\' | '[' | '<' if !found[0].starts_with('`') => {
                format!("&#{};", it as u8)
            }
            _ => it.to_string(),
        };
        let has_tags = found[0].contains("</");
        if has_tags { found[0].to_owned() } else { found[0].chars().map(escape).collect() }
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, pulldown_cmark::Parser::new(&protected));
    html
}
