//! How each judge builds a program, and what it allows a language.

use gridcheck_model::Site;

use crate::options::Runtime;

pub(crate) fn defines(site: Site) -> &'static [&'static str] {
    match site {
        Site::Baekjoon => &["ONLINE_JUDGE", "BOJ"],
        Site::Kattis => &[],
        Site::Codetree | Site::Codeforces => &["ONLINE_JUDGE"],
        Site::AtCoder => &["ONLINE_JUDGE", "ATCODER"],
    }
}

pub(crate) fn prefers_newest_cpp(site: Site) -> bool {
    matches!(site, Site::Kattis | Site::AtCoder | Site::Codeforces)
}

/// Codeforces judges on Windows.
pub(crate) fn has_wide_long(site: Site) -> bool {
    site != Site::Codeforces
}

/// The bytes of stack for a program that may use this much memory.
pub(crate) fn stack(site: Site, memory: u64) -> u64 {
    match site {
        Site::AtCoder | Site::Kattis => memory.clamp(8 << 20, 1 << 30),
        Site::Codeforces => 256 << 20,
        // Half the memory lets endless recursion crash before the limit.
        _ => (memory / 2).clamp(8 << 20, 256 << 20),
    }
}

/// The bytes of stack for a thread of the JVM or of Node, which set their own.
pub(crate) fn runtime_stack(site: Site, runtime: Runtime, memory: u64) -> u64 {
    match (site, runtime) {
        (Site::AtCoder, _) => stack(site, memory),
        (Site::Baekjoon, Runtime::Jvm) => 512 << 20,
        _ => 64 << 20,
    }
}

/// The factor of time, the seconds on top of that, and the factor of memory.
pub(crate) fn allowance(site: Site, runtime: Runtime) -> (u32, u64, u64) {
    match (site, runtime) {
        (Site::Kattis | Site::AtCoder | Site::Codeforces, _) | (_, Runtime::Native) => (1, 0, 1),
        (Site::Codetree, _) => (2, 0, 1),
        (Site::Baekjoon, Runtime::Jvm) => (2, 1, 2),
        (Site::Baekjoon, Runtime::Interpreter) => (3, 2, 2),
    }
}
