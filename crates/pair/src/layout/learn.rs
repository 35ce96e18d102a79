//! Finds the field that follows some bytes: one that is known already, or a new one.

use gridcheck_model::{Draw, fingerprint};

use super::probe::{Prefix, Probe, Prober, Read};
use super::{Choice, END, Field, FieldId, Kind, Layout, Number, RAW};

/// Two prefixes lead to the same field if so many suffixes do the same after each.
const SUFFIXES: u64 = 4;
const SUFFIX_BYTES: usize = 24;

struct Signatures {
    /// Of the bytes that the suffixes take, and the symbols that they add.
    structure: u64,
    /// Of those and the values.
    whole: u64,
}

impl Layout {
    /// `None` if the budget has run out.
    pub(super) fn learn(&mut self, read: Read, prefix: Prefix) -> Option<FieldId> {
        let mut prober = self.prober(read);
        let Some(base) = prober.complete(&prefix, &[]) else {
            return (!prober.is_spent()).then_some(RAW);
        };
        let distance = base.distance(&prefix);
        if distance == 0 {
            return Some(END);
        }
        let signatures = signatures(&mut prober, &prefix, &base);
        if let Some(&known) = self.known.get(&signatures.whole) {
            return Some(known);
        }

        let mut prober = self.prober(read);
        let kind = classify(&mut prober, &prefix, &base);
        if prober.is_spent() {
            return None;
        }
        let id = match kind {
            None => {
                self.has_stray_length |= base.bytes <= prefix.bytes.len();
                RAW
            }
            // A value may depend on earlier ones, as in a running sum, and a list must still close.
            Some(Kind::Choice(_)) if self.known.contains_key(&signatures.structure) => {
                self.known[&signatures.structure]
            }
            Some(kind) => {
                if matches!(kind, Kind::Choice(_)) {
                    self.known.insert(signatures.structure, self.fields.len());
                }
                self.fields.push(Field::new(kind, distance, prefix));
                self.fields.len() - 1
            }
        };
        self.known.insert(signatures.whole, id);
        Some(id)
    }
}

fn signatures(prober: &mut Prober, prefix: &Prefix, base: &Probe) -> Signatures {
    let change = |probe: &Probe| {
        let structure = (
            probe.bytes.wrapping_sub(prefix.bytes.len()),
            probe.lengths.wrapping_sub(prefix.texts),
            probe.sums.symbols.wrapping_sub(base.sums.symbols),
        );
        (structure, probe.sums.values.wrapping_sub(base.sums.values))
    };
    let mut changes = vec![Some(change(base))];
    for number in 0..SUFFIXES {
        // Odd bytes go on with a list, and so reach its elements.
        let odd = u8::from(number % 2 == 0);
        let suffix = Draw::seeded(number, 0).array::<SUFFIX_BYTES>().map(|byte| byte | odd);
        changes.push(prober.complete(prefix, &suffix).as_ref().map(change));
    }
    let structures = Vec::from_iter(changes.iter().map(|it| it.map(|(structure, _)| structure)));
    Signatures { structure: fingerprint(&structures), whole: fingerprint(&changes) }
}

fn classify(prober: &mut Prober, prefix: &Prefix, base: &Probe) -> Option<Kind> {
    /// A derived enum takes four bytes, and only the last has any effect.
    const TAG_PADDING: usize = 3;
    if base.lengths > prefix.texts && is_text(prober, prefix, base) {
        return Some(Kind::Text);
    }
    if base.bytes <= prefix.bytes.len() {
        return None;
    }
    let mut padding = 0;
    while padding < TAG_PADDING && effect(prober, prefix, base, padding) == Effect::None {
        padding += 1;
    }
    match (padding, effect(prober, prefix, base, padding)) {
        (0 | TAG_PADDING, Effect::Structure) => {
            Choice::learn(prober, prefix, padding).map(Kind::Choice)
        }
        (0, _) => Some(Kind::Number(Number::learn(prober, prefix, base))),
        _ => Some(Kind::Number(Number::OPAQUE)),
    }
}

fn is_text(prober: &mut Prober, prefix: &Prefix, base: &Probe) -> bool {
    const MARKER: &str = "qzj";
    let marked = prober.complete_with_length(prefix, MARKER.as_bytes(), MARKER.len() as u8);
    marked.is_some_and(|it| it.text.contains(MARKER) && it.bytes == base.bytes + MARKER.len())
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    None,
    Value,
    Structure,
}

/// What changes with the byte at this offset from the prefix.
fn effect(prober: &mut Prober, prefix: &Prefix, base: &Probe, offset: usize) -> Effect {
    let mut greatest = Effect::None;
    for flipped in [0x01, 0xab, 0x56] {
        let mut bytes = vec![base.filler; offset + 1];
        bytes[offset] ^= flipped;
        match prober.complete(prefix, &bytes) {
            Some(probe) if probe.structure() == base.structure() => {
                if probe.sums != base.sums {
                    greatest = Effect::Value;
                }
            }
            _ => return Effect::Structure,
        }
    }
    greatest
}
