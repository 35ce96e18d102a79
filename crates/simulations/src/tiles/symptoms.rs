//! Which rule a wrong board breaks. Every wrong output has at least one symptom.

use gridcheck_model::Symptom;
use gridcheck_model::text::diagnostic::clip;
use gridcheck_model::text::output::{counted, visible};

use super::input::{Input, WAYS, cells};
use super::model;

/// Rows of any numbers, since a wrong cell need not be a tile.
type Rows = Vec<Vec<i128>>;

/// The eight ways to lay a board down, but the right one: transposed, rows reversed, columns reversed.
const TURNS: [(&str, [bool; 3]); 7] = [
    ("mirrored left to right", [false, false, true]),
    ("upside down", [false, true, false]),
    ("with rows and columns exchanged", [true, false, false]),
    ("rotated by half a turn", [false, true, true]),
    ("rotated clockwise", [true, false, true]),
    ("rotated anticlockwise", [true, true, false]),
    ("mirrored in its other diagonal", [true, true, true]),
];

pub(super) fn of(input: &Input, output: &str) -> Vec<Symptom> {
    let actual = match read(output, input.side) {
        Ok(actual) => actual,
        Err(fault) => return vec![bad_format(&fault, input.side)],
    };
    let expected = rows(&model::moved(input));
    if actual == expected {
        return vec![bad_format("The numbers are right, but not how they are written", input.side)];
    }
    let mut symptoms = of_the_whole(input, &expected, &actual);
    let is_no_tile = |cell: i128| cell != 0 && (cell < 2 || cell.count_ones() > 1);
    if let Some((row, col)) = cells(input.side).find(|&(row, col)| is_no_tile(actual[row][col])) {
        let (value, row, col) = (actual[row][col], row + 1, col + 1);
        let detail = format!("Row {row}, column {col} holds {value}, which is no tile.");
        symptoms.push(Symptom::new("not-a-tile", "a cell holds no tile", detail));
        // Sums and gaps mean nothing among cells that are no tiles.
        return symptoms;
    }
    let surplus = actual.concat().iter().sum::<i128>() - expected.concat().iter().sum::<i128>();
    // A wrong line that held tiles says more than one that they strayed into.
    let mut lines = Vec::from_iter(0..input.side);
    lines.sort_by_key(|&line| input.lines[line] == [0; 8]);
    for line in lines {
        symptoms.extend(of_a_line(input, line, [&rows(input), &expected, &actual], surplus));
    }
    symptoms
}

fn rows(input: &Input) -> Rows {
    let row = |row: &[u64; 8]| row[..input.side].iter().map(|&tile| tile.into()).collect();
    input.tiles()[..input.side].iter().map(row).collect()
}

fn read(output: &str, side: usize) -> Result<Rows, String> {
    let lines: Vec<&str> = output.trim_end().lines().collect();
    let row = |(number, line): (usize, &&str)| {
        let cell = |word: &str| {
            // Longer numbers could overflow their sum.
            let cell = word.parse::<i128>().ok().filter(|_| word.len() <= 30);
            cell.ok_or_else(|| format!("Line {number} has `{}`", visible(&clip(word))))
        };
        let row = line.split_ascii_whitespace().map(cell).collect::<Result<Vec<_>, _>>()?;
        let found = format!("Line {number} has {}", counted(row.len() as u64, "number"));
        if row.len() == side { Ok(row) } else { Err(found) }
    };
    let rows = (1..).zip(&lines).map(row).collect::<Result<Rows, _>>()?;
    let found = format!("The output has {}", counted(rows.len() as u64, "line"));
    if rows.len() == side { Ok(rows) } else { Err(found) }
}

fn bad_format(fault: &str, side: usize) -> Symptom {
    let detail = format!("{fault}. A board is {side} lines of {side} numbers, one space apart.");
    Symptom::new("bad-format", "the output is not laid out as a board", detail)
}

fn of_the_whole(input: &Input, expected: &Rows, actual: &Rows) -> Vec<Symptom> {
    let whole = |id, summary: String| {
        let detail = format!("{}{}.", summary[..1].to_uppercase(), &summary[1..]);
        Symptom { may_be_chance: true, ..Symptom::new(id, &summary, detail) }
    };
    let mut symptoms = Vec::new();
    if *actual == rows(input) {
        symptoms.push(whole("unchanged", "the board is unchanged".to_owned()));
    }
    for way in WAYS.into_iter().filter(|&way| *actual == rows(&model::moved(&input.moved(way)))) {
        let summary = format!("the output is the answer to a move {}", way.name());
        symptoms.push(whole("wrong-direction", summary));
    }
    for (name, [transposed, rows_reversed, cols_reversed]) in TURNS {
        let flip = |reversed: bool, at: usize| if reversed { input.side - 1 - at } else { at };
        let matches = cells(input.side).all(|(row, col)| {
            let (from_row, from_col) = (flip(rows_reversed, row), flip(cols_reversed, col));
            let from = if transposed { (from_col, from_row) } else { (from_row, from_col) };
            actual[row][col] == expected[from.0][from.1]
        });
        symptoms
            .extend(matches.then(|| whole("turned", format!("the output is the answer {name}"))));
    }
    symptoms
}

/// `surplus` is by how much the whole output adds up to more than it should.
fn of_a_line(input: &Input, line: usize, grids: [&Rows; 3], surplus: i128) -> Vec<Symptom> {
    let place = |depth| input.way.cell(input.side, line, depth);
    let [before, expected, actual] = grids
        .map(|grid| Vec::from_iter((0..input.side).map(place).map(|(row, col)| grid[row][col])));
    let tiles = |line: &[i128]| Vec::from_iter(line.iter().copied().filter(|&cell| cell != 0));
    let [had, right, has] = [&before, &expected, &actual].map(|line| tiles(line));
    let gained = has.iter().sum::<i128>() - had.iter().sum::<i128>();
    let list = |tiles: &[i128]| match tiles {
        [] => "nothing".to_owned(),
        _ => Vec::from_iter(tiles.iter().map(i128::to_string)).join(" "),
    };
    let kind = if input.way.is_vertical() { "column" } else { "row" };
    let symptom = |id, summary: &str| {
        let (number, had, has) = (line + 1, list(&had), list(&has));
        Symptom::new(id, summary, format!("In {kind} {number}, {had} became {has}: {summary}."))
    };

    let mut symptoms = Vec::from_iter(match gained.signum() {
        -1 if surplus < 0 => Some(symptom("tile-lost", "the tiles add up to less than before")),
        1 if surplus > 0 => Some(symptom("tile-invented", "the tiles add up to more than before")),
        -1 | 1 => (surplus == 0).then(|| symptom("misplaced", "a tile is in another line")),
        _ if has == right => None,
        _ if has.len() < right.len() => Some(symptom("extra-merge", "more tiles merged than may")),
        _ if right.len() < has.len() && has.len() <= had.len() => {
            Some(symptom("pair-not-merged", "a pair that meets is not merged"))
        }
        _ => Some(symptom("misplaced", "the sum is right, but not the tiles or their order")),
    });
    if let Some(gap) = actual[..has.len()].iter().position(|&cell| cell == 0) {
        let (row, col) = place(gap);
        let detail =
            format!("Row {}, column {} is empty, with a tile behind it.", row + 1, col + 1);
        symptoms.push(Symptom::new("gap-left", "a gap is left before a tile", detail));
    }
    symptoms
}
