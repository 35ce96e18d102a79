//! The statements that read one line of the input, or the lines of a matrix.

use super::{Writer, variables_of};
use crate::print::line_axes;
use crate::schema::{AxisId, Format, Item, Kind, Row, VarId};

impl Writer<'_> {
    pub(super) fn row(&mut self, row: &Row, block: AxisId) -> Result<(), String> {
        let variables = Vec::from_iter(variables_of(row));
        let is_single_integer = |var: &VarId| {
            let variable = &self.schema.variables[*var];
            variable.is_big()
                || variable.dimensions.is_empty() && self.conversion(*var) == Some("int")
        };
        match (&variables[..], variables.len() == row.items.len()) {
            ([], _) => self.write("lines.line()"),
            (&[var], true) => {
                let mut value = self.whole_line(var);
                for &axis in line_axes(self.schema, row).iter().rev() {
                    let length = self.number(&self.schema.axes[axis].length, block)?;
                    value = format!("[{value} for _ in range({length})]");
                }
                self.write(&format!("{} = {value}", self.names.at(var, block)));
            }
            (_, true) if variables.iter().all(is_single_integer) => {
                let names = Vec::from_iter(variables.iter().map(|&var| self.names.at(var, block)));
                self.write(&format!("{} = map(int, lines.words())", names.join(", ")));
            }
            _ => {
                self.write("words = iter(lines.words())");
                for item in &row.items {
                    let statement = match *item {
                        Item::Literal(_) => "next(words)".to_owned(),
                        Item::Values(var) => format!(
                            "{} = {}",
                            self.names.at(var, block),
                            self.next_words(var, block)?
                        ),
                    };
                    self.write(&statement);
                }
            }
        }
        Ok(())
    }

    /// What makes a value of a word, unless it stays a string.
    fn conversion(&self, var: VarId) -> Option<&'static str> {
        let variable = &self.schema.variables[var];
        match (variable.kind, &variable.format) {
            (_, Format::Real { .. }) => Some("Fraction"),
            (Kind::Number, _) | (_, Format::Big(_)) => Some("int"),
            (Kind::Character | Kind::Word, _) => None,
        }
    }

    fn is_one_word(&self, var: VarId) -> bool {
        let variable = &self.schema.variables[var];
        variable.dimensions.is_empty() || variable.kind == Kind::Character
    }

    /// The value of a variable that has a line to itself.
    fn whole_line(&self, var: VarId) -> String {
        match (self.conversion(var), self.is_one_word(var)) {
            (Some(convert), true) => format!("{convert}(lines.line())"),
            (Some(convert), false) => format!("list(map({convert}, lines.words()))"),
            (None, true) => "lines.line()".to_owned(),
            (None, false) => "lines.words()".to_owned(),
        }
    }

    /// The value of one that shares its line, from the iterator `words`.
    fn next_words(&self, var: VarId, block: AxisId) -> Result<String, String> {
        let variable = &self.schema.variables[var];
        let convert = self.conversion(var);
        let next = convert.map_or("next(words)".to_owned(), |it| format!("{it}(next(words))"));
        let Some(&axis) = variable.dimensions.last().filter(|_| !variable.is_big()) else {
            return Ok(next);
        };
        // In `S[1..9] A[len(S)]` the two share an axis, and only the first is of unknown length.
        let is_first = !self.schema.variables[..var].iter().any(|it| it.axis == axis);
        let axis = &self.schema.axes[axis];
        Ok(match (self.is_one_word(var), is_first && axis.counter.is_some()) {
            // An empty string is no word at all.
            (true, true) => "next(words, \"\")".to_owned(),
            (true, false) => format!("{next} if {} else \"\"", self.number(&axis.length, block)?),
            (false, true) => {
                convert.map_or("list(words)".to_owned(), |it| format!("list(map({it}, words))"))
            }
            (false, false) => {
                format!("[{next} for _ in range({})]", self.number(&axis.length, block)?)
            }
        })
    }
}
