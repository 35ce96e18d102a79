//! A formula as a tree, and the little algebra that reading one takes.

/// How many sets of values two terms must agree on to count as the same.
const PROBES: u64 = 6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term {
    /// As it is written, since it may be a decimal or have a hundred digits.
    Number(String),
    Text(String),
    /// With its subscripts. `A_1, …, A_N` is `A` with the range `1..N` for a subscript.
    Name(String, Vec<Term>),
    Dots,
    /// An operator or a function. `,` makes a list, `()` a tuple, `{}` a set and `..` a range.
    Apply(&'static str, Vec<Term>),
    /// Terms, and the relation between each and the next.
    Chain(Vec<Term>, Vec<&'static str>),
}

impl Term {
    /// The claim that says nothing, and what stands for a phrase that was left out.
    pub(crate) const TRUE: Self = Self::Apply("true", Vec::new());

    pub(crate) fn number(number: i128) -> Self {
        let digits = Self::Number(number.unsigned_abs().to_string());
        if number < 0 { Self::Apply("neg", vec![digits]) } else { digits }
    }

    pub(crate) fn name(name: &str) -> Self {
        Self::Name(name.to_owned(), Vec::new())
    }

    pub(crate) fn range(first: Self, last: Self) -> Self {
        Self::Apply("..", vec![first, last])
    }

    pub(crate) fn compare(left: Self, relation: &'static str, right: Self) -> Self {
        Self::Chain(vec![left, right], vec![relation])
    }

    /// The parts under an operator, or the part itself if there is only one.
    pub(crate) fn join(operator: &'static str, mut parts: Vec<Self>) -> Self {
        if parts.len() == 1 { parts.remove(0) } else { Self::Apply(operator, parts) }
    }

    pub(crate) fn parts(&self) -> &[Self] {
        match self {
            Self::Name(_, parts) | Self::Apply(_, parts) | Self::Chain(parts, _) => parts,
            _ => &[],
        }
    }

    /// The operands, if this is that operator.
    pub(crate) fn under(&self, operator: &str) -> Option<&[Self]> {
        matches!(self, Self::Apply(own, _) if *own == operator).then(|| self.parts())
    }

    /// The members of a list, or else the term alone.
    pub(crate) fn items(&self) -> &[Self] {
        self.under(",").unwrap_or(std::slice::from_ref(self))
    }

    /// The claims that this one joins with "and", at any depth.
    pub(crate) fn conjuncts(&self) -> Vec<Self> {
        match self.under("and") {
            Some(parts) => parts.iter().flat_map(Self::conjuncts).collect(),
            None if *self == Self::TRUE => Vec::new(),
            None => vec![self.clone()],
        }
    }

    pub(crate) fn ends(&self) -> Option<(&Self, &Self)> {
        self.under("..").map(|ends| (&ends[0], &ends[1]))
    }

    /// The letters of a name, without its subscripts.
    pub(crate) fn stem(&self) -> Option<&str> {
        if let Self::Name(stem, _) = self { Some(stem) } else { None }
    }

    /// The name, if this is one without subscripts.
    pub(crate) fn plain_name(&self) -> Option<&str> {
        match self {
            Self::Name(name, subscripts) if subscripts.is_empty() => Some(name),
            _ => None,
        }
    }

    /// This term and every term in it.
    pub(crate) fn walk(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.parts().iter().flat_map(Self::walk)).collect()
    }

    pub(crate) fn is_constant(&self) -> bool {
        !self.walk().iter().any(|it| matches!(it, Self::Name(..) | Self::Dots))
    }

    /// Whether it stands for something, and does not claim something.
    pub(crate) fn is_value(&self) -> bool {
        let is_order = |it: &str| ["increasing", "sorted", "decreasing", "reversed"].contains(&it);
        let claims = |it: &&Self| {
            matches!(it, Self::Chain(..)) || matches!(it, Self::Apply(name, _) if is_order(name))
        };
        !self.walk().iter().any(claims)
    }

    pub(crate) fn with_parts(&self, parts: Vec<Self>) -> Self {
        match self {
            Self::Name(name, _) => Self::Name(name.clone(), parts),
            Self::Apply(operator, _) => Self::Apply(operator, parts),
            Self::Chain(_, relations) => Self::Chain(parts, relations.clone()),
            _ => self.clone(),
        }
    }

    pub(crate) fn replace(&self, old: &Self, new: &Self) -> Self {
        if self == old {
            return new.clone();
        }
        self.with_parts(self.parts().iter().map(|part| part.replace(old, new)).collect())
    }

    /// This claim, made of each `it` in a list, and of the whole list as `them`.
    pub(crate) fn about(&self, subjects: &Self) -> Self {
        let claim = self.replace(&Self::name("them"), subjects);
        let each = subjects.items().iter().map(|it| claim.replace(&Self::name("it"), it));
        Self::join("and", each.collect())
    }

    pub(crate) fn integer(&self) -> Option<i128> {
        self.is_constant().then(|| self.value(0))?.filter(|it| it.unsigned_abs() < 1 << 100)
    }

    /// `N - 1` is `N` and -1.
    pub(crate) fn split_offset(&self) -> (&Self, i128) {
        match self {
            Self::Apply(sign @ ("+" | "-"), sides) if matches!(sides[1], Self::Number(_)) => {
                let Some(offset) = sides[1].integer() else { return (self, 0) };
                (&sides[0], if *sign == "+" { offset } else { -offset })
            }
            _ => (self, 0),
        }
    }

    /// The sum as a person would write it: `N - 1` plus 1 is `N`.
    pub(crate) fn plus(&self, amount: i128) -> Self {
        let (base, offset) = self.split_offset();
        match (self.integer(), offset + amount) {
            _ if amount == 0 => self.clone(),
            (Some(number), _) if base == self => Self::number(number + amount),
            (_, 0) => base.clone(),
            (_, sum @ 1..) => Self::Apply("+", vec![base.clone(), Self::number(sum)]),
            (_, sum) => Self::Apply("-", vec![base.clone(), Self::number(-sum)]),
        }
    }

    /// How many numbers a range has.
    pub(crate) fn count(&self) -> Option<Self> {
        let (first, last) = self.ends()?;
        Some(last.plus(1 - first.integer()?))
    }

    /// Whether the two are equal whatever their names stand for, as `2N - 1` and `N * 2 - 1` are.
    pub(crate) fn same_as(&self, other: &Self) -> bool {
        if let (Some(one), Some(other)) = (self.ends(), other.ends()) {
            return one.0.same_as(other.0) && one.1.same_as(other.1);
        }
        let agree = |probe| self.value(probe).is_some_and(|it| Some(it) == other.value(probe));
        self == other || (0..PROBES).all(agree)
    }

    /// Whether no division in it leaves a remainder, as in `N(N - 1)/2`.
    pub(crate) fn divides_exactly(&self) -> bool {
        let divisions = self.walk().into_iter().filter(|it| it.under("/").is_some());
        divisions.into_iter().all(|it| (0..4 * PROBES).all(|probe| it.value(probe).is_some()))
    }

    /// The value when each letter is a small number that depends on `probe`.
    pub(crate) fn value(&self, probe: u64) -> Option<i128> {
        let of_letter = |letter: u8| {
            let hash = (u64::from(letter) + 131 * probe).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            i128::from((hash ^ hash >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 59) + 11
        };
        match self {
            Self::Number(digits) => digits.parse().ok(),
            // `K_i` and `K_j` are alike, and `H_1` and `H_2` are not.
            Self::Name(name, subscripts) => {
                let labels = subscripts.iter().filter_map(Self::integer).map(|it| it as u8);
                name.bytes().chain(labels).map(of_letter).try_fold(1, i128::checked_mul)
            }
            Self::Apply(operator, parts) => {
                let values: Option<Vec<_>> = parts.iter().map(|it| it.value(probe)).collect();
                match (*operator, &values?[..]) {
                    ("neg", [a]) => a.checked_neg(),
                    ("+", [a, b]) => a.checked_add(*b),
                    ("-", [a, b]) => a.checked_sub(*b),
                    ("*", [a, b]) => a.checked_mul(*b),
                    ("/", [a, b]) => (a.checked_rem(*b)? == 0).then(|| a / b),
                    ("^", [a, b]) => a.checked_pow((*b).try_into().ok()?),
                    ("min", values) => values.iter().copied().min(),
                    ("max", values) => values.iter().copied().max(),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}
