//! The jobs behind the public face, each written once for every problem, and their files.

mod ceiling;
pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod core;
pub(crate) mod examiner;
mod folder;
mod generator;
mod guide;
pub(crate) mod inspect;
pub(crate) mod jury;
mod line_ends;
pub(crate) mod read;
pub(crate) mod replay;
pub(crate) mod sampling;
mod scrutiny;
mod selection;
pub(crate) mod solve;
pub(crate) mod store;
pub(crate) mod suite;
pub(crate) mod task;
