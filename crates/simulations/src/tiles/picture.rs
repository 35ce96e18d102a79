//! Draws a move: the boards as aligned grids, then the one line that matters.

use gridcheck_model::text::difference;
use gridcheck_model::text::style::{HEADING, RIGHT, WIDTH, WRONG, paint, paragraph};
use gridcheck_model::{Answers, Picture};
use serde_json::json;

use super::format;
use super::input::{Input, Way, cells};
use super::model::journeys;
use crate::text::blocks::{Block, side_by_side};

/// Cells as they were printed, since a wrong one need not be a tile.
type Cells<'a> = Vec<Vec<&'a str>>;

pub(super) fn draw(input: &Input, answers: Answers) -> Picture {
    let printed = format::print_grid(input.side, &input.tiles());
    let (before, expected) = (split(&printed), split(answers.expected));
    let actual = answers
        .wrong
        .map(split)
        .filter(|actual| *actual != expected && is_board(actual, input.side));

    let arrow = ["←", "→", "↑", "↓"][input.way as usize];
    let title = format!("Move {} {arrow}", input.way.name());
    let blocks = |compact| {
        let mut blocks = vec![Block::new(&title, &before, None, compact)];
        let wrong = actual.as_ref().map(|actual| (actual, RIGHT));
        blocks.push(Block::new("Expected", &expected, wrong, compact));
        blocks.extend(
            actual.iter().map(|it| Block::new("Actual", it, Some((&expected, WRONG)), compact)),
        );
        blocks
    };
    let compact = blocks(false).iter().any(|block| block.width > WIDTH);
    let mut text = side_by_side(&blocks(compact));
    if let Some(actual) = &actual {
        text += "\n";
        text += &key_line(input, [&before, &expected, actual]);
    }

    let tiles = (0..input.side).flat_map(|line| {
        journeys(&input.lines[line]).into_iter().map(move |journey| {
            let cell = |depth| input.way.cell(input.side, line, depth);
            json!({ "from": cell(journey.from), "to": cell(journey.to), "merges": journey.merges })
        })
    });
    let scene = json!({
        "kind": "tiles",
        "direction": input.way.name(),
        "before": before,
        "expected": expected,
        "actual": actual,
        "journeys": tiles.collect::<Vec<_>>(),
    });
    Picture {
        text,
        scene: Some(scene.to_string()),
        shows_wrong: actual.is_some(),
        difference: if actual.is_some() { None } else { difference::of_undrawn(answers) },
    }
}

fn split(text: &str) -> Cells<'_> {
    text.trim_end().lines().map(|line| line.split_ascii_whitespace().collect()).collect()
}

fn is_board(cells: &Cells, side: usize) -> bool {
    let is_number = |cell: &&str| cell.len() <= 20 && cell.parse::<i128>().is_ok();
    cells.len() == side && cells.iter().all(|row| row.len() == side && row.iter().all(is_number))
}

/// Such as "Row 1, from the left: 2 2 4 → expected 4 4, got 8".
fn key_line(input: &Input, grids: [&Cells; 3]) -> String {
    let (side, way) = (input.side, input.way);
    let read = |line: usize| {
        grids.map(|grid| {
            let places = cells(side)
                .filter(|&(at, _)| at == line)
                .map(|(_, depth)| way.cell(side, line, depth));
            let mut values: Vec<&str> = places.map(|(row, col)| grid[row][col]).collect();
            while values.pop_if(|value| *value == "0").is_some() {}
            if values.is_empty() { "nothing".to_owned() } else { values.join(" ") }
        })
    };
    // A wrong line that held tiles says more than one that they strayed into.
    let wrong =
        (0..side).filter(|&line| matches!(read(line), [_, expected, actual] if expected != actual));
    let line = wrong.min_by_key(|&line| input.lines[line] == [0; 8]).unwrap_or(0);
    let [before, expected, actual] = read(line);
    let kind = if way.is_vertical() { "Column" } else { "Row" };
    let wall = match way {
        Way::Up => "top",
        Way::Down => "bottom",
        _ => way.name(),
    };
    let place = format!("{kind} {}, from the {wall}:", line + 1);
    let sentence = format!("{before} → expected {expected}, got {actual}");
    if place.len() + sentence.chars().count() < WIDTH {
        format!("{place} {}\n", paint(HEADING, sentence))
    } else {
        paragraph(&format!("{place} {before}\n→ expected {expected}, got {actual}"))
    }
}
