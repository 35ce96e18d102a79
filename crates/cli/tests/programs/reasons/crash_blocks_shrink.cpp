// codetree-2048. Repeats the last tile after a final merge; also crashes on an empty line.
#include <cstdio>
#include <vector>

int board[4][4];
char way;

int& cell(int line, int depth) {
    int at = way == 'L' || way == 'U' ? depth : 3 - depth;
    return way == 'L' || way == 'R' ? board[line][at] : board[at][line];
}

int main() {
    for (auto& row : board)
        for (int& tile : row) scanf("%d", &tile);
    scanf(" %c", &way);
    for (int line = 0; line < 4; line++) {
        std::vector<int> tiles, moved;
        for (int depth = 0; depth < 4; depth++)
            if (cell(line, depth)) tiles.push_back(cell(line, depth));
        int last = tiles.at(tiles.size() - 1);
        size_t at = 0;
        while (at + 1 < tiles.size()) {
            int taken = 1 + (tiles[at] == tiles[at + 1]);
            moved.push_back(tiles[at] * taken);
            at += taken;
        }
        if (at < 4) moved.push_back(last);
        moved.resize(4);
        for (int depth = 0; depth < 4; depth++) cell(line, depth) = moved[depth];
    }
    for (auto& row : board) printf("%d %d %d %d\n", row[0], row[1], row[2], row[3]);
}
