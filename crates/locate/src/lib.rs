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
mod edits;
mod macros;
mod mentions;
mod probes;
mod profile;
mod rank;
mod resets;
mod schema;
mod site;
mod source;
mod splice;
mod template;
mod wide;

pub use coverage::{Probes, Trace};
pub use edits::{Edit, Failure, Kind};
pub use mentions::crash_line;
pub use profile::Profile;
pub use rank::{Effect, Evidence, Spectrum, Standing};
pub use resets::Resets;
pub use schema::Schema;
pub use source::{Language, Source};
