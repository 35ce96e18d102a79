//! Asks what the user's `Arbitrary` makes of some first bytes, with the simplest rest.

use crate::functions::Reading;
use crate::tokens::Sums;

pub(crate) type Read<'a> = &'a dyn Fn(&[u8]) -> Option<Reading>;

/// The bytes that may complete an input, in the order in which they are tried. Zeros never end a
/// recursive enum whose first variant recurses.
const FILLERS: [u8; 6] = [0x00, 0xfe, 0x80, 0x40, 0xc0, 0x01];
/// A short filling keeps a recursion without end cheap, and a long one serves a large array.
const FILLINGS: [usize; 2] = [200, 8000];
/// `arbitrary` takes each length from the very end, and as two bytes while more than 257 are left.
const SPARE: usize = 258;
const LENGTH_BYTES: usize = 2;
const MAX_LENGTHS: usize = 256;
/// What a probe costs besides its text.
const OVERHEAD: usize = 500;

/// The first bytes of an input, in which every string is empty.
#[derive(Clone, Default)]
pub(super) struct Prefix {
    pub(super) bytes: Vec<u8>,
    /// How many strings there are.
    pub(super) texts: usize,
}

impl Prefix {
    pub(super) fn and(&self, more: &[u8]) -> Self {
        Self { bytes: [&self.bytes, more].concat(), texts: self.texts }
    }
}

pub(super) struct Probe {
    pub(super) text: String,
    pub(super) sums: Sums,
    /// How many bytes and how many lengths the whole input took.
    pub(super) bytes: usize,
    pub(super) lengths: usize,
    pub(super) filler: u8,
}

impl Probe {
    /// How much the input took after this prefix.
    pub(super) fn distance(&self, prefix: &Prefix) -> usize {
        self.bytes.saturating_sub(prefix.bytes.len()) + self.lengths.saturating_sub(prefix.texts)
    }

    /// Equal for two inputs that differ only in their numbers and strings.
    pub(super) fn structure(&self) -> (usize, usize, u64) {
        (self.bytes, self.lengths, self.sums.symbols)
    }
}

pub(super) struct Prober<'a> {
    pub(super) read: Read<'a>,
    pub(super) budget: &'a mut usize,
}

impl Prober<'_> {
    pub(super) fn is_spent(&self) -> bool {
        *self.budget == 0
    }

    /// The simplest input that starts with the prefix and `more`, if one can be found.
    pub(super) fn complete(&mut self, prefix: &Prefix, more: &[u8]) -> Option<Probe> {
        self.complete_with_length(prefix, more, 0)
    }

    /// The same, in which the next string has this length.
    pub(super) fn complete_with_length(
        &mut self,
        prefix: &Prefix,
        more: &[u8],
        length: u8,
    ) -> Option<Probe> {
        let mut tail = vec![0; SPARE + LENGTH_BYTES * (prefix.texts + MAX_LENGTHS)];
        let last = tail.len() - 1 - LENGTH_BYTES * prefix.texts;
        tail[last] = length;
        for filler in FILLERS {
            for filling in FILLINGS {
                if self.is_spent() {
                    return None;
                }
                let bytes = [&prefix.bytes, more, &vec![filler; filling], &tail].concat();
                let reading = (self.read)(&bytes);
                let cost = OVERHEAD + reading.as_ref().map_or(bytes.len(), |it| it.text.len());
                *self.budget = self.budget.saturating_sub(cost);
                let Some(Reading { text, front, back }) = reading else { break };
                if front + tail.len() <= bytes.len() && back + SPARE <= tail.len() {
                    let (sums, lengths) = (Sums::of(&text), back / LENGTH_BYTES);
                    return Some(Probe { text, sums, bytes: front, lengths, filler });
                }
            }
        }
        None
    }
}

/// How many bytes the simplest input takes, if that is more than a probe has but still a fixed number.
/// With fewer, whatever follows a large array would always be zero.
pub(super) fn appetite(read: Read) -> usize {
    const PLENTY: usize = 1 << 22;
    read(&vec![0; PLENTY]).map(|reading| reading.front).filter(|&used| used < PLENTY).unwrap_or(0)
}
