//! Draws a best sequence of moves, board by board.

use gridcheck_model::text::style::{WIDTH, paragraph};
use gridcheck_model::{Answers, Picture};
use serde_json::json;

use super::play::{self, Board};
use crate::text::blocks::{Block, in_rows};
use crate::tiles::mistakes::slide;

pub(super) fn draw(start: Board, answers: Answers) -> Picture {
    let sequence = play::best_sequence(&start, slide);
    let ways = Vec::from_iter(sequence.iter().map(|(way, _)| way.name()));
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
    let (best, actual) =
        (answers.expected.trim(), answers.wrong.and_then(|it| it.trim().parse::<i128>().ok()));
    let how = if ways.is_empty() {
        "from the start".to_owned()
    } else {
        format!("after moving {}", ways.join(", "))
    };
    let got = actual.map(|actual| format!(" The output is {actual}.")).unwrap_or_default();
    let text = text + "\n" + &paragraph(&format!("The best tile is {best}, {how}.{got}"));
    Picture {
        text,
        scene: Some(json!({ "kind": "best_tile", "boards": boards }).to_string()),
        difference: None,
        shows_wrong: actual.is_some(),
    }
}
