//! Every public item of each release, with its type. The compiler makes the check: this file
//! stops building when an item is removed, renamed or retyped, when a type loses a trait, and when
//! a struct, an enum or a trait that users could spell out in full gains a member.
//!
//! Lines are added at each release, and never changed.

#![allow(clippy::type_complexity, reason = "the types are spelt out to hold them")]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

macro_rules! implements {
    ([$($type:ty),+]: $($bounds:tt)+) => {{
        fn holds<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + $($bounds)+>() {}
        $(holds::<$type>();)+
    }};
}

macro_rules! fields {
    ($type:ty { $($field:ident: $held:ty),+ $(,)? }) => {
        $(let _: fn(&mut $type) -> &mut $held = |it| &mut it.$field;)+
    };
}

#[test]
fn core() {
    use gridcheck_core::Direction;
    use gridcheck_core::dice::{Die, Faces, Map, MapError, Step, Turn};
    use gridcheck_core::tiles::{self, Backend, Board, TileError};

    implements!([Direction, Board]: Copy + Debug + Eq + Hash);
    implements!([Die, Step, Faces, Turn]: Copy + Debug + Eq);
    implements!([TileError, MapError]: Clone + Eq + std::error::Error);
    implements!([Backend]: Copy + Debug);
    implements!([Map]: Clone + Debug);

    let _ = |(Direction::Up | Direction::Down | Direction::Left | Direction::Right)| ();
    let _ = |(Die::Standard | Die::Mirrored)| ();
    let _ = |(Turn::Clockwise | Turn::Straight | Turn::Anticlockwise)| ();
    let _ = |it: u8| Faces { top: it, bottom: it, north: it, south: it, east: it, west: it };
    fields!(Step { row: usize, col: usize, heading: Direction, bounced: bool });
    fields!(Step { faces: Faces, score: u32, turn: Turn });

    let _: fn([[u64; 8]; 8]) -> Result<Board, TileError> = Board::from_tiles;
    let _: fn(&Board) -> [[u64; 8]; 8] = Board::tiles;
    let _: fn(&Board, Direction) -> Board = Board::slide;
    let _: fn(&mut [Board], Direction) = tiles::slide_all;
    let _: fn() -> Option<Backend> = || Backend::available().next_back();
    let _: fn() -> Backend = Backend::best;
    let _: fn(&str) -> Option<Backend> = Backend::named;
    let _: fn(Backend) -> &'static str = Backend::name;
    let _: fn(Backend, &Board, Direction) -> Board = Backend::slide;
    let _: fn(Backend, &mut [Board], Direction) = Backend::slide_all;
    let _: fn(usize, usize, &[u8]) -> Result<Map, MapError> = Map::new;
    let _: fn(Map, Die) -> Map = Map::with_die;
    let _: fn(&Map, u64) -> u128 = Map::score;
    let _: fn(&Map) -> Box<dyn Iterator<Item = Step> + Send + Sync + '_> =
        |it| Box::new(it.steps());

    let all: [Direction; 4] = Direction::ALL;
    assert_eq!(all, [Direction::Up, Direction::Down, Direction::Left, Direction::Right]);
    assert_eq!(all.map(|it| it as u8), [0, 1, 2, 3]);
}

#[test]
fn naive() {
    use gridcheck_naive::{dice, tiles};

    let _: fn(&mut [[i64; 8]; 8], &str) = tiles::slide;
    let _: fn(i32, i32, i32, &[u8], [i32; 6]) -> i32 = dice::total;
    assert_eq!(dice::FACES, [1_i32, 5, 6, 2, 4, 3]);
}

#[test]
fn harness() {
    use std::num::NonZero;
    use std::path::{Path, PathBuf};
    use std::time::Duration;

    use gridcheck_harness::fuzz::{self, DiceCase, TilesCase};
    use gridcheck_harness::{
        Error, Event, Example, Harness, InputFile, Judge, Mistake, Program, Report, Run, Search,
        SuiteCase, Verdict, printable,
    };
    type Listener<'a> = &'a (dyn Fn(Event) + Sync);
    type Done<T> = Result<T, Error>;

    implements!([Run, Example, Report, Search, SuiteCase]: Clone + Debug);
    implements!([InputFile, Judge, Mistake, Event<'static>]: Debug);
    implements!([Harness]: Copy + Debug);
    implements!([Verdict]: Copy + Debug + Display + Eq);
    implements!([Error]: Clone + std::error::Error);
    implements!([TilesCase<'static>, DiceCase<'static>]: Debug + arbitrary::Arbitrary<'static>);

    struct Least;
    impl Program for Least {
        fn run(&self, input: &str) -> Done<Run> {
            Ok(Run::finished(input.to_owned()))
        }
    }
    let _: fn(&Least, &str) -> Done<Run> = Least::confirm;
    let _ = [Event::Note(""), Event::Passed(0_u64), Event::Shrinking];

    fields!(Run { verdict: Verdict, output: String, cause: String, errors: String });
    fields!(Run { provisional: bool });
    fields!(Example { input: String, expected: String, actual: String });
    fields!(Search { cases: u64, seed: u64, from: Option<PathBuf>, threads: NonZero<usize> });
    fields!(Search { patience: Option<Duration> });
    fields!(SuiteCase { input: String, expected: String, direction: Option<&'static str> });
    fields!(SuiteCase { catches: Vec<&'static str> });
    fields!(Judge { name: &'static str, aliases: &'static [&'static str], summary: &'static str });
    fields!(Judge { time: Duration, memory: u64 });
    fields!(Mistake { id: &'static str, what: &'static str, fix: &'static str });
    fields!(Report { verdict: Verdict, cases: u64, runs: u64, first_failure: Option<u64> });
    fields!(Report { example: Option<Example>, smallest: bool, mistake: Option<&'static Mistake> });
    fields!(Report { directions: Vec<&'static str>, introduction: String, reasons: Vec<String> });
    fields!(Report { errors: String, exercised: Vec<(String, u64)>, scene: Option<String> });

    let _: fn() -> Option<Harness> = || Harness::all().next();
    let _: fn(&str) -> Done<Harness> = Harness::named;
    let _: fn() -> Vec<&'static str> = Harness::backends;
    let _: fn(Harness) -> &'static Judge = Harness::judge;
    let _: fn(Harness) -> Vec<&'static Mistake> = Harness::mistakes;
    let _: fn(Harness, &InputFile, Option<&str>, bool, Listener) -> Done<String> = Harness::solve;
    let _: fn(Harness, &Search, Option<&str>, Listener) -> Done<Report> = Harness::compare;
    let _: fn(Harness, &InputFile, Option<&str>, Listener) -> Done<Report> = Harness::inspect;
    let _: fn(Harness, &dyn Program, &Search, &Path, Listener) -> Done<Report> = Harness::check;
    let _: fn(Harness, usize, u64) -> Vec<SuiteCase> = Harness::suite;
    let _: fn(Harness, &Example, &Path) -> Done<PathBuf> = Harness::save;
    let _: fn(&Path) -> Done<InputFile> = InputFile::open;
    let _: fn(&str, Box<dyn std::io::Read>) -> Done<InputFile> = InputFile::read;
    let _: fn(Box<dyn Display>) -> Error = Error::new;
    let _: fn(u64, u64) -> Search = Search::new;
    let _: fn(Verdict) -> Report = Report::new;
    let _: fn(&Report) -> String = Report::explanation;
    let _: fn(&str) -> String = printable;
    let _: fn(&TilesCase<'static>) = TilesCase::check;
    let _: fn(&DiceCase<'static>) = DiceCase::check;
    let _: fn(&[u8]) = fuzz::parse;

    let verdicts = [
        (Verdict::Pass, "pass"),
        (Verdict::WrongAnswer, "wrong-answer"),
        (Verdict::RuntimeError, "runtime-error"),
        (Verdict::TimeLimit, "time-limit"),
        (Verdict::MemoryLimit, "memory-limit"),
        (Verdict::OutputLimit, "output-limit"),
        (Verdict::Flaky, "flaky"),
        (Verdict::CompileError, "compile-error"),
    ];
    for (verdict, name) in verdicts {
        assert_eq!(verdict.to_string(), name);
    }
}

#[test]
fn runner() {
    use std::ffi::OsString;
    use std::path::Path;
    use std::time::Duration;

    use gridcheck_runner::{Ending, Error, Options, Outcome, Runner, Supervisor};
    type Done<T> = Result<T, Error>;

    implements!([Options, Outcome]: Clone + Debug);
    implements!([Ending]: Clone + Debug + Display + Eq);
    implements!([Error]: std::error::Error);
    implements!([Runner, Supervisor]: Sized);

    let _: [fn(String) -> Error; 2] = [Error::Compile, Error::Unusable];
    let _: [fn(Duration) -> Ending; 2] = [Ending::OutOfTime, Ending::Stalled];
    let _: fn(String) -> Ending = Ending::Crashed;
    let _: fn(u64) -> Ending = Ending::OutOfMemory;
    let _: fn(usize) -> Ending = Ending::TooMuchOutput;
    let _ = (Error::Interrupted, Ending::Finished);

    fields!(Options { time: Option<Duration>, memory: Option<u64>, output: usize, warm: bool });
    fields!(Options { compiler: Option<OsString>, flags: Option<Vec<String>> });
    fields!(Outcome { ending: Ending, output: String, errors: String, warm: bool });

    let _: fn(&Path, &Options) -> Done<Runner> = Runner::of_source;
    let _: fn(&[OsString], &Options) -> Done<Runner> = Runner::of_command;
    let _: [fn(&Runner, &str) -> Done<Outcome>; 2] = [Runner::run, Runner::run_fresh];
    let _: fn(&Runner) -> u64 = Runner::runs;
    let _: fn(&Runner, &str, &str) -> Done<Option<String>> = Runner::file_read;
    let _: fn() -> Done<Supervisor> = Supervisor::start;
    let _: fn(&Supervisor) -> bool = Supervisor::was_interrupted;

    let new: fn(Duration, u64) -> Options = Options::new;
    assert!(new(Duration::from_secs(1), 1 << 28).warm);
}

#[test]
fn core_and_naive_of_33ae493() {
    use gridcheck_core::best_tile::{SearchError, best_tile};
    use gridcheck_core::tiles::Backend;

    implements!([SearchError]: Clone + Eq + std::error::Error);
    let _: fn(usize, &[u64], u32) -> Result<u64, SearchError> = best_tile;
    let _: fn(Backend, usize, &[u64], u32) -> Result<u64, SearchError> = Backend::best_tile;
    let _: fn(&[Vec<i64>], i32) -> i64 = gridcheck_naive::best_tile::best;
}

#[test]
fn harness_of_33ae493() {
    use std::path::{Path, PathBuf};
    use std::time::Duration;

    use arbitrary::Arbitrary;
    use gridcheck_harness::fuzz::{self, BestTileCase, DiceCase, TilesCase};
    use gridcheck_harness::{
        Checker, Description, Direction, Error, Event, Example, Harness, InputFile, Judge, Jury,
        Move, Program, Report, Search, Site, SuiteCase, Validator, Walk,
    };
    use proptest::strategy::{BoxedStrategy, Strategy};
    type Listener<'a> = &'a (dyn Fn(Event) + Sync);
    type Done<T> = Result<T, Error>;
    type Tiles = [[u64; 8]; 8];
    type Solver = fn(&str) -> String;

    implements!([Description]: Clone + Debug);
    implements!([Site]: Copy + Debug + Eq);
    implements!([Move, Walk]: Clone + Debug + Display + Eq + Hash + for<'a> Arbitrary<'a>);
    implements!([BestTileCase<'static>]: Debug + Arbitrary<'static>);

    struct Lenient;
    impl Validator for Lenient {
        fn objection(&self, _input: &str) -> Done<Option<String>> {
            Ok(None)
        }
    }
    impl Checker for Lenient {
        fn objection(&self, _input: &str, _output: &str, _answer: &str) -> Done<Option<String>> {
            Ok(None)
        }
    }
    fn is_shared(jury: impl Copy + Default + Send + Sync) -> impl Sized {
        jury
    }
    let mut jury = Jury::default();
    jury.validator = Some(&Lenient);
    jury.checker = Some(&Lenient);
    let _: Option<&dyn Program> = jury.reference;
    is_shared(jury);

    let _ = (Event::Shrunk(""), [Site::Baekjoon, Site::Kattis, Site::Codetree]);
    let _: gridcheck_core::Direction = Direction::Up;
    fields!(Judge { site: Site });
    fields!(Search { shrink_time: Option<Duration> });
    fields!(SuiteCase { is_answered: bool });
    fields!(Report { unanswered: u64, coverage: Vec<String>, symptoms: Vec<&'static str> });
    fields!(Report { summary: String, size: String, warnings: Vec<String> });
    fields!(Report { replay: Option<String> });

    let _: fn() -> Error = Error::interrupted;
    let _: fn(&Example) -> Option<&str> = Example::answer;
    let _: fn(&Report) = Report::assert_pass;
    let _: fn(&Report) -> Option<String> = Report::annotated_input;
    let _: fn(&Report) -> String = Report::styled_explanation;

    let _: fn(Harness) -> u64 = Harness::default_cases;
    let _: fn(Harness, &dyn Program, Jury, &Search, &Path, Listener) -> Done<Report> =
        Harness::check_with;
    let _: fn(Harness, &dyn Program, Jury, &InputFile, Listener) -> Done<Report> =
        Harness::check_input;
    let _: fn(Harness, Solver, &Search) -> Done<Report> = Harness::test;
    let _: fn(Harness, usize, u64, Jury, Listener) -> Done<Vec<SuiteCase>> = Harness::suite_with;
    let _: fn(Harness, &InputFile, Jury) -> Done<()> = Harness::validate;

    let _: [fn(&str) -> Done<Description>; 2] = [Description::parse, Description::named];
    let _: fn(&Path) -> Done<Description> = Description::open;
    let _: fn() -> Option<(&'static str, &'static str)> = || Description::shipped().next();
    let _: fn(&Description) -> &str = Description::name;
    let _: fn(&Description) -> Duration = Description::time;
    let _: fn(&Description) -> u64 = Description::memory;
    let _: fn(&Description, &InputFile, Jury) -> Done<()> = Description::validate;
    let _: fn(&Description, Solver, Solver, &Search) -> Done<Report> = Description::test;
    let _: fn(&Description, &dyn Program, Jury, &Search, &Path, Listener) -> Done<Report> =
        Description::check;
    let _: fn(&Description, &dyn Program, Jury, &InputFile) -> Done<Report> =
        Description::check_input;
    let _: fn(&Description, usize, u64, Jury, Listener) -> Done<Vec<SuiteCase>> =
        Description::suite;
    let _: fn(&Description, &Example, &Path) -> Done<PathBuf> = Description::save;
    let _: fn(&Description, &[u8]) -> String = Description::input_from_bytes;
    let _: fn(&Description) -> BoxedStrategy<String> = |it| it.strategy().boxed();

    let _: [fn(&Move) -> Tiles; 2] = [Move::tiles, Move::expected];
    let _: fn(&Move) -> Direction = Move::direction;
    let _: fn(fn(&Move) -> Tiles, &Search) -> Done<Report> = Move::test;
    let _: fn(&Move, fn(&Move) -> Tiles) = Move::check;
    let _: fn() -> BoxedStrategy<Move> = || Move::strategy().boxed();
    let _: [fn(&Walk) -> usize; 2] = [Walk::rows, Walk::cols];
    let _: [fn(&Walk) -> u64; 2] = [Walk::moves, Walk::expected];
    let _: fn(&Walk) -> &[u8] = Walk::cells;
    let _: fn(fn(&Walk) -> u64, &Search) -> Done<Report> = Walk::test;
    let _: fn(&Walk, fn(&Walk) -> u64) = Walk::check;
    let _: fn() -> BoxedStrategy<Walk> = || Walk::strategy().boxed();

    let _: fn(&TilesCase<'static>) -> String = TilesCase::input;
    let _: fn(&DiceCase<'static>) -> String = DiceCase::input;
    let _: fn(&BestTileCase<'static>) -> String = BestTileCase::input;
    let _: fn(&BestTileCase<'static>) = BestTileCase::check;
    let _: fn(&[u8]) = fuzz::describe;

    assert_eq!(Description::named("14499").unwrap().time(), Duration::from_secs(2));
}

#[test]
fn runner_of_33ae493() {
    use std::ffi::OsStr;
    use std::path::Path;
    use std::time::Duration;

    use gridcheck_runner::{Error, Options, Outcome, Runner, Site};

    implements!([Site]: Copy + Debug + Eq);
    let _ = [Site::Kattis, Site::Codetree];
    fields!(Outcome { status: Option<i32>, time: Duration });
    let _: fn(&Path) -> bool = Runner::knows_language_of;
    let _: fn(&Runner, &[&OsStr], &str) -> Result<Outcome, Error> = Runner::run_with;
    let _: fn(&Runner, Duration, &str) -> Result<Outcome, Error> = Runner::run_within;
    let _: fn(&Runner) -> Duration = Runner::time_limit;
    assert_eq!(Options::new(Duration::from_secs(1), 1 << 28).site, Site::Baekjoon);
}
