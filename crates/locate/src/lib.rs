//! Reads a source in Python, C, C++ or Java, and writes copies of it that tell where its fault is.
//! It runs nothing itself.
//!
//! ```
//! use gridcheck_locate::{Language, Source};
//!
//! let source = Source::parse(Language::Python, "print(int(input()) % (10**9 + 7))\n").unwrap();
//! assert!(source.constants().contains(&1_000_000_007));
//! ```

#![forbid(unsafe_code)]

mod constants;
mod coverage;
mod macros;
mod probes;
mod source;
mod splice;

pub use coverage::{Probes, Trace};
pub use source::{Language, Source};
