//! Reads the Input and Constraints sections into a format and a claim for each sentence.

use crate::english::grammar::read;
use crate::english::sentence::{Sentence, Words, sentences};
use crate::english::wording::introduces_format;
use crate::formula::Term;
use crate::layout::prose::Prose;
use crate::layout::{Line, block};
use crate::page::{Block, Page};

/// How many words a sentence may take to describe a line, if the rest of it is not understood.
const MAX_OPENING: usize = 30;

pub(crate) struct Claim {
    pub(crate) sentence: Sentence,
    /// As much of the sentence as was understood.
    pub(crate) meaning: Term,
    pub(crate) is_whole: bool,
    /// Whether it says the sentence before it again, as "That is, …" does.
    pub(crate) is_restatement: bool,
}

#[derive(Default)]
pub(crate) struct Sections {
    pub(crate) lines: Vec<Line>,
    pub(crate) claims: Vec<Claim>,
    /// The lines of a format that could not be read.
    pub(crate) unread: Vec<String>,
}

impl Sections {
    /// If `is_lenient`, a sentence of prose that is not understood still gives the line that it
    /// starts by describing.
    pub(crate) fn read(page: &Page, is_lenient: bool) -> Self {
        let mut sections = Self::default();
        let has_block = page.input.iter().any(|it| matches!(it, Block::Lines(_)));
        if has_block && !page.constraints.is_empty() {
            sections.read_blocks(&page.input);
        } else {
            sections.read_prose(&page.input, is_lenient);
        }
        sections.read_constraints(&page.constraints);
        sections
    }

    fn read_blocks(&mut self, input: &[Block]) {
        let mut blocks = Vec::new();
        for block in input {
            let Block::Paragraph(text) = block else {
                blocks.push(block.text().to_owned());
                continue;
            };
            for sentence in sentences(text) {
                if sentence.asides.iter().any(|it| !is_index_range(it))
                    || !introduces_format(&sentence.words)
                {
                    self.claims.push(Claim::new(sentence, "sentence"));
                } else if !blocks.is_empty() {
                    // "… in one of the formats `1 x` and `2 k`".
                    let literals = sentence
                        .words
                        .iter()
                        .filter_map(|it| it.strip_prefix('`')?.strip_suffix('`'));
                    blocks.extend(literals.map(str::to_owned));
                }
            }
        }
        match block::read(&blocks) {
            Some(lines) => self.lines = lines,
            None => {
                let rows =
                    blocks.iter().flat_map(|it| it.lines()).filter(|it| !it.trim().is_empty());
                let rows = Vec::from_iter(rows).join(" / ").replace('$', "");
                self.unread.push(format!("the format {rows}"));
            }
        }
    }

    fn read_prose(&mut self, input: &[Block], is_lenient: bool) {
        let mut prose = Prose::default();
        for sentence in input.iter().flat_map(|it| sentences(it.text())) {
            let mut claim = Claim::new(sentence, "prose");
            if is_lenient && !claim.is_whole && claim.meaning.parts()[0] == Term::TRUE {
                claim = Claim::of_opening(&claim.sentence).unwrap_or(claim);
            }
            let (own, asides) = claim.meaning.parts().split_at(1);
            match prose.take(&own[0], &claim.sentence, asides) {
                Some(rest) => claim.meaning = Term::Apply("and", [&rest, asides].concat()),
                None => (claim.meaning, claim.is_whole) = (Term::TRUE, false),
            }
            self.claims.push(claim);
        }
        self.lines = prose.finish();
    }

    fn read_constraints(&mut self, paragraphs: &[String]) {
        // "For a query of the first kind:" heads the items of a list, up to the next such heading.
        let mut heading = None;
        for sentence in paragraphs.iter().flat_map(|it| sentences(it)) {
            let mut claim = Claim::new(sentence, "sentence");
            match (claim.meaning.parts()[0].under("query"), &heading) {
                (Some([kinds, own]), _) => heading = (*own == Term::TRUE).then(|| kinds.clone()),
                (_, Some(kinds)) => {
                    claim.meaning = Term::Apply("query", vec![kinds.clone(), claim.meaning])
                }
                _ => {}
            }
            self.claims.push(claim);
        }
    }
}

impl Claim {
    /// The longest opening of a sentence that describes a line, once its adjectives are gone.
    fn of_opening(sentence: &Sentence) -> Option<Self> {
        let mut words = sentence.words.clone();
        words.truncate(MAX_OPENING);
        let is_kind = |word: &str| ["integer", "integers", "numbers", "string"].contains(&word);
        for at in (2..words.len()).rev() {
            let is_adjective =
                at < words.len() && is_kind(&words[at]) && words[at - 2].starts_with('$');
            if is_adjective && !words[at - 1].starts_with('$') {
                words.remove(at - 1);
            }
        }
        let may_end = |end: &usize| words[end - 1].starts_with('$') || is_kind(&words[end - 1]);
        let end = (1..=words.len())
            .rev()
            .filter(may_end)
            .find(|&end| read("layout", &words[..end]).is_some())?;
        let opening = Sentence { words: words[..end].to_vec(), ..sentence.clone() };
        Some(Self { sentence: sentence.clone(), is_whole: false, ..Self::new(opening, "prose") })
    }

    /// The meaning joins that of the sentence, as such a phrase of the grammar, with its asides'.
    pub(crate) fn new(sentence: Sentence, phrase: &'static str) -> Self {
        let own = if sentence.words.is_empty() {
            Some(Term::TRUE)
        } else {
            read(phrase, &sentence.words)
        };
        let aside = |words: &Words| {
            read("aside", words).or_else(|| (phrase == "prose").then(|| read("tail", words))?)
        };
        let asides: Vec<_> = sentence.asides.iter().map(aside).collect();
        let is_whole = own.is_some() && asides.iter().all(Option::is_some);
        // The asides of an unread sentence may hold only under some condition in it.
        let asides = asides.into_iter().flatten().filter(|_| own.is_some());
        let meaning = Term::Apply(
            "and",
            [own.clone().unwrap_or(Term::TRUE)].into_iter().chain(asides).collect(),
        );
        let is_restatement = sentence.words.len() > 1 && sentence.words[0] == "i.e.";
        Self { sentence, meaning, is_whole, is_restatement }
    }
}

fn is_index_range(words: &Words) -> bool {
    matches!(&words[..], [formula] if regex!(r"^\$1≤[a-z]≤[A-Z]\$$").is_match(formula))
}
