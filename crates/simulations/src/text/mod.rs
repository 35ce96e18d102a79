//! Reading inputs as people save or paste them, and drawing boards.

pub(crate) mod blocks;
pub mod reader;
pub mod tokens;
