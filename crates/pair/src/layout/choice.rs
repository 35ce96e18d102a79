//! A byte that decides what follows: an enum's variant, a `bool`, an `Option`, a list's flag, or a count.

use gridcheck_model::fingerprint;

use super::probe::{Prefix, Probe, Prober};

pub(crate) struct Choice {
    /// How many bytes with no effect come before it.
    pub(crate) padding: usize,
    /// In the order of their lowest bytes.
    pub(crate) options: Vec<Alternative>,
    /// The first of the options that are nearest to the end.
    pub(crate) shortest: usize,
    /// Equal for two choices of one type, such as two nodes of a tree, and for few others.
    pub(crate) family: u64,
    /// Whether each option is followed by more than the one before it.
    pub(crate) is_count: bool,
    pub(super) may_be_list: bool,
    /// For each value of the byte.
    option_of: Vec<Option<u8>>,
}

pub(crate) struct Alternative {
    /// The values of the byte that choose it.
    pub(crate) bytes: Vec<u8>,
    pub(crate) distance: usize,
}

/// The structure that each value of the byte gives, as far as that is known, and one input of each.
struct Survey<'a, 'b> {
    prober: &'a mut Prober<'b>,
    prefix: Prefix,
    examples: Vec<Probe>,
    /// The place of its example, or `None` if the byte makes no input.
    outcomes: [Option<usize>; 256],
}

impl Choice {
    /// `None` if too many of its bytes make no input.
    pub(super) fn learn(prober: &mut Prober, prefix: &Prefix, padding: usize) -> Option<Self> {
        let prefix = prefix.and(&vec![0; padding]);
        if let Some(options) = (padding == 0).then(|| counts(prober, &prefix)).flatten() {
            return Self::new(padding, options, false);
        }
        let mut survey = Survey { prober, prefix, examples: Vec::new(), outcomes: [None; 256] };
        if padding == 0 {
            survey.by_period()?;
        } else {
            survey.try_byte(0);
            survey.try_byte(255);
            survey.by_bisection(0, 255);
        }

        let Survey { prefix, examples, outcomes, .. } = survey;
        let mut places = Vec::new();
        let mut options = Vec::new();
        for byte in 0..=255 {
            let Some(place) = outcomes[usize::from(byte)] else { continue };
            let option = places.iter().position(|&it| it == place).unwrap_or(places.len());
            if option == places.len() {
                places.push(place);
                let distance = examples[place].distance(&prefix);
                options.push(Alternative { bytes: Vec::new(), distance });
            }
            options[option].bytes.push(byte);
        }
        let may_be_list =
            matches!(&examples[..], [first, second] if differ_in_length(first, second));
        Self::new(padding, options, may_be_list)
    }

    fn new(padding: usize, options: Vec<Alternative>, may_be_list: bool) -> Option<Self> {
        let mut option_of = vec![None; 256];
        for (option, alternative) in options.iter().enumerate() {
            alternative
                .bytes
                .iter()
                .for_each(|&byte| option_of[usize::from(byte)] = Some(option as u8));
        }
        let shortest = (0..options.len()).min_by_key(|&option| options[option].distance)?;
        let grows = options.windows(2).all(|pair| pair[0].distance < pair[1].distance);
        let is_count = padding == 0 && options.len() > 3 && grows;
        let family = fingerprint(&(padding, &option_of));
        let may_be_list = may_be_list && options.len() == 2;
        Some(Self { padding, options, shortest, family, is_count, may_be_list, option_of })
    }

    pub(crate) fn option(&self, byte: u8) -> Option<usize> {
        self.option_of[usize::from(byte)].map(usize::from)
    }

    pub(super) fn bytes(&self, byte: u8) -> Vec<u8> {
        [vec![0; self.padding], vec![byte]].concat()
    }
}

/// The options of a count, each of which adds as much as the one before, found by a binary search.
fn counts(prober: &mut Prober, prefix: &Prefix) -> Option<Vec<Alternative>> {
    let mut distance = |byte: usize| Some(prober.complete(prefix, &[byte as u8])?.distance(prefix));
    let least = distance(0)?;
    let step = distance(1)?.checked_sub(least).filter(|&step| step > 0)?;
    let mut is_in_line = |byte: usize| distance(byte) == Some(least + byte * step);
    if !is_in_line(2) || !is_in_line(3) {
        return None;
    }
    let count = 4 + Vec::from_iter(4..256).partition_point(|&byte| is_in_line(byte));
    // Past a count that is too large to be probed, the bytes do not start again.
    let period = if count < 256 && distance(count) == Some(least) { count } else { 256 };
    let option = |first: usize| Alternative {
        bytes: (first as u8..=255).step_by(period).collect(),
        distance: least + first * step,
    };
    Some((0..count).map(option).collect())
}

/// A list that ends has a bracket where one that goes on has more. A recursive type has a name there,
/// such as `None`, and must not be made thousands of levels deep.
fn differ_in_length(first: &Probe, second: &Probe) -> bool {
    let (short, long) = if first.bytes < second.bytes { (first, second) } else { (second, first) };
    let same = short.text.bytes().zip(long.text.bytes()).take_while(|(a, b)| a == b).count();
    let has_name = short.text.as_bytes().get(same).is_some_and(u8::is_ascii_alphabetic);
    short.structure() != long.structure() && !has_name
}

impl Survey<'_, '_> {
    fn try_byte(&mut self, byte: u8) -> Option<usize> {
        let probe = self.prober.complete(&self.prefix, &[byte])?;
        let known = self.examples.iter().position(|it| it.structure() == probe.structure());
        let place = known.unwrap_or(self.examples.len());
        if known.is_none() {
            self.examples.push(probe);
        }
        self.outcomes[usize::from(byte)] = Some(place);
        Some(place)
    }

    /// A derived enum gives each variant one range of bytes.
    fn by_bisection(&mut self, low: u8, high: u8) {
        let outcome = self.outcomes[usize::from(low)];
        if outcome == self.outcomes[usize::from(high)] && outcome.is_some() {
            self.outcomes[usize::from(low)..usize::from(high)].fill(outcome);
        } else if high - low > 1 {
            let middle = low.midpoint(high);
            self.try_byte(middle);
            self.by_bisection(low, middle);
            self.by_bisection(middle, high);
        }
    }

    /// Anything else takes the byte modulo some number, so the outcomes repeat.
    fn by_period(&mut self) -> Option<()> {
        /// A byte that makes no input this often is better left unknown.
        const MAX_FAILURES: usize = 8;
        let mut failures = 0;
        for byte in 0..=255 {
            failures += usize::from(self.try_byte(byte).is_none());
            if failures > MAX_FAILURES {
                return None;
            }
            let tried = &self.outcomes[..=usize::from(byte)];
            // The first change of outcome has come round again.
            let start = tried.iter().position(|&it| it != tried[0]).map_or(256, |it| it + 1);
            if tried.len() >= 2 * start && tried.ends_with(&tried[..start]) {
                let period = tried.len() - start;
                if self.has_period(period) {
                    (period..256).for_each(|at| self.outcomes[at] = self.outcomes[at - period]);
                    break;
                }
            }
        }
        Some(())
    }

    fn has_period(&mut self, period: usize) -> bool {
        [0x56, 0xab, 0xff]
            .into_iter()
            .all(|byte| self.try_byte(byte) == self.outcomes[usize::from(byte) % period])
    }
}
