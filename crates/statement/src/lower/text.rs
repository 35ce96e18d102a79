//! Strings, characters and choices of words.

use super::{Reading, Scope};
use crate::formula::Term;
use crate::layout::{Layout, Variable};

/// A single value is a string if the statement calls it one, or says what it consists of.
pub(super) fn mark_strings(layout: &mut Layout, claims: &[Term]) {
    for term in claims.iter().flat_map(Term::walk) {
        // "S_i is `0` or `1`", where the format has only `S`.
        if let Term::Chain(terms, _) = term
            && let [name, Term::Apply("set", _)] = &terms[..]
        {
            for variable in layout.variables.iter_mut().filter(|it| it.field.stem() == name.stem())
            {
                let has_more =
                    name.parts().len() > variable.field.parts().len().max(variable.axes.len());
                variable.is_string |= has_more && !variable.is_array();
            }
        }
        let Term::Apply("string" | "alphabet" | "length" | "elements", arguments) = term else {
            continue;
        };
        let stems: Vec<_> =
            arguments.iter().take(1).flat_map(Term::items).filter_map(Term::stem).collect();
        let is_named = |it: &&mut Variable| it.field.stem().is_some_and(|it| stems.contains(&it));
        let is_sequence = |it: &Variable| term.under("elements").is_some() && !it.axes.is_empty();
        for variable in layout.variables.iter_mut().filter(is_named) {
            variable.is_string |= !variable.is_array() && !is_sequence(variable);
        }
    }
}

impl Scope<'_> {
    pub(super) fn text(&self, claim: &str, arguments: &[Term]) -> Option<Vec<Term>> {
        match (claim, arguments) {
            ("string", [name]) => self
                .whole(name)
                .filter(|it| it.is_string || it.axes.len() == 1 || it.dimensions() > 1)
                .map(|_| Vec::new()),
            // "Consists of `N` letters" gives a length, and "consists of `N` `a`s" would give a count.
            ("class", [letters]) => (class(letters)?.len() > 1).then(Vec::new),
            ("alphabet", [_, letters]) if *letters == Term::TRUE => Some(Vec::new()),
            ("alphabet", [Term::Apply("strings", _), letters]) => {
                let strings = self.layout.variables.iter().filter(|it| it.is_string);
                let each: Vec<_> =
                    strings.map(|it| self.in_class(it, letters)).collect::<Option<_>>()?;
                (!each.is_empty()).then_some(each)
            }
            ("alphabet", [name, letters]) => Some(vec![self.in_class(self.whole(name)?, letters)?]),
            ("character", [name, letters]) => {
                Some(vec![self.in_class(self.characters(name)?, letters)?])
            }
            _ => None,
        }
    }

    /// The variable, if the name means each of its single values, and no whole string.
    fn characters(&self, name: &Term) -> Option<&Variable> {
        if let Some([inner]) = name.under("elements") {
            return self.whole(inner);
        }
        self.whole(name).filter(|it| {
            !it.is_string || self.find(name).is_some_and(|found| found.1.len() > it.axes.len())
        })
    }

    fn in_class(&self, variable: &Variable, letters: &Term) -> Option<Term> {
        let is_spaced = variable.is_array() && self.reading == Reading::SpacedCharacters;
        let set = match is_spaced {
            true => Term::Apply(
                "{}",
                letters
                    .items()
                    .iter()
                    .map(|it| class(it).filter(|it| it.len() == 1).map(Term::Text))
                    .collect::<Option<_>>()?,
            ),
            false => Term::Text(class(letters)?),
        };
        Some(Term::compare(variable.term(), "in", set))
    }

    /// The subject and the choices of `x ∈ {1, 2}` or `x = 1 or x = 2`.
    pub(super) fn says_member(&self, claim: &Term) -> Option<(Term, Vec<Term>)> {
        let (mut subject, mut members) = (None, Vec::new());
        let choices = claim.under("or").unwrap_or(std::slice::from_ref(claim));
        for choice in choices {
            let Term::Chain(terms, relations) = choice else { return None };
            let (name, more) = match (&terms[..], &relations[..]) {
                ([name, Term::Apply("set", list)], ["in"]) => (name, list[0].items().to_vec()),
                ([name, Term::Apply("{}", list)], ["in"]) => (name, list.clone()),
                ([first, name, last], ["<=", "<="])
                    if self.reading == Reading::JoinedDigits
                        && self.whole(name).is_some_and(Variable::is_array) =>
                {
                    let digits = first.integer()?..=last.integer().filter(|it| *it <= 9)?;
                    (name, (0..=9).filter(|it| digits.contains(it)).map(Term::number).collect())
                }
                _ if choices.len() == 1 => return None,
                ([name, value], ["="]) if value.is_constant() => (name, vec![value.clone()]),
                ([first, name, last], ["<=", "<="]) => {
                    (name, vec![Term::range(first.clone(), last.clone())])
                }
                _ => return None,
            };
            (*subject.get_or_insert(name) == name).then_some(())?;
            members.extend(more);
        }
        Some((subject?.clone(), members))
    }

    pub(super) fn member(&self, subject: &Term, members: &[Term]) -> Option<Vec<Term>> {
        if let Some(subjects) = subject.under(",") {
            return Some(
                subjects
                    .iter()
                    .map(|it| self.member(it, members))
                    .collect::<Option<Vec<_>>>()?
                    .concat(),
            );
        }
        // Without markup, a letter of the input looks like a name.
        let as_text = |it: &Term| match it {
            Term::Text(text) | Term::Number(text) => Some(Term::Text(text.clone())),
            _ => it
                .plain_name()
                .filter(|_| self.find(it).is_none() && members.len() > 1)
                .map(|it| Term::Text(it.to_owned())),
        };
        let as_number = |it: &Term| match it {
            Term::Text(text) => {
                text.parse().ok().map(Term::number).filter(|it| it.to_string() == *text)
            }
            _ => self.plain(it),
        };
        let variable = self.characters(subject);
        let texts: Option<Vec<_>> = members.iter().map(as_text).collect();
        let is_quoted = members.iter().any(|it| matches!(it, Term::Text(_)));
        let joins = |it: &Variable| match self.reading {
            Reading::JoinedDigits => it.is_array(),
            Reading::SpacedCharacters => false,
            _ => it.is_array() && is_quoted,
        };
        let is_joined = variable.is_some_and(|it| it.is_string || joins(it));
        let set = match members.iter().map(as_number).collect::<Option<Vec<_>>>() {
            Some(numbers) if !is_joined => {
                return self.formula(&match <[Term; 1]>::try_from(members.to_vec()) {
                    Ok([only]) if only.ends().is_none() => Term::compare(
                        subject.clone(),
                        "=",
                        as_number(&only).filter(Term::is_constant).unwrap_or(only),
                    ),
                    _ if is_quoted => {
                        Term::compare(subject.clone(), "in", Term::Apply("{}", numbers))
                    }
                    _ => Term::compare(subject.clone(), "in", Term::Apply("{}", members.to_vec())),
                });
            }
            _ => texts?,
        };
        let Some(variable) = variable else {
            return (set.len() == 1)
                .then(|| self.formula(&Term::compare(subject.clone(), "=", set[0].clone())))?;
        };
        let is_character = |it: &Term| matches!(it, Term::Text(text) if text.chars().count() == 1);
        match set.iter().all(is_character) {
            true => Some(vec![self.in_class(variable, &Term::join(",", set))?]),
            false => (!variable.is_string)
                .then(|| vec![Term::compare(variable.term(), "in", Term::Apply("{}", set))]),
        }
    }
}

/// A list of characters and ranges, as a description writes it between quotes.
fn class(letters: &Term) -> Option<String> {
    const NAMED: [&str; 4] = ["a-z", "A-Z", "0-9", "01"];
    let (mut parts, mut has_hyphen) = (Vec::new(), false);
    for letter in letters.items() {
        let ends = letter.under("span").unwrap_or(std::slice::from_ref(letter));
        let ends = ends.iter().filter(|it| **it != Term::TRUE);
        let ends =
            ends.map(|it| if let Term::Text(text) = it { Some(text.as_str()) } else { None });
        match ends.collect::<Option<Vec<_>>>()?[..] {
            ["-"] => has_hyphen = true,
            [one] if NAMED.contains(&one) || (one.len() == 1 && one != " ") => {
                parts.push(one.to_owned())
            }
            [first, last] if first.len() + last.len() == 2 && first < last => {
                parts.push(format!("{first}-{last}"))
            }
            _ => return None,
        }
    }
    // In "lowercase letters, `a` and `b`", the literals narrow the letters instead of adding to them.
    let covers = |named: &str, part: &str| {
        named != part && (&named[..1]..=&named[2..]).contains(&&part[..1])
    };
    let is_unclear = |named: &&str| {
        parts.iter().any(|it| it == named) && parts.iter().any(|it| covers(named, it))
    };
    (!NAMED[..3].iter().any(is_unclear)).then(|| parts.concat() + if has_hyphen { "-" } else { "" })
}
