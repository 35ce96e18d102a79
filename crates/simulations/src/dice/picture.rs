//! Draws a walk: the map with the path on it, then a table of the moves that end it.

use gridcheck_model::text::difference;
use gridcheck_model::text::style::{FAINT, HEADING, PATH, WIDTH, WRONG, paint, paragraph};
use gridcheck_model::{Answers, Ask, Picture};
use serde_json::json;

use super::input::Input;
use super::regions;
use super::rules::Dice;
use super::walk::{self, HEADINGS, Move};

/// Of a larger input only the start is drawn.
const MAX_SIDE: usize = 20;
const MAX_MOVES: usize = 1000;
const TABLE_ROWS: usize = 12;
/// After each of this many first moves the candidate is asked its total, at a run each.
const MAX_ASKED: usize = 100;

struct Row {
    step: Move,
    value: u8,
    size: u32,
    total: u64,
    /// The candidate's total, where it was asked and gave a number.
    actual: Option<i128>,
}

pub(super) fn draw(problem: &Dice, input: &Input, answers: Answers, ask: Ask<Dice>) -> Picture {
    let sizes = regions::sizes(input);
    let mut total = 0;
    let mut rows: Vec<Row> = (walk::moves(input, problem.die, None).take(MAX_MOVES))
        .map(|step| {
            let (value, size) =
                (input.at(step.row, step.col), sizes[step.row * input.cols + step.col]);
            total += u64::from(value) * u64::from(size);
            Row { step, value, size, total, actual: None }
        })
        .collect();
    let whole = rows.len() as u64 == input.moves;

    let number = |output: &str| output.trim().parse::<i128>().ok();
    let expected = answers.expected.trim();
    let actual = answers.wrong.and_then(number).filter(|actual| actual.to_string() != expected);
    if actual.is_some() {
        ask_totals(&mut rows, |moves| ask(&input.with_moves(moves)).as_deref().and_then(number));
    }
    // A move went wrong only if the one before it is known to be right. Totals that differ may
    // agree again, so it is the first only if all before it are.
    let wrong_at =
        (0..rows.len()).find(|&at| rows[at].is_wrong() && (at == 0 || rows[at - 1].is_right()));
    let is_first = rows[..wrong_at.unwrap_or(0)].iter().all(Row::is_right);
    let differ = if is_first { "first differ" } else { "go from equal to different" };
    let shown = &rows[..wrong_at.map_or(rows.len(), |at| at + 1)];

    let mut text = map(input, shown) + "\n" + &table(shown) + "\n";
    let caveat = (!whole || input.rows.max(input.cols) > MAX_SIDE)
        .then(|| format!("At most {MAX_MOVES} moves and {MAX_SIDE}×{MAX_SIDE} cells are drawn.\n"));
    text.extend(caveat.clone());
    text += &paragraph(&match (wrong_at.map(|at| (at + 1, &rows[at])), actual) {
        (Some((number, Row { total, actual: Some(actual), .. })), _) => {
            let hint = if number > 1
                && may_be_off_course(input, &sizes, &rows[number - 2..number], answers.mistake)
            {
                "\nA wrong roll or turn shows only in a later move's score."
            } else {
                ""
            };
            format!("The totals {differ} at move {number}: expected {total}, got {actual}.{hint}")
        }
        (_, Some(actual)) => format!("The total: expected {expected}, got {actual}."),
        _ => format!("The right total is {expected}."),
    });

    let cells =
        input.cells.chunks(input.cols).take(MAX_SIDE).map(|row| &row[..input.cols.min(MAX_SIDE)]);
    let scene = json!({
        "kind": "dice",
        "cells": cells.collect::<Vec<_>>(),
        "start": describe(Move::start(problem.die)),
        "moves": rows.iter().map(Row::scene).collect::<Vec<_>>(),
        "count": input.moves.to_string(),
        "wrong": wrong_at.map(|at| at + 1),
        "differ": differ,
        "caveat": caveat,
    });
    Picture {
        text,
        scene: Some(scene.to_string()),
        shows_wrong: actual.is_some(),
        difference: if actual.is_some() { None } else { difference::of_undrawn(answers) },
    }
}

/// Fills in enough of the candidate's totals to find a move that goes wrong: those of the first
/// moves, then those that a bisection of the rest needs, then those that the table shows.
fn ask_totals(rows: &mut [Row], mut total_after: impl FnMut(u64) -> Option<i128>) {
    let count = rows.len();
    let mut is_wrong = |at: usize| {
        rows[at].actual = rows[at].actual.or_else(|| total_after(at as u64 + 1));
        rows[at].is_wrong()
    };
    if (0..count.min(MAX_ASKED)).any(&mut is_wrong) || !is_wrong(count - 1) {
        return;
    }
    let (mut right, mut wrong) = (MAX_ASKED - 1, count - 1);
    while wrong - right > 1 {
        let middle = right.midpoint(wrong);
        if is_wrong(middle) {
            wrong = middle;
        } else {
            right = middle;
        }
    }
    for at in wrong + 1 - TABLE_ROWS..wrong {
        is_wrong(at);
    }
}

/// Whether the die may have been on another cell in the second of these moves: no mistake in
/// scoring is known, and the move added what some cell gives.
fn may_be_off_course(input: &Input, sizes: &[u32], moves: &[Row], mistake: Option<&str>) -> bool {
    const IN_SCORING: [&str; 10] = [
        "rows-bounded-by-m",
        "visited-not-reset",
        "start-counted-twice",
        "score-rays",
        "diagonal-fill",
        "wrong-fill",
        "score-before-move",
        "wrong-score",
        "total-overflow",
        "wrong-move-count",
    ];
    let added =
        moves[1].actual.zip(moves[0].actual).and_then(|(now, before)| now.checked_sub(before));
    let mut scores = sizes.iter().zip(&input.cells).map(|(&size, &value)| size * u32::from(value));
    mistake.is_none_or(|id| !IN_SCORING.contains(&id)) && scores.any(|it| Some(it.into()) == added)
}

fn describe(step: Move) -> serde_json::Value {
    json!({
        "row": step.row,
        "col": step.col,
        "heading": HEADINGS[step.heading],
        "bounced": step.bounced,
        "faces": { "bottom": step.bottom, "east": step.east, "south": step.south },
        "turn": turn(step),
    })
}

fn turn(step: Move) -> &'static str {
    ["anticlockwise", "none", "clockwise"][(step.turn as isize + 1) as usize]
}

impl Row {
    fn is_right(&self) -> bool {
        self.actual == Some(self.total.into())
    }

    fn is_wrong(&self) -> bool {
        self.actual.is_some_and(|actual| actual != self.total.into())
    }

    fn scene(&self) -> serde_json::Value {
        let mut scene = describe(self.step);
        scene["value"] = self.value.into();
        scene["size"] = self.size.into();
        scene["total"] = self.total.into();
        scene["actual"] = self.actual.map(|actual| actual.to_string()).into();
        scene
    }
}

/// The cells, with an arrow between two wherever the die rolled.
fn map(input: &Input, rows: &[Row]) -> String {
    let (height, width) = (input.rows.min(MAX_SIDE), input.cols.min(MAX_SIDE));
    // For each cell, the headings in which the die left it.
    let mut left = vec![[false; 4]; height * width];
    let mut place = (0, 0);
    for Row { step, .. } in rows {
        if place.0.max(step.row) < height && place.1.max(step.col) < width {
            left[place.0 * width + place.1][step.heading] = true;
        }
        place = (step.row, step.col);
    }
    let arrow = |glyphs: [&str; 3], forth: bool, back: bool| match (forth, back) {
        (false, false) => " ".to_owned(),
        _ => paint(PATH, glyphs[usize::from(forth) + 2 * usize::from(back) - 1]),
    };
    let padding = if 5 + 4 * width <= WIDTH { " " } else { "" };
    let pitch = 3 + padding.len();

    let numbers: String = (1..=width).map(|col| format!("{col:>pitch$}")).collect();
    let mut lines = vec![
        paint(HEADING, "The right path") + " from the top left; * is the last cell",
        paint(FAINT, format!("{}{numbers}", " ".repeat(7 - pitch))),
    ];
    for row in 0..height {
        let (mut cells, mut below) = (paint(FAINT, format!("{:>4}  ", row + 1)), " ".repeat(6));
        for col in 0..width {
            let (at, value) = (row * width + col, input.at(row, col));
            cells += &match (row, col) == place {
                true => paint(WRONG, format!("{value}*")),
                false => paint(if left[at] == [false; 4] { FAINT } else { HEADING }, value) + " ",
            };
            cells += &arrow(["→", "←", "↔"], left[at][0], col + 1 < width && left[at + 1][2]);
            cells += padding;
            below += &arrow(["↓", "↑", "↕"], left[at][1], row + 1 < height && left[at + width][3]);
            below += &" ".repeat(pitch - 1);
        }
        lines.push(cells);
        // Below the path, a tall map need not be spaced out.
        let spaced = height <= 4 || rows.iter().any(|it| it.step.row > row);
        lines.extend(Some(below).filter(|_| row + 1 < height && spaced));
    }
    lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect()
}

/// The last moves, since the last one is the first that went wrong.
fn table(rows: &[Row]) -> String {
    let asked = rows.iter().any(|row| row.actual.is_some());
    let header = [
        "Move",
        "Cell",
        "Heading",
        "Bounce",
        "T N E S W",
        "Bottom",
        "Next",
        "Score",
        "Total",
        "Actual",
    ];
    let mut table = vec![header.map(str::to_owned)];
    let hidden = rows.len().saturating_sub(TABLE_ROWS);
    for (at, row) in rows.iter().enumerate().skip(hidden) {
        let Row { step, value, size, total, actual } = row;
        let relation = ["<", "=", ">"][(step.turn as isize + 1) as usize];
        table.push([
            (at + 1).to_string(),
            format!("{},{}", step.row + 1, step.col + 1),
            HEADINGS[step.heading].to_owned(),
            if step.bounced { "yes" } else { "" }.to_owned(),
            format!(
                "{} {} {} {} {}",
                7 - step.bottom,
                7 - step.south,
                step.east,
                step.south,
                7 - step.east
            ),
            format!("{} {relation} {value}", step.bottom),
            HEADINGS[step.next_heading()].to_owned(),
            format!("{value}×{size}"),
            total.to_string(),
            actual.map_or("?".to_owned(), |it| {
                format!("{it}{}", if row.is_wrong() { "*" } else { "" })
            }),
        ]);
    }
    let columns = header.len() - usize::from(!asked);
    let width = |col: usize| table.iter().map(|row| row[col].chars().count()).max().unwrap_or(0);
    let mut text =
        paint(FAINT, "T N E S W are the top, north, east, south and west faces after the roll.")
            + "\n";
    for (at, cells) in table.iter().enumerate() {
        let padded: Vec<_> =
            (0..columns).map(|col| format!("{:<1$}", cells[col], width(col))).collect();
        let line = padded.join("  ").trim_end().to_owned();
        text += &match at {
            0 if hidden > 0 => {
                format!("{}\n… --html shows the earlier moves", paint(HEADING, line))
            }
            0 => paint(HEADING, line),
            _ if rows[hidden + at - 1].is_wrong() => paint(WRONG, line),
            _ => line,
        };
        text += "\n";
    }
    text
}
