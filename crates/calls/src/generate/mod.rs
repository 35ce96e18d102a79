//! Random scripts. Each opens with a few related calls, and then repeats some with one argument
//! changed.

mod afresh;
mod batches;
mod boards;
mod crowds;
mod ladder;
mod lines;
mod maps;
mod searches;
mod swarm;
mod vary;

use arbitrary::Arbitrary;
use gridcheck_model::Draw;
use gridcheck_simulations::Bounds;

use self::swarm::{derived, near, one_in, size};
use crate::driven::{Driven, Module};
use crate::race;
use crate::script::{Action, BackendChoice, Call, MAX_OFFSET, MAX_TIMES, Placement, Script};

/// About what a call on a new thread takes on a busy machine, and what a race does.
const THREAD_NANOSECONDS: usize = 500_000;
const RACE_NANOSECONDS: usize = 4_000_000;

/// How the time of a search is shared out. Half of the cases are of level 0, a quarter of level 1, and
/// so on. Each level may take twice the time of the one below, so all get the same share.
struct Levels {
    /// The time for a case of level 0. Like every budget here it is a fixed estimate and not a
    /// clock, so a seed gives the same cases on any machine.
    nanoseconds: usize,
    /// The level that affords the largest arguments.
    highest: u32,
    /// The level whose cases are plain inputs from the problem's own generator.
    plain: u32,
}

impl Module {
    fn levels(self) -> Levels {
        match self {
            Self::Tiles => Levels { nanoseconds: 8_000, highest: 12, plain: 1 },
            Self::Dice => Levels { nanoseconds: 12_000, highest: 16, plain: 3 },
            Self::BestTile => Levels { nanoseconds: 32_000, highest: 13, plain: 6 },
        }
    }
}

/// What a case may have besides legal calls in the usual setting.
#[derive(Arbitrary, Clone, Copy)]
struct Features {
    repeats: bool,
    refusals: bool,
    placements: bool,
    one_backend: bool,
    threads: bool,
}

pub(crate) fn script<P: Driven>(problem: &P, draw: &mut Draw) -> Script {
    let (levels, level) = (P::MODULE.levels(), draw.number().trailing_ones());
    if !problem.is_sibling() {
        // From here on, the cases of each level have consecutive numbers.
        draw.renumber(draw.number().unbounded_shr(level + 1));
        draw.ticket();
    }
    if problem.is_sibling() || level == levels.plain {
        return problem.plain(&problem.within(Bounds::Judge).generate(draw));
    }
    if P::MODULE == Module::Dice && level == levels.highest - 2 && draw.number() == 0 {
        return maps::largest();
    }
    within(P::MODULE, levels.nanoseconds << level.min(levels.highest), draw)
}

/// A fuzzer can steer only a case that is small enough to be made of its bytes, so most of its cases are
/// of level 0. A large case would use the bytes up and then take the simplest choices, so some cases
/// have the bytes only as their seed.
pub(crate) fn script_of_bytes<P: Driven>(problem: &P, bytes: &[u8]) -> Script {
    let mut draw = Draw::of_bytes(bytes);
    let (hash, number) = (draw.number(), draw.number() / 8);
    match hash % 8 {
        7 => draw = Draw::seeded(hash, number),
        6 => draw.renumber(number),
        // A level is a count of trailing ones.
        _ => draw.renumber(number & !1),
    }
    script(problem, &mut draw)
}

fn within(module: Module, budget: usize, draw: &mut Draw) -> Script {
    let features: Features = derived(draw);
    // A race shows only by luck, so most are of the cheapest level that affords one.
    let races = budget / RACE_NANOSECONDS;
    let is_racing = features.threads && races > 0 && one_in(races.min(8), draw);
    let is_repetitive = features.repeats && !is_racing && one_in(8, draw);
    let repeats = if features.repeats || is_racing { draw.between(1, 3) } else { 0 };
    let share = match (is_racing, is_repetitive) {
        (true, _) => budget / (8 * race::ROUNDS as usize),
        (false, true) => module.levels().nanoseconds,
        (false, false) => budget,
    } / (1 + repeats);

    let opening = match module {
        Module::Tiles => batches::opening(share, draw),
        Module::Dice => maps::opening(share, draw),
        Module::BestTile => searches::opening(share, draw),
    };
    let mut script = Script { is_racing, ..Script::of(opening) };
    let (count, mut last) = (script.calls.len(), 0..script.calls.len());
    for _ in 0..repeats {
        // Going back to the opening shows what a call between has left behind.
        let earlier = if one_in(2, draw) { 0..count } else { last };
        let again = vary::again(&script.calls[earlier], features.refusals, share, draw);
        last = script.calls.len()..script.calls.len() + again.len();
        script.calls.extend(again.into_iter().map(Call::from));
    }

    let threads = if features.threads && !is_racing { budget / THREAD_NANOSECONDS } else { 0 };
    choose_settings(&mut script.calls, features, threads, draw);
    if is_repetitive {
        // Enough calls between two others to wrap a counter.
        let at = swarm::place(script.calls.len(), draw);
        script.calls[at].times = near(1, (4 * budget / share.max(1)).min(MAX_TIMES), draw);
    }
    script
}

fn choose_settings(calls: &mut [Call], features: Features, mut threads: usize, draw: &mut Draw) {
    let backend = if features.one_backend { derived(draw) } else { BackendChoice::Each };
    for call in calls {
        if call.action.has_backends() {
            call.backend =
                if features.one_backend && one_in(8, draw) { derived(draw) } else { backend };
        }
        if call.action.has_slice() && features.placements {
            call.placement = match draw.below(4) {
                0 => Placement::PageEnd,
                1 => Placement::Offset(size(0, MAX_OFFSET, draw)),
                _ => Placement::Offset(draw.below(64)),
            };
        }
        call.on_new_thread = threads > 0 && one_in(3, draw);
        threads -= usize::from(call.on_new_thread);
    }
}

/// For the shrinker: a new cheap script, or this one with an argument changed.
pub(crate) fn guess_below(script: &Script, draw: &mut Draw) -> Script {
    draw.ticket();
    let module = match script.actions().next() {
        Some(Action::NewMap { .. }) => Module::Dice,
        Some(Action::BestTile { .. }) => Module::BestTile,
        _ => Module::Tiles,
    };
    if script.calls.is_empty() || one_in(4, draw) {
        return within(module, module.levels().nanoseconds, draw);
    }
    let (mut guess, at) = (script.clone(), draw.below(script.calls.len()));
    let action = &mut guess.calls[at].action;
    match action {
        // A walk seldom survives a cut of its map, so a new map stands a better chance.
        Action::NewMap { rows, cols, cells, .. } if one_in(2, draw) => {
            (*rows, *cols) =
                (draw.between(2, (*rows).clamp(2, 4)), draw.between(2, (*cols).clamp(2, 4)));
            *cells = (0..*rows * *cols).map(|_| draw.between(1, 6) as u8).collect();
        }
        _ => vary::change(action, module.levels().nanoseconds, draw),
    }
    guess.tidied()
}
