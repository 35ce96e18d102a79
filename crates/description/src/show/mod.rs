//! Shows a failing case to a person.

pub(super) mod input;
