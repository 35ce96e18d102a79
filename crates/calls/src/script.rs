//! A sequence of calls, with everything else that `core`'s answers could wrongly depend on.

use std::collections::HashMap;

use arbitrary::Arbitrary;
use gridcheck_simulations::dice::rules::Die;
use gridcheck_simulations::tiles::input::Way;

use crate::refusals::refusal;

/// The most boards in a batch, and the most steps that one call may take or skip.
pub(crate) const MAX_BATCH: usize = 1 << 18;
pub(crate) const MAX_STEPS: usize = 1 << 22;
/// The most cells in a call, which is enough for a map that is one too large each way.
pub(crate) const MAX_CELLS: usize = 4097 * 4097;
pub(crate) const MAX_OFFSET: usize = 4095;
pub(crate) const MAX_TIMES: usize = 1 << 20;

/// Every name that a call uses was given a value by an earlier call that the oracle accepts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Script {
    pub(crate) calls: Vec<Call>,
    /// Whether two threads run it at once, over and over.
    pub(crate) is_racing: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Call {
    pub(crate) action: Action,
    pub(crate) backend: BackendChoice,
    pub(crate) placement: Placement,
    pub(crate) on_new_thread: bool,
    /// How often it is made in a row.
    pub(crate) times: usize,
}

/// The name of a board or of a map. Each of the two kinds has its own names, from 0.
pub(crate) type Name = u16;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    /// Lists the backends, and looks each up by its name and by near misses.
    Backends,
    /// With 64 tiles.
    FromTiles {
        board: Name,
        tiles: Vec<u64>,
    },
    /// `==` and `Debug`.
    Compare {
        boards: [Name; 2],
    },
    /// Moves a copy of the board in each way in turn.
    Slide {
        board: Name,
        ways: Vec<Way>,
    },
    SlideAll {
        batch: Vec<Name>,
        ways: Vec<Way>,
    },
    NewMap {
        map: Name,
        rows: usize,
        cols: usize,
        cells: Vec<u8>,
    },
    WithDie {
        map: Name,
        die: Die,
    },
    Clone {
        map: Name,
        source: Name,
    },
    CloneFrom {
        map: Name,
        source: Name,
    },
    Score {
        map: Name,
        moves: u64,
    },
    /// Starts an iterator on each map. They take turns at every step.
    Steps {
        maps: Vec<Name>,
        strides: Vec<Stride>,
    },
    BestTile {
        side: usize,
        moves: u32,
        tiles: Vec<u64>,
    },
}

/// So many calls of `nth`, or else of `next`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stride {
    pub(crate) nth: Option<usize>,
    pub(crate) count: usize,
}

/// In the order of what tells a reader most. A backend that this CPU lacks stands for `Each`.
#[derive(Arbitrary, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BackendChoice {
    Portable,
    Avx2,
    Avx512,
    /// The function that picks a backend by itself.
    Default,
    /// Each backend, and then that function.
    Each,
}

/// Where a call's slice lies. A page that may not be touched precedes offset 0 and follows `PageEnd`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Placement {
    /// So many items after the start of a page.
    Offset(usize),
    PageEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Board,
    Map,
}

impl BackendChoice {
    pub(crate) const ALL: [Self; 5] =
        [Self::Portable, Self::Avx2, Self::Avx512, Self::Default, Self::Each];

    pub(crate) fn name(self) -> &'static str {
        ["portable", "avx2", "avx512", "default", "each"][self as usize]
    }
}

impl Stride {
    /// How many moves of the die it takes or skips.
    pub(crate) fn moves(self) -> usize {
        (self.nth.unwrap_or(0) + 1).saturating_mul(self.count)
    }
}

impl From<Action> for Call {
    fn from(action: Action) -> Self {
        let (backend, placement) = (BackendChoice::Each, Placement::Offset(0));
        Self { action, backend, placement, on_new_thread: false, times: 1 }
    }
}

impl Action {
    pub(crate) fn has_backends(&self) -> bool {
        matches!(self, Self::Slide { .. } | Self::SlideAll { .. } | Self::BestTile { .. })
    }

    pub(crate) fn changes_a_value(&self) -> bool {
        use Action::{Clone, CloneFrom, FromTiles, NewMap, WithDie};
        matches!(
            self,
            FromTiles { .. } | NewMap { .. } | WithDie { .. } | Clone { .. } | CloneFrom { .. }
        )
    }

    pub(crate) fn has_slice(&self) -> bool {
        matches!(self, Self::SlideAll { .. } | Self::NewMap { .. } | Self::BestTile { .. })
    }

    /// How many tiles, cells or boards it is given.
    pub(crate) fn values(&self) -> usize {
        match self {
            Self::FromTiles { .. } => self.tiles(),
            Self::SlideAll { batch, .. } => batch.len(),
            Self::NewMap { cells, .. } => cells.len(),
            Self::BestTile { tiles, .. } => tiles.len(),
            _ => 0,
        }
    }

    /// How many cells of its board are not empty.
    pub(crate) fn tiles(&self) -> usize {
        match self {
            Self::FromTiles { tiles, .. } | Self::BestTile { tiles, .. } => {
                tiles.iter().filter(|&&tile| tile != 0).count()
            }
            _ => 0,
        }
    }

    /// The kind of its names, the one that it gives a value to, and those whose value it needs.
    pub(crate) fn names(&mut self) -> (Kind, Option<&mut Name>, Vec<&mut Name>) {
        match self {
            Self::Backends | Self::BestTile { .. } => (Kind::Board, None, Vec::new()),
            Self::FromTiles { board, .. } => (Kind::Board, Some(board), Vec::new()),
            Self::Compare { boards } => (Kind::Board, None, boards.iter_mut().collect()),
            Self::Slide { board, .. } => (Kind::Board, None, vec![board]),
            Self::SlideAll { batch, .. } => (Kind::Board, None, batch.iter_mut().collect()),
            Self::NewMap { map, .. } => (Kind::Map, Some(map), Vec::new()),
            Self::Clone { map, source } => (Kind::Map, Some(map), vec![source]),
            Self::CloneFrom { map, source } => (Kind::Map, None, vec![map, source]),
            Self::WithDie { map, .. } | Self::Score { map, .. } => (Kind::Map, None, vec![map]),
            Self::Steps { maps, .. } => (Kind::Map, None, maps.iter_mut().collect()),
        }
    }
}

impl Script {
    pub(crate) fn of(actions: impl IntoIterator<Item = Action>) -> Self {
        Self { calls: actions.into_iter().map(Call::from).collect(), is_racing: false }
    }

    /// The calls of some scripts, one script after another.
    pub fn joined(scripts: impl IntoIterator<Item = Self>) -> Self {
        Self { calls: scripts.into_iter().flat_map(|it| it.calls).collect(), is_racing: false }
    }

    /// How many tiles its boards have in all.
    pub fn tiles(&self) -> usize {
        self.actions().map(Action::tiles).sum()
    }

    pub(crate) fn actions(&self) -> impl Iterator<Item = &Action> + Clone {
        self.calls.iter().map(|call| &call.action)
    }

    /// Mends an edited script. It drops what uses a name with no value, and numbers the names in
    /// the order in which they get one.
    pub(crate) fn tidied(mut self) -> Self {
        let mut renamed: [HashMap<Name, Name>; 2] = Default::default();
        self.calls.retain_mut(|Call { action, .. }| {
            if let Action::SlideAll { batch, .. } = action {
                // Another board takes the place of a lost one, since the length may matter.
                let is_known = |name: &Name| renamed[Kind::Board as usize].contains_key(name);
                match batch.iter().copied().find(is_known) {
                    Some(other) => {
                        batch.iter_mut().filter(|it| !is_known(it)).for_each(|it| *it = other)
                    }
                    None => batch.clear(),
                }
            }
            let is_accepted = refusal(action).is_none();
            let (kind, defined, used) = action.names();
            let renamed = &mut renamed[kind as usize];
            for name in used {
                let Some(&new) = renamed.get(name) else { return false };
                *name = new;
            }
            if let Some(name) = defined {
                let next = renamed.len() as Name;
                *name = if is_accepted { *renamed.entry(*name).or_insert(next) } else { next };
            }
            true
        });
        self
    }
}
