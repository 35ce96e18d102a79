// A described problem's two outputs, side by side at their first difference.

/** A box of numbered lines. @type {(parent: Element, id: string, digits: number) => Element} */
function addListing(parent, id, digits) {
  return add(parent, "pre", { id, class: "listing", tabindex: 0, style: `--gutter: ${digits + 2}ch` });
}

/** Returns the element for the line's text. @type {(listing: Element, label: string | number, kind?: string, text?: string) => Element} */
function addLine(listing, label, kind = "", text = "") {
  return add(add(listing, "div", { class: kind, "data-label": label }), "span", {}, text);
}

/** @type {(listing: Element, line: ?Element) => void} */
function centre(listing, line) {
  if (line) listing.scrollTop = line.offsetTop - (listing.clientHeight - line.offsetHeight) / 2;
}

/** Each space gets a dot, and is still a space when it is copied. @type {(parent: Element, text: string) => void} */
function addSpaced(parent, text) {
  for (const part of text.split(/( )/)) {
    if (part === " ") add(parent, "span", { class: "space" }, part);
    else if (part) parent.append(part);
  }
}

/** @typedef {{ rows: [number, string, ?string, string][], lines: number }} Window */

/** @type {(parent: Element, scene: { expected: Window, actual: Window }) => void} */
function drawOutputs(parent, scene) {
  const listings = [["expected", "Expected"], ["actual", "Actual"]].map(([side, title]) => {
    const { rows, lines } = scene[side];
    const section = add(parent, "section");
    add(add(section, "div", { class: "bar" }), "h2", {}, `${title}, at the difference`);
    const listing = addListing(section, `at-${side}`, `${lines}`.length);
    for (const [number, before, difference, after] of rows) {
      const line = addLine(listing, number, difference === null ? "" : "differs");
      addSpaced(line, before);
      if (difference !== null) addSpaced(add(line, "mark"), difference);
      addSpaced(line, after);
    }
    const more = lines - (rows.at(-1)?.[0] ?? 0);
    if (more) addLine(listing, "", "gap", `… ${more.toLocaleString("en")} more ${more === 1 ? "line" : "lines"}`);
    return listing;
  });
  for (const listing of listings) centre(listing, listing.querySelector(".differs"));
}
