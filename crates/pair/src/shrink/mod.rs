//! A pair's inputs as the engine's shrinker sees them. Every step edits bytes and has the user's
//! `Arbitrary` read them, so it is a value which that could have made.

mod bytes;
mod deletions;
mod rank;
mod simpler;
mod structure;
mod values;

use std::hash::{Hash, Hasher};
use std::sync::{Mutex, OnceLock};

use gridcheck_engine::lock;
use gridcheck_model::text::output::counted;
use gridcheck_model::{Answers, Ask, Draw, Explain, Generate, Inputs, Picture, Rank, Steps};

use crate::generate::generate;
use crate::layout::{Layout, Part, encode};
use crate::remote::Remote;

/// The boldest first. Simpler values often let more be left out, which makes every later pass cheaper.
const PASSES: &[Pass] = &[
    deletions::chunks,
    values::simplify_spans,
    structure::hoist,
    bytes::shorten,
    deletions::chunks,
    values::lower_all,
    structure::other_options,
    values::lower_equals,
    values::lower_each,
    deletions::chunks,
    deletions::with_a_change,
    deletions::in_step,
    deletions::windows,
    deletions::any_two,
    deletions::for_a_repeat,
    values::change_two,
    structure::swap_neighbours,
    bytes::lower_words,
    values::try_each_lesser,
];

/// Lists the edits of these parts. An edit is made only if the shrinker gets to it.
type Pass = for<'a> fn(Space<'a>, &'a [Part], &mut Edits<'a>);

#[derive(Default)]
struct Edits<'a>(Vec<Edit<'a>>);

/// `None` if it turns out to change nothing, or not to fit.
type Edit<'a> = Box<dyn FnOnce() -> Option<Vec<Part>> + 'a>;

impl<'a> Edits<'a> {
    fn add(&mut self, edit: impl FnOnce() -> Option<Vec<Part>> + 'a) {
        self.0.push(Box::new(edit));
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Space<'a> {
    pub(crate) remote: Remote<'a>,
    pub(crate) layout: &'a Mutex<Layout>,
}

#[derive(Clone)]
pub(crate) struct Case {
    pub(crate) bytes: Vec<u8>,
    pub(crate) text: String,
    rank: Rank,
    /// Only a case that the shrinker adopts needs them.
    parts: OnceLock<Vec<Part>>,
}

impl Space<'_> {
    pub(crate) fn case(&self, mut bytes: Vec<u8>) -> Option<Case> {
        let mut reading = self.remote.read(&bytes)?;
        // What is left unread may still count, as when a length is taken modulo their number.
        if reading.back == 0
            && reading.front < bytes.len()
            && let Some(cut) = self.remote.read(&bytes[..reading.front])
            && cut.text == reading.text
        {
            bytes.truncate(reading.front);
            reading = cut;
        }
        let rank = rank::of(&reading.text, &bytes);
        Some(Case { bytes, text: reading.text, rank, parts: OnceLock::new() })
    }

    fn parts<'a>(&self, case: &'a Case) -> &'a [Part] {
        let read = |bytes: &[u8]| self.remote.read(bytes);
        case.parts.get_or_init(|| lock(self.layout).parse(&read, &case.bytes))
    }

    fn draw_parts(&self, draw: &mut Draw, size: usize) -> Vec<Part> {
        generate(&mut lock(self.layout), &|bytes| self.remote.read(bytes), draw, size)
    }
}

impl Inputs for Space<'_> {
    type Input = Case;

    fn print(&self, case: &Case) -> String {
        case.text.clone()
    }

    fn rank(&self, case: &Case) -> Rank {
        case.rank
    }

    fn describe_size(&self, case: &Case) -> String {
        counted(case.text.chars().count() as u64, "character")
    }

    fn pass<'a>(&'a self, number: usize, case: &'a Case) -> Option<Steps<'a, Case>> {
        let mut edits = Edits::default();
        PASSES.get(number)?(*self, self.parts(case), &mut edits);
        Some(Steps::lazy(edits.0, |edit| self.case(encode(&edit()?))))
    }

    /// Passes change a few values at a time. A guess changes all of them: it is a small case that is
    /// drawn afresh, or has the shape of this one with a piece left out, and new values.
    fn guess_below(&self, case: &Case, draw: &mut Draw) -> Case {
        draw.ticket();
        let old = self.parts(case);
        let mut parts = match draw.below(3) {
            0 => deletions::at_random(old, draw),
            _ => {
                let size = draw.between(1, old.len().clamp(2, 64) / 2);
                self.draw_parts(draw, size)
            }
        };
        // Reading it would take longer than all the rest.
        if parts.len() > old.len() {
            return case.clone();
        }
        values::redraw(&mut parts, old, draw);
        self.case(encode(&parts)).unwrap_or_else(|| case.clone())
    }
}

impl Generate for Space<'_> {
    fn generate(&self, _: &mut Draw) -> Case {
        unreachable!("a pair has a search of its own, in which drawing a case may fail")
    }
}

impl Explain for Space<'_> {
    fn picture(&self, _: &Case, _: Answers, _: Ask<Self>) -> Option<Picture> {
        None
    }
}

impl PartialEq for Case {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl Eq for Case {}

impl Hash for Case {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.bytes.hash(hasher);
    }
}

/// Some of the numbers below `count`, evenly spread. A pass over a long input can afford only a few.
fn spread(count: usize, parts_each: usize) -> Vec<usize> {
    /// How many parts the steps of one sweep over the places may have between them.
    const AFFORDABLE_PARTS: usize = 100_000;
    let affordable = (AFFORDABLE_PARTS / parts_each.max(1)).max(8);
    (0..count).step_by(count.div_ceil(affordable).max(1)).collect()
}

/// The powers of two up to this number, greatest first.
fn powers_up_to(most: usize) -> Vec<usize> {
    (0..usize::BITS - most.leading_zeros()).rev().map(|exponent| 1 << exponent).collect()
}

/// The places of the parts of which this is true.
fn places(parts: &[Part], is_wanted: &dyn Fn(&Part) -> bool) -> Vec<usize> {
    (0..parts.len()).filter(|&at| is_wanted(&parts[at])).collect()
}
