//! Memory between two guard pages, so that a slice's address is part of the case and a read out
//! of it can be made to fault.

#![allow(unsafe_code, reason = "guard pages have no safe form")]

use std::mem::MaybeUninit;

use region::{Allocation, Protection};

use crate::SHORTAGE;
use crate::script::Placement;

/// Enough for the largest map or batch at the largest offset, and a whole number of any pages.
const BYTES: usize = 18 << 20;
/// How many items on either side of a slice get a known value, if there is room for them.
const MARGIN: usize = 16;

thread_local! {
    /// It is in no `RefCell`, since on Windows a call that crashed would leave that borrowed.
    static ARENA: Allocation = guarded(BYTES);
}

/// So many writable bytes, after one guard page and before another.
pub(crate) fn guarded(bytes: usize) -> Allocation {
    let page = region::page::size();
    let pages = region::alloc(bytes + 2 * page, Protection::READ_WRITE).and_then(|pages| {
        for guard in [0, page + bytes] {
            // SAFETY: the page is inside the new allocation, which nothing else refers to.
            unsafe { region::protect(pages.as_ptr::<u8>().add(guard), page, Protection::NONE)? };
        }
        Ok(pages)
    });
    pages.unwrap_or_else(|cause| panic!("{SHORTAGE} its memory: {cause}"))
}

/// Gives `work` the margin before a copy of the items, the copy, and the margin after it. It must not
/// place anything itself.
pub(crate) fn placed<T: Copy, R>(
    items: &[T],
    filler: T,
    placement: Placement,
    work: impl FnOnce([&mut [T]; 3]) -> R,
) -> R {
    ARENA.with(|pages| {
        // SAFETY: these bytes are writable and start on a page, which aligns any `T` of `core`.
        // They are this thread's, and no caller places one slice inside another's work.
        let room: &mut [MaybeUninit<T>] = unsafe {
            let first = pages.as_ptr::<u8>().cast_mut().add(region::page::size());
            std::slice::from_raw_parts_mut(first.cast(), BYTES / size_of::<T>())
        };
        let start = match placement {
            Placement::Offset(offset) => offset,
            Placement::PageEnd => room.len() - items.len(),
        };
        let (before, end) = (start.min(MARGIN), room.len().min(start + items.len() + MARGIN));
        let window = &mut room[start - before..end];
        window.fill(MaybeUninit::new(filler));
        // SAFETY: every item of the window has just been written.
        let window = unsafe { &mut *(std::ptr::from_mut(window) as *mut [T]) };
        let (before, rest) = window.split_at_mut(before);
        let (copy, after) = rest.split_at_mut(items.len());
        copy.copy_from_slice(items);
        work([before, copy, after])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slice_lies_where_its_placement_says_and_next_to_a_guard() {
        let page = region::page::size();
        let span = |placement| placed(&[7_u64; 3], 1, placement, |it| it[1].as_ptr_range());
        assert_eq!(span(Placement::Offset(5)).start.addr() % page, 40);
        let beyond =
            [span(Placement::Offset(0)).start.wrapping_sub(1), span(Placement::PageEnd).end];
        assert!(beyond.iter().all(|&it| !region::query(it).unwrap().is_readable()));
        let parts = placed(&[7_u8], 1, Placement::Offset(2), |it| it.map(|part| part.to_vec()));
        assert_eq!(parts, [vec![1; 2], vec![7], vec![1; MARGIN]]);
    }
}
