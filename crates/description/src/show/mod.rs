//! Shows a failing case to a person: its input, and where the outputs differ.

pub(super) mod input;
pub(super) mod outputs;
