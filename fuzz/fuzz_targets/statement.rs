//! No statement makes the reader panic, and none of its text gets out of a comment.

#![no_main]

use gridcheck_statement::{Markup, Statement};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    for statement in
        [Markup::Html, Markup::Text].into_iter().flat_map(|it| Statement::read(&text, it))
    {
        let comments = statement.description.lines().filter(|line| line.starts_with("# unread: "));
        assert_eq!(comments.count(), statement.unread.len());
        assert!(!statement.description.contains(|it: char| it.is_control() && it != '\n'));
        assert!(statement.is_usable || !statement.unread.is_empty());
    }
});
