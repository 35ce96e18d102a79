//! Baekjoon 23796, as in `reference/Tiles.java`.

/// Added to a merged tile so that it equals no other, and removed by the remainder.
const MERGED: i64 = 10_000_000_000;

/// Moves the board by `"U"`, `"D"`, `"L"` or `"R"`. Any other key leaves it as it is.
///
/// The result is right for tiles up to 2^32. Larger ones collide with the 10^10 marker.
///
/// ```
/// let mut board = [[0; 8]; 8];
/// board[0] = [2, 2, 4, 0, 0, 0, 0, 0];
/// gridcheck_naive::tiles::slide(&mut board, "L");
/// assert_eq!(board[0], [4, 4, 0, 0, 0, 0, 0, 0]);
/// ```
pub fn slide(board: &mut [[i64; 8]; 8], key: &str) {
    if key == "R" {
        for row in 0..8 {
            let mut stack = [0; 8];
            let mut size = 0;
            for col in (0..8).rev() {
                size = push(&mut stack, size, board[row][col]);
            }
            for at in 0..8 {
                board[row][7 - at] = stack[at] % MERGED;
            }
        }
    } else if key == "L" {
        for row in 0..8 {
            let mut stack = [0; 8];
            let mut size = 0;
            for col in 0..8 {
                size = push(&mut stack, size, board[row][col]);
            }
            for at in 0..8 {
                board[row][at] = stack[at] % MERGED;
            }
        }
    } else if key == "U" {
        for col in 0..8 {
            let mut stack = [0; 8];
            let mut size = 0;
            for row in 0..8 {
                size = push(&mut stack, size, board[row][col]);
            }
            for at in 0..8 {
                board[at][col] = stack[at] % MERGED;
            }
        }
    } else if key == "D" {
        for col in 0..8 {
            let mut stack = [0; 8];
            let mut size = 0;
            for row in (0..8).rev() {
                size = push(&mut stack, size, board[row][col]);
            }
            for at in (0..8).rev() {
                board[at][col] = stack[7 - at] % MERGED;
            }
        }
    }
}

/// Stacks a tile or merges it into the top one, and returns the stack's new size.
fn push(stack: &mut [i64; 8], size: usize, tile: i64) -> usize {
    if tile <= 0 {
        return size;
    }
    if size > 0 && stack[size - 1] == tile {
        stack[size - 1] = stack[size - 1].wrapping_add(tile.wrapping_add(MERGED));
        return size;
    }
    stack[size] = tile;
    size + 1
}
