//! The choice of instruction set, made at run time.

use super::{Board, network, portable::Portable};
#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512};
use crate::Direction;

/// One implementation of the move. Holding one proves that this CPU can run it.
///
/// ```
/// use gridcheck_core::{Direction, tiles::{Backend, Board}};
///
/// let board = Board::from_tiles([[2; 8]; 8])?;
/// for backend in Backend::available() {
///     assert_eq!(backend.slide(&board, Direction::Up), board.slide(Direction::Up));
/// }
/// assert_eq!(Backend::named("portable").map(Backend::name), Some("portable"));
/// # Ok::<(), gridcheck_core::tiles::TileError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Backend(pub(super) Kind);

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl Backend {
    /// The backends that this CPU can run, narrowest first. The first is always `portable`.
    #[inline]
    pub fn available() -> impl DoubleEndedIterator<Item = Self> {
        let kinds = [
            Some(Kind::Portable),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Kind::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Kind::Avx512),
        ];
        kinds.into_iter().flatten().map(Self)
    }

    /// The fastest backend that this CPU can run.
    #[inline]
    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = Avx512::detect().filter(|it| !it.is_halved()) {
            return Self(Kind::Avx512(avx512));
        }
        Self::best_for_one()
    }

    /// AVX-512 has no kernel of its own for one board, and asking for it costs a twentieth of a move.
    #[inline]
    pub(super) fn best_for_one() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::detect() {
            return Self(Kind::Avx2(avx2));
        }
        Self(Kind::Portable)
    }

    /// The backend of this [name](Self::name), if there is one and this CPU can run it.
    pub fn named(name: &str) -> Option<Self> {
        Self::available().find(|backend| backend.name() == name)
    }

    /// `portable`, `avx2` or `avx512`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Kind::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(_) => "avx512",
        }
    }

    /// [`Board::slide`] on this backend.
    #[inline]
    #[must_use = "this returns the moved board and leaves the original as it is"]
    pub fn slide(self, board: &Board, direction: Direction) -> Board {
        match self.0 {
            Kind::Portable => Portable::slide(board, direction),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(avx2) => avx2.slide(board, direction),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(avx512) => avx512.slide(board, direction),
        }
    }

    /// [`slide_all`](super::slide_all) on this backend.
    pub fn slide_all(self, boards: &mut [Board], direction: Direction) {
        match self.0 {
            Kind::Portable => network::slide_all(Portable, boards, direction),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(avx2) => avx2.slide_all(boards, direction),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(avx512) => avx512.slide_all(boards, direction),
        }
    }
}
