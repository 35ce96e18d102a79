//! Makes new inputs by random edits of some tests, with values like those that the tests have.

use std::collections::HashMap;
use std::ops::Range;

use gridcheck_model::Draw;

use crate::axis::Splice;
use crate::document::{Document, Number, Place, RECORD_WIDTH};
use crate::layout::Layout;

/// A larger test is mutated only if there is no smaller one.
const MAX_BYTES: usize = 16 << 10;
/// How many lines of a test, tokens of a line and letters of a token give examples.
const SAMPLED: usize = 40;

/// What tokens are taken to mean the same in every test: their line, of which all after the second
/// are one, and in a short line its width and their position.
type Slot = (usize, Option<(usize, usize)>);

fn slot(document: &Document, (line, at): Place) -> Slot {
    let width = document.width(line);
    (line.min(2), (width <= RECORD_WIDTH).then_some((width, at)))
}

#[derive(Default)]
pub(crate) struct Corpus {
    /// The shortest first.
    tests: Vec<String>,
    examples: HashMap<Slot, Vec<String>>,
}

impl Corpus {
    pub(crate) fn new(tests: impl IntoIterator<Item = String>) -> Self {
        let mut corpus = Self::default();
        for test in tests {
            let start = test.split_inclusive('\n').take(SAMPLED).map(str::len).sum();
            let document = Document::parse(&test[..start]);
            for place in document.places(0..document.lines.len()).filter(|it| it.1 < SAMPLED) {
                let example = document.token(place).chars().take(SAMPLED).collect();
                corpus.examples.entry(slot(&document, place)).or_default().push(example);
            }
            corpus.tests.push(test);
            corpus.tests.sort_by_key(String::len);
            corpus.tests.truncate(corpus.tests.partition_point(|it| it.len() <= MAX_BYTES).max(1));
        }
        corpus
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.tests.is_empty()
    }

    /// Short tests are chosen more often, since their mutants are cheap and more often legal.
    pub(crate) fn mutant(&self, draw: &mut Draw) -> String {
        let draw = &mut draw.fork();
        let choices = self.tests.len().max(1);
        let Some(test) = self.tests.get(draw.below(choices).min(draw.below(choices))) else {
            return String::new();
        };
        let mut text = test.clone();
        let (resizes, changes) =
            draw.pick(&[(0, 1), (0, 1), (0, 2), (0, 4), (1, 0), (1, 1), (2, 2)]);
        for _ in 0..resizes {
            let how = draw.pick(&[Splice::Cut, Splice::Cut, Splice::Double]);
            text = resize(&Layout::of(&text, true), how, draw).unwrap_or(text);
        }
        for tries in 0..changes + 8 {
            if tries < changes || text == *test {
                text = self.change(&Layout::of(&text, true), draw).unwrap_or(text);
            }
        }
        text
    }

    /// Changes some values of one column, or of one word.
    fn change(&self, layout: &Layout, draw: &mut Draw) -> Option<String> {
        let columns = layout.document.columns(layout.values());
        let column = pick(&columns, draw)?;
        let place = *pick(column, draw)?;
        let other = *pick(column, draw)?;
        layout.edited(|document| {
            match draw.below(8) {
                0 if place != other => {
                    let tokens = [place, other].map(|it| document.token(it).to_owned());
                    [other, place]
                        .into_iter()
                        .zip(tokens)
                        .for_each(|(at, it)| document.set(at, it));
                }
                1 if place.0 != other.0 => document.lines.swap(place.0, other.0),
                2 if place != other => document.set(place, layout.document.token(other)),
                // Few different values make ties, which is where many programs go wrong.
                3 | 4 if !layout.is_word(place) => {
                    let size = draw.pick(&[1, 2, 3, 3, 8]);
                    let palette = (0..size).map(|_| self.token(layout, place, draw));
                    let palette = Option::<Vec<_>>::from_iter(palette)?;
                    column.iter().for_each(|&it| document.set(it, &palette[draw.below(size)]));
                }
                5 => {
                    for &place in column.iter().take(SAMPLED) {
                        document.set(place, self.token(layout, place, draw)?);
                    }
                }
                _ => document.set(place, self.token(layout, place, draw)?),
            }
            Some(())
        })
    }

    /// Another token for this place.
    fn token(&self, layout: &Layout, place: Place, draw: &mut Draw) -> Option<String> {
        let old = layout.document.token(place);
        let own = [old.to_owned()];
        let examples = self.examples.get(&slot(&layout.document, place)).map_or(&own[..], |it| it);
        let example = pick(examples, draw)?;
        if let Some(number) = Number::parse(old).filter(|_| !layout.is_word(place)) {
            return Some(near(number, examples, draw).map_or(example.clone(), |it| it.to_string()));
        }
        let (mut letters, is_free) = (Vec::from_iter(old.chars()), !layout.is_row(place.0));
        let alphabet = Vec::from_iter(example.chars().chain(old.chars()));
        let some = stretch(letters.len(), draw)?;
        match draw.below(8) {
            0 | 1 if is_free => return Some(example.clone()),
            2 if is_free && some.len() < letters.len() => Splice::Cut.apply(&mut letters, some),
            3 if is_free => Splice::Double.apply(&mut letters, some),
            4 => letters[some].fill(draw.pick(&alphabet)),
            5 => letters[some].reverse(),
            _ => letters[some.start] = draw.pick(&alphabet),
        }
        Some(String::from_iter(letters))
    }
}

/// A random input with fewer items, and perhaps other values, to escape a local minimum.
pub(crate) fn smaller(input: &str, draw: &mut Draw) -> String {
    let corpus = Corpus::new([input.to_owned()]);
    let mut text = resize(&Layout::of(input, true), Splice::Cut, draw).unwrap_or(input.to_owned());
    for _ in 0..draw.between(1, 3) {
        text = corpus.change(&Layout::of(&text, true), draw).unwrap_or(text);
    }
    text
}

fn resize(layout: &Layout, how: Splice, draw: &mut Draw) -> Option<String> {
    let is_free = |place: &Place| !layout.is_count(place);
    if let Some(graph) = pick(&layout.graphs, draw).filter(|_| draw.below(2) == 0) {
        let edges = stretch(graph.lines.len(), draw)?;
        return layout.edited(|document| graph.contract(document, edges, &is_free));
    }
    let axes = if draw.below(8) == 0 { &layout.doubtful } else { &layout.likely };
    let axis = pick(axes, draw).filter(|it| it.length > 1 || how == Splice::Double)?;
    let mut items = stretch(axis.length, draw)?;
    if how == Splice::Cut && (items.len() == axis.length || draw.below(2) == 0) {
        items = draw.between(1, (axis.length - 1).min(6))..axis.length;
    }
    layout.edited(|document| {
        if how == Splice::Cut && !axis.is_of_cases() && draw.below(2) == 0 {
            axis.renumber(document, items.clone(), |it| layout.is_count(it));
        }
        axis.splice(document, items, how)
    })
}

/// A number next to this one or to an example, or between the examples. `None` is for an example.
fn near(old: Number, examples: &[String], draw: &mut Draw) -> Option<Number> {
    let rescaled = |it: Number| (it.scaled.checked_mul(old.unit())?).checked_div(it.unit());
    let known = examples.iter().filter_map(|it| rescaled(Number::parse(it)?));
    let known = Vec::from_iter(known.chain([old.scaled]));
    let (&low, &high) = (known.iter().min()?, known.iter().max()?);
    let span = high.abs_diff(low).min(u64::MAX.into()) as u64;
    let step = draw.pick(&[-1, 1, -1, 1, -2, 2]) * draw.pick(&[1, old.unit()]);
    let scaled = match draw.below(10) {
        0 | 1 => old.scaled + step,
        2 => draw.pick(&known).saturating_add(step).clamp(low, high),
        3 => draw.pick(&[low, high]),
        4 => low.saturating_add(draw.up_to(span).into()),
        5 => {
            let bits = draw.below(span.max(1).ilog2() as usize + 1);
            low.saturating_add(draw.up_to(span >> bits).into())
        }
        6 | 7 => (low.max(-3 * old.unit()) + draw.below(7) as i128 * old.unit()).min(high.max(6)),
        // The tests may lack a whole range, such as the negative numbers. The validator knows.
        8 => draw.pick(&[old.scaled / 2, old.scaled.saturating_mul(2), -old.scaled]),
        _ => return None,
    };
    Some(old.with(scaled))
}

fn pick<'a, T>(options: &'a [T], draw: &mut Draw) -> Option<&'a T> {
    options.get(draw.below(options.len().max(1)))
}

/// Some neighbouring items of so many, often one.
fn stretch(length: usize, draw: &mut Draw) -> Option<Range<usize>> {
    let start = (length > 0).then(|| draw.below(length))?;
    Some(start..if draw.below(2) == 0 { start + 1 } else { draw.between(start + 1, length) })
}
