//! Draws the numbers of one case, so that they are small, extreme, repeated or in order.

use std::ops::Range;

use gridcheck_model::Draw;

use super::text::Texts;
use crate::layout::{FieldId, Form, Number};

pub(super) struct Numbers {
    size: usize,
    /// Whether the fields of one type have one stream, as the keys of two operations should.
    is_shared: bool,
    /// One number in this many is an earlier one of any field, or next to it.
    reuse: Option<usize>,
    streams: Vec<Stream>,
    history: Vec<(Form, i128)>,
    /// The earlier numbers that come next, and one in how many of them is changed.
    echo: Option<(Range<usize>, usize)>,
}

struct Stream {
    field: FieldId,
    number: Number,
    style: Style,
    /// For floats: what its integers are multiplied by, and one in how many is special.
    scale: f64,
    special: usize,
}

enum Style {
    /// Each from a source of its own choosing.
    Mixed,
    Of(Source),
    /// `base` plus one of the first `count` multiples of `step`.
    Cluster {
        base: i128,
        step: i128,
        count: u64,
    },
    Pool(Vec<i128>),
    /// One in `rarity` is the rare one, or else any.
    Mostly {
        common: i128,
        rare: Option<i128>,
        rarity: usize,
    },
    /// Each is the one before plus `step`, or plus a random share of it.
    Sequence {
        last: i128,
        step: i128,
        is_even: bool,
    },
    /// The bytes or the characters of a text, of which these come next, last first.
    Text(Texts, Vec<i128>),
}

#[derive(Clone, Copy)]
enum Source {
    Uniform,
    /// Uniform in its number of bits.
    AnyWidth,
    Small,
    Edge,
    /// Each byte is an edge, which is what code that packs bytes into words must mind.
    EdgeBytes,
}

const SOURCES: [Source; 8] = {
    use Source::{AnyWidth, Edge, EdgeBytes, Small, Uniform};
    [Uniform, Uniform, AnyWidth, Small, Small, Edge, Edge, EdgeBytes]
};

impl Numbers {
    pub(super) fn new(draw: &mut Draw, size: usize) -> Self {
        Self {
            size,
            is_shared: draw.below(2) == 0,
            reuse: draw.pick(&[None, None, None, Some(16), Some(4), Some(2)]),
            streams: Vec::new(),
            history: Vec::new(),
            echo: None,
        }
    }

    pub(super) fn count(&self) -> usize {
        self.history.len()
    }

    /// Repeats these earlier numbers, with about one change in every two lists of this length.
    pub(super) fn start_echo(&mut self, numbers: Range<usize>, length: usize) {
        self.echo = Some((numbers, 2 * length));
    }

    pub(super) fn end_echo(&mut self) {
        self.echo = None;
    }

    pub(super) fn next(&mut self, draw: &mut Draw, field: FieldId, number: Number) -> i128 {
        let value = match self.earlier(draw) {
            Some((form, value)) if form == number.form => value,
            _ => {
                let size = self.size;
                self.stream(draw, field, number).next(draw, size)
            }
        };
        let value = number.wrap(value);
        self.history.push((number.form, value));
        value
    }

    fn earlier(&mut self, draw: &mut Draw) -> Option<(Form, i128)> {
        if let Some((numbers, rarity)) = &mut self.echo {
            let echoed = self.history[numbers.next()?];
            return (draw.below(*rarity) > 0).then_some(echoed);
        }
        if self.history.is_empty() || draw.below(self.reuse?) > 0 {
            return None;
        }
        let reach = self.history.len().min(draw.pick(&[2, 8, usize::MAX]));
        let (form, value) = self.history[self.history.len() - 1 - draw.below(reach)];
        let near = match draw.below(16) {
            0 | 1 => value.wrapping_add(1),
            2 | 3 => value.wrapping_sub(1),
            4 if form == Form::Integer => value.wrapping_neg(),
            5 if form == Form::Integer => !value,
            _ => value,
        };
        Some((form, near))
    }

    fn stream(&mut self, draw: &mut Draw, field: FieldId, number: Number) -> &mut Stream {
        let is_its = |it: &Stream| it.field == field || self.is_shared && it.number == number;
        let place = self.streams.iter().position(is_its).unwrap_or_else(|| {
            self.streams.push(Stream::new(draw, field, number, self.size));
            self.streams.len() - 1
        });
        &mut self.streams[place]
    }
}

impl Stream {
    fn new(draw: &mut Draw, field: FieldId, number: Number, size: usize) -> Self {
        let style = Style::new(draw, Self::integers(number), size);
        let power = 2f64.powi(draw.between(0, 2200) as i32 - 1100);
        let scale = draw.pick(&[1.0, 1.0, 0.5, 0.1, 0.001, 1e9, power]);
        Self { field, number, style, scale, special: draw.pick(&[1, 4, 32, 4096]) }
    }

    /// What its style draws.
    fn integers(number: Number) -> Number {
        if number.form == Form::Float { Number::signed(number.width) } else { number }
    }

    fn next(&mut self, draw: &mut Draw, size: usize) -> i128 {
        let number = self.number;
        let integer = self.style.next(draw, Self::integers(number), size);
        match (number.form, &self.style) {
            (Form::Float, Style::Of(Source::Uniform | Source::EdgeBytes)) => integer,
            (Form::Float, _) if draw.below(self.special) == 0 => special_float(draw, number),
            (Form::Float, _) => number.bits(integer as f64 * self.scale),
            _ => integer,
        }
    }
}

impl Style {
    fn new(draw: &mut Draw, number: Number, size: usize) -> Self {
        let is_text = match number.form {
            Form::Char => draw.below(8) > 0,
            _ => number == Number::unsigned(Form::Integer, 1) && draw.below(5) == 0,
        };
        if is_text {
            return Self::Text(Texts::new(draw), Vec::new());
        }
        let size = size.max(1);
        let count = draw.pick(&[2, 3, 4, 8, 16, size / 2 + 1, size, 2 * size, 100]) as u64;
        let power = 1 << draw.below(bits(number).min(126));
        let some = |draw: &mut Draw| any(draw, number, size);
        match draw.below(16) {
            0 | 1 => Self::Mixed,
            2 | 3 => Self::Of(Source::Uniform),
            4 | 5 => Self::Of(draw.pick(&SOURCES)),
            6..=8 => {
                let is_centred = number.min < 0 && draw.below(2) == 0;
                let base = if is_centred { -i128::from(count / 2) } else { number.min.max(0) };
                Self::Cluster { base, step: 1, count }
            }
            9 => {
                Self::Cluster { base: some(draw).wrapping_sub((count / 2).into()), step: 1, count }
            }
            10 => Self::Cluster { base: draw.pick(&[0, 0, -1, 1]), step: power, count },
            11 | 12 => Self::Pool((0..count.min(64)).map(|_| some(draw)).collect()),
            13 | 14 => {
                let (common, rare) = (some(draw), some(draw));
                let rarity = draw.pick(&[4, 16, size, size, 4 * size]);
                Self::Mostly { common, rare: draw.pick(&[None, Some(rare)]), rarity }
            }
            _ => {
                let step = draw.pick(&[1, 1, 2, 3, 10, power]) * draw.pick(&[1, 1, -1]);
                Self::Sequence { last: some(draw), step, is_even: draw.below(2) == 0 }
            }
        }
    }

    fn next(&mut self, draw: &mut Draw, number: Number, size: usize) -> i128 {
        match self {
            Self::Mixed => any(draw, number, size),
            Self::Of(source) => source.next(draw, number, size),
            Self::Cluster { base, step, count } => {
                base.wrapping_add(step.wrapping_mul(draw.below(*count as usize) as i128))
            }
            Self::Pool(values) => draw.pick(values),
            Self::Mostly { common, rarity, .. } if draw.below(*rarity) > 0 => *common,
            Self::Mostly { rare, .. } => rare.unwrap_or_else(|| any(draw, number, size)),
            Self::Sequence { last, step, is_even } => {
                let times = if *is_even { 1 } else { draw.below(3) as i128 };
                *last = last.wrapping_add(step.wrapping_mul(times));
                *last
            }
            Self::Text(texts, waiting) => loop {
                if let Some(value) = waiting.pop() {
                    break value;
                }
                let text = String::from_iter(texts.fresh(draw, 32));
                *waiting = match number.form {
                    Form::Char => text.chars().rev().map(|it| it as i128).collect(),
                    _ => text.bytes().rev().map(i128::from).collect(),
                };
            },
        }
    }
}

fn any(draw: &mut Draw, number: Number, size: usize) -> i128 {
    draw.pick(&SOURCES).next(draw, number, size)
}

/// How many bits its greatest magnitude has.
fn bits(number: Number) -> usize {
    (number.max.unsigned_abs().max(number.min.unsigned_abs()) | 1).ilog2() as usize + 1
}

fn random_bytes(draw: &mut Draw, width: usize) -> i128 {
    match width {
        1 => draw.array::<1>()[0].into(),
        2..=4 => u32::from_le_bytes(draw.array()).into(),
        5..=8 => u64::from_le_bytes(draw.array()).into(),
        _ => i128::from_le_bytes(draw.array()),
    }
}

impl Source {
    /// It may be out of range, and then wraps around.
    fn next(self, draw: &mut Draw, number: Number, size: usize) -> i128 {
        let magnitude = match self {
            Self::Uniform => return random_bytes(draw, number.width),
            Self::AnyWidth => of_any_width(draw, bits(number)),
            Self::Small => {
                let count = draw.pick(&[2, 4, 16, size + 1]);
                draw.below(count) as i128
            }
            Self::Edge => edge(draw, number),
            Self::EdgeBytes => (0..number.width).fold(0, |value, _| {
                value << 8 | draw.pick(&[0, 0, 0xff, 0xff, 0x01, 0x7f, 0x80, 0xfe])
            }),
        };
        if number.min < 0 && draw.below(2) == 0 { magnitude.wrapping_neg() } else { magnitude }
    }
}

fn of_any_width(draw: &mut Draw, bits: usize) -> i128 {
    let mask = u128::MAX >> (128 - draw.between(1, bits));
    random_bytes(draw, bits.div_ceil(8)) & mask as i128
}

fn edge(draw: &mut Draw, number: Number) -> i128 {
    let bits = bits(number);
    let power = |draw: &mut Draw| 1i128.wrapping_shl(draw.below(bits + 1) as u32);
    let edge = match draw.below(10) {
        0 | 1 => return draw.pick(&[number.min, number.max, 0]),
        2 => draw.pick(&[number.min, number.max, number.min.midpoint(number.max)]),
        3 | 4 => power(draw),
        5 => 1 << draw.pick(&[7, 8, 15, 16, 24, 31, 32, 53, 63, 64]).min(bits - 1).min(126),
        6 => power(draw).wrapping_add(power(draw)),
        // A run of ones.
        7 => power(draw).wrapping_sub(power(draw)),
        8 => 10i128.pow(draw.below(bits * 3 / 10 + 1) as u32),
        _ => of_any_width(draw, bits.div_ceil(2)).wrapping_pow(2),
    };
    edge.wrapping_add(draw.pick(&[-2, -1, -1, 0, 0, 0, 1, 2]))
}

fn special_float(draw: &mut Draw, number: Number) -> i128 {
    let (least, greatest, epsilon) = match number.width {
        4 => (f32::MIN_POSITIVE.into(), f32::MAX.into(), f32::EPSILON.into()),
        _ => (f64::MIN_POSITIVE, f64::MAX, f64::EPSILON),
    };
    let magnitude = draw.pick(&[
        0.0,
        0.0,
        0.5,
        1.0,
        f64::INFINITY,
        f64::NAN,
        least,
        greatest,
        epsilon,
        1.0 / epsilon,
    ]);
    let sign = draw.pick(&[0, 1 << (8 * number.width - 1)]);
    // The neighbours include the subnormal numbers.
    (number.bits(magnitude) + draw.pick(&[0, 0, 0, 0, 1, -1])).max(0) | sign
}
