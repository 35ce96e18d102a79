//! A `#line`, as bundlers write them, makes every later message name a line that is not the file's.

/// The text with each such directive turned into a comment.
pub(crate) fn disarmed(language: &str, text: &str) -> String {
    let is_directive = match language {
        "C" | "C++" => is_c_directive,
        "Go" => |line: &str| line.starts_with("//line "),
        _ => return text.to_owned(),
    };
    let mut result = String::with_capacity(text.len());
    let mut raw_string_end = None;
    for line in text.split_inclusive('\n') {
        // Within a macro, `#line` makes a string of the argument `line`.
        let continues_a_line = result.ends_with("\\\n");
        if is_directive(line) && raw_string_end.is_none() && !continues_a_line {
            result += "//";
        } else {
            raw_string_end = awaited_after(line, raw_string_end);
        }
        result += line;
    }
    result
}

/// Either `#line …`, or the preprocessor's own form, `# 12 "file"`.
fn is_c_directive(line: &str) -> bool {
    let Some(rest) = line.trim_start().strip_prefix('#') else { return false };
    let name = rest.split_whitespace().next().unwrap_or_default();
    // Behind `//`, a block comment that starts on this line would not start.
    let after_file = rest.rsplit('"').next().unwrap_or_default();
    let opens_comment = after_file.contains("/*") && !after_file.contains("*/");
    (name == "line" || name.parse::<u32>().is_ok()) && !opens_comment
}

/// What will end the raw string that is open after this line, given the same before the line.
fn awaited_after(mut line: &str, mut awaited: Option<String>) -> Option<String> {
    loop {
        if let Some(end) = &awaited {
            let Some((_, rest)) = line.split_once(end) else { return awaited };
            line = rest;
        }
        let (before, rest) = line.split_once("R\"")?;
        // The same two characters also end a string such as "ERROR".
        let is_in_string = before.matches('"').count() % 2 == 1;
        (awaited, line) = match rest.split_once('(') {
            Some((delimiter, rest)) if !is_in_string => (Some(format!("){delimiter}\"")), rest),
            _ => (None, rest),
        };
    }
}
