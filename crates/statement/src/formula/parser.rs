//! Plain mathematics becomes a term. Whatever is not understood to its end is `None`.

use super::Term;
use super::runs::{self, Run};

const MAX_TOKENS: usize = 200;
const MAX_DEPTH: usize = 12;

const RELATIONS: [(&str, &str); 7] =
    [("≤", "<="), ("<", "<"), ("≥", ">="), (">", ">"), ("=", "="), ("≠", "!="), ("∈", "in")];

pub(crate) fn parse(text: &str) -> Option<Term> {
    let text = with_two_subscripts(text);
    // People leave out a comma beside the dots of a list.
    let text = regex!(r",\$?…(\w)").replace_all(&text, ",…,$1");
    let text = regex!(r"([\w}])…\$?,").replace_all(&text, "$1,…,");
    Parser::new(&text, None)?.finish(Parser::claim)
}

/// `a_{ij}` is `a_{i,j}`.
fn with_two_subscripts(text: &str) -> String {
    regex!(r"_\{i([jkmnMNW1-9])\}").replace_all(text, "_{i,$1}").into_owned()
}

/// The meaning of a rule of the grammar, which may call any function and refer to holes as `#1`.
pub(crate) fn parse_template(template: &'static str) -> Option<Term> {
    Parser::new(template, Some(template))?.finish(Parser::claim)
}

/// A list of names, with or without commas.
pub(crate) fn parse_names(text: &str) -> Option<Term> {
    let names = Term::join(",", runs::fold(parse_row(&with_two_subscripts(text))?)?);
    // In "a_1, …, a_n, a_i is …", the list has ended before `a_i`.
    let is_array = |name: &Term| name.parts().iter().any(|it| it.ends().is_some());
    let is_new = |(at, name): (usize, &Term)| {
        let repeats = |old: &Term| old == name || (old.stem() == name.stem() && is_array(old));
        name.stem().is_some() && !names.items()[..at].iter().any(repeats)
    };
    names.items().iter().enumerate().all(is_new).then_some(names)
}

/// The names, numbers and dots of a line of a format, which stand side by side.
pub(crate) fn parse_row(text: &str) -> Option<Vec<Term>> {
    let mut parser = Parser::new(text, None)?;
    let mut items = Vec::new();
    while parser.peek().is_some() {
        items.push(parser.atom()?);
        parser.eat(",");
    }
    Some(items)
}

struct Parser<'a> {
    /// The last first.
    tokens: Vec<&'a str>,
    template: Option<&'static str>,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, template: Option<&'static str>) -> Option<Self> {
        // Without braces a subscript is one character, so `A_iB_i` is two names.
        let token =
            regex!(r"`[^`]+`|#\d|_\w|\^[A-Za-z]|[A-Za-z]+'*|\d+(?:\.\d+|(?: \d\d\d\b)*)|[^ $]");
        let mut tokens: Vec<_> = token.find_iter(text).map(|it| it.as_str()).collect();
        tokens.reverse();
        (tokens.len() <= MAX_TOKENS).then_some(Self { tokens, template, depth: 0 })
    }

    fn finish(mut self, read: fn(&mut Self) -> Option<Term>) -> Option<Term> {
        read(&mut self).filter(|term| self.tokens.is_empty() && !term.walk().contains(&&Term::Dots))
    }

    fn peek(&self) -> Option<&'a str> {
        self.tokens.last().copied()
    }

    fn eat(&mut self, token: &str) -> bool {
        self.tokens.pop_if(|it| *it == token).is_some()
    }

    fn series(
        &mut self,
        separator: &str,
        read: fn(&mut Self) -> Option<Term>,
    ) -> Option<Vec<Term>> {
        let mut parts = vec![read(self)?];
        while self.eat(separator) {
            parts.push(read(self)?);
        }
        Some(parts)
    }

    fn claim(&mut self) -> Option<Term> {
        let either = |it: &mut Self| {
            let both = |it: &mut Self| Some(Term::join("and", it.series("∧", Self::chains)?));
            Some(Term::join("or", it.series("∨", both)?))
        };
        Some(Term::join("if", self.series("⇒", either).filter(|it| it.len() <= 2)?))
    }

    /// One chain of comparisons, or several with commas between them.
    fn chains(&mut self) -> Option<Term> {
        let (mut lists, mut relations) = (vec![self.list()?], Vec::new());
        while let Some((_, relation)) = RELATIONS.iter().find(|(symbol, _)| self.eat(symbol)) {
            relations.push(*relation);
            lists.push(self.list()?);
        }
        let (mut chains, mut terms, mut start) = (Vec::new(), Vec::new(), 0);
        for (at, list) in lists.iter().enumerate() {
            let is_inner = at > 0 && at < relations.len() && list.len() > 1;
            let mut rest = &list[..];
            if is_inner
                && !is_shared(list, &terms, &lists[at + 1][..1], [relations[at - 1], relations[at]])
            {
                let ends_with_bound = list[list.len() - 1].is_constant() && !list[0].is_constant();
                let ending;
                (ending, rest) = list.split_at(if ends_with_bound { list.len() - 1 } else { 1 });
                terms.push(Term::join(",", ending.to_vec()));
                chains.push(chain(std::mem::take(&mut terms), relations[start..at].to_vec())?);
                start = at;
            }
            terms.push(Term::join(",", rest.to_vec()));
        }
        chains.push(chain(terms, relations[start..].to_vec())?);
        Some(Term::join("and", chains))
    }

    fn list(&mut self) -> Option<Vec<Term>> {
        if self.template.is_some() {
            return Some(vec![self.sum()?]);
        }
        let items = self.series(",", Self::sum)?;
        if items.len() == 1 { Some(items) } else { runs::fold(items) }
    }

    fn sum(&mut self) -> Option<Term> {
        let (mut terms, mut signs) = (vec![self.product()?], Vec::new());
        while let Some(sign) = ["+", "-"].into_iter().find(|sign| self.eat(sign)) {
            signs.push(sign);
            terms.push(self.product()?);
        }
        if terms.len() > 1 && terms.contains(&Term::Dots) {
            let run = runs::fold(terms).filter(|it| it.len() == 1 && !signs.contains(&"-"))?;
            return Some(Term::Apply("sum", run));
        }
        let first = terms.remove(0);
        Some(
            signs
                .into_iter()
                .zip(terms)
                .fold(first, |sum, (sign, it)| Term::Apply(sign, vec![sum, it])),
        )
    }

    fn product(&mut self) -> Option<Term> {
        let mut product = self.power()?;
        loop {
            let is_implied =
                self.peek().is_some_and(|it| it == "(" || it.starts_with(char::is_alphabetic));
            let operator = match ["*", "/", "%"].into_iter().find(|it| self.eat(it)) {
                Some(operator) => operator,
                // `a/2b` could be either of two things.
                None if is_implied && product.under("/").is_none() => "*",
                None => return Some(product),
            };
            product = Term::Apply(operator, vec![product, self.power()?]);
        }
    }

    fn power(&mut self) -> Option<Term> {
        let is_negative = self.eat("-");
        let mut term = self.atom()?;
        if let Some(exponent) = self.script('^') {
            term = Term::Apply("^", vec![term, exponent?]);
        }
        Some(if is_negative { Term::Apply("neg", vec![term]) } else { term })
    }

    /// The subscript or exponent that comes next, if one does.
    fn script(&mut self, mark: char) -> Option<Option<Term>> {
        Some(match &self.tokens.pop_if(|it| it.starts_with(mark))?[1..] {
            "" if self.eat("-") => self.atom().map(|it| Term::Apply("neg", vec![it])),
            "" if self.eat("{") => self.inside("}"),
            "" => self.atom(),
            short => parse(short),
        })
    }

    fn inside(&mut self, close: &str) -> Option<Term> {
        self.claim().filter(|_| self.eat(close))
    }

    fn atom(&mut self) -> Option<Term> {
        self.depth += 1;
        let token = self.tokens.pop().filter(|_| self.depth <= MAX_DEPTH)?;
        let atom = self.atom_from(token);
        self.depth -= 1;
        atom
    }

    fn atom_from(&mut self, token: &'a str) -> Option<Term> {
        let is_call = token.starts_with(char::is_alphabetic) && self.peek() == Some("(");
        if let Some(template) = self.template.filter(|_| is_call) {
            let function = &template[template.find(token)?..][..token.len()];
            return Some(Term::Apply(function, self.arguments()?));
        }
        if let Some(function) = ["min", "max"].into_iter().find(|it| *it == token) {
            return Some(match self.atom()? {
                Term::Apply("()" | "{}", arguments) => Term::Apply(function, arguments),
                argument => Term::Apply(function, vec![argument]),
            });
        }
        Some(match token {
            "…" => Term::Dots,
            "(" => Term::join("()", self.inside(")")?.items().to_vec()),
            "{" => match self.inside("}")? {
                set @ Term::Apply("," | "..", _) => Term::Apply("{}", set.items().to_vec()),
                group => group,
            },
            "|" => Term::Apply("abs", vec![self.sum().filter(|_| self.eat("|"))?]),
            "⌊" => Term::Apply("floor", vec![self.inside("⌋")?]),
            "⌈" => Term::Apply("ceil", vec![self.inside("⌉")?]),
            "frac" => Term::Apply("/", vec![self.atom()?, self.atom()?]),
            "∑" => self.sigma()?,
            _ if token.starts_with('#') && self.template.is_some() => {
                Term::Apply("#", vec![Term::Number(token[1..].to_owned())])
            }
            _ if token.len() > 2 && token.starts_with('`') => {
                Term::Text(token.trim_matches('`').to_owned())
            }
            _ if token.starts_with(|it: char| it.is_ascii_digit()) => {
                Term::Number(token.replace(' ', ""))
            }
            _ if token.starts_with(|it: char| it.is_ascii_alphabetic()) => {
                let mut subscripts =
                    self.script('_').map_or(Some(Vec::new()), |it| Some(it?.items().to_vec()))?;
                while self.eat("[") {
                    subscripts.push(self.inside("]")?);
                }
                Term::Name(token.to_owned(), subscripts)
            }
            _ => return None,
        })
    }

    /// In a template, a comma only parts arguments.
    fn arguments(&mut self) -> Option<Vec<Term>> {
        self.eat("(");
        if self.eat(")") {
            return Some(Vec::new());
        }
        self.series(",", Self::claim).filter(|_| self.eat(")"))
    }

    /// `∑_{i=1}^N A_i` is read as `A_1 + … + A_N` is.
    fn sigma(&mut self) -> Option<Term> {
        let (below, above) = (self.script('_'), self.script('^'));
        let term = self.product()?;
        let Some(below) = below.filter(|it| it.as_ref().is_none_or(|it| it.plain_name().is_none()))
        else {
            return Some(Term::Apply("sum", vec![term]));
        };
        let Term::Chain(terms, relations) = below? else { return None };
        let (index, first, last) = match (&terms[..], &relations[..], above) {
            ([index, first], ["="], Some(last)) => (index, first, last?),
            ([first, index, last], ["<=", "<="], None) => (index, first, last.clone()),
            _ => return None,
        };
        Some(Term::Apply("sum", vec![term.replace(index, &Term::range(first.clone(), last))]))
    }
}

/// Whether a list between two relations shares both, as in `1 ≤ n, m ≤ 9`, or ends one chain and
/// starts another, as in `1 ≤ n ≤ 9, 1 ≤ m ≤ n`. Sharing says all that the other reading says and
/// more, so a doubt never lets an illegal input through.
fn is_shared(list: &[Term], before: &[Term], after: &[Term], relations: [&str; 2]) -> bool {
    let is_name = |it: &Term| matches!(it.under("abs").map_or(it, |it| &it[0]), Term::Name(..));
    let is_new = |it: &Term| !before.iter().flat_map(Term::items).chain(after).any(|old| old == it);
    let directions = relations.map(|it| it.trim_end_matches('='));
    matches!(directions, ["<", "<"] | [">", ">"]) && list.iter().all(|it| is_name(it) && is_new(it))
}

/// A chain, in which `0 = A_1 < … < A_N ≤ 9` is bounds, an order and a first value.
fn chain(mut terms: Vec<Term>, mut relations: Vec<&'static str>) -> Option<Term> {
    if relations.is_empty() {
        return terms.pop();
    }
    // `t = 1, 2` and `i = 1, …, N` list the choices.
    if let ([_, choices @ Term::Apply("," | "..", _)], ["="]) = (&terms[..], &relations[..]) {
        let set = Term::Apply("{}", choices.items().to_vec());
        return Some(Term::compare(terms.remove(0), "in", set));
    }
    let Some(dots) = terms.iter().position(|it| *it == Term::Dots) else {
        return Some(Term::Chain(terms, relations));
    };
    let run = Run::around(&terms, dots, 1)?;
    let (round, span) = (run.with(&run.range), run.span);
    let inner: Vec<_> = relations.drain(span.start..span.end - 1).collect();
    let (order, weak) = match inner[0] {
        _ if inner.iter().any(|it| *it != inner[0]) => return None,
        "<" => ("increasing", "<="),
        "<=" => ("sorted", "<="),
        ">" => ("decreasing", ">="),
        ">=" => ("reversed", ">="),
        _ => return None,
    };
    let mut claims = vec![Term::Apply(order, round.clone())];
    if span.start > 0 && relations[span.start - 1] == "=" {
        claims.push(Term::compare(terms[span.start].clone(), "=", terms[span.start - 1].clone()));
        relations[span.start - 1] = weak;
    }
    if relations.get(span.start) == Some(&"=") {
        claims.push(Term::compare(terms[span.end - 1].clone(), "=", terms[span.end].clone()));
        relations[span.start] = weak;
    }
    terms.splice(span, round);
    if !relations.is_empty() {
        claims.insert(0, chain(terms, relations)?);
    }
    Some(Term::join("and", claims))
}
