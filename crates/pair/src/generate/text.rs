//! Draws the strings of one case from a small vocabulary, since a parser refuses nearly all others.

use gridcheck_model::Draw;

/// The pieces that belong together in some syntax, with spaces between them.
const GROUPS: [&str; 20] = [
    "a b",
    "a b c x z A B Z _",
    "0 1 9",
    "0 1 2 3 4 5 6 7 8 9",
    "+ - . e",
    "+ - * / ( )",
    "( ) [ ] { }",
    "\" \\ ' n",
    ", \" \n",
    "\n \r \r\n",
    "/ . ..",
    "* ? [ ]",
    "% 2 0 f F g +",
    "= & ; : #",
    "< > & ; /",
    "@ [ ` { / :",
    "\0 \t \x0b \x1b \x7f",
    "é ß İ Σ ſ 가 € 😀",
    "\u{301} \u{85} \u{a0} \u{2028} \u{200d} \u{feff} \u{fffd}",
    "\u{80} \u{bf} \u{ff} \u{7ff} \u{800} \u{d7ff} \u{ffff} \u{10000} \u{10ffff}",
];

pub(super) struct Texts {
    vocabulary: Vec<String>,
    /// One piece in this many is of the vocabulary, and the others are its first.
    rarity: usize,
    /// What stands between the fields, if a text is a few of them, as a version or an address is.
    separator: Option<char>,
    /// One text in this many is new, and the others are made from earlier ones.
    novelty: usize,
    earlier: Vec<Vec<char>>,
}

impl Texts {
    pub(super) fn new(draw: &mut Draw) -> Self {
        let mut vocabulary = Vec::new();
        let separator =
            (draw.below(8) == 0).then(|| draw.pick(&['.', '.', ',', ':', '-', '/', ' ']));
        if separator.is_some() || draw.below(8) == 0 {
            vocabulary.extend((0..draw.between(1, 6)).map(|_| numeral(draw)));
        }
        let is_numeric = !vocabulary.is_empty();
        for _ in 0..draw.between(usize::from(!is_numeric), if is_numeric { 1 } else { 3 }) {
            add_group(draw, &mut vocabulary);
        }
        if draw.below(4) == 0 {
            vocabulary.push(" ".to_owned());
        }
        if !is_numeric && draw.below(2) == 0 {
            vocabulary.insert(0, "a".to_owned());
        }
        let rarity = draw.pick(&[1, 1, 1, 1, 3, 20]);
        Self {
            vocabulary,
            rarity,
            separator,
            novelty: draw.pick(&[1, 2, 2, 6]),
            earlier: Vec::new(),
        }
    }

    /// A text of about this length, or one that is like an earlier one.
    pub(super) fn next(&mut self, draw: &mut Draw, length: usize) -> &[char] {
        let is_new = self.earlier.is_empty() || length == 0 || draw.below(self.novelty) == 0;
        let text = if is_new { self.fresh(draw, length) } else { self.varied(draw) };
        self.earlier.push(text);
        &self.earlier[self.earlier.len() - 1]
    }

    pub(super) fn fresh(&self, draw: &mut Draw, length: usize) -> Vec<char> {
        let mut text = Vec::new();
        if let Some(separator) = self.separator.filter(|_| length > 0) {
            for field in 0..draw.between(1, length.min(6).max(length / 4)) {
                text.extend((field > 0).then_some(separator));
                text.extend(self.piece(draw).chars());
            }
            return text;
        }
        while text.len() < length {
            text.extend(self.piece(draw).chars());
        }
        text
    }

    fn piece(&self, draw: &mut Draw) -> &str {
        let is_common = self.rarity > 1 && draw.below(self.rarity) > 0;
        &self.vocabulary[if is_common { 0 } else { draw.below(self.vocabulary.len()) }]
    }

    fn varied(&self, draw: &mut Draw) -> Vec<char> {
        let mut text = self.earlier[draw.below(self.earlier.len())].clone();
        let start = draw.between(0, text.len());
        let end = draw.between(start, text.len());
        match draw.below(8) {
            0 => text.truncate(start),
            1 => text = text[start..].to_vec(),
            2 => text = text[start..end].to_vec(),
            3 => text.extend(self.piece(draw).chars()),
            4 => _ = text.splice(start..text.len().min(start + 1), self.piece(draw).chars()),
            _ => {}
        }
        text
    }
}

fn add_group(draw: &mut Draw, vocabulary: &mut Vec<String>) {
    let printable = |draw: &mut Draw| char::from(draw.between(0x20, 0x7e) as u8).to_string();
    match draw.below(12) {
        0 | 1 => vocabulary.extend((0..draw.pick(&[2, 5, 60])).map(|_| printable(draw))),
        2 => vocabulary.extend((0..3).filter_map(|_| {
            let bits = draw.between(8, 20);
            char::from_u32(draw.below(1 << bits) as u32).map(String::from)
        })),
        _ => {}
    }
    let group = Vec::from_iter(draw.pick(&GROUPS).split(' '));
    if draw.below(2) == 0 {
        vocabulary.extend(group.into_iter().map(str::to_owned));
    } else {
        vocabulary.extend([draw.pick(&group), draw.pick(&group)].map(str::to_owned));
    }
}

/// A number in print, often at the edge of some type.
fn numeral(draw: &mut Draw) -> String {
    let value = match draw.below(4) {
        0 => draw.below(10) as u128,
        1 => draw.below(300) as u128,
        2 => 10u128.pow(draw.below(21) as u32) - draw.below(2) as u128,
        _ => (1 << draw.pick(&[7, 8, 8, 15, 16, 31, 32, 63, 64])) + draw.below(3) as u128 - 1,
    };
    format!("{}{value}", draw.pick(&["", "", "", "", "", "-", "+", "0"]))
}
