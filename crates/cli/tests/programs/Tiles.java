// A right solution of 23796. faults.json turns it into wrong ones.
import java.io.*;
import java.util.*;

public class Tiles {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        long[][] board = new long[8][8], moved = new long[8][8];
        for (long[] row : board) {
            StringTokenizer line = new StringTokenizer(in.readLine());
            for (int col = 0; col < 8; col++) row[col] = Long.parseLong(line.nextToken());
        }
        char key = in.readLine().charAt(0);
        boolean vertical = key == 'U' || key == 'D', reversed = key == 'R' || key == 'D';
        for (int line = 0; line < 8; line++) {
            List<Long> stack = new ArrayList<>();
            boolean merged = false;
            for (int depth = 0; depth < 8; depth++) {
                int at = reversed ? 7 - depth : depth;
                Long tile = vertical ? board[at][line] : board[line][at];
                if (tile == 0) continue;
                int top = stack.size() - 1;
                if (top >= 0 && !merged && stack.get(top).equals(tile)) {
                    stack.set(top, 2 * tile);
                    merged = true;
                } else {
                    stack.add(tile); merged = false;
                }
            }
            for (int depth = 0; depth < stack.size(); depth++) {
                int at = reversed ? 7 - depth : depth;
                moved[vertical ? at : line][vertical ? line : at] = stack.get(depth);
            }
        }
        PrintWriter out = new PrintWriter(System.out);
        for (long[] row : moved) {
            for (long tile : row) out.print(tile + " ");
            out.println();
        }
        out.flush();
    }
}
