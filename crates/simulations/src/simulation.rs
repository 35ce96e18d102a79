//! What every built-in problem has.

use gridcheck_model::text::diagnostic::Diagnostic;
use gridcheck_model::{Catalogue, Draw, Explain, Generate, Hypothesis, Inputs, Mistake};

use crate::judge::Judge;
use crate::text::reader::Reader;

/// A problem that `naive` and `core` both solve.
pub trait Simulation: Explain + Generate + Catalogue<Self::Input> + Copy + 'static {
    fn judge(&self) -> &'static Judge;
    /// The same problem with other limits on its inputs. It starts with the judge's.
    fn within(&self, bounds: Bounds) -> Self;
    fn parse(&self, reader: &mut Reader) -> Result<Self::Input, Diagnostic>;
    /// Those that can occur within the judge's limits.
    fn mistakes(&self) -> impl Iterator<Item = &'static MistakeModel<Self>>;

    /// The right output, for any input that `core` takes.
    fn oracle(&self, input: &Self::Input) -> String;
    /// The output of `naive` within [`Bounds::Naive`], or why it cannot be right.
    fn naive(&self, input: &Self::Input) -> Result<String, &'static str>;
}

/// How large an input may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bounds {
    Judge,
    Naive,
    /// What `solve` takes: all whose answer is that of the game itself.
    Exact,
    Core,
}

impl Bounds {
    /// The end of a message that gives a limit.
    pub(crate) fn whose(self) -> &'static str {
        match self {
            Self::Judge => ", the judge's limit",
            Self::Naive => ", the limit of naive",
            Self::Exact | Self::Core => "",
        }
    }
}

/// A mistake, with programs that make it.
pub struct MistakeModel<P: Inputs + 'static> {
    pub mistake: Mistake,
    /// What the ways of making this mistake print. `--plant` uses the first.
    pub variants: &'static [Variant<P>],
    pub(crate) occurs: fn(&P) -> bool,
}

type Variant<P> = fn(&P, &<P as Inputs>::Input) -> String;

/// [`Catalogue::hypotheses`], for any simulation.
pub(crate) fn hypotheses<P: Simulation>(problem: &P) -> Vec<Hypothesis<'_, P::Input>> {
    let variants =
        problem.mistakes().flat_map(|it| it.variants.iter().map(|one| (&it.mistake, one)));
    let hypotheses = variants.map(|(mistake, variant)| Hypothesis {
        mistake,
        detail: String::new(),
        predict: Box::new(move |input| Some(variant(problem, input))),
    });
    hypotheses.collect()
}

/// [`Catalogue::separating_inputs`]. A test holds the aimed inputs to doing that by themselves.
pub(crate) fn separating_inputs<P: Generate>(problem: &P) -> Vec<P::Input> {
    let generated = (0..12).map(|number| problem.generate(&mut Draw::seeded(0, number)));
    problem.aimed().into_iter().chain(generated).collect()
}
