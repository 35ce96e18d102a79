//! The directives at the start of a C++ source, up to the large header that is worth precompiling.

const LARGE_HEADERS: [&str; 4] =
    ["<bits/stdc++.h>", "\"bits/stdc++.h\"", "<testlib.h>", "\"testlib.h\""];

/// The shortest start of the text that is whole lines of comments and plain directives, closes its
/// conditions, and has all the large headers that come before any code.
pub(super) fn of(text: &str) -> Option<&str> {
    let mut preamble = None;
    let mut rest = text;
    let mut depth = 0usize;
    let mut has_new_header = false;
    while let Some((line, after)) = next_directive(rest) {
        let (name, operand) = split(line);
        match name {
            "if" | "ifdef" | "ifndef" => depth += 1,
            "endif" if depth > 0 => depth -= 1,
            "elif" | "else" | "define" | "undef" => {}
            "include" if LARGE_HEADERS.iter().any(|it| operand.starts_with(it)) => {
                has_new_header = true;
            }
            "include" if operand.starts_with('<') => {}
            // A precompiled header forgets a `#pragma`, and the user's own headers change often.
            _ => break,
        }
        rest = after;
        if has_new_header && depth == 0 {
            preamble = Some(&text[..text.len() - rest.len()]);
            has_new_header = false;
        }
    }
    preamble
}

/// What follows the next `#` on its line, and the text after that line. `None` if code comes
/// first, or something that may not end with its line.
fn next_directive(mut text: &str) -> Option<(&str, &str)> {
    let is_continued = |line: &str| line.trim_end().ends_with('\\') || line.contains("??/");
    loop {
        text = text.trim_start_matches([' ', '\t', '\n']);
        if let Some(rest) = text.strip_prefix("/*") {
            let (comment, after) = rest.split_once("*/")?;
            // A backslash can join a `*` to a `/` on the next line.
            if comment.contains("*\\") || comment.contains("*??/") {
                return None;
            }
            text = after;
            continue;
        }
        let (line, after) = text.split_once('\n')?;
        if is_continued(line) {
            return None;
        }
        if !line.starts_with("//") {
            let may_span_lines = line.contains("/*") || line.contains("R\"");
            return if may_span_lines { None } else { Some((line.strip_prefix('#')?, after)) };
        }
        text = after;
    }
}

/// A directive's name, and the rest.
fn split(directive: &str) -> (&str, &str) {
    let directive = directive.trim_start();
    let end = directive.find(|it: char| !it.is_alphanumeric() && it != '_');
    let (name, operand) = directive.split_at(end.unwrap_or(directive.len()));
    (name, operand.trim_start())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_preamble_ends_with_its_last_large_header() {
        for (preamble, rest) in [
            ("#include <bits/stdc++.h>\n", "#define int long long\n#include <vector>\n"),
            (
                "// a\n/* b\n#if */ # include<bits/stdc++.h> // c\n",
                "int a;\n#include <testlib.h>\n",
            ),
            ("#define NDEBUG\n#include <map>\n#include \"testlib.h\"\n", "#include <set>\n"),
            ("#include \"testlib.h\"\n\n#include <bits/stdc++.h>\n", "#pragma pack(1)\n"),
            ("#ifdef A\n#include <bits/stdc++.h>\n#else\n#define B\n#endif\n", "#define C\n"),
        ] {
            assert_eq!(of(&format!("{preamble}{rest}")), Some(preamble));
        }
    }

    #[test]
    fn nothing_is_a_preamble_that_could_mean_something_else_by_itself() {
        for before in [
            "#pragma GCC optimize(\"O3\")\n",
            "int early;\n",
            "#include __FILE__\n",
            "#include \"mine.h\"\n",
            "#if 0\n",
            "#endif\n",
            "// continued \\\n",
            "#define CONTINUED \\\n",
            "#define A /*\n",
            "/* *\\\n/ int early; /* */\n",
            "/*\n",
        ] {
            assert_eq!(
                of(&format!("{before}#include <bits/stdc++.h>\nint a;\n")),
                None,
                "{before}"
            );
        }
        assert_eq!(of("#include <vector>\nint a;\n"), None);
    }
}
