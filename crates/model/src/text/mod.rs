//! Text for a person: diagnostics, outputs and styles. It knows no problem.

pub mod answer;
pub mod diagnostic;
pub mod difference;
pub mod encoding;
pub mod output;
pub mod style;
