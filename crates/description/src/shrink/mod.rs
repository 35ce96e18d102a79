//! Proposes smaller inputs near a given one. A pass edits; `repair` makes that legal or drops it.

mod cut;
mod editor;
mod enumerate;
mod mutate;
mod passes;
mod rank;
mod reductions;
mod repair;

pub(crate) use editor::Editor;
pub(crate) use enumerate::all_below;
pub(crate) use rank::rank;
