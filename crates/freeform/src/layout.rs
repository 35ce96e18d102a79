//! All that is guessed of a text's structure.

use std::collections::HashSet;
use std::ops::Range;

use crate::axis::{Axis, Member};
use crate::document::{Document, Place};
use crate::graph::Graph;
use crate::header::{Header, LIKELY, test_cases};

/// Cuts of whole test cases come first, so the later ones need no reading.
const MAX_SCOPES: usize = 12;
/// How many lines at the start of a test case may each be a count and then its own items.
const MAX_LISTS: usize = 30;

pub(crate) struct Layout<'a> {
    pub(crate) document: Document<'a>,
    pub(crate) is_validated: bool,
    /// The likeliest reading of each count that has a likely one.
    pub(crate) likely: Vec<Axis>,
    /// The other readings. Without a validator there are none.
    pub(crate) doubtful: Vec<Axis>,
    pub(crate) graphs: Vec<Graph>,
    counts: HashSet<Place>,
    /// For each line, whether it is an item of a likely axis, and whether its width is measured.
    is_item: Vec<bool>,
    is_measured: Vec<bool>,
}

impl<'a> Layout<'a> {
    pub(crate) fn of(text: &'a str, is_validated: bool) -> Self {
        let document = Document::parse(text);
        let (likely, doubtful, graphs, counts) = Default::default();
        let (is_item, is_measured) =
            (vec![false; document.lines.len()], vec![false; document.lines.len()]);
        let empty = Document { lines: Vec::new() };
        let mut layout = Self {
            document: empty,
            is_validated,
            likely,
            doubtful,
            graphs,
            counts,
            is_item,
            is_measured,
        };
        layout.read(&document);
        Self { document, ..layout }
    }

    fn read(&mut self, document: &Document) {
        let (whole, ways) = (0..document.lines.len(), test_cases(document));
        let Some(starts) = ways.first() else { return self.read_case(document, whole) };
        let axis = |(starts, doubt): (&Vec<usize>, _)| Axis {
            count: (0, 0),
            length: starts.len() - 1,
            members: vec![Member::Blocks(starts.clone())],
            scope: whole.clone(),
            doubt,
        };
        self.add(ways.iter().zip(0..3).map(axis).collect(), true);
        for case in starts.windows(2).take(MAX_SCOPES) {
            self.read_case(document, case[0]..case[1]);
        }
        // The lines may have fallen into cases by chance.
        let first = Header { document, line: 0, scope: whole };
        self.add(Axis::guesses(&first, (0, 0), starts.len() - 1), false);
    }

    fn read_case(&mut self, document: &Document, scope: Range<usize>) {
        for header in Header::all(document, scope.clone()) {
            // What an earlier count measures is data.
            let is_trusted = !self.is_item[header.line] && !self.is_measured[header.line];
            let graphs = if is_trusted { Graph::guesses(&header) } else { Vec::new() };
            for (count, length) in header.naturals().filter(|it| it.1 > 0) {
                // To cut vertices is to relabel the rest, which an axis does not do.
                let is_order = graphs.iter().any(|it| it.vertex_count == count);
                self.add(Axis::guesses(&header, count, length), is_trusted && !is_order);
            }
            for graph in graphs {
                self.counts.extend([graph.vertex_count].into_iter().chain(graph.edge_count));
                self.is_item[graph.lines.clone()].fill(true);
                self.graphs.push(graph);
            }
        }
        let is_list =
            |line| document.natural((line, 0)).map(|it| it + 1) == Some(document.width(line));
        for line in
            scope.clone().take(MAX_LISTS).filter(|&it| document.width(it) > 1 && is_list(it))
        {
            let (length, members) =
                (document.width(line) - 1, vec![Member::Tokens { line, skipped: 1, step: 1 }]);
            // Among records of one width, a list is one by chance.
            let has_other_width = scope.clone().take(MAX_LISTS).any(|it| {
                is_list(it) && document.width(it) > 1 && document.width(it) != length + 1
            });
            // A graph's count of vertices measures a line too, though it has no axis.
            let is_of_vertices = |it: &Graph| document.natural(it.vertex_count) == Some(length + 1);
            let is_measured = self.is_measured[line] || self.graphs.iter().any(is_of_vertices);
            let is_trusted = !is_measured && (length >= 4 || has_other_width);
            let scope = line..line + 1;
            self.add(vec![Axis { count: (line, 0), length, members, scope, doubt: 0 }], is_trusted);
        }
    }

    /// Takes the readings of one count, the likeliest first.
    fn add(&mut self, readings: Vec<Axis>, is_trusted: bool) {
        let mut readings = readings.into_iter().peekable();
        if let Some(axis) = readings.next_if(|it| is_trusted && it.doubt <= LIKELY) {
            self.counts.insert(axis.count);
            // Any line at all fits a count of 1.
            for member in axis.members.iter().filter(|_| axis.length > 1) {
                match member {
                    Member::Lines(lines) => self.is_item[lines.clone()].fill(true),
                    Member::Blocks(_) => {}
                    _ => self.is_measured[member.lines()].fill(true),
                }
            }
            self.likely.push(axis);
        }
        if self.is_validated {
            self.doubtful.extend(readings);
        }
    }

    pub(crate) fn is_count(&self, place: &Place) -> bool {
        self.counts.contains(place)
    }

    pub(crate) fn is_item(&self, line: usize) -> bool {
        self.is_item[line]
    }

    pub(crate) fn is_measured(&self, line: usize) -> bool {
        self.is_measured[line]
    }

    /// Whether the line is one word, whose letters a count measures.
    pub(crate) fn is_row(&self, line: usize) -> bool {
        self.is_measured[line] && self.document.width(line) == 1
    }

    /// Whether it is to be changed letter by letter, as a row is even if it is all digits.
    pub(crate) fn is_word(&self, place: Place) -> bool {
        self.is_row(place.0) || self.document.number(place).is_none()
    }

    /// The tokens that may change with no other. With no validator, the ends of edges may not.
    pub(crate) fn values(&self) -> impl Iterator<Item = Place> {
        let is_end = |&(line, at): &Place| {
            !self.is_validated && at < 2 && self.graphs.iter().any(|it| it.lines.contains(&line))
        };
        let places = self.document.places(0..self.document.lines.len());
        places.filter(move |it| !self.is_count(it) && !is_end(it))
    }

    /// The text after an edit, unless that could not be made.
    pub(crate) fn edited(&self, edit: impl FnOnce(&mut Document) -> Option<()>) -> Option<String> {
        let mut document = self.document.clone();
        edit(&mut document).map(|()| document.print())
    }
}
