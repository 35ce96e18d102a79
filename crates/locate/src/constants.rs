//! The integers that a source mentions.

use std::collections::BTreeSet;

use tree_sitter::Node;

use crate::source::{Language, Source, children, field};

impl Source {
    /// Its integer literals and the values of its constant expressions, such as `10**9 + 7`,
    /// `1 << 20` and `1e9`, in ascending order. The parts of such an expression are left out.
    pub fn constants(&self) -> Vec<i64> {
        let mut found = BTreeSet::new();
        self.collect_constants(self.root(), &mut found);
        Vec::from_iter(found)
    }

    fn collect_constants(&self, node: Node, found: &mut BTreeSet<i64>) {
        if let Some(value) = self.value_of(node) {
            found.insert(value);
        } else if node.kind() == "preproc_arg" {
            // The parser leaves the body of a macro as text.
            let body = Self::parse(Language::C, &format!("int it = {}\n;", self.of(node)));
            found.extend(body.iter().flat_map(Self::constants));
        } else {
            children(node).for_each(|child| self.collect_constants(child, found));
        }
    }

    /// The value of an expression of literals, if that is an integer.
    pub(crate) fn value_of(&self, node: Node) -> Option<i64> {
        let operator = || field(node, "operator").map(|it| self.of(it));
        match node.kind() {
            _ if is_number(node) => literal(self.of(node), self.language),
            "parenthesized_expression" | "cast_expression" => {
                self.value_of(children(node).next_back()?)
            }
            "unary_operator" | "unary_expression" if operator()? == "-" => {
                self.value_of(children(node).next_back()?)?.checked_neg()
            }
            "binary_operator" | "binary_expression" => {
                let right = self.value_of(field(node, "right")?)?;
                let left = self.value_of(field(node, "left")?)?;
                match operator()? {
                    "+" => left.checked_add(right),
                    "-" => left.checked_sub(right),
                    "*" => left.checked_mul(right),
                    "**" => left.checked_pow(right.try_into().ok()?),
                    "<<" => left.checked_mul(2i64.checked_pow(right.try_into().ok()?)?),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

pub(crate) fn is_number(node: Node) -> bool {
    let kind = node.kind();
    matches!(kind, "integer" | "float" | "number_literal" | "decimal_floating_point_literal")
        || kind.ends_with("_integer_literal")
}

fn literal(text: &str, language: Language) -> Option<i64> {
    let text = text.to_ascii_lowercase().replace(['_', '\''], "");
    let (sign, text) = text.strip_prefix('-').map_or((1, &*text), |rest| (-1, rest));
    let digits = text.trim_end_matches(['l', 'u']);
    let is_octal = language != Language::Python && digits.bytes().all(|it| it.is_ascii_digit());
    let value = match digits.split_at_checked(2) {
        Some(("0x", rest)) => i64::from_str_radix(rest, 16).ok(),
        Some(("0o", rest)) => i64::from_str_radix(rest, 8).ok(),
        Some(("0b", rest)) => i64::from_str_radix(rest, 2).ok(),
        _ if is_octal && digits.starts_with('0') => i64::from_str_radix(digits, 8).ok(),
        _ => digits.parse().ok().or_else(|| {
            let real: f64 = digits.trim_end_matches(['f', 'd']).parse().ok()?;
            (real.fract() == 0.0 && real < i64::MAX as f64).then_some(real as i64)
        }),
    };
    value.map(|it| sign * it)
}
