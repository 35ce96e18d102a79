// A right solution of 23288. faults.json turns it into wrong ones.
#include <cstdio>
#include <cstring>

const int DOWN[4] = {0, 1, 0, -1}, RIGHT[4] = {1, 0, -1, 0};
int rows, cols, map[22][22], bottom = 6, east = 3, south = 5;
bool seen[22][22];

int spread(int row, int col) {
    int size = 1;
    for (int way = 0; way < 4; way++) {
        int r = row + DOWN[way], c = col + RIGHT[way];
        if (seen[r][c] || map[r][c] != map[row][col]) continue;
        seen[r][c] = true;
        size += spread(r, c);
    }
    return size;
}

void tip(int way) {
    int old = bottom;
    if (way == 0) bottom = east, east = 7 - old;
    if (way == 1) bottom = south, south = 7 - old;
    if (way == 2) bottom = 7 - east, east = old;
    if (way == 3) bottom = 7 - south, south = old;
}

int main() {
    int moves, row = 1, col = 1, heading = 0;
    int total = 0;
    if (scanf("%d %d %d", &rows, &cols, &moves) != 3) return 1;
    for (int r = 1; r <= rows; r++) for (int c = 1; c <= cols; c++) scanf("%d", &map[r][c]);
    while (moves--) {
        int way = map[row + DOWN[heading]][col + RIGHT[heading]] ? heading : heading ^ 2;
        tip(way);
        heading = way;
        row += DOWN[way], col += RIGHT[way];
        memset(seen, 0, sizeof seen);
        seen[row][col] = true;
        total += map[row][col] * spread(row, col);
        if (bottom != map[row][col]) heading = (heading + (bottom > map[row][col] ? 1 : 3)) % 4;
    }
    printf("%d\n", total);
}
