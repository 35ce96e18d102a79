//! Makes an input by walking the layout.
//!
//! Each case first draws its own habits, such as which variants it leaves out and how its numbers
//! repeat (swarm testing). Drawn for each value instead, they would average out in every long input.

mod choices;
mod numbers;
mod raw;
mod text;

use std::ops::Range;

use gridcheck_model::Draw;

use crate::layout::{END, END_OF_TEXT, FieldId, Kind, Layout, Part, RAW, Read, Role};
use choices::Choices;
use numbers::Numbers;
use text::Texts;

/// One case in this many ignores the layout, and so reaches what that has missed.
const RAW_SHARE: usize = 16;
/// Such a case is no larger than this, since random bytes may nest a recursive type very deeply.
const MAX_RAW_SIZE: usize = 64;
/// How often a recursive type may grow, which keeps a right recursive function within its stack.
const MAX_GROWTH: usize = 256;
/// A recursive type stops growing when its unfinished nodes need this many bytes, since the fields at
/// each further depth must be learnt anew.
const MAX_OWED: usize = 120;

/// Lists end early once an input has this many parts for each unit of its size, and some more.
const PARTS_PER_ELEMENT: usize = 8;
const LEAST_PARTS: usize = 200;
/// A wrong layout might have no way to its end.
const MAX_PARTS: usize = 1 << 20;
/// Random values take about this many times the bytes of the simplest ones.
const RAW_SURPLUS: usize = 3;
/// What each element of a list may grow by, such as its variant and an `Option` in that.
const ELEMENT_GROWTH: usize = 8;

/// An input whose longest list has up to about `size` elements.
pub(crate) fn generate(layout: &mut Layout, read: Read, draw: &mut Draw, size: usize) -> Vec<Part> {
    // The first draws of consecutive cases are consecutive, and so would repeat with the size.
    draw.ticket();
    let root = layout.root(read);
    if size <= MAX_RAW_SIZE && draw.below(RAW_SHARE) == 0 {
        return raw::parts(draw, size, layout.field(root).distance);
    }
    let walk = Walk {
        choices: Choices::new(draw, size),
        numbers: Numbers::new(draw, size),
        texts: None,
        open_lists: Vec::new(),
        last_list: None,
        counts: Vec::new(),
        growth: MAX_GROWTH.min(2 * size),
        max_distance: layout.field(root).distance + MAX_OWED,
        max_parts: PARTS_PER_ELEMENT * size + LEAST_PARTS,
        parts: Vec::new(),
        size,
        layout,
        read,
        draw,
    };
    walk.from(root)
}

struct Walk<'a, 'b> {
    layout: &'a mut Layout,
    read: Read<'a>,
    draw: &'a mut Draw<'b>,
    size: usize,
    choices: Choices,
    numbers: Numbers,
    texts: Option<Texts>,
    /// The outermost first.
    open_lists: Vec<List>,
    last_list: Option<List>,
    counts: Vec<Count>,
    /// How many more options may be taken that are not the shortest.
    growth: usize,
    max_distance: usize,
    /// From this many parts on, every list ends.
    max_parts: usize,
    parts: Vec<Part>,
}

struct List {
    field: FieldId,
    length: usize,
    made: usize,
    /// The size of the lists and strings in it.
    inner_size: usize,
    /// Which of the case's numbers are in it.
    numbers: Range<usize>,
    /// What was left of the walk's growth outside it.
    growth: usize,
}

/// A list that has its length before it, in place of a flag before each element.
struct Count {
    start: FieldId,
    end: FieldId,
    left: usize,
}

impl Walk<'_, '_> {
    fn from(mut self, mut field: FieldId) -> Vec<Part> {
        let mut distance = 0;
        while field != END && field != RAW && self.parts.len() < MAX_PARTS {
            distance = self.layout.field(field).distance;
            let option = match self.layout.field(field).kind {
                Kind::Number(number) => {
                    let value = self.numbers.next(self.draw, field, number);
                    self.parts.push(Part { field, role: Role::Number(number), value });
                    0
                }
                Kind::Choice(_) => self.choose(field),
                Kind::Text | Kind::Last => {
                    self.push_text(field);
                    0
                }
            };
            if let Kind::Choice(choice) = &self.layout.field(field).kind {
                distance = choice.options[option].distance;
            }
            field = self.after(field, option);
        }
        if field == RAW {
            let least = RAW_SURPLUS * distance + self.layout.field(RAW).distance;
            self.parts.extend(raw::parts(self.draw, self.size, least));
        }
        self.parts
    }

    /// The field that follows, which after a count is one element again and again.
    fn after(&mut self, field: FieldId, option: usize) -> FieldId {
        let is_count = matches!(&self.layout.field(field).kind, Kind::Choice(it) if it.is_count);
        let element = if is_count { self.layout.counted_element(self.read, field) } else { None };
        let next = match element {
            Some([start, end]) => {
                self.counts.push(Count { start, end, left: option });
                end
            }
            None => self.layout.next(self.read, field, option),
        };
        while let Some(count) = self.counts.last_mut().filter(|count| count.end == next) {
            if count.left > 0 {
                count.left -= 1;
                self.growth = self.growth.max(ELEMENT_GROWTH);
                return count.start;
            }
            self.counts.pop();
        }
        next
    }

    fn inner_size(&self) -> usize {
        match self.open_lists.last() {
            _ if self.parts.len() >= self.max_parts => 0,
            None if !self.counts.is_empty() => self.size.isqrt().max(8),
            Some(list) => list.inner_size,
            None => self.size,
        }
    }

    fn push_text(&mut self, field: FieldId) {
        let length = length(self.draw, self.inner_size());
        let texts = self.texts.get_or_insert_with(|| Texts::new(self.draw));
        let values = texts.next(self.draw, length).iter().map(|&it| it as i128);
        let part = |value| Part { field, role: Role::Text, value };
        self.parts.extend(values.chain([END_OF_TEXT]).map(part));
    }

    fn choose(&mut self, field: FieldId) -> usize {
        let goes_on = self.layout.is_list(self.read, field).then(|| self.goes_on(field));
        let inner_size = self.inner_size();
        let Kind::Choice(choice) = &self.layout.field(field).kind else { return 0 };
        let shortest = choice.options[choice.shortest].distance;
        let option = match goes_on {
            Some(true) => 1 - choice.shortest,
            Some(false) => choice.shortest,
            None if choice.is_count => {
                let count = length(self.draw, inner_size);
                let is_within = count < choice.options.len();
                if is_within { count } else { self.draw.below(choice.options.len()) }
            }
            None => {
                let may_grow = self.growth > 0 && shortest < self.max_distance;
                let option = self.choices.next(self.draw, field, choice, may_grow);
                self.growth -= usize::from(choice.options[option].distance > shortest);
                option
            }
        };
        let bytes = &choice.options[option].bytes;
        // Only the bytes of a hand-written `Arbitrary` may differ in what they mean.
        let is_exact = goes_on.is_some() || choice.padding > 0;
        let value = if is_exact { bytes[0] } else { self.draw.pick(bytes) };
        let role = Role::Choice { padding: choice.padding };
        self.parts.push(Part { field, role, value: value.into() });
        option
    }

    /// Whether the list of this flag gets another element.
    fn goes_on(&mut self, field: FieldId) -> bool {
        match self.open_lists.iter().rposition(|list| list.field == field) {
            Some(place) => self.open_lists.truncate(place + 1),
            None => self.open_list(field),
        }
        let is_full = self.parts.len() >= self.max_parts;
        let Some(mut list) = self.open_lists.pop() else { return false };
        if list.made < list.length && !is_full {
            list.made += 1;
            self.growth = list.growth.min(ELEMENT_GROWTH + list.inner_size).max(ELEMENT_GROWTH);
            self.open_lists.push(list);
            return true;
        }
        self.growth = list.growth;
        self.numbers.end_echo();
        list.numbers.end = self.numbers.count();
        self.last_list = Some(list);
        false
    }

    fn open_list(&mut self, field: FieldId) {
        let size = self.inner_size();
        let is_deep = self.layout.field(field).distance > self.max_distance;
        let mut length = if is_deep { 0 } else { length(self.draw, size) };
        // Two lists are often compared or searched for one another, and random ones share nothing.
        if let Some(last) = self.last_list.take().filter(|it| it.made > 0 && it.made <= 2 * size) {
            match self.draw.below(6) {
                0 => length = last.made,
                kind @ (1 | 2) => {
                    let skipped = if kind == 1 { 0 } else { self.draw.below(last.made) };
                    let most = last.made - skipped;
                    length = if kind == 1 { most } else { self.draw.between(1, most) };
                    let start = last.numbers.start + skipped * (last.numbers.len() / last.made);
                    self.numbers.start_echo(start..last.numbers.end, length);
                }
                _ => {}
            }
        }
        // Even a long list has short lists in it, but not at every depth.
        let least = [8, 3, 1].get(self.open_lists.len()).copied().unwrap_or(0);
        let inner_size = (size / length.max(2)).max(least.min(size));
        let numbers = self.numbers.count()..0;
        let list = List { field, length, made: 0, inner_size, numbers, growth: self.growth };
        self.open_lists.push(list);
    }
}

/// The length of a list or a string. Code often changes its way at a power of two, or at a multiple.
fn length(draw: &mut Draw, size: usize) -> usize {
    if size == 0 {
        return 0;
    }
    let lesser_power = 1 << draw.between(0, size.ilog2() as usize);
    match draw.below(10) {
        0 => draw.between(0, size.min(2)),
        1 => draw.between(0, lesser_power),
        2 => draw.between(0, size / lesser_power) * lesser_power + draw.below(2),
        3 | 4 => size + draw.below(3) - 1,
        5 => size + draw.below(size.min(32)),
        _ => draw.between(size / 2, size),
    }
}
