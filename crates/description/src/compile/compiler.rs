//! The state of a compilation: what each name stands for, and whether it is a number or text.

use std::collections::HashMap;

use super::bigs::Bigs;
use super::logic::Clause;
use super::reals;
use crate::error::{Result, closest, refuse};
use crate::schema::{Axis, AxisId, Expr, Format, Kind, Predicate, ROOT, Rule, Schema, Span, VarId};
use crate::syntax::{Block, Constraint, Entry, Field, Form, SyntaxTree, Term};

const MAX_COMPARISONS: usize = 2000;

pub(super) struct Compiler<'a> {
    pub(super) source: &'a str,
    pub(super) schema: Schema,
    /// The names declared so far.
    pub(super) names: HashMap<&'a str, VarId>,
    /// Every name of the input, in order.
    declared: Vec<&'a str>,
    /// For each name that `in` makes text: its kind, and the first value that is listed.
    texts: HashMap<&'a str, (Kind, String)>,
    /// The free indexes of the rule being compiled.
    pub(super) free: Vec<&'a str>,
    /// For each name that `decimals` makes a real, how it is written.
    reals: HashMap<&'a str, Format>,
    pub(super) bigs: Bigs<'a>,
    /// For each `repeat i in a..b`: the variable `i`, and the expression `a`.
    pub(super) rounds: HashMap<AxisId, (VarId, Expr)>,
    /// The variables that have a line to themselves.
    pub(super) alone: Vec<VarId>,
    /// The condition under which the property being compiled need not hold, and its axis.
    pub(super) excuse: Option<(Predicate, AxisId)>,
    /// How many comparisons the rules so far have.
    comparisons: usize,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(
        source: &'a str,
        tree: &SyntaxTree<'a>,
        clauses: &[Clause<'_, 'a>],
        bigs: Bigs<'a>,
    ) -> Result<Self> {
        let length = Expr::Number(1);
        let root = Axis {
            parent: ROOT,
            length,
            counter: None,
            is_repeat: true,
            presence: None,
            span: 0..0,
        };
        let mut schema = Schema { axes: vec![root], ..Schema::default() };
        let mut texts = HashMap::new();
        for constraint in tree.constraints.iter().flat_map(|(it, _)| it.leaves()) {
            let Constraint::In(subjects, set) = constraint else { continue };
            let text = match &set.form {
                Form::Text(class) => (Kind::Character, class.clone()),
                Form::Set(members) => {
                    let words = members.iter().filter_map(|member| word(&member.low).transpose());
                    let words = words.collect::<Result<Vec<_>, _>>()?;
                    let Some(first) = words.first().cloned() else { continue };
                    schema.words.extend(words);
                    (Kind::Word, first)
                }
                _ => continue,
            };
            for name in subjects.iter().filter_map(subject_name) {
                let known = texts.entry(name).or_insert(text.clone());
                if (known.0, text.0) == (Kind::Word, Kind::Character) {
                    *known = text.clone();
                }
            }
        }
        schema.words.sort_unstable();
        schema.words.dedup();
        let mut declared = Vec::new();
        collect_names(&tree.input, &mut declared);
        Ok(Self {
            source,
            schema,
            names: HashMap::new(),
            declared,
            texts,
            free: Vec::new(),
            reals: reals::formats(clauses)?,
            bigs,
            rounds: HashMap::new(),
            alone: Vec::new(),
            excuse: None,
            comparisons: 0,
        })
    }

    /// The kind of a name, and its simplest value before its domain is known.
    pub(super) fn kind_of(&self, name: &str) -> (Kind, i64) {
        match self.texts.get(name) {
            Some((Kind::Word, first)) => (Kind::Word, self.word(first).unwrap_or(0)),
            Some((kind, class)) => (*kind, class.chars().next().map_or(0, |it| it as i64)),
            None if self.bigs.bounds(name).is_some() => (Kind::Character, '0' as i64),
            None => (Kind::Number, 0),
        }
    }

    pub(super) fn format_of(&self, name: &str) -> Format {
        let big =
            || self.bigs.bounds(name).map(|it| Format::Big(it.clone().map(|(bound, _)| bound)));
        self.reals.get(name).cloned().or_else(big).unwrap_or(Format::Plain)
    }

    pub(super) fn word(&self, word: &str) -> Option<i64> {
        self.schema.words.binary_search_by(|it| it.as_str().cmp(word)).ok().map(|at| at as i64)
    }

    pub(super) fn is_declared(&self, name: &str) -> bool {
        self.declared.contains(&name)
    }

    pub(super) fn resolve(&self, name: &str, span: &Span) -> Result<VarId> {
        if let Some(&var) = self.names.get(name) {
            return Ok(var);
        }
        if self.is_declared(name) {
            let hint = "a length can depend only on what comes before it";
            return refuse(span, format!("`{name}` comes later in the input"), hint);
        }
        // A statement writes an element of A as A_i or Ai.
        let stem = name.strip_suffix(['i', 'j']).map(|stem| stem.trim_end_matches('_'));
        let known = || self.declared.iter().copied();
        let hint = match stem.and_then(|it| closest(it, known())).or(closest(name, known())) {
            _ if name == "not" => "write `not (…)`, with brackets".to_owned(),
            Some(known) => format!("did you mean `{known}`?"),
            None if self.declared.is_empty() => "the input has no names".to_owned(),
            None => format!("the input has {}", self.declared.join(", ")),
        };
        refuse(span, format!("`{name}` is not in the input"), hint)
    }

    /// Refuses so many comparisons more if they would pass the limit.
    pub(super) fn check_room(&self, comparisons: usize, span: &Span) -> Result<()> {
        if self.comparisons + comparisons > MAX_COMPARISONS {
            let message =
                format!("the constraints come to more than {MAX_COMPARISONS} comparisons");
            return refuse(span, message, "use an array, or shorter lists and chains");
        }
        Ok(())
    }

    pub(super) fn add(&mut self, mut rule: Rule) -> Result<()> {
        if let Some((excuse, axis)) = self.excuse.clone() {
            if rule.predicate.expressions().is_empty() {
                if !self.schema.is_under(rule.axis, axis) {
                    let hint = "a condition on a property uses single values from outside what it ranges over";
                    return refuse(&rule.span, "this condition changes from value to value", hint);
                }
                rule.unless = Some(excuse);
            } else {
                rule.predicate = Predicate::Any(vec![excuse, rule.predicate]);
            }
        }
        self.check_room(rule.predicate.count_leaves(), &rule.span)?;
        self.comparisons += rule.predicate.count_leaves();
        self.schema.rules.push(rule);
        Ok(())
    }

    pub(super) fn require(&mut self, what: Predicate, axis: AxisId, span: &Span) -> Result<()> {
        self.add(Rule::new(what, axis, span))
    }

    pub(super) fn imply(&mut self, what: Predicate, axis: AxisId, span: &Span) -> Result<()> {
        self.add(Rule { is_implied: true, ..Rule::new(what, axis, span) })
    }
}

fn word(term: &Term) -> Result<Option<String>> {
    match &term.form {
        Form::Text(word)
            if word.is_empty()
                || word.contains(|it: char| it.is_whitespace() || it.is_control()) =>
        {
            refuse(&term.span, "this is not one word", "a word is not empty and has no spaces")
        }
        Form::Text(word) => Ok(Some(word.clone())),
        _ => Ok(None),
    }
}

fn subject_name<'a>(term: &Term<'a>) -> Option<&'a str> {
    match &term.form {
        Form::Name(name, _) => Some(name),
        _ => None,
    }
}

fn collect_names<'a>(block: &Block<'a>, names: &mut Vec<&'a str>) {
    for (entry, _) in block {
        match entry {
            Entry::Row(fields, body) => {
                for (field, _) in fields {
                    if let Field::Name(name, _) = field
                        && !names.contains(name)
                    {
                        names.push(name);
                    }
                }
                collect_names(body, names);
            }
            Entry::OneOf(rows) => collect_names(rows, names),
            Entry::Repeat(header, body) => {
                names.extend(header.round.iter().map(|(name, _)| name));
                collect_names(body, names);
            }
        }
    }
}
