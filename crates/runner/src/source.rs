//! A source file as people save it, turned into plain UTF-8.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use gridcheck_model::text::encoding::decode;

use crate::error::{Context, Error, Result};

const MAX_BYTES: u64 = 16 << 20;

pub(crate) fn read(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    if read.or_cannot(|| format!("read {}", path.display()))? as u64 > MAX_BYTES {
        let (path, limit) = (path.display(), MAX_BYTES >> 20);
        return Err(Error::Unusable(format!("{path} is larger than the limit of {limit} MiB")));
    }
    Ok(without_coding_comment(&decode(&bytes).replace("\r\n", "\n").replace('\r', "\n")))
}

/// Python's `# coding: cp949` is no longer true of the copy.
fn without_coding_comment(text: &str) -> String {
    let declares = |line: &str| {
        line.trim_start().starts_with('#') && (line.contains("coding:") || line.contains("coding="))
    };
    // Python reads only the lower-case word, and in any other language the change is in a comment.
    let disarmed = |(at, line): (usize, &str)| {
        line.replacen("coding", "Coding", usize::from(at < 2 && declares(line)))
    };
    text.split_inclusive('\n').enumerate().map(disarmed).collect()
}
