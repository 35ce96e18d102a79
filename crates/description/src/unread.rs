//! The `# unread:` lines of a draft, which quote what its constraints leave out.

use crate::compile::compile;
use crate::schema::Schema;
use crate::syntax::parse_with_constraint;

/// Starts the line.
pub const UNREAD: &str = "# unread:";
/// Stands in such a line before a constraint that holds on only one reading of the statement.
pub const OTHER_READING: &str = "the other reading is:";
/// Each other reading is a compilation of its own. Any more count as rules that were not read.
const MAX_READINGS: usize = 32;

#[derive(Debug, Default)]
pub(crate) struct Unread {
    /// The rules that any input may break.
    pub(crate) rules: Vec<String>,
    pub(crate) readings: Vec<OtherReading>,
}

#[derive(Debug)]
pub(crate) struct OtherReading {
    pub(crate) words: String,
    /// The description with the line's constraint added.
    pub(crate) schema: Schema,
}

impl Unread {
    /// A comment never makes a description fail: a reading that does not compile is an unread rule.
    pub(crate) fn find(source: &str) -> Self {
        let (mut unread, mut start, mut tries) = (Self::default(), 0, 0..MAX_READINGS);
        for line in source.split(['\n', '\r']) {
            let end = start + line.trim_end().len();
            start += line.len() + 1;
            let text = line.trim_start_matches('\u{feff}').trim();
            let Some(words) = text.strip_prefix(UNREAD).map(str::trim) else { continue };
            let schema = words.split_once(OTHER_READING).and_then(|(_, constraint)| {
                tries.next()?;
                let span = end - constraint.trim_start().len()..end;
                compile(source, &parse_with_constraint(source, span).ok()?).ok()
            });
            let words = words.to_owned();
            match schema {
                Some(schema) => unread.readings.push(OtherReading { words, schema }),
                None => unread.rules.push(words),
            }
        }
        unread
    }
}
