//! The shrinker's passes that lower numbers and letters.

use std::collections::{BTreeMap, BTreeSet};

use gridcheck_model::Steps;

use crate::cuts::{by_level, pieces};
use crate::document::{Number, Place, letter_weight};
use crate::layout::Layout;

/// How many columns, values or tokens a pass goes through. A larger input gains little by more.
const MAX_TARGETS: usize = 64;

fn numbers(layout: &Layout) -> impl Iterator<Item = (Place, Number)> {
    let places = layout.values().filter(|&it| !layout.is_word(it));
    places.filter_map(|it| Some((it, layout.document.number(it)?)))
}

fn columns(layout: &Layout) -> Vec<Vec<Place>> {
    let mut columns = layout.document.columns(numbers(layout).map(|it| it.0));
    columns.truncate(MAX_TARGETS);
    columns
}

/// With no validator, 0 is taken to be legal only if the input has a number below 1.
fn floor(layout: &Layout) -> i128 {
    i128::from(!layout.is_validated && numbers(layout).all(|(_, it)| it.scaled >= it.unit()))
}

/// Numbers nearer to 0, the boldest first. The last steps make it a binary search.
fn lower(number: Number, floor: i128) -> Vec<Number> {
    let (size, sign, unit) = (number.scaled.abs(), number.scaled.signum(), number.unit());
    let plain = [0, unit, sign * unit, 2 * unit, size, sign * (size - size % unit)];
    let steps = (1..).map(|shift| size >> shift).take_while(|&it| it >= unit);
    let nearer = steps.chain([unit]).map(|step| sign * (size - step + step % unit));
    let mut scaled = Vec::from_iter(plain.into_iter().chain(nearer));
    scaled.retain(|&it| (it.abs(), it < 0) < (size, sign < 0) && it.abs() >= floor * unit);
    scaled.dedup();
    let rounded = (0..number.places).take(2).map(|places| Number {
        scaled: number.scaled / 10i128.pow(number.places - places),
        places,
    });
    scaled.into_iter().map(|it| number.with(it)).chain(rounded).collect()
}

/// Sets a stretch of a column to 0, to 1 or to the column's least value.
pub(crate) fn flatten(layout: Layout) -> Steps<String> {
    let (columns, floor, mut edits) = (columns(&layout), floor(&layout), Vec::new());
    for (number, column) in columns.iter().enumerate().filter(|it| it.1.len() > 1) {
        let values = column.iter().filter_map(|&it| layout.document.number(it));
        let least = values.map(|it| it.scaled / it.unit()).min_by_key(|it| it.abs());
        let targets = BTreeSet::from_iter((floor..=1).chain(least));
        for (level, items) in pieces(0..column.len(), 3).filter(|it| it.1.len() > 1) {
            edits.extend(targets.iter().map(|&it| (level, (number, items.clone(), it))));
        }
    }
    by_level(layout, edits, move |_, document, (number, items, target)| {
        for &place in &columns[number][items] {
            let old = document.number(place)?;
            document.set(place, old.with(target.checked_mul(old.unit())?));
        }
        Some(())
    })
}

/// Replaces integers by their ranks, which keeps their order: all together, then by column.
pub(crate) fn compress(layout: Layout) -> Steps<String> {
    let mut groups = columns(&layout);
    groups.insert(0, groups.concat());
    let edits = groups.into_iter().filter(|it| it.len() > 1).map(|it| (0, it)).collect();
    by_level(layout, edits, |_, document, places| {
        let integer =
            |it: Place| Some((it, document.number(it).filter(|it| it.places == 0)?.scaled));
        let values = Vec::from_iter(places.into_iter().filter_map(integer));
        let sizes = BTreeSet::from_iter(values.iter().map(|it| it.1.abs()).chain([0]));
        let ranks = BTreeMap::from_iter(sizes.into_iter().zip(0..));
        values.into_iter().for_each(|(at, it)| document.set(at, it.signum() * ranks[&it.abs()]));
        Some(())
    })
}

/// Lowers equal numbers at once, for a failure that needs them equal.
pub(crate) fn lower_together(layout: Layout) -> Steps<String> {
    let mut equal: BTreeMap<_, Vec<Place>> = BTreeMap::new();
    numbers(&layout).for_each(|(at, it)| equal.entry((it.scaled, it.places)).or_default().push(at));
    let groups = equal.into_values().filter(|it| it.len() > 1).collect();
    lower_groups(layout, groups)
}

pub(crate) fn lower_each(layout: Layout) -> Steps<String> {
    let mut places = Vec::from_iter(numbers(&layout).map(|it| it.0));
    if layout.is_validated {
        // A number may match a length by chance.
        places.extend(layout.likely.iter().map(|it| it.count));
        places.extend(layout.graphs.iter().map(|it| it.vertex_count));
    }
    lower_groups(layout, places.into_iter().map(|it| vec![it]).collect())
}

fn lower_groups(layout: Layout, mut groups: Vec<Vec<Place>>) -> Steps<String> {
    groups.truncate(MAX_TARGETS);
    let (floor, mut edits) = (floor(&layout), Vec::new());
    for (number, group) in groups.iter().enumerate() {
        let lower = layout.document.number(group[0]).map(|it| lower(it, floor)).unwrap_or_default();
        edits.extend(lower.into_iter().map(|it| (0, (number, it))));
    }
    by_level(layout, edits, move |_, document, (number, value)| {
        groups[number].iter().for_each(|&place| document.set(place, value));
        Some(())
    })
}

/// Sets a stretch of letters to one of the two plainest that the input has.
pub(crate) fn lower_letters(layout: Layout) -> Steps<String> {
    let words = Vec::from_iter(layout.values().filter(|&it| layout.is_word(it)));
    let letters = || words.iter().flat_map(|&it| layout.document.token(it).chars());
    let alphabet = BTreeSet::from_iter(letters().map(|it| (letter_weight(it), it)));
    let mut targets = Vec::from_iter(alphabet.iter().map(|it| it.1).take(2));
    if layout.is_validated && letters().all(|it| it.is_ascii_lowercase()) {
        targets = vec!['a', 'b'];
    }
    let mut edits = Vec::new();
    for (level, items) in pieces(0..letters().count(), 6) {
        edits.extend(targets.iter().map(|&it| (level, (items.clone(), it))));
    }
    by_level(layout, edits, move |_, document, (items, target)| {
        let mut at = 0..;
        for &place in &words {
            let change =
                |it| if at.next().is_some_and(|at| items.contains(&at)) { target } else { it };
            document.set(place, String::from_iter(document.token(place).chars().map(change)));
        }
        Some(())
    })
}
