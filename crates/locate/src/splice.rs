//! Inserts text around spans of a source, which may nest.

use std::cmp::Reverse;
use std::ops::Range;

#[derive(Default)]
pub(crate) struct Splice(Vec<Wrap>);

struct Wrap {
    span: Range<usize>,
    before: String,
    after: String,
}

impl Splice {
    /// Of two wraps of one span, the earlier is the outer.
    pub(crate) fn wrap(&mut self, span: Range<usize>, before: impl Into<String>, after: &str) {
        self.0.push(Wrap { span, before: before.into(), after: after.to_owned() });
    }

    pub(crate) fn apply(mut self, text: &str) -> String {
        self.0.sort_by_key(|it| (it.span.start, Reverse(it.span.end)));
        let (mut result, mut copied, mut open) = (String::new(), 0, Vec::<&Wrap>::new());
        let mut insert = |at: usize, insertion: &str| {
            let at = at.min(text.len());
            result += text.get(copied..at).unwrap_or_default();
            result += insertion;
            copied = copied.max(at);
        };
        for wrap in &self.0 {
            while let Some(ended) = open.pop_if(|it| it.span.end <= wrap.span.start) {
                insert(ended.span.end, &ended.after);
            }
            insert(wrap.span.start, &wrap.before);
            open.push(wrap);
        }
        open.iter().rev().for_each(|it| insert(it.span.end, &it.after));
        insert(text.len(), "");
        result
    }
}
