import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.StringTokenizer;

/** Baekjoon 23288: a die rolling on a map. Run it with {@code java Dice.java < INPUT}. */
public class Dice {
    static final int TOP = 0, SOUTH = 1, BOTTOM = 2, NORTH = 3, WEST = 4, EAST = 5;
    /** Headings run clockwise: east, south, west, north. */
    static final int[] ROW_STEP = {0, 1, 0, -1}, COL_STEP = {1, 0, -1, 0};

    int rows, cols;
    int[][] values, scores;
    boolean[][] seen;
    int row = 1, col = 1, heading = 0;
    int[] faces = {1, 5, 6, 2, 4, 3};

    public static void main(String[] args) throws IOException {
        System.out.println(new Dice().total(new BufferedReader(new InputStreamReader(System.in))));
    }

    int total(BufferedReader input) throws IOException {
        StringTokenizer header = new StringTokenizer(input.readLine());
        rows = Integer.parseInt(header.nextToken());
        cols = Integer.parseInt(header.nextToken());
        int moves = Integer.parseInt(header.nextToken());
        values = new int[rows + 1][cols + 1];
        scores = new int[rows + 1][cols + 1];
        seen = new boolean[rows + 1][cols + 1];
        for (int r = 1; r <= rows; r++) {
            StringTokenizer line = new StringTokenizer(input.readLine());
            for (int c = 1; c <= cols; c++) values[r][c] = Integer.parseInt(line.nextToken());
        }
        for (int r = 1; r <= rows; r++) {
            for (int c = 1; c <= cols; c++) if (!seen[r][c]) scoreRegion(r, c);
        }

        int total = 0;
        for (int done = 0; done < moves; done++) {
            advance();
            total += scores[row][col];
            turn();
        }
        return total;
    }

    boolean offMap(int r, int c) {
        return r < 1 || r > rows || c < 1 || c > cols;
    }

    void scoreRegion(int firstRow, int firstCol) {
        int value = values[firstRow][firstCol];
        Queue<int[]> frontier = new ArrayDeque<>(), members = new ArrayDeque<>();
        frontier.add(new int[] {firstRow, firstCol});
        members.add(new int[] {firstRow, firstCol});
        seen[firstRow][firstCol] = true;
        int size = 1;
        for (int[] cell; (cell = frontier.poll()) != null; ) {
            for (int way = 0; way < 4; way++) {
                int r = cell[0] + ROW_STEP[way], c = cell[1] + COL_STEP[way];
                if (offMap(r, c) || seen[r][c] || values[r][c] != value) continue;
                seen[r][c] = true;
                size++;
                frontier.add(new int[] {r, c});
                members.add(new int[] {r, c});
            }
        }
        for (int[] cell; (cell = members.poll()) != null; ) scores[cell[0]][cell[1]] = size * value;
    }

    void advance() {
        if (offMap(row + ROW_STEP[heading], col + COL_STEP[heading])) heading = (heading + 2) % 4;
        if (heading == 0) cycle(TOP, WEST, BOTTOM, EAST);
        else if (heading == 1) cycle(TOP, NORTH, BOTTOM, SOUTH);
        else if (heading == 2) cycle(TOP, EAST, BOTTOM, WEST);
        else cycle(TOP, SOUTH, BOTTOM, NORTH);
        row += ROW_STEP[heading];
        col += COL_STEP[heading];
    }

    /** Each of the four sides takes the face of the one after it. */
    void cycle(int first, int second, int third, int fourth) {
        int kept = faces[first];
        faces[first] = faces[second];
        faces[second] = faces[third];
        faces[third] = faces[fourth];
        faces[fourth] = kept;
    }

    void turn() {
        if (faces[BOTTOM] > values[row][col]) heading = (heading + 1) % 4;
        else if (faces[BOTTOM] < values[row][col]) heading = (heading + 3) % 4;
    }
}
