//! Draws a best sequence of moves, board by board.

use gridcheck_model::text::difference;
use gridcheck_model::text::style::{WIDTH, paragraph};
use gridcheck_model::{Answers, Picture};
use serde_json::json;

use super::play::{self, Board};
use crate::text::blocks::{Block, in_rows};
use crate::tiles::input::Way;
use crate::tiles::mistakes::slide;

pub(super) fn draw(start: Board, answers: Answers) -> Picture {
    let sequence = play::best_sequence(&start, slide);
    let ways = Vec::from_iter(sequence.iter().map(|(way, _)| way.name()));
    let befores = [&start].into_iter().chain(sequence.iter().map(|(_, board)| board));
    let merges =
        Vec::from_iter(befores.zip(&sequence).map(|(it, (way, after))| merged(it, *way, after)));
    let titled =
        (1..).zip(sequence).map(|(at, (way, it))| (format!("{at}. Move {}", way.name()), it));
    let words =
        |board: Board| board.iter().map(|row| row.iter().map(i64::to_string).collect()).collect();
    let boards: Vec<(String, Vec<Vec<String>>)> = [("The start".to_owned(), start)]
        .into_iter()
        .chain(titled)
        .map(|(title, it)| (title, words(it)))
        .collect();

    let blocks =
        Vec::from_iter(boards.iter().map(|(title, cells)| Block::new(title, cells, None, true)));
    let fits = blocks.iter().all(|block| block.width <= WIDTH);
    let text = if fits {
        in_rows(&blocks)
    } else {
        "The boards are too wide; --html shows them.\n".to_owned()
    };
    let best = answers.expected.trim();
    // `04` is a wrong way to write 4, which the number would hide.
    let number = answers.wrong.and_then(|it| it.trim().parse::<i128>().ok());
    let actual = number.filter(|actual| actual.to_string() != best);
    let how = if ways.is_empty() {
        "from the start".to_owned()
    } else {
        format!("after moving {}", ways.join(", "))
    };
    let got = actual.map(|actual| format!(" The output is {actual}.")).unwrap_or_default();
    let sentence = format!("The best tile is {best}, {how}.{got}");
    let scene =
        json!({ "kind": "best_tile", "boards": boards, "merges": merges, "sentence": sentence });
    Picture {
        text: text + "\n" + &paragraph(&sentence),
        scene: Some(scene.to_string()),
        difference: if actual.is_some() { None } else { difference::of_undrawn(answers) },
        shows_wrong: actual.is_some(),
    }
}

/// The cells in which a move left a merged tile.
fn merged(before: &Board, way: Way, after: &Board) -> Vec<(usize, usize)> {
    let (side, mut merged) = (before.len(), Vec::new());
    for line in 0..side {
        let cells = || (0..side).map(move |depth| way.cell(side, line, depth));
        let mut tiles = cells().map(|(row, col)| before[row][col]).filter(|&tile| tile != 0);
        for (row, col) in cells() {
            if tiles.next().is_some_and(|tile| tile != after[row][col]) {
                tiles.next();
                merged.push((row, col));
            }
        }
    }
    merged
}
