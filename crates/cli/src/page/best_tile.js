// The best tile: a best sequence of moves, board by board.

/** @type {(parent: Element, scene: { boards: [string, string[][]][], merges: number[][][], sentence: string }) => Player} */
function drawBestTile(parent, { boards, merges, sentence }) {
  const show = (step) => {
    const [title, cells] = boards[step];
    const largest = Math.max(...cells.flat().map(Number));
    const merged = new Set(merges[step - 1]?.map(String));
    parent.replaceChildren();
    add(parent, "p", { id: "sentence" }, `${sentence} A green frame marks the largest tile, and a blue one a merge.`);
    const board = addBoard(parent, title, cells.length);
    if (cells.length > 6) {
      // At this width the digits can be read, and a narrow screen scrolls.
      board.parentElement.classList.add("large");
      board.style.width = `${48 * cells.length}px`;
    }
    cells.forEach((values, row) => values.forEach((value, col) => {
      if (value === "0") return;
      const tile = addTile(board, value, [row, col], merged.has(`${row},${col}`));
      if (Number(value) === largest) addSquare(tile, "best");
    }));
    return `${step ? `Move ${step} of ${boards.length - 1}` : "The start"} of a best sequence: the largest tile is ${largest}`;
  };
  return { first: 0, last: boards.length - 1, wrong: null, show };
}
