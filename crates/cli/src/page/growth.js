// The timings of a slow shape, as a table and as a plot on two logarithmic axes.

/** @typedef {{ size: string, measure: number, seconds: number, isStopped: boolean }} Timing */

/** Maps the range of the values, by their logarithms, to a range of pixels. @type {(values: number[], from: number, to: number) => (value: number) => number} */
function logScale(values, from, to) {
  const log = (value) => Math.log(Math.max(value, 1e-3));
  const least = Math.min(...values.map(log));
  const span = Math.max(...values.map(log)) - least || 1;
  return (value) => from + ((to - from) * (log(value) - least)) / span;
}

/** @type {(parent: Element, growth: { measure: string, limit: number, timings: Timing[] }) => void} */
function drawGrowth(parent, { measure, limit, timings }) {
  parent.hidden = false;
  const plot = add(parent, "svg", { viewBox: "0 0 400 220", role: "img", "aria-label": `The time against ${measure}` });
  const x = logScale(timings.map((timing) => timing.measure), 70, 360);
  const y = logScale([limit, ...timings.map((timing) => timing.seconds)], 170, 20);
  const seconds = (timing) => `${timing.isStopped ? "over " : ""}${timing.seconds.toFixed(2)} s`;
  add(plot, "line", { class: "axis", x1: 20, x2: 390, y1: 182, y2: 182 });
  add(plot, "line", { class: "limit", x1: 20, x2: 390, y1: y(limit), y2: y(limit) });
  add(plot, "text", { x: 60, y: y(limit) - 9 }, `The limit, ${limit} s`);
  add(plot, "text", { x: 205, y: 214 }, `${measure}; both axes are logarithmic`);
  add(plot, "polyline", { points: timings.map((timing) => `${x(timing.measure)},${y(timing.seconds)}`).join(" ") });
  for (const timing of timings) {
    const dot = add(plot, "circle", { class: timing.isStopped ? "stopped" : "", cx: x(timing.measure), cy: y(timing.seconds), r: 4 });
    add(dot, "title", {}, `${timing.size}: ${seconds(timing)}`);
  }
  for (const timing of [timings[0], timings.at(-1)]) {
    const size = timing.measure.toLocaleString("en", { notation: "compact" });
    add(plot, "text", { x: x(timing.measure), y: 196 }, size);
  }
  const table = add(parent, "table", { id: "timings" });
  for (const timing of timings) {
    const row = add(table, "tr");
    add(row, "td", {}, timing.size);
    add(row, "td", {}, seconds(timing));
  }
}
