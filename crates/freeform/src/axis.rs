//! A count with what it seems to measure: the tokens of a line, the letters of a word, or lines.

use std::ops::Range;

use crate::document::{Document, Place};
use crate::header::{Doubt, Header};

const MAX_DOUBT: Doubt = 4;

#[derive(Clone)]
pub(crate) struct Axis {
    pub(crate) count: Place,
    pub(crate) length: usize,
    /// What is measured within a line comes first, and stretches of lines are in order.
    pub(crate) members: Vec<Member>,
    pub(crate) scope: Range<usize>,
    pub(crate) doubt: Doubt,
}

/// It has an item for each that the axis has, give or take one.
#[derive(Clone)]
pub(crate) enum Member {
    /// After `skipped` tokens, each item is `step` tokens.
    Tokens {
        line: usize,
        skipped: usize,
        step: usize,
    },
    /// Of a line's one token.
    Letters(usize),
    Lines(Range<usize>),
    /// The first line of each item, and then the end.
    Blocks(Vec<usize>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Splice {
    Cut,
    Double,
}

type Guess = (Vec<Member>, Doubt);

impl Axis {
    /// Every reading of one number of a header, the likeliest first.
    pub(crate) fn guesses(header: &Header, count: Place, length: usize) -> Vec<Self> {
        let (across, down) = (across(header, count, length), down(header, count, length));
        let is_sure = |guesses: &[Guess]| guesses.first().is_some_and(|it| it.1 == 0);
        let is_square = across.first().zip(down.first()).is_some_and(|(across, down)| {
            let is_inside = |line| down.0.iter().any(|it| it.lines().contains(&line));
            across.0.iter().all(|it| is_inside(it.lines().start))
        });
        // A count measures all that fits it, unless a rival or a record's width explains a part.
        let rival = header.rival(count, length);
        let is_shared =
            rival.is_some() || is_square && length <= 3 && header.naturals().count() > 1;
        let alone = |guesses: &[Guess], others: &[Guess]| {
            let penalty = if is_sure(others) && !is_shared { 2 } else { 0 };
            Vec::from_iter(
                guesses.iter().map(|(members, doubt)| (members.clone(), doubt + penalty)),
            )
        };
        let mut guesses = [alone(&down, &across), alone(&across, &down)];
        // Of two equal counts, the first is a grid's rows, or else an array's length.
        if is_square == rival.is_some_and(|it| it < count) {
            guesses.reverse();
        }
        let mut guesses = guesses.concat();
        for (one, other) in across.iter().flat_map(|one| down.iter().map(move |it| (one, it))) {
            let doubt = one.1 + other.1 + if is_shared { 2 } else { 0 };
            guesses.push(([&one.0[..], &other.0].concat(), doubt));
        }
        guesses.retain(|it| it.1 <= MAX_DOUBT);
        guesses.sort_by_key(|it| it.1);
        let axis =
            |(members, doubt)| Self { count, length, members, scope: header.scope.clone(), doubt };
        guesses.into_iter().map(axis).collect()
    }

    pub(crate) fn is_of_cases(&self) -> bool {
        matches!(self.members[..], [Member::Blocks(_)])
    }

    /// Cuts or doubles these items of every member, and changes the count to match.
    pub(crate) fn splice(
        &self,
        document: &mut Document,
        items: Range<usize>,
        how: Splice,
    ) -> Option<()> {
        let length = match how {
            Splice::Cut => self.length - items.len(),
            Splice::Double => self.length + items.len(),
        };
        document.set(self.count, length);
        // A member that is one short, such as a list of parents, lacks the first item.
        let among = |own: usize| {
            let start = items.start.saturating_sub(usize::from(own < self.length));
            Some(start..start + items.len()).filter(|it| it.end <= own)
        };
        let (stretches, within): (Vec<_>, Vec<_>) =
            self.members.iter().partition(|it| matches!(it, Member::Lines(_) | Member::Blocks(_)));
        for member in within.into_iter().chain(stretches.into_iter().rev()) {
            match *member {
                Member::Tokens { line, skipped, step } => {
                    let own = among((document.width(line) - skipped) / step)?;
                    let tokens = skipped + own.start * step..skipped + own.end * step;
                    how.apply(&mut document.lines[line], tokens);
                }
                Member::Letters(line) => {
                    let mut letters = Vec::from_iter(document.token((line, 0)).chars());
                    let own = among(letters.len())?;
                    how.apply(&mut letters, own);
                    document.set((line, 0), String::from_iter(letters));
                }
                Member::Lines(ref lines) => {
                    let own = among(lines.len())?;
                    how.apply(&mut document.lines, lines.start + own.start..lines.start + own.end);
                }
                Member::Blocks(ref starts) => {
                    how.apply(&mut document.lines, starts[items.start]..starts[items.end]);
                }
            }
        }
        Some(())
    }

    /// Before a cut of these items, lowers the numbers that may be their positions.
    pub(crate) fn renumber(
        &self,
        document: &mut Document,
        items: Range<usize>,
        is_count: impl Fn(&Place) -> bool,
    ) {
        let mut permutations = Vec::new();
        for member in &self.members {
            if let Member::Tokens { line, skipped: 0, step: 1 } = *member
                && rerank(document, line, items.clone()).is_some()
            {
                permutations.push(line);
            }
        }
        let is_free = |it: &Place| !is_count(it) && !permutations.contains(&it.0);
        let places = Vec::from_iter(document.places(self.count.0..self.scope.end).filter(is_free));
        for column in document.columns(places.into_iter()) {
            let position = |&it: &Place| document.natural(it).filter(|&it| it <= self.length);
            let Some(positions) = Option::<Vec<_>>::from_iter(column.iter().map(position)) else {
                continue;
            };
            for (place, old) in column.into_iter().zip(positions) {
                let new = old - old.saturating_sub(items.start).min(items.len());
                document.set(place, new.max(old.min(1)));
            }
        }
    }
}

/// If the line is a permutation, makes what is outside these positions one too.
fn rerank(document: &mut Document, line: usize, cut: Range<usize>) -> Option<()> {
    let places = document.places(line..line + 1);
    let values = Option::<Vec<_>>::from_iter(places.map(|it| document.natural(it)))?;
    let (mut sorted, mut gone) = (values.clone(), values.get(cut)?.to_vec());
    sorted.sort_unstable();
    gone.sort_unstable();
    (sorted[0] <= 1 && sorted.windows(2).all(|it| it[0] + 1 == it[1])).then(|| {
        for (at, value) in values.into_iter().enumerate() {
            document.set((line, at), value - gone.partition_point(|&it| it < value));
        }
    })
}

impl Member {
    pub(crate) fn lines(&self) -> Range<usize> {
        match *self {
            Self::Tokens { line, .. } | Self::Letters(line) => line..line + 1,
            Self::Lines(ref lines) => lines.clone(),
            Self::Blocks(ref starts) => starts[0]..starts[starts.len() - 1],
        }
    }
}

impl Splice {
    pub(crate) fn apply<T: Clone>(self, items: &mut Vec<T>, range: Range<usize>) {
        let copy = if self == Self::Double { items[range.clone()].to_vec() } else { Vec::new() };
        let replaced = if self == Self::Double { range.end..range.end } else { range };
        items.splice(replaced, copy);
    }
}

/// What a count may measure within lines.
fn across(header: &Header, count: Place, length: usize) -> Vec<Guess> {
    let (document, mut guesses) = (header.document, Vec::new());
    let off_by_one = if header.rival(count, length - 1).is_some() { 3 } else { 1 };
    for (size, step, doubt) in
        [(length, 1, 0), (length - 1, 1, off_by_one), (length + 1, 1, 2), (2 * length, 2, 2)]
    {
        let member = |line: usize| match &document.lines[line][..] {
            tokens
                if tokens.len() == size && (size > 1 || document.number((line, 0)).is_some()) =>
            {
                Some(Member::Tokens { line, skipped: 0, step })
            }
            [word] if step == 1 && word.len() >= size && word.chars().count() == size => {
                Some(Member::Letters(line))
            }
            _ => None,
        };
        let all = Vec::from_iter(header.below().filter(|_| size > 0).filter_map(member));
        let Some(first) = all.first().map(|it| it.lines().start) else { continue };
        // A number has so many digits, and a record so many tokens, by chance.
        let is_number = |it: &Member| {
            matches!(*it, Member::Letters(line) if document.number((line, 0)).is_some()
                && size < 10 && document.token((line, 0)).contains(|it| it > '1'))
        };
        let is_chance = all.iter().all(is_number) || doubt > 0 && (size <= 2 || all.len() > 1);
        let doubt = doubt + if is_chance { 2 } else { 0 };
        let adjacent = all.iter().zip(first..).take_while(|(it, line)| it.lines().start == *line);
        let mut sizes = vec![all.len(), adjacent.count(), 1];
        sizes.dedup();
        guesses.extend((doubt..).zip(sizes).map(|(doubt, size)| (all[..size].to_vec(), doubt)));
    }
    guesses.sort_by_key(|it| it.1);
    guesses
}

/// The stretches of lines that a count may measure.
fn down(header: &Header, count: Place, length: usize) -> Vec<Guess> {
    let windows = header.windows(count, length);
    let sure = Vec::from_iter(windows.iter().filter(|it| it.1 == 0).map(|it| it.0.clone()));
    let is_repeated = sure.len() > 1 && length > 1 && header.rival(count, length).is_none();
    let penalty = Doubt::from(is_repeated);
    let mut guesses = Vec::from_iter(
        windows.into_iter().map(|(lines, doubt)| (vec![Member::Lines(lines)], doubt + penalty)),
    );
    if is_repeated {
        guesses.push((sure.into_iter().map(Member::Lines).collect(), 0));
    }
    // One line fewer may be a list of parents. The edges of a tree are better left to its graph.
    for (lines, doubt) in header.windows(count, length - 1) {
        let is_plain = header.document.width(lines.start) == 1
            && length > 2
            && header.rival(count, length - 1).is_none();
        guesses.push((vec![Member::Lines(lines)], doubt + if is_plain { 0 } else { 2 }));
    }
    guesses.sort_by_key(|it| it.1);
    guesses
}
