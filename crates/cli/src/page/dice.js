// The die: the map with its regions and the path, and the faces after each move. A cell is 100 wide.

/** @type {(parent: Element, cells: number[][]) => Element} */
function addMap(parent, cells) {
  const [rows, cols] = [cells.length, cells[0].length];
  const frame = add(parent, "div", { class: "map" });
  frame.style.setProperty("--shape", (cols + 0.7) / (rows + 0.7));
  frame.style.setProperty("--natural", `${110 * cols + 70}px`);
  const viewBox = `-70 -70 ${100 * cols + 76} ${100 * rows + 76}`;
  const picture = add(frame, "svg", { viewBox, role: "img", "aria-label": "The map and the right path" });
  const [map, labels] = [add(picture, "g"), add(picture, "g")];
  const isDense = Math.max(rows, cols) > 8;
  const number = (kind, at, x, y) => add(labels, "text", { class: kind, x, y, "font-size": isDense ? 48 : 26 }, at + 1);
  cells.forEach((_, row) => number("row-number", row, -36, 100 * row + 50));
  cells[0].forEach((_, col) => number("col-number", col, 100 * col + 50, -32));
  let borders = `M 0 0 H ${100 * cols} M 0 0 V ${100 * rows}`;
  cells.forEach((values, row) => values.forEach((value, col) => {
    const [x, y, style] = [100 * col, 100 * row, `--hue: ${40 * value}`];
    add(map, "rect", { class: "tinted", style, x, y, width: 100, height: 100, "shape-rendering": "crispEdges" });
    // The disc keeps the path off the digit.
    add(labels, "circle", { class: "tinted", style, cx: x + 50, cy: y + 50, r: isDense ? 30 : 24 });
    add(labels, "text", { x: x + 50, y: y + 50, "font-size": isDense ? 54 : 38 }, value);
    if (values[col + 1] !== value) borders += ` M ${x + 100} ${y} v 100`;
    if (cells[row + 1]?.[col] !== value) borders += ` M ${x} ${y + 100} h 100`;
  }));
  add(map, "path", { class: "border", d: borders });
  return map;
}

/** The drawn cells that connect to this one. @type {(cells: number[][], first: { row: number, col: number }) => number[][]} */
function regionOf(cells, { row, col }) {
  const [value, region] = [cells[row]?.[col], new Map()];
  const enter = (r, c) => value && cells[r]?.[c] === value && region.set(`${r} ${c}`, [r, c]);
  enter(row, col);
  for (const [r, c] of region.values()) [[r + 1, c], [r - 1, c], [r, c + 1], [r, c - 1]].forEach((next) => enter(...next));
  return [...region.values()];
}

/** The die unfolded, seen from above. @type {(net: Element, faces: object) => void} */
function showFaces(net, { bottom, east, south }) {
  net.replaceChildren();
  const sides = [
    ["north", 7 - south, 1, 0], ["west", 7 - east, 0, 1], ["top", 7 - bottom, 1, 1],
    ["east", east, 2, 1], ["south", south, 1, 2], ["bottom", bottom, 3, 1],
  ];
  for (const [name, face, col, row] of sides) {
    const [x, y] = [100 * col, 100 * row];
    add(net, "rect", { class: name, x: x + 4, y: y + 4, width: 92, height: 92, rx: 12 });
    add(net, "text", { id: `face-${name}`, x: x + 50, y: y + 40, "font-size": 48 }, face);
    add(net, "text", { x: x + 50, y: y + 78, "font-size": 20 }, name);
  }
}

/** @type {(list: Element, move: object) => void} */
function showFacts(list, { row, col, heading, bounced, faces, turn, value, size, total, actual }) {
  list.replaceChildren();
  const fact = (name, text, kind = "") => {
    add(list, "dt", {}, name);
    add(list, "dd", { class: kind, id: `fact-${name.toLowerCase()}` }, text);
  };
  fact("Cell", `row ${row + 1}, column ${col + 1}`);
  fact("Heading", bounced ? `${heading}, after a bounce` : heading);
  if (value) {
    fact("Score", `${value} × ${size} ${size === 1 ? "cell" : "cells"}`);
    fact("Turn", `${faces.bottom} ${"<=>"[1 + Math.sign(faces.bottom - value)]} ${value}: ${turn}`);
  }
  fact("Total", total ?? 0);
  if (actual) fact("Actual", actual, actual === `${total}` ? "" : "wrong");
}

/** @type {(parent: Element, scene: object) => Player} */
function drawDice(parent, { cells, start, moves, count, wrong, differ, caveat }) {
  const places = [start, ...moves];
  const map = addMap(parent, cells);
  const scored = add(map, "g", { class: "scored" });
  const [trail, recent] = ["trail", "recent"].map((kind) => add(map, "polyline", { class: kind }));
  const square = (kind, inset) => add(map, "rect", { class: kind, x: inset, y: inset, width: 100 - 2 * inset, height: 100 - 2 * inset, rx: 14 });
  const put = (element, { row, col }) => element.setAttribute("transform", `translate(${100 * col} ${100 * row})`);
  if (wrong) put(square("culprit", 3), places[wrong]);
  const die = square("die", 14);

  const side = add(parent, "div", { class: "side" });
  const net = add(side, "svg", { viewBox: "0 0 400 300", role: "img", "aria-label": "The die's faces" });
  const facts = add(side, "dl");
  if (caveat) add(parent, "p", { id: "caveat" }, caveat);

  const points = (from, to) => places.slice(Math.max(0, from), to + 1).map(({ row, col }) => `${100 * col + 50},${100 * row + 50}`).join(" ");
  const show = (step) => {
    trail.setAttribute("points", points(0, step));
    recent.setAttribute("points", points(step - 6, step));
    put(die, places[step]);
    scored.replaceChildren();
    for (const [row, col] of step ? regionOf(cells, places[step]) : []) {
      add(scored, "rect", { x: 100 * col, y: 100 * row, width: 100, height: 100, "shape-rendering": "crispEdges" });
    }
    showFaces(net, places[step].faces);
    showFacts(facts, places[step]);
    const caption = `The right walk, ${step ? `move ${step} of ${count}` : "at its start"}`;
    return step === wrong ? `${caption}: the totals ${differ} here` : caption;
  };
  return { first: wrong ?? moves.length, last: moves.length, wrong, show };
}

