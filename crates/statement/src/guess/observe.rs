//! Finds the words that each variable has in the samples, by the format alone.

use std::rc::Rc;
use std::str::Lines;

use crate::Sample;
use crate::formula::Term;
use crate::layout::{Line, Variable};

/// How many lines and rounds of one sample are read, which bounds the time that it takes.
const MAX_STEPS: usize = 2000;

/// One word of a sample.
pub(super) struct Seen {
    pub(super) word: String,
    /// Whether the word is a whole array of characters.
    pub(super) is_joined: bool,
    /// The numbers before it that are in no array and no repeat but that of the test cases.
    singles: Rc<Vec<(String, i128)>>,
}

impl Seen {
    pub(super) fn single(&self, name: &str) -> Option<i128> {
        self.singles.iter().find(|it| it.0 == name).map(|it| it.1)
    }
}

/// For each variable, its words. A sample counts as far as it fits the format.
pub(super) fn observe(
    lines: &[Line],
    variables: &[Variable],
    samples: &[Sample],
) -> Vec<Vec<Seen>> {
    let mut seen = Vec::from_iter(variables.iter().map(|_| Vec::new()));
    for sample in samples {
        let mut reader = Reader {
            variables,
            seen: &mut seen,
            text: sample.input.lines(),
            latest: vec![None; variables.len()],
            singles: Rc::default(),
            steps_left: MAX_STEPS,
        };
        reader.block(lines, 0);
    }
    seen
}

struct Reader<'a> {
    variables: &'a [Variable],
    seen: &'a mut [Vec<Seen>],
    text: Lines<'a>,
    /// The last number that each variable had.
    latest: Vec<Option<i128>>,
    singles: Rc<Vec<(String, i128)>>,
    steps_left: usize,
}

impl Reader<'_> {
    /// `first` is the number of the first variable that these lines declare.
    fn block(&mut self, lines: &[Line], mut first: usize) -> Option<()> {
        for line in lines {
            self.steps_left = self.steps_left.checked_sub(1)?;
            match line {
                Line::Row(row) => self.row(row, first)?,
                Line::Repeat { range, lines, .. } => {
                    for _ in 0..self.count(range)?.min(MAX_STEPS) {
                        self.block(lines, first)?;
                    }
                }
                Line::OneOf(rows) => {
                    let word = self.text.clone().next()?.split_whitespace().next()?;
                    let starts = |row: &Vec<Term>| {
                        row.first().is_some_and(|it| it.to_string().trim_matches('"') == word)
                    };
                    let at = rows.iter().position(starts)?;
                    self.row(
                        &rows[at],
                        first + rows[..at].iter().map(|it| names_in(it)).sum::<usize>(),
                    )?;
                }
            }
            first += declared_by(line);
        }
        Some(())
    }

    fn row(&mut self, fields: &[Term], mut at: usize) -> Option<()> {
        let mut words = self.text.next()?.split_whitespace();
        for field in fields {
            if field.stem().is_none() {
                words.next()?;
                continue;
            }
            let variable = self.variables.get(at)?;
            let range = field.parts().iter().find(|it| it.ends().is_some());
            let count = range.map_or(Some(1), |it| self.count(it))?;
            let own = Vec::from_iter(words.by_ref().take(count.min(MAX_STEPS)));
            let is_joined = count > 1 && matches!(own[..], [word] if word.len() == count);
            let singles = &self.singles;
            let seen = |word: &&str| Seen {
                word: (*word).to_owned(),
                is_joined,
                singles: singles.clone(),
            };
            self.seen[at].extend(own.iter().map(seen));
            self.latest[at] = own.last().and_then(|it| it.parse::<i64>().ok()).map(i128::from);
            let counts_cases = !variable.in_cases && self.variables.iter().any(|it| it.in_cases);
            if let Some(value) = self.latest[at]
                && variable.axes.is_empty()
                && !counts_cases
            {
                let singles = Rc::make_mut(&mut self.singles);
                singles.retain(|it| it.0 != variable.name);
                singles.push((variable.name.clone(), value));
            }
            at += 1;
        }
        Some(())
    }

    fn count(&self, range: &Term) -> Option<usize> {
        let mut count = range.count()?;
        for (variable, value) in self.variables.iter().zip(&self.latest) {
            if let Some(value) = value {
                count = count.replace(&variable.field, &Term::number(*value));
            }
        }
        count.integer()?.try_into().ok()
    }
}

fn names_in(row: &[Term]) -> usize {
    row.iter().filter_map(Term::stem).count()
}

fn declared_by(line: &Line) -> usize {
    match line {
        Line::Row(row) => names_in(row),
        Line::Repeat { lines, .. } => lines.iter().map(declared_by).sum(),
        Line::OneOf(rows) => rows.iter().map(|it| names_in(it)).sum(),
    }
}
