//! Holds a contest solution to a jury.
//!
//! A [`Request`] is resolved once into a [`Plan`]. A [`Workbench`] builds the plan's jury, and is the
//! one way to build a source, search and follow up. Nothing here prints. This crate is internal to
//! gridcheck.

#![forbid(unsafe_code)]
#![allow(missing_docs, reason = "an internal crate documents only what a name does not say")]

pub mod against;
mod beside;
mod class;
mod config;
mod given;
mod imports;
mod itself;
mod library;
mod limits;
mod line_ends;
mod locate;
mod origin;
mod pace;
pub mod package;
mod panel;
mod plan;
mod rules;
mod sanitized;
mod sanitizers;
mod saved;
pub mod scaffold;
pub mod search;
mod selection;
mod slowness;
mod solution;
pub mod statement;
pub mod submissions;
pub mod suite;
pub mod testing;
mod text;
mod traced;
mod tracer;
pub mod validate;
pub mod waiting;
pub mod watch;
mod workbench;

pub use beside::only_source;
pub use config::Config;
pub use given::{Files, Fixed};
pub use plan::{JurySources, Locating, Plan, Request, Running};
pub use solution::{Code, place_of_refusal, start_of};
pub use text::Text;
pub use workbench::{Checked, Job, Workbench};
