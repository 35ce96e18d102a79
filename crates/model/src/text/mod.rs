//! Text for a person: diagnostics, outputs and styles. It knows no problem.

pub mod answer;
#[cfg(feature = "files")]
pub mod diagnostic;
#[cfg(feature = "files")]
pub mod difference;
pub mod encoding;
pub mod output;
#[cfg(feature = "files")]
pub mod shell;
pub mod style;
