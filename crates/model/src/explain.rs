//! How a problem shows a case to a person.

use crate::catalogue::Catalogue;
use crate::inputs::Inputs;
use crate::text::answer::without_words;

/// What a report can say beyond the input and the two outputs.
pub trait Explain: Inputs {
    fn picture(&self, input: &Self::Input, answers: Answers, ask: Ask<Self>) -> Option<Picture>;

    /// The input as a report shows it, if there is more to show than its text.
    fn listing(
        &self,
        _input: &Self::Input,
        _still_fails: &mut dyn FnMut(&Self::Input) -> bool,
    ) -> Option<String> {
        None
    }
    /// The numbers that say how large an input is.
    fn sizes(&self, _input: &Self::Input) -> Vec<SizeRange<'_>> {
        Vec::new()
    }
    /// The same numbers, each with the bounds that hold in every input.
    fn bounds(&self) -> Vec<SizeRange<'_>> {
        Vec::new()
    }
    /// The answer in an output that has debug prints or prompts around it.
    fn answer_within(&self, output: &str, right: &str) -> Option<String> {
        without_words(output, right)
    }

    fn catalogue(&self) -> Option<&dyn Catalogue<Self::Input>> {
        None
    }
    fn tally(&self) -> Option<&dyn Tally<Self::Input>> {
        None
    }
}

/// Counts how often the cases of a search exercise each rule, for the summary of a pass.
pub trait Tally<Input>: Sync {
    /// The names of the counts.
    fn events(&self) -> Vec<String>;
    fn count(&self, input: &Input, counts: &mut [u64]);
}

/// The name of a size, with its least and greatest value in one input if it occurs there.
pub type SizeRange<'a> = (&'a str, Option<[i64; 2]>);

#[derive(Clone, Copy)]
pub struct Answers<'a> {
    pub expected: &'a str,
    /// The candidate's output, if it finished with a wrong one.
    pub wrong: Option<&'a str>,
    /// The id of its mistake, if that is known.
    pub mistake: Option<&'static str>,
}

/// Gives the candidate's output for another input.
pub type Ask<'a, P> = &'a mut dyn FnMut(&<P as Inputs>::Input) -> Option<String>;

pub struct Picture {
    /// For a terminal 80 columns wide, with ANSI styles that add nothing the text does not say.
    pub text: String,
    /// The same case as JSON, for the HTML page.
    pub scene: Option<String>,
    /// Whether the wrong output had a shape that could be drawn.
    pub shows_wrong: bool,
    /// Where the wrong output first departs from the right one, if the picture does not say.
    pub difference: Option<String>,
}
