//! Draws bytes whose meaning is not known, with the patterns that still give long lists, small values
//! and repeats.

use gridcheck_model::Draw;

use crate::layout::Part;

/// What the bytes at one place of each record are.
#[derive(Clone, Copy)]
enum Column {
    Uniform,
    /// An even byte ends a list.
    Odd,
    Below(usize),
    Pool([u8; 4]),
    /// One in `rarity` is any other.
    Mostly {
        common: u8,
        rarity: usize,
    },
    Printable,
}

/// At least `least` bytes. The first few are drawn apart, since they are often sizes.
pub(super) fn parts(draw: &mut Draw, size: usize, least: usize) -> Vec<Part> {
    let head = Vec::from_iter((0..draw.below(5)).map(|_| size_byte(draw, size)));
    let period = if draw.below(2) == 0 { 1 } else { draw.between(2, 16) };
    let columns = Vec::from_iter((0..period).map(|_| Column::new(draw)));
    let most = size * draw.pick(&[1, 4, 16]);
    let length = least + draw.between(most / 2, most + 2);
    let body = (0..length).map(|at| columns[at % period].next(draw));
    head.into_iter().chain(body).map(Part::raw).collect()
}

fn size_byte(draw: &mut Draw, size: usize) -> u8 {
    let power = 1 << draw.below(9);
    let any = draw.below(256);
    let small = draw.between(0, size.min(255));
    draw.pick(&[0, small, small, any, power, power - 1, power + 1]) as u8
}

impl Column {
    fn new(draw: &mut Draw) -> Self {
        let notable = |draw: &mut Draw| {
            let [any] = draw.array();
            draw.pick(&[0, 0, 0, 1, 1, 0xff, 0x7f, 0x80, any, any, any])
        };
        match draw.below(10) {
            0..=2 => Self::Uniform,
            3 => Self::Odd,
            4 => Self::Below(draw.pick(&[2, 4, 16])),
            5 | 6 => Self::Pool([(); 4].map(|()| notable(draw))),
            7 | 8 => Self::Mostly { common: notable(draw), rarity: draw.pick(&[3, 8, 64]) },
            _ => Self::Printable,
        }
    }

    fn next(self, draw: &mut Draw) -> u8 {
        match self {
            Self::Odd => draw.array::<1>()[0] | 1,
            Self::Below(count) => draw.below(count) as u8,
            Self::Pool(bytes) => draw.pick(&bytes),
            Self::Mostly { common, rarity } if draw.below(rarity) > 0 => common,
            Self::Uniform | Self::Mostly { .. } => draw.array::<1>()[0],
            Self::Printable => draw.between(0x20, 0x7e) as u8,
        }
    }
}
