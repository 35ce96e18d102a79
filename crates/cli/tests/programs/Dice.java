// A right solution of 23288. faults.json turns it into wrong ones.
import java.io.*;

public class Dice {
    static final int[] DOWN = {0, 1, 0, -1}, RIGHT = {1, 0, -1, 0};
    static int rows, cols, total;
    static int[][] map;
    static boolean[][] seen;

    static int fill(int row, int col) {
        int size = 1;
        seen[row][col] = true;
        for (int way = 0; way < 4; way++) {
            int r = row + DOWN[way], c = col + RIGHT[way];
            if (r <= rows && !seen[r][c] && map[r][c] == map[row][col]) size += fill(r, c);
        }
        return size;
    }

    static int next(StreamTokenizer in) throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new InputStreamReader(System.in));
        rows = next(in);
        cols = next(in);
        int moves = next(in), row = 1, col = 1, heading = 0;
        map = new int[22][22];
        for (int r = 1; r <= rows; r++) for (int c = 1; c <= cols; c++) map[r][c] = next(in);
        int[] sides = {3, 5, 4, 2};
        int bottom = 6;
        for (int move = 0; move < moves; move++) {
            boolean blocked = map[row + DOWN[heading]][col + RIGHT[heading]] == 0;
            if (blocked) heading ^= 2;
            {
                row += DOWN[heading];
                col += RIGHT[heading];
                sides[heading ^ 2] = bottom;
                bottom = sides[heading];
                sides[heading] = 7 - sides[heading ^ 2];
            }
            seen = new boolean[22][22];
            total += map[row][col] * fill(row, col);
            heading = (heading + 4 + Integer.signum(bottom - map[row][col])) % 4;
        }
        System.out.println(total);
    }
}
