"""A right solution of 23796. faults.json turns it into wrong ones."""

import sys

SIDE = 8


def pack(line):
    return [tile for tile in line if tile]


def merge(line):
    line = list(line)
    for at in range(len(line) - 1):
        if line[at] == line[at + 1]:
            line[at], line[at + 1] = 2 * line[at], 0
    return line


def slide(line):
    moved = pack(merge(pack(line)))
    return moved + [0] * (SIDE - len(moved))


def transpose(board):
    return [list(column) for column in zip(*board)]


words = sys.stdin.read().split()
board = [[int(word) for word in words[SIDE * row : SIDE * row + SIDE]] for row in range(SIDE)]
key = words[SIDE * SIDE]
if key in "UD":
    board = transpose(board)
board = [slide(row[::-1])[::-1] if key in "RD" else slide(row) for row in board]
if key in "UD":
    board = transpose(board)
for row in board:
    print(*row)
