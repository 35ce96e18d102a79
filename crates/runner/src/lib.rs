//! Builds and runs a contest program under a judge's limits. It knows no problem.
//!
//! The user's own program runs with the user's files and network. A changed copy of it, and a program
//! that is [`Options::confined`], can write only its own folder and has no network, where
//! [`can_confine`]. Even that is no sandbox: such a program still reads what the user can.
//!
//! On Unix the calling process gets the default action for SIGCHLD, a handler for SIGXFSZ, and the soft
//! limits on the stack and on core dumps that its programs inherit. On Linux it also becomes a
//! subreaper, so that it can end what a program leaves behind. On Windows it joins a job that ends
//! all its children when it does, and they inherit its wish for no dialog after a crash.

#![allow(missing_docs, reason = "an internal crate documents only what a name does not say")]

mod beside;
mod cache;
mod compile;
mod confinement;
mod conventions;
mod environment;
mod error;
mod files;
mod hidden;
mod language;
mod line_directives;
mod messages;
mod narrow_long;
mod options;
mod os;
mod outcome;
mod process;
mod runner;
mod scratch;
mod slot;
mod source;
mod supervisor;
mod toolchain;
mod warm;

pub use confinement::can_confine;
pub use error::Error;
pub use language::language_of;
pub use options::{Options, paths_from};
pub use os::{CPU_CLOCK_TICK, belongs_to_another_user, plain_path};
pub use outcome::{Ending, Outcome};
pub use runner::{Mode, Runner};
pub use supervisor::Supervisor;
