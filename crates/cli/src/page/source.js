// The source with its suspects marked, and the fix as a diff.

/** @type {(parent: Element, location: { opening: string, closing: string, suspects: number[], lines: string[], fix: ?object }) => void} */
function drawLocation(parent, { opening, closing, suspects, lines, fix }) {
  parent.hidden = false;
  const digits = `${lines.length}`.length + 2;
  add(parent, "h2", {}, opening);
  if (fix) {
    const diff = addListing(parent, "fix", digits);
    addLine(diff, `${fix.line} -`, "removed", fix.before);
    addLine(diff, `${fix.line} +`, "added", fix.after);
  }
  add(parent, "p", {}, closing);
  if (suspects.length === 0) return;
  const source = addListing(parent, "source", digits);
  lines.forEach((line, at) => {
    const rank = suspects.indexOf(at + 1);
    const kind = rank < 0 ? "" : rank === 0 ? "suspect likeliest" : "suspect";
    addLine(source, `${rank < 0 ? "" : "▶ "}${at + 1}`, kind, line);
  });
  centre(source, source.querySelector(".likeliest"));
}
