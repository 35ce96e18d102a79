//! A Python name for each variable, in each of the blocks around it.

use std::collections::{HashMap, HashSet};

use super::lengths::between;
use crate::schema::{AxisId, ROOT, Role, Schema, VarId};

const KEYWORDS: &str = "False None True and as assert async await break class continue def del \
    elif else except finally for from global if import in is lambda nonlocal not or pass raise \
    return try while with yield __debug__ __name__";
/// What the written statements use, and what any solution would miss.
const USED: &str = "_ Fraction Lines abs annotations bool int iter len lines list map max min next \
    ord print range str sum sys tuple words";
/// One for each depth of repeats.
const ROUND_LETTERS: &str = "ijklmnopqrstuvwxyz";

pub(super) struct Names {
    names: HashMap<(VarId, AxisId), String>,
    taken: HashSet<String>,
}

impl Names {
    pub(super) fn new(schema: &Schema, reserved: &[&str]) -> Self {
        let taken = [KEYWORDS, USED].into_iter().flat_map(str::split_whitespace);
        let taken = taken.chain(reserved.iter().copied()).map(str::to_owned).collect();
        let mut names = Self { names: HashMap::new(), taken };
        let with_role =
            |role| schema.variables.iter().enumerate().filter(move |it| it.1.role == role);
        // The statement's own names are given first, so that no other takes their place.
        for (var, variable) in with_role(Role::Explicit) {
            names.give(var, ROOT, identifier(&variable.name));
        }
        for (var, variable) in with_role(Role::Round) {
            names.give(var, variable.block, identifier(&variable.name));
        }
        for (var, _) in with_role(Role::Choice) {
            names.give(var, ROOT, "kind".to_owned());
        }
        for (var, variable) in with_role(Role::Explicit).chain(with_role(Role::Choice)) {
            for (depth, block) in between(schema, ROOT, variable.block).into_iter().enumerate() {
                names.give(
                    var,
                    block,
                    format!("{}_{}", names.at(var, ROOT), &ROUND_LETTERS[..=depth]),
                );
            }
        }
        names
    }

    fn give(&mut self, var: VarId, block: AxisId, wanted: String) {
        let name = self.unused(wanted);
        self.taken.insert(name.clone());
        self.names.insert((var, block), name);
    }

    pub(super) fn unused(&self, mut name: String) -> String {
        while self.taken.contains(&name) {
            name.push('_');
        }
        name
    }

    /// The name of what the variable holds in one round of `block`.
    pub(super) fn at(&self, var: VarId, block: AxisId) -> &str {
        &self.names[&(var, block)]
    }
}

/// Python refuses some characters that a description takes, and holds others to be the same: `x₁`
/// and `xᵢ`, or a full-width letter. Those are spelt by their number.
fn identifier(name: &str) -> String {
    let spell = |it: char| match it {
        '₀'..='₉' => (it as u32 - '₀' as u32).to_string(),
        '_' | '0'..='9' | 'A'..='Z' | 'a'..='z' => it.to_string(),
        'À'..='ÿ'
        | 'Α'..='ω'
        | 'Ѐ'..='џ'
        | 'ぁ'..='ゖ'
        | 'ァ'..='ヺ'
        | '一'..='鿕'
        | '가'..='힣' => it.to_string(),
        _ => format!("_{:x}", it as u32),
    };
    let spelt = String::from_iter(name.chars().map(spell));
    if spelt.starts_with(|it: char| it.is_ascii_digit()) { format!("_{spelt}") } else { spelt }
}
