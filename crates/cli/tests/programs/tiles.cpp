// A right solution of 23796. faults.json turns it into wrong ones.
#include <iostream>
using Tile = long long;

int main() {
    Tile board[8][8], packed[9][8] = {};
    char key;
    for (auto& row : board) for (Tile& tile : row) std::cin >> tile;
    std::cin >> key;
    auto cell = [&](int line, int depth) -> Tile& {
        if (key == 'R' || key == 'D') depth = 7 - depth;
        return key == 'L' || key == 'R' ? board[line][depth] : board[depth][line];
    };
    int counts[8] = {};
    for (int line = 0; line < 8; line++) {
        for (int depth = 0; depth < 8; depth++) {
            if (cell(line, depth) != 0) packed[line][counts[line]++] = cell(line, depth);
            cell(line, depth) = 0;
        }
    }
    for (int line = 0; line < 8; line++) {
        const Tile* tiles = &packed[0][0] + 8 * line;
        int count = counts[line], at = 0, depth = 0;
        for (; at + 1 < count; at++) {
            if (tiles[at] == tiles[at + 1]) cell(line, depth++) = 2ULL * tiles[at++];
            else cell(line, depth++) = tiles[at];
        }
        if (at < count) cell(line, depth) = tiles[count - 1];
    }
    for (auto& row : board) {
        for (Tile tile : row) std::cout << tile << ' ';
        std::cout << '\n';
    }
}
