//! The jobs behind the methods of `Harness`, each written once for every problem.

pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod inspect;
pub(crate) mod solve;
pub(crate) mod suite;
