//! Mends text that has lost its subscripts and exponents, as a copy of MathJax (Codeforces) has.
//! Such text is called flat. A number that still has two readings is left to `exponents.rs`.

use super::{Block, Page};

pub(super) fn mend(page: &mut Page, is_copied: bool) {
    let rules =
        page.input.iter().map(Block::text).chain(page.constraints.iter().map(String::as_str));
    let rules = Vec::from_iter(rules).join("\n");
    // Only the rules can tell, since a story may have a price in dollars or `^` for xor.
    let has_scripts = regex!(r"\d *\^|\d[⁰¹²³⁴⁵⁶⁷⁸⁹]|_\{|\\(le|ge|lt)").is_match(&rules);
    page.is_flat = !has_scripts && (is_copied || !regex!(r"\$[^$\n]+\$").is_match(&rules));
    if !page.is_flat {
        return;
    }
    for found in regex!(r"[≤<] ?2([a-zA-Z])\b").captures_iter(&rules) {
        page.doubts.push(format!("copying loses exponents, so 2{0} may be 2^{0}", &found[1]));
    }
    let input = page.input.iter_mut().filter_map(|block| match block {
        Block::Paragraph(text) => Some(text),
        _ => None,
    });
    for text in input.chain(&mut page.constraints) {
        *text = with_sure_powers(text);
        if is_copied {
            *text = with_subscripts(text);
        }
    }
    for text in page.legend.iter_mut().chain(&mut page.output).chain(&mut page.notes) {
        *text = with_sure_powers(text);
    }
}

/// Nobody writes `2·105` for 210, or `109+7` for 116.
fn with_sure_powers(text: &str) -> String {
    let text = regex!(r"(\d\s?[·⋅×*]\s?10)(1[0-8]|[2-9])\b").replace_all(text, "$1^$2");
    regex!(r"\b109(\s?\+\s?[79])\b").replace_all(&text, "10^9$1").into_owned()
}

/// Reads `ai` as `a_i`.
fn with_subscripts(text: &str) -> String {
    let text = regex!(r"\b([a-zA-Z])(i,j|i,\d|[ij\d])\b").replace_all(text, "${1}_{$2}");
    let last_of_list = regex!(r"((?:…|\.\.\.),\s*[a-zA-Z])((?:i,)?\d?[a-z](?:−1)?)\b");
    last_of_list.replace_all(&text, "${1}_{$2}").into_owned()
}
