//! How outputs compare where no statement says: by what is known of the judge, and in doubt beyond that.

use gridcheck_engine::{Doubt, Leniency};
use gridcheck_model::{Comparison, Site};

use crate::given::Fixed;

/// The widest error that contests allow a real number.
const WIDEST_TOLERANCE: f64 = 1e-2;

#[derive(Clone, Copy)]
pub(crate) struct Unstated {
    site: Option<Site>,
    /// Whether a sample's answer has a real number, so that `1001` may do for `1000`.
    has_reals: bool,
}

impl Unstated {
    pub(super) fn new(site: Option<Site>, samples: &[Fixed]) -> Self {
        Self { site, has_reals: samples.iter().filter_map(|it| it.answer.as_deref()).any(has_real) }
    }

    /// What the judge surely forgives.
    pub(super) fn comparison(self) -> Comparison {
        match self.site {
            None | Some(Site::Codetree) => Comparison::Lines,
            Some(Site::Baekjoon) => Comparison::Spaced,
            Some(Site::AtCoder | Site::Codeforces) => Comparison::Tokens,
            Some(Site::Kattis) => Comparison::AnyCase,
        }
    }

    /// What more it may forgive, of two outputs that differ.
    pub(crate) fn doubt(self, expected: &str, actual: &str) -> Option<Doubt> {
        let is_yes_or_no =
            |word: &str| ["yes", "no"].iter().any(|it| word.eq_ignore_ascii_case(it));
        let leniency = if Comparison::Tokens.agrees(expected, actual) {
            self.site.is_none().then_some(Leniency::Spacing)
        } else if Comparison::AnyCase.agrees(expected, actual) {
            let mut words = expected.split_ascii_whitespace().zip(actual.split_ascii_whitespace());
            let is_usual = words.all(|(wanted, found)| wanted == found || is_yes_or_no(wanted));
            (is_usual && self.site == Some(Site::Codeforces)).then_some(Leniency::Case)
        } else {
            let is_near = Comparison::Float(WIDEST_TOLERANCE).agrees(expected, actual);
            // A real answer that happens to be whole is often written with no point.
            let is_of_reals = self.has_reals || has_real(expected) || has_real(actual);
            (is_near && is_of_reals).then_some(Leniency::Tolerance)
        };
        leniency.map(Doubt::UnknownComparison)
    }
}

fn has_real(output: &str) -> bool {
    output.split_ascii_whitespace().any(|word| word.contains('.') && word.parse::<f64>().is_ok())
}
