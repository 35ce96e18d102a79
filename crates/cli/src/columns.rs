//! Rows of cells, aligned for the screen.

use gridcheck_model::printable;
use gridcheck_model::text::style::{HEADING, Style};
use textwrap::core::display_width;

/// A row's style is that of its second cell, the verdict.
pub(crate) fn aligned<const N: usize>(
    header: [&str; N],
    rows: impl Iterator<Item = ([String; N], Style)>,
) -> String {
    let one_line = |cell: String| printable(&cell).replace('\n', "\\n");
    let rows = Vec::from_iter(rows.map(|(cells, style)| (cells.map(one_line), style)));
    let header = header.map(str::to_owned);
    let width = |at: usize| {
        let cells = rows.iter().map(|it| &it.0).chain([&header]);
        cells.map(|it| display_width(&it[at])).max().unwrap_or(0)
    };
    let widths: [usize; N] = std::array::from_fn(width);
    let line = |cells: &[String; N], style: Style| {
        let padded = |(at, cell): (usize, &String)| {
            let style = if at == 1 { style } else { Style::new() };
            format!("{style}{cell}{style:#}{}", " ".repeat(widths[at] - display_width(cell) + 2))
        };
        String::from_iter(cells.iter().enumerate().map(padded)).trim_end().to_owned()
    };
    let text = format!("{HEADING}{}{HEADING:#}\n", line(&header, Style::new()));
    rows.iter().fold(text, |text, (cells, style)| text + &line(cells, *style) + "\n")
}
