//! A line whose numbers may be counts, and the lines that such a number may measure.

use std::ops::Range;

use crate::document::{Document, Place};

const MAX_WIDTH: usize = 6;
/// How many headers of one test case, and how many runs of lines after each, are looked at.
const MAX_SEEN: usize = 8;

/// How unlikely a guess is. Up to [`LIKELY`], it is acted on even with no validator.
pub(crate) type Doubt = u8;
pub(crate) const LIKELY: Doubt = 1;

#[derive(Clone)]
pub(crate) struct Header<'d, 'a> {
    pub(crate) document: &'d Document<'a>,
    pub(crate) line: usize,
    /// The lines of its test case.
    pub(crate) scope: Range<usize>,
}

impl<'d, 'a> Header<'d, 'a> {
    /// The first two lines, any that is unlike its neighbours, and any that counts the rest.
    pub(crate) fn all(document: &'d Document<'a>, scope: Range<usize>) -> Vec<Self> {
        let is_header = |&line: &usize| {
            let width = document.width(line);
            let differs = |other| !scope.contains(&other) || document.width(other) != width;
            let counts_the_rest = || document.natural((line, 0)) == Some(scope.end - line - 1);
            (1..=MAX_WIDTH).contains(&width)
                && (line < scope.start + 2
                    || differs(line + 1) && (width == 1 || differs(line - 1))
                    || width == 1 && counts_the_rest())
        };
        let lines = scope.clone().filter(is_header).take(MAX_SEEN);
        lines.map(|line| Self { document, line, scope: scope.clone() }).collect()
    }

    pub(crate) fn below(&self) -> Range<usize> {
        self.line + 1..self.scope.end
    }

    pub(crate) fn naturals(&self) -> impl Iterator<Item = (Place, usize)> {
        let places = self.document.places(self.line..self.line + 1);
        places.filter_map(|place| Some((place, self.document.natural(place)?)))
    }

    /// The place of another of its numbers that has this value.
    pub(crate) fn rival(&self, count: Place, value: usize) -> Option<Place> {
        self.naturals().find(|&it| it.0 != count && it.1 == value).map(|it| it.0)
    }

    /// The stretches of `length` lines that the count may measure, the likeliest first.
    pub(crate) fn windows(&self, count: Place, length: usize) -> Vec<(Range<usize>, Doubt)> {
        let (below, mut windows) = (self.below(), Vec::new());
        if length == 0 || length > below.len() {
            return windows;
        }
        for run in self.document.runs(below.clone()).take(MAX_SEEN) {
            let Some(rest) = run.len().checked_sub(length) else { continue };
            let (front, back) = (run.start..run.start + length, run.end - length..run.end);
            let is_recounted = self.document.natural((front.end, 0)) == rest.checked_sub(1)
                && rest > 1
                && self.document.width(front.end) == 1;
            // Two counts may share a run, as edges and queries do.
            match self.rival(count, rest).or(self.rival(count, rest + 1)) {
                _ if rest == 0 || is_recounted => windows.push((front, 0)),
                Some(rival) if rival > count => windows.extend([(front, 1), (back, 3)]),
                Some(_) => windows.extend([(back, 1), (front, 3)]),
                None if rest <= 2 => windows.extend([(back, 2), (front, 2)]),
                None => {}
            }
        }
        // Lines of several widths, such as queries, show no end but that of the test case.
        let last = below.end - length..below.end;
        let is_mixed = |lines: &Range<usize>| self.document.runs(lines.clone()).nth(1).is_some();
        if last.start < below.start + 3 && is_mixed(&last) {
            windows.push((last, 1));
        }
        let first = below.start..below.start + length;
        if first.end < below.end && is_mixed(&first) {
            windows.push((first, 3));
        }
        windows.sort_by_key(|it| it.1);
        windows
    }
}

/// The ways to divide the text into as many test cases as its first line says. Each lists the
/// first line of every case, and then the end.
pub(crate) fn test_cases(document: &Document) -> Vec<Vec<usize>> {
    let end = document.lines.len();
    let count = document.natural((0, 0)).filter(|&it| document.width(0) == 1 && it < end - 1);
    let Some(count) = count.filter(|&it| it > 0) else { return Vec::new() };
    // A case's height is a constant, plus those numbers of one of its lines that `mask` selects.
    let divide = |offset: usize, mask: u32, constant: usize| {
        let mut starts = vec![1];
        for _ in 0..count {
            let start = *starts.last()?;
            document.lines.get(start).filter(|it| it.len() == document.width(1))?;
            let selected = (0..4).filter(|at| mask >> at & 1 == 1);
            let counted = selected.map(|at| document.natural((start + offset, at)));
            let height = constant + counted.sum::<Option<usize>>()?;
            starts.push(Some(start + height).filter(|_| height > offset)?);
        }
        (starts.last() == Some(&end)).then_some(starts)
    };
    // A height that depends on a number is less likely to fit by chance than a constant.
    let rules = (0..3).flat_map(|offset| (1..16).map(move |mask| (offset, mask))).chain([(0, 0)]);
    let mut ways = Vec::new();
    for (offset, mask) in rules {
        for way in (0..10).filter_map(|constant| divide(offset, mask, constant)) {
            if !ways.contains(&way) {
                ways.push(way);
            }
        }
    }
    ways
}
