//! A script as text: a line for each call, with its tiles or cells in rows below it.

mod parse;

use std::fmt::{self, Display};

use gridcheck_model::text::output::grid;
use gridcheck_simulations::dice::rules::Die;
use gridcheck_simulations::tiles::input::Way;

use crate::script::{Action, BackendChoice, Call, Name, Placement, Script};

/// The first word of every script.
const HEADER: &str = "calls";
const DICE: [(Die, &str); 2] = [(Die::Standard, "standard"), (Die::Mirrored, "mirrored")];

impl Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}{}", if self.is_racing { " racing" } else { "" })?;
        self.calls.iter().try_for_each(|call| {
            let words = [arguments(&call.action), settings(call)].concat();
            write!(f, "{}\n{}", words.join(" "), rows(&call.action))
        })
    }
}

/// The function's name, and then its arguments.
fn arguments(action: &Action) -> Vec<String> {
    let board = |name: &Name| format!("b{}", u32::from(*name) + 1);
    let map = |name: &Name| format!("m{}", u32::from(*name) + 1);
    let moves = |ways: &[Way]| Vec::from_iter(ways.iter().map(|way| way.name().to_owned()));
    let (function, arguments) = match action {
        Action::Backends => ("backends", Vec::new()),
        Action::FromTiles { board: name, .. } => ("from_tiles", vec![board(name)]),
        Action::Compare { boards } => ("compare", boards.iter().map(board).collect()),
        Action::Slide { board: name, ways } => ("slide", [vec![board(name)], moves(ways)].concat()),
        Action::SlideAll { batch, ways } => {
            let runs = batch.chunk_by(Name::eq).map(|run| repeated(board(&run[0]), run.len()));
            ("slide_all", runs.chain(moves(ways)).collect())
        }
        Action::NewMap { map: name, rows, cols, .. } => {
            ("new", vec![map(name), format!("rows={rows}"), format!("cols={cols}")])
        }
        Action::WithDie { map: name, die } => {
            ("with_die", vec![map(name), DICE[*die as usize].1.to_owned()])
        }
        Action::Clone { map: name, source } => ("clone", vec![map(name), map(source)]),
        Action::CloneFrom { map: name, source } => ("clone_from", vec![map(name), map(source)]),
        Action::Score { map: name, moves } => ("score", vec![map(name), format!("moves={moves}")]),
        Action::Steps { maps, strides } => {
            let method = |nth: Option<usize>| nth.map_or("next".into(), |it| format!("nth({it})"));
            let strides = strides.iter().map(|it| repeated(method(it.nth), it.count));
            ("steps", maps.iter().map(map).chain(strides).collect())
        }
        Action::BestTile { side, moves, .. } => {
            ("best_tile", vec![format!("side={side}"), format!("moves={moves}")])
        }
    };
    [vec![function.to_owned()], arguments].concat()
}

fn repeated(word: String, count: usize) -> String {
    if count == 1 { word } else { format!("{word}*{count}") }
}

/// Those that are not the usual ones.
fn settings(call: &Call) -> Vec<String> {
    let placement = match call.placement {
        Placement::Offset(0) => None,
        Placement::Offset(offset) => Some(format!("offset={offset}")),
        Placement::PageEnd => Some("page-end".to_owned()),
    };
    let all = [
        (call.backend != BackendChoice::Each).then(|| format!("backend={}", call.backend.name())),
        placement,
        call.on_new_thread.then(|| "new-thread".to_owned()),
        (call.times != 1).then(|| format!("times={}", call.times)),
    ];
    all.into_iter().flatten().collect()
}

fn rows(action: &Action) -> String {
    let rows = match action {
        Action::FromTiles { tiles, .. } => {
            let used = tiles.iter().rposition(|&tile| tile != 0).map_or(0, |last| last / 8 + 1);
            grid(tiles.chunks(8).take(used))
        }
        Action::NewMap { cols, cells, .. } => grid(cells.chunks((*cols).max(1))),
        Action::BestTile { side, tiles, .. } => grid(tiles.chunks((*side).max(1))),
        _ => String::new(),
    };
    rows.lines().flat_map(|row| ["  ", row, "\n"]).collect()
}
