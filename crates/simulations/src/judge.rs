//! Where a problem is set.

use std::time::Duration;

use gridcheck_model::Site;

/// Where a problem is set, and what its judge allows.
#[derive(Debug)]
pub struct Judge {
    /// The problem's name, such as `boj-23796`.
    pub name: &'static str,
    /// Other names for it.
    pub aliases: &'static [&'static str],
    /// What it is, in a few words.
    pub summary: &'static str,
    /// The CPU time of one case, for a compiled program.
    pub time: Duration,
    /// The memory of one case, in bytes.
    pub memory: u64,
    /// Whose conventions apply.
    pub site: Site,
}
