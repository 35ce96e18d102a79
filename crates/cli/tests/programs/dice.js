// A right solution of 23288.
const fs = require("fs");

const [[, , moves], ...map] = fs.readFileSync("/dev/stdin", "utf8").trim().split("\n").map((line) => line.split(" ").map(Number));
const WAYS = [[0, 1], [1, 0], [0, -1], [-1, 0]];

function fill(row, col, value, seen) {
  if (map[row]?.[col] !== value || seen.has(32 * row + col)) return 0;
  seen.add(32 * row + col);
  return WAYS.reduce((size, [down, right]) => size + fill(row + down, col + right, value, seen), 1);
}

const sides = [3, 5, 4, 2];
let [row, col, heading, bottom, total] = [0, 0, 0, 6, 0];
for (let move = 0; move < moves; move++) {
  if (!map[row + WAYS[heading][0]]?.[col + WAYS[heading][1]]) heading ^= 2;
  [row, col] = [row + WAYS[heading][0], col + WAYS[heading][1]];
  [sides[heading ^ 2], sides[heading], bottom] = [bottom, 7 - bottom, sides[heading]];
  total += map[row][col] * fill(row, col, map[row][col], new Set());
  heading = (heading + 4 + Math.sign(bottom - map[row][col])) % 4;
}
console.log(total);
process.exit(0);
