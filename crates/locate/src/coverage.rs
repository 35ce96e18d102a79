//! What the probes of an instrumented copy say.
//!
//! A probe writes its number between two control characters to standard output when it is reached
//! for the 1st, 2nd, 4th, 8th… time. That needs nothing of whatever runs the program, and it
//! survives a crash.

use std::collections::BTreeSet;

use crate::template::{self, Function};

pub(crate) const OPEN: char = '\x1e';
pub(crate) const CLOSE: char = '\x1f';

/// What the probes of an instrumented copy stand for.
pub struct Probes {
    /// The lines of each probe.
    pub(crate) lines: Vec<Vec<usize>>,
    pub(crate) functions: Vec<Function>,
}

/// For each probe, how many binary digits its count in one run has.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Trace(pub(crate) Vec<u8>);

impl Trace {
    /// Each probe that was reached, with its bucket: 1 for once, 2 for 2 or 3 times, 3 for 4 to 7.
    pub fn features(&self) -> impl Iterator<Item = (usize, u8)> {
        self.0.iter().copied().enumerate().filter(|&(_, bucket)| bucket > 0)
    }
}

impl Probes {
    /// Splits the standard output of the copy into the program's own, and the trace.
    pub fn split(&self, printed: &str) -> (String, Trace) {
        let (mut pieces, mut buckets) = (printed.split(OPEN), vec![0u8; self.lines.len()]);
        let mut output = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let marker = piece.split_once(CLOSE).and_then(|(number, rest)| {
                Some((buckets.get_mut(number.parse::<usize>().ok()?)?, rest))
            });
            match marker {
                Some((bucket, rest)) => {
                    *bucket = bucket.saturating_add(1);
                    output += rest;
                }
                None => output.extend([OPEN].into_iter().chain(piece.chars())),
            }
        }
        (output, Trace(buckets))
    }

    /// The lines of the blocks that this run entered.
    pub fn lines_run(&self, trace: &Trace) -> BTreeSet<usize> {
        trace.features().filter_map(|(probe, _)| self.lines.get(probe)).flatten().copied().collect()
    }

    /// The lines of which no part ran in any of these runs, in ascending order. A line with no
    /// probe, such as a declaration, is never among them.
    pub fn never_run<'a>(&self, traces: impl IntoIterator<Item = &'a Trace>) -> Vec<usize> {
        let mut is_reached = vec![0; self.lines.len()];
        for trace in traces {
            is_reached.iter_mut().zip(&trace.0).for_each(|(all, one)| *all |= one);
        }
        let all = BTreeSet::from_iter(self.lines.iter().flatten().copied());
        all.difference(&self.lines_run(&Trace(is_reached))).copied().collect()
    }

    /// [`Self::never_run`], less the functions that nothing calls, such as those of a template.
    pub fn untested<'a>(&self, traces: impl IntoIterator<Item = &'a Trace>) -> Vec<usize> {
        let never_ran = self.never_run(traces);
        let all = self.lines.iter().flatten().copied();
        let ran = all.filter(|line| never_ran.binary_search(line).is_err()).collect();
        template::without_unused(&self.functions, &ran, &never_ran)
    }
}
