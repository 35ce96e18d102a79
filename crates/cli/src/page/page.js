// The frame of the page. Text from the run is only ever added as text nodes.

/** @typedef {{ first: number, last: number, wrong: ?number, show: (step: number) => string }} Player */

/** @type {(parent: Element, tag: string, attributes?: object, text?: string | number) => Element} */
function add(parent, tag, attributes = {}, text = "") {
  const inPicture = tag === "svg" || parent instanceof SVGElement;
  const element = inPicture
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

/** @type {(id: string) => HTMLElement} */
const byId = (id) => document.getElementById(id);

/** @type {(id: string, title: string, text: ?string, options?: { copy?: boolean, wide?: boolean, place?: string, clipped?: string, evenEmpty?: boolean }) => void} */
function addText(id, title, text, { copy = false, wide = false, place = "texts", clipped = "", evenEmpty = false } = {}) {
  if (!text && !(text === "" && evenEmpty)) return;
  const section = add(byId(place), "section", { class: wide ? "wide" : "" });
  const bar = add(section, "div", { class: "bar" });
  add(bar, "h2", {}, title);
  const block = add(section, "pre", { id, tabindex: 0 }, text);
  if (clipped) add(section, "p", { class: "clipped" }, clipped);
  if (!copy) return;
  const button = add(bar, "button", { id: `copy-${id}` }, "Copy");
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(block);
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
  };
}

/** @type {(rules: string[]) => void} */
function addUnread(rules) {
  const section = add(byId("judged"), "section");
  add(add(section, "div", { class: "bar" }), "h2", {}, "Rules that were not read");
  const list = add(section, "ul", { id: "unread" });
  for (const rule of rules) add(list, "li", {}, rule);
}

/** The index of the line that names a crash, or -1. @type {(lines: string[]) => number} */
function tellingLine(lines) {
  // Frames and quoted source are indented in every language, and may have these words too.
  const isOwn = (line) => /^\S/.test(line);
  // Python's exception, which may have any name, follows its frames.
  const traceback = lines.lastIndexOf("Traceback (most recent call last):");
  if (traceback >= 0) return lines.findIndex((line, at) => at > traceback && isOwn(line));
  const names = /Error\b|Exception\b|^Caused by: |Sanitizer: |runtime error|panicked at|Assertion|^terminate called/;
  return lines.findLastIndex((line) => isOwn(line) && names.test(line));
}

/** Marks the line that names the crash and scrolls to it, or else to the end. @type {(errors: Element) => void} */
function showCrash(errors) {
  const lines = errors.textContent.split("\n");
  const at = tellingLine(lines);
  if (at < 0) return errors.scrollTo(0, errors.scrollHeight);
  errors.textContent = [...lines.slice(0, at), ""].join("\n");
  const mark = add(errors, "mark", {}, lines[at]);
  errors.append(["", ...lines.slice(at + 1)].join("\n"));
  // A message taller than the box shows its start.
  errors.scrollTop = mark.offsetTop - Math.max(0, errors.clientHeight - mark.offsetHeight) / 2;
}

/** @type {(player: Player) => void} */
function play({ first, last, wrong, show }) {
  const slider = byId("slider");
  const go = (step) => {
    const shown = Math.max(0, Math.min(last, step));
    slider.value = shown;
    byId("caption").textContent = show(shown);
    byId("caption").classList.toggle("wrong", shown === wrong);
  };
  const by = (steps) => go(slider.valueAsNumber + steps);
  slider.max = last;
  slider.oninput = () => by(0);
  byId("back").onclick = () => by(-1);
  byId("forward").onclick = () => by(1);
  byId("to-wrong").hidden = wrong === null;
  byId("to-wrong").onclick = () => go(wrong);
  document.addEventListener("keydown", (event) => {
    const steps = { ArrowLeft: -1, ArrowRight: 1, Home: -last, End: last }[event.key];
    if (steps === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    // A text box that has the focus scrolls by these keys.
    if (event.target.closest?.("pre, textarea")) return;
    event.preventDefault();
    by(steps);
  });
  byId("player").hidden = false;
  go(first);
}

const report = JSON.parse(byId("data").textContent);
document.title = `${report.verdict}: ${report.file ? `${report.file}, ` : ""}${report.subject}`;
byId("file").textContent = report.file;
byId("verdict").textContent = report.verdict;
byId("verdict").className = report.verdict;
byId("subject").textContent = report.subject;
byId("introduction").textContent = report.introduction;
byId("row").textContent = report.row ?? "";
byId("usage").textContent = report.usage ?? "";
for (const doubt of report.doubts ?? []) add(byId("doubts"), "p", {}, doubt);
for (const reason of report.reasons) add(byId("reasons"), "p", {}, reason);

const painters = { tiles: drawTiles, dice: drawDice, best_tile: drawBestTile };
if (report.growth) drawGrowth(byId("growth"), report.growth);
if (report.location) drawLocation(byId("location"), report.location);
if (report.scene?.kind === "outputs") drawOutputs(byId("outputs"), report.scene);
else if (report.scene) play(painters[report.scene.kind](byId("scene"), report.scene));

const exercised = report.exercised.map(([event, count]) => `${count.toLocaleString("en").padStart(13)} ${event}`);
// An input that may break an unread rule is for the reader to judge, so it comes first, beside those rules.
const hasUnread = report.unread?.length > 0;
addText("input", "Input", report.input, { copy: true, wide: Boolean(report.lines), place: hasUnread ? "judged" : "texts" });
if (hasUnread) addUnread(report.unread);
addText("lines", "Input, line by line", report.lines, { wide: true });
const omission = (shown) => (shown?.omitted ? `Clipped: ${shown.omitted.toLocaleString("en")} more characters are not shown.` : "");
const stopped = report.isCut ? "Clipped: the program was stopped, and only the start of its output is kept." : "";
addText("expected", "Expected output", report.expected?.text, { evenEmpty: true, clipped: omission(report.expected) });
addText("actual", "Actual output", report.actual?.text, { evenEmpty: true, clipped: stopped || omission(report.actual) });
addText("errors", "Standard error", report.errors.text, { wide: true, place: report.crashed ? "trace" : "texts", clipped: omission(report.errors) });
if (report.verdict !== "compile-error" && report.crashed && report.errors.text) showCrash(byId("errors"));
addText("exercised", "What the cases exercised", exercised.join("\n"), { wide: true });
addText("replay", "Inspect the case; to keep it, add --save", report.replay, { copy: true, wide: true });
addText("command", "Repeat the run", report.command, { copy: true, wide: true });
