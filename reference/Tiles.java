import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

/** Baekjoon 23796: one move of 2048. Run it with {@code java Tiles.java < INPUT}. */
public class Tiles {
    /** Added to a merged tile so that it equals no other, and removed by the remainder. */
    static final long MERGED = 10_000_000_000L;

    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        long[][] board = new long[8][8];
        for (long[] row : board) {
            StringTokenizer line = new StringTokenizer(input.readLine());
            for (int col = 0; col < 8; col++) row[col] = Integer.parseInt(line.nextToken());
        }
        slide(board, input.readLine());

        StringBuilder output = new StringBuilder();
        for (long[] row : board) {
            for (long tile : row) output.append(tile).append(' ');
            output.append('\n');
        }
        System.out.print(output);
    }

    static void slide(long[][] board, String key) {
        if (key.equals("R")) {
            for (int row = 0; row < 8; row++) {
                long[] stack = new long[8];
                int size = 0;
                for (int col = 7; col >= 0; col--) size = push(stack, size, board[row][col]);
                for (int at = 0; at < 8; at++) board[row][7 - at] = stack[at] % MERGED;
            }
        } else if (key.equals("L")) {
            for (int row = 0; row < 8; row++) {
                long[] stack = new long[8];
                int size = 0;
                for (int col = 0; col < 8; col++) size = push(stack, size, board[row][col]);
                for (int at = 0; at < 8; at++) board[row][at] = stack[at] % MERGED;
            }
        } else if (key.equals("U")) {
            for (int col = 0; col < 8; col++) {
                long[] stack = new long[8];
                int size = 0;
                for (int row = 0; row < 8; row++) size = push(stack, size, board[row][col]);
                for (int at = 0; at < 8; at++) board[at][col] = stack[at] % MERGED;
            }
        } else if (key.equals("D")) {
            for (int col = 0; col < 8; col++) {
                long[] stack = new long[8];
                int size = 0;
                for (int row = 7; row >= 0; row--) size = push(stack, size, board[row][col]);
                for (int at = 7; at >= 0; at--) board[at][col] = stack[7 - at] % MERGED;
            }
        }
    }

    /** Stacks a tile or merges it into the top one, and returns the stack's new size. */
    static int push(long[] stack, int size, long tile) {
        if (tile <= 0) return size;
        if (size > 0 && stack[size - 1] == tile) {
            stack[size - 1] += tile + MERGED;
            return size;
        }
        stack[size] = tile;
        return size + 1;
    }
}
