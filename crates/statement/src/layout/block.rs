//! Reads a format that is drawn as lines with dots between them, as on AtCoder.

use super::{Line, up_to};
use crate::english::to_plain;
use crate::formula::runs::{self, Run};
use crate::formula::{Term, parse_row};

const MAX_ROWS: usize = 100;
const MAX_BLOCKS: usize = 12;

/// The first block is the whole input. Later ones give the test case or the query that it names.
pub(crate) fn read(blocks: &[String]) -> Option<Vec<Line>> {
    let (first, rest) = blocks.split_first().filter(|_| blocks.len() <= MAX_BLOCKS)?;
    let mut lines = fold(rows(first)?)?;
    let placeholder = lines.iter_mut().find_map(|line| match line {
        Line::Repeat { lines, is_cases, .. } => {
            *is_cases = stands_for_case(lines)?;
            Some((lines, *is_cases))
        }
        _ => None,
    });
    match placeholder {
        _ if rest.is_empty() => {}
        Some((body, true)) => *body = read(rest)?,
        Some((body, false)) => *body = queries(rest)?,
        None => {
            let [Line::Row(row)] = &lines[..] else { return None };
            let [count] = &row[..] else { return None };
            lines.push(Line::Repeat {
                range: up_to(count.clone()),
                lines: read(rest)?,
                is_cases: true,
            });
        }
    }
    Some(lines)
}

/// Whether a lone name such as `case_i` or `query_i` is a test case. `None` if it is a value.
fn stands_for_case(lines: &[Line]) -> Option<bool> {
    let [Line::Row(row)] = lines else { return None };
    let [Term::Name(name, _)] = &row[..] else { return None };
    (name.len() >= 4).then(|| regex!("(?i)case|test").is_match(name))
}

fn queries(blocks: &[String]) -> Option<Vec<Line>> {
    let rows = rows(&blocks.join("\n"))?;
    let is_kind = |row: &Term| row.parts().first().is_some_and(Term::is_constant);
    if rows.iter().all(is_kind) {
        return Some(vec![Line::OneOf(rows.iter().map(|it| it.parts().to_vec()).collect())]);
    }
    (blocks.len() == 1).then(|| fold(rows))?
}

/// Each row as a list, or as dots.
fn rows(block: &str) -> Option<Vec<Term>> {
    let mut block = block.to_owned();
    if block.contains("_{11}") {
        block = regex!(r"_\{(\w)(\w)\}").replace_all(&block, "_{$1,$2}").into_owned();
    }
    let lines = block.lines().map(|line| to_plain(&line.replace('$', " ")));
    let row = |line: String| match line.trim_matches([' ', '…', ':', '.']) {
        "" => Some(Term::Dots),
        _ => Some(Term::Apply(",", runs::fold(parse_row(&line.replace("test case", "case"))?)?)),
    };
    let lines = lines.filter(|line| !line.trim().is_empty());
    let mut rows: Vec<_> = lines.take(MAX_ROWS + 1).map(row).collect::<Option<_>>()?;
    rows.dedup_by(|one, next| *one == Term::Dots && *next == Term::Dots);
    (rows.len() <= MAX_ROWS).then_some(rows)
}

/// Makes a repeat of each run of rows.
fn fold(rows: Vec<Term>) -> Option<Vec<Line>> {
    let plain = |rows: &[Term]| rows.iter().map(|row| Line::Row(row.parts().to_vec())).collect();
    let (mut lines, mut rest): (Vec<Line>, _) = (Vec::new(), &rows[..]);
    while let Some(dots) = rest.iter().position(|it| *it == Term::Dots) {
        let run = (1..=3).find_map(|period| Run::around(rest, dots, period))?;
        lines.extend::<Vec<_>>(plain(&rest[..run.span.start]));
        let round = plain(&run.with(&Term::name("i")));
        lines.push(Line::Repeat { range: run.range, lines: round, is_cases: false });
        rest = &rest[run.span.end..];
    }
    lines.extend::<Vec<_>>(plain(rest));
    Some(lines)
}
