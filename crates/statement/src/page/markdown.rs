//! Markdown becomes HTML, which it may also contain.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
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
    let events = Parser::new(&protected).into_offset_iter();
    let events = events.map(|(event, span)| keep_arithmetic(&protected, event, span));
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// Gives back as text what only looks like markup in a formula without dollars: the stars of
/// `2*N, 3*M`, the brackets of `a<b and c>d`, and the index of `A[i](1≤i≤N)`.
fn keep_arithmetic<'a>(source: &'a str, event: Event<'a>, span: Range<usize>) -> Event<'a> {
    let whole = &source[span.clone()];
    let width = match &event {
        Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => 1,
        Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => 2,
        Event::InlineHtml(_) if regex!(r"^<[A-Za-z]\w* [^=/]*\w *>$").is_match(whole) => {
            return Event::Text(whole.into());
        }
        Event::Start(Tag::Link { .. }) if is_index_range(whole) => return Event::Text("[".into()),
        Event::End(TagEnd::Link) if is_index_range(whole) => {
            return Event::Text(whole[whole.rfind("](").unwrap_or_default()..].into());
        }
        _ => return event,
    };
    let (before, after) = (&source[..span.start], &source[span.end..]);
    let is_operator = before
        .ends_with(|it: char| it.is_ascii_alphanumeric() || ")}]|".contains(it))
        || after.starts_with(|it: char| it.is_ascii_digit() || it == '{')
        || (before.trim_end_matches(' ').ends_with(|it: char| it.is_ascii_digit())
            && whole.trim_start_matches('*').starts_with(|it: char| it.is_ascii_digit()));
    match whole.get(..width) {
        Some(mark) if is_operator => Event::Text(mark.into()),
        _ => event,
    }
}

fn is_index_range(link: &str) -> bool {
    regex!(r"\]\([^()/]*[≤<≠][^()/]*\)$").is_match(link)
}
