//! Builds legal inputs. A [`Proposer`] proposes each value, and the builder moves it to the nearest
//! one that the rules allow.
//!
//! There are three proposers: random generation, repair after an edit, and enumeration.

mod builder;
mod counts;
mod digits;
mod partial;
mod plan;
mod proposer;
mod sums;

pub(crate) use builder::{Built, DeadEnd, build};
pub(crate) use partial::{PartialInput, min_values_in};
pub(crate) use plan::{Effect, Plan, VarPlan};
pub(crate) use proposer::{Drafts, OnReject, Proposer, Slot};
