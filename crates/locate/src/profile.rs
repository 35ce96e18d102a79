//! Where the time of a run goes, by the samples that a [sampled](Source::sampled) copy writes to
//! standard error: the number of the statement that it is in, between two control characters.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use tree_sitter::Node;

use crate::coverage::{CLOSE, OPEN, Probes};
use crate::macros;
use crate::source::{Source, children, line_of, lines_of};

/// The time between two samples.
const TICK: Duration = Duration::from_millis(10);
/// A function of at most so many lines, with no loop, is too small to be to blame.
const HELPER_LINES: usize = 5;
/// Fewer samples than this may be chance.
const ENOUGH_SAMPLES: usize = 5;
const SUSPECTS: usize = 3;

/// The line of each sample that counts.
pub struct Profile(Vec<usize>);

impl Probes {
    /// `stopped_after` is the CPU time of a run that did not end. Only its later half counts, since
    /// the earlier may have gone to reading the input.
    pub fn profile(&self, errors: &str, stopped_after: Option<Duration>) -> Profile {
        let line = |piece: &str| {
            let probe: usize = piece.split_once(CLOSE)?.0.parse().ok()?;
            self.lines.get(probe)?.first().copied()
        };
        let mut lines = Vec::from_iter(errors.split(OPEN).skip(1).filter_map(line));
        if let (Some(time), Some(&last)) = (stopped_after, lines.last()) {
            // Python cannot tell of a statement that has not ended.
            let ticks = time.div_duration_f64(TICK) as usize;
            if lines.len() < ticks / 2 {
                lines.resize(ticks, last);
            }
            lines.drain(..lines.len() / 2);
        }
        Profile(lines)
    }
}

impl Profile {
    /// The lines to look at, the likeliest first: the statement that has most of the time, or else
    /// the innermost loop that has; then the loops around it, or its costliest statement.
    pub fn suspects(&self, source: &Source) -> Vec<usize> {
        let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
        self.0.iter().for_each(|&line| *counts.entry(line).or_default() += 1);
        let costliest = counts.iter().max_by_key(|&(&line, &count)| (count, Reverse(line)));
        let (Some((&costliest, &count)), ENOUGH_SAMPLES..) = (costliest, self.0.len()) else {
            return Vec::new();
        };
        let is_most = |count: usize| 3 * count >= 2 * self.0.len();
        let loops = source.loops_around(costliest);
        let has_most = |it: &&Node| is_most(counts.range(lines_of(**it)).map(|it| it.1).sum());
        let first = match loops.iter().find(has_most) {
            Some(whole) if !is_most(count) => line_of(*whole),
            _ => costliest,
        };
        let mut suspects = vec![first];
        for line in [costliest].into_iter().chain(loops.into_iter().map(line_of)) {
            if !suspects.contains(&line) && suspects.len() < SUSPECTS {
                suspects.push(line);
            }
        }
        suspects
    }
}

impl Source {
    fn is_loop(&self, node: Node) -> bool {
        self.is_loop_macro(node)
            || matches!(
                node.kind(),
                "for_statement"
                    | "for_range_loop"
                    | "enhanced_for_statement"
                    | "while_statement"
                    | "do_statement"
            )
    }

    /// Innermost first.
    fn loops_around<'t>(&'t self, line: usize) -> Vec<Node<'t>> {
        let inner = |node: &Node<'t>| children(*node).find(|it| lines_of(*it).contains(&line));
        let mut loops = Vec::from_iter(std::iter::successors(Some(self.root()), inner));
        loops.retain(|&it| self.is_loop(it));
        loops.reverse();
        loops
    }

    /// Whether the node is a function whose time is its caller's doing, as that of `chmax` is.
    pub(crate) fn is_small_helper(&self, node: Node) -> bool {
        let Some(name) = self.name_of_function(node) else { return false };
        let is_recursive =
            macros::words(self.of(node)).filter(|(_, word)| *word == name).count() > 1;
        name != "main"
            && lines_of(node).count() <= HELPER_LINES
            && !is_recursive
            && !self.has_loop(node)
    }

    fn has_loop(&self, node: Node) -> bool {
        self.is_loop(node)
            || node.kind() == "for_in_clause"
            || children(node).any(|it| self.has_loop(it))
    }
}
