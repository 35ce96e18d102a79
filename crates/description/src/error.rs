//! An error at a span of a description or an input. With that text it becomes a `Diagnostic`.

use std::fmt::Display;

use crate::schema::Span;
use gridcheck_model::text::diagnostic::Diagnostic;

pub(crate) type Result<T, E = SourceError> = std::result::Result<T, E>;

#[derive(Debug)]
pub(crate) struct SourceError {
    pub(crate) span: Span,
    pub(crate) message: String,
    /// What to write instead.
    pub(crate) hint: String,
}

impl SourceError {
    pub(crate) fn new(span: &Span, message: impl Display, hint: impl Display) -> Self {
        Self { span: span.clone(), message: message.to_string(), hint: hint.to_string() }
    }

    pub(crate) fn in_text(self, text: &str) -> Diagnostic {
        Diagnostic::in_text(text, self.span, self.message, self.hint)
    }
}

pub(crate) fn refuse<T>(span: &Span, message: impl Display, hint: impl Display) -> Result<T> {
    Err(SourceError::new(span, message, hint))
}

/// The known word that is most like a misspelt one, if any is close.
pub(crate) fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let distance = |other: &str| strsim::damerau_levenshtein(&word, &other.to_lowercase());
    let nearest = known.into_iter().min_by_key(|other| distance(other))?;
    (distance(nearest) <= (word.chars().count() + 1) / 3).then_some(nearest)
}
