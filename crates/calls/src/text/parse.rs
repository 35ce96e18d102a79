//! Reads a script's text.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::str::FromStr;

use gridcheck_model::text::diagnostic::Diagnostic;
use gridcheck_model::text::output::any_of;
use gridcheck_simulations::text::reader::Reader;
use gridcheck_simulations::text::tokens::{Line, Token};
use gridcheck_simulations::tiles::input::{WAYS, Way};

use super::{DICE, HEADER};
use crate::oracle::moves_of;
use crate::refusals::refusal;
use crate::script::{
    Action, BackendChoice, Call, Kind, MAX_BATCH, MAX_CELLS, MAX_OFFSET, MAX_STEPS, MAX_TIMES,
    Name, Placement, Script, Stride,
};

type Parsed<T> = Result<T, Diagnostic>;

const FUNCTIONS: &str = "from_tiles, compare, slide, slide_all, new, with_die, clone, clone_from, \
     score, steps, best_tile or backends";
const MAX_SEARCH_TILES: usize = 1 << 16;

impl Script {
    /// `None` if the text does not start as a script does.
    pub fn parse(text: &str) -> Option<Parsed<Self>> {
        let mut reader = Reader::new(text);
        let mut header = reader.next_line()?.tokens();
        let first = header.next().filter(|it| it.text == HEADER)?;
        Some(script(Words { function: first, rest: header.collect() }, reader))
    }
}

fn script(mut header: Words, mut reader: Reader) -> Parsed<Script> {
    let mut script = Script { calls: Vec::new(), is_racing: header.flag("racing") };
    header.finish()?;
    let mut lines = std::iter::from_fn(|| reader.next_line()).peekable();
    let is_number = |it: Token| it.text.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    let mut known = HashMap::new();
    while let Some(line) = lines.next() {
        let mut tokens = line.tokens();
        let Some(function) = tokens.next() else { continue };
        let rows =
            std::iter::from_fn(|| lines.next_if(|it| it.tokens().next().is_some_and(is_number)));
        let mut words = Words { function, rest: tokens.collect() };
        let mut action = words.action(&known, rows)?;
        let refused = refusal(&action);
        if let (kind, Some(&mut name), _) = action.names() {
            // A refused call leaves an earlier value in place.
            let earlier = known.entry((kind, name)).or_insert_with(|| refused.clone());
            *earlier = earlier.take().and(refused);
        }
        script.calls.push(words.settings(action)?);
        words.finish()?;
    }
    if script.calls.is_empty() {
        return Err(header.function.fault("is followed by no call", FUNCTIONS));
    }
    Ok(script)
}

/// The names so far, each with the refusal that left it without a value, if one did.
type Known = HashMap<(Kind, Name), Option<String>>;

/// A line's first word, and those of the others that have not been read yet.
struct Words<'a> {
    function: Token<'a>,
    rest: Vec<Token<'a>>,
}

impl<'a> Words<'a> {
    fn action(
        &mut self,
        known: &Known,
        mut lines: impl Iterator<Item = Line<'a>>,
    ) -> Parsed<Action> {
        let action = match self.function.text {
            "backends" => Action::Backends,
            "from_tiles" => {
                let mut tiles = numbers(lines.by_ref().take(8), 8..=8, 64, u64::MAX)?;
                tiles.resize(64, 0);
                Action::FromTiles { board: self.new_name(Kind::Board)?, tiles }
            }
            "compare" => {
                let boards = [self.name(Kind::Board, known)?, self.name(Kind::Board, known)?];
                Action::Compare { boards }
            }
            "slide" => Action::Slide { board: self.name(Kind::Board, known)?, ways: self.ways()? },
            "slide_all" => Action::SlideAll { ways: self.ways()?, batch: self.batch(known)? },
            "new" => {
                let (rows, cols) =
                    (self.required("rows", usize::MAX)?, self.required("cols", usize::MAX)?);
                let cells = numbers(&mut lines, 1..=cols.max(1), MAX_CELLS, u8::MAX)?;
                Action::NewMap { map: self.new_name(Kind::Map)?, rows, cols, cells }
            }
            "with_die" => {
                let die = self.take(|word| DICE.iter().find(|it| it.1 == word));
                let (_, &(die, _)) = die.ok_or_else(|| self.lacks("`standard` or `mirrored`"))?;
                Action::WithDie { map: self.name(Kind::Map, known)?, die }
            }
            "clone" => Action::Clone {
                map: self.new_name(Kind::Map)?,
                source: self.name(Kind::Map, known)?,
            },
            "clone_from" => {
                let (map, source) = (self.name(Kind::Map, known)?, self.name(Kind::Map, known)?);
                Action::CloneFrom { map, source }
            }
            "score" => {
                let moves = self.required("moves", u64::MAX)?;
                Action::Score { map: self.name(Kind::Map, known)?, moves }
            }
            "steps" => {
                let (strides, mut maps) = (self.strides()?, vec![self.name(Kind::Map, known)?]);
                if self.rest.iter().any(|it| name_in(Kind::Map, it.text).is_some()) {
                    maps.push(self.name(Kind::Map, known)?);
                }
                Action::Steps { maps, strides }
            }
            "best_tile" => {
                let (side, moves) =
                    (self.required("side", usize::MAX)?, self.required("moves", u32::MAX)?);
                let tiles = numbers(&mut lines, 1..=side.max(1), MAX_SEARCH_TILES, u64::MAX)?;
                Action::BestTile { side, moves, tiles }
            }
            _ => return Err(self.function.fault("is not a function", FUNCTIONS)),
        };
        let surplus = lines.next().and_then(|it| it.tokens().next());
        surplus.map_or(Ok(action), |it| Err(it.fault("starts one row too many", "a call")))
    }

    fn settings(&mut self, action: Action) -> Parsed<Call> {
        let mut call = Call::from(action);
        if call.action.has_backends() {
            let named = |name: &str| BackendChoice::ALL.into_iter().find(|it| it.name() == name);
            if let Some((token, backend)) =
                self.take(|word| word.strip_prefix("backend=").map(named))
            {
                let names = BackendChoice::ALL.map(BackendChoice::name);
                call.backend =
                    backend.ok_or_else(|| token.fault("is no backend", &any_of(&names)))?;
            }
        }
        if call.action.has_slice() {
            call.placement = match self.flag("page-end") {
                true => Placement::PageEnd,
                false => Placement::Offset(self.keyed("offset", 0..=MAX_OFFSET)?.unwrap_or(0)),
            };
        }
        call.on_new_thread = self.flag("new-thread");
        call.times = self.keyed("times", 1..=MAX_TIMES)?.unwrap_or(1);
        Ok(call)
    }

    fn finish(&self) -> Parsed<()> {
        let complaint = format!("has no meaning after `{}`", self.function.text);
        self.rest.first().map_or(Ok(()), |it| Err(it.fault(&complaint, "one of its arguments")))
    }

    fn lacks(&self, what: &str) -> Diagnostic {
        let is_name = |word| [Kind::Board, Kind::Map].iter().any(|&it| name_in(it, word).is_some());
        // A bare word that is left over is likely to be the argument, misspelt.
        match self
            .rest
            .iter()
            .find(|it| !is_name(it.text) && !it.text.contains(['=', '*', '-', '(']))
        {
            Some(stray) => stray.fault("is not an argument here", what),
            None => self.function.fault("lacks an argument", what),
        }
    }

    /// Removes the first word that `read` makes something of.
    fn take<T>(&mut self, read: impl Fn(&str) -> Option<T>) -> Option<(Token<'a>, T)> {
        let (at, value) = (0..).zip(&self.rest).find_map(|(at, it)| Some((at, read(it.text)?)))?;
        Some((self.rest.remove(at), value))
    }

    /// Removes every word of the form `WORD` or `WORD*COUNT` whose `WORD` it makes something of.
    fn take_all<T>(&mut self, read: impl Fn(&str) -> Option<T>) -> Vec<(Token<'a>, T, usize)> {
        let mut taken = Vec::new();
        self.rest.retain(|&token| {
            let (word, count) = token.text.split_once('*').unwrap_or((token.text, "1"));
            let both = read(word).zip(count.parse().ok());
            both.map(|(value, count)| taken.push((token, value, count))).is_none()
        });
        taken
    }

    fn flag(&mut self, flag: &str) -> bool {
        self.take(|word| (word == flag).then_some(())).is_some()
    }

    fn keyed<N: Number>(&mut self, key: &str, range: RangeInclusive<N>) -> Parsed<Option<N>> {
        let value = |word: &str| Some(word.strip_prefix(key)?.strip_prefix('=')?.parse().ok());
        let Some((token, number)) = self.take(value) else { return Ok(None) };
        let expected = format!("a number from {} to {}", range.start(), range.end());
        let number = number.filter(|it| range.contains(it));
        number.map(Some).ok_or_else(|| token.fault("has a wrong value", &expected))
    }

    fn required<N: Number>(&mut self, key: &str, most: N) -> Parsed<N> {
        self.keyed(key, N::default()..=most)?.ok_or_else(|| self.lacks(&format!("`{key}=NUMBER`")))
    }

    fn name_token(&mut self, kind: Kind) -> Parsed<(Token<'a>, Name)> {
        let example = ["a board, such as `b1`", "a map, such as `m1`"][kind as usize];
        self.take(|word| name_in(kind, word)).ok_or_else(|| self.lacks(example))
    }

    fn new_name(&mut self, kind: Kind) -> Parsed<Name> {
        Ok(self.name_token(kind)?.1)
    }

    fn name(&mut self, kind: Kind, known: &Known) -> Parsed<Name> {
        let (token, name) = self.name_token(kind)?;
        with_value(token, kind, name, known)
    }

    fn ways(&mut self) -> Parsed<Vec<Way>> {
        let way = |word: &str| WAYS.into_iter().find(|way| way.name() == word);
        let ways = Vec::from_iter(std::iter::from_fn(|| self.take(way)).map(|it| it.1));
        if ways.is_empty() { Err(self.lacks("left, right, up or down")) } else { Ok(ways) }
    }

    fn batch(&mut self, known: &Known) -> Parsed<Vec<Name>> {
        let mut batch = Vec::new();
        for (token, name, count) in self.take_all(|word| name_in(Kind::Board, word)) {
            if count > MAX_BATCH - batch.len() {
                return Err(
                    token.fault("is too many", &format!("at most {MAX_BATCH} boards in all"))
                );
            }
            batch.resize(batch.len() + count, with_value(token, Kind::Board, name, known)?);
        }
        Ok(batch)
    }

    fn strides(&mut self) -> Parsed<Vec<Stride>> {
        let method = |word: &str| match word.strip_prefix("nth(") {
            Some(rest) => rest.strip_suffix(')')?.parse::<u32>().ok().map(|it| Some(it as usize)),
            None => (word == "next").then_some(None),
        };
        let strides =
            self.take_all(method).into_iter().map(|(_, nth, count)| Stride { nth, count });
        Some(strides.collect()).filter(|it: &Vec<_>| moves_of(it) <= MAX_STEPS).ok_or_else(|| {
            self.function.fault("goes too far", &format!("at most {MAX_STEPS} moves in all"))
        })
    }
}

trait Number: FromStr + PartialOrd + Default + Copy + std::fmt::Display {}
impl<N: FromStr + PartialOrd + Default + Copy + std::fmt::Display> Number for N {}

/// Reads up to `limit` values in rows of the greatest width. The last row may have any of the widths,
/// which is how a call gets the wrong number of cells.
fn numbers<'a, N: Number>(
    lines: impl Iterator<Item = Line<'a>>,
    widths: RangeInclusive<usize>,
    limit: usize,
    most: N,
) -> Parsed<Vec<N>> {
    let (mut lines, mut numbers) = (lines.peekable(), Vec::new());
    let expected = format!("a number from 0 to {most}");
    while let Some(line) = lines.next() {
        let last_width = lines.peek().is_none().then(|| line.tokens().count());
        let width = last_width.filter(|it| widths.contains(it)).unwrap_or(*widths.end());
        line.values(
            width,
            || "the row".to_owned(),
            |token| {
                if numbers.len() == limit {
                    return Err(
                        token.fault("is too many", &format!("at most {limit} values in all"))
                    );
                }
                token.number(N::default()..=most, &expected).map(|it| numbers.push(it))
            },
        )?;
    }
    Ok(numbers)
}

fn name_in(kind: Kind, word: &str) -> Option<Name> {
    word.strip_prefix(["b", "m"][kind as usize])?.parse::<Name>().ok()?.checked_sub(1)
}

fn with_value(token: Token, kind: Kind, name: Name, known: &Known) -> Parsed<Name> {
    let complaint = match known.get(&(kind, name)) {
        Some(None) => return Ok(name),
        Some(Some(refusal)) => format!("has no value, since its call is refused ({refusal})"),
        None => "has no value".to_owned(),
    };
    Err(token.fault(&complaint, "a name made by an earlier call that is not refused"))
}
