// Error against bits, on a logarithmic scale: the recommended codec, a few rivals, and any others
// that the reader asks for.

import {
  button, byId, element, filled, picked, report, rounded, roundedUp, shortName,
} from "./common.js";
import { formsAtSize, state } from "./need.js";

/**
 * @typedef {{bits: number, value: number}} Plotted
 * @typedef {{name: string, colour: string, points: Plotted[], kind: string}} Line
 * @typedef {{x: (bits: number) => number, y: (value: number) => number, ticks: number[],
 *            left: number, right: number, top: number, bottom: number}} Axes
 */

const RIVALS = 3;
const NEARBY_BITS = 4;
const COLOURS = 8;
const LABEL_HEIGHT = 15;

const plot = {
  /** @type {Map<Codec, boolean>} */ requests: new Map(),
  /** @type {Line[]} */ lines: [],
  /** The sizes at its two ends. */ span: [8, 32],
  /** @type {Axes} */ axes: null,
  /** @type {?number} The size whose values are shown. */ cursor: null,
};

/** @type {(tag: string, attributes?: object, ...children: (Node|string)[]) => SVGElement} */
const shape = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(byId("plot").namespaceURI, tag), attributes, children);

const isRatio = () => picked("plot-scale") === "ratio";
/** @param {number|string} value */
const withUnit = (value) => `${value}${isRatio() ? "×" : "°"}`;

/** @param {number} bits */
const boundAt = (bits) => report.bounds.find((bound) => bound.stored_bits === bits);

/** Its best form of each size, or there a pick, by rising size. @type {(codec: Codec) => Form[]} */
function formsOf(codec) {
  const { plan, recommended, other } = state;
  const best = plan.tables.flatMap(({ shortlist, rest }) => [...shortlist, ...rest]);
  const own = [...best.map((i) => plan.forms[i]), other, recommended].filter(
    (form) => report.codecs[form?.codec] === codec,
  );
  return [...new Map(own.map((form) => [form.stored_bits, form])).values()].sort(
    (a, b) => a.stored_bits - b.stored_bits,
  );
}

const sizesOfUse = () => [...new Set(state.plan.forms.map((form) => form.stored_bits))];
/** Other uses have only a few, and a line would promise those between. */
const hasEverySize = () => state.plan.use === "any" && !state.plan.mixes;

/** In the measure and unit that are picked. @type {(curve: Form[]) => Plotted[]} */
function plotted(curve) {
  const measure = picked("plot-measure");
  return curve
    .filter(({ stored_bits: bits }) => bits >= plot.span[0] && bits <= plot.span[1])
    .map(({ stored_bits: bits, [measure]: value }) => ({
      bits,
      value: isRatio() ? value / boundAt(bits)[measure] : value,
    }));
}

/** A few bits around the table's size, where rivals lie apart, and at least the next sizes that
 * this use has. @returns {[number, number]} */
function nearbySizes() {
  const { size } = state;
  const sizes = sizesOfUse();
  const below = sizes.filter((bits) => bits < size);
  const above = sizes.filter((bits) => bits > size);
  const low = below.length ? Math.min(size - NEARBY_BITS, Math.max(...below)) : size;
  const high = above.length ? Math.max(size + NEARBY_BITS, Math.min(...above)) : size;
  return low === high ? [8, 32] : [Math.max(low, 8), Math.min(high, 32)];
}

/** The usual ones first, so that they keep their colours. @returns {Codec[]} */
function plottedCodecs() {
  const { shortlist } = formsAtSize();
  const usual = (shortlist.length ? shortlist : [state.miss]).slice(0, 1 + RIVALS);
  const codecOf = (form) => report.codecs[form.codec];
  const wanted = [...usual.map(codecOf), ...plot.requests.keys(), codecOf(state.chosen)];
  return [...new Set(wanted)].filter(
    (codec) => formsOf(codec).length && plot.requests.get(codec) !== false,
  );
}

/** @type {(width: number, height: number, labelRoom: number) => Axes} */
function axesFor(width, height, labelRoom) {
  const values = plot.lines.flatMap((line) => line.points.map(({ value }) => value));
  const least = Math.max(Math.min(...values), isRatio() ? 0.01 : 1e-5);
  const [low, high] = [Math.log(least / 1.3), Math.log(Math.max(...values) * 1.3)];
  const steps = high - low > 6 ? [1] : high - low > 3 ? [1, 2, 5] : [1, 1.5, 2, 3, 4, 5, 7];
  const ticks = Array.from({ length: 14 }, (_, i) => steps.map((s) => Number(`${s}e${i - 8}`)));
  const [left, right, top, bottom] = [54, Math.max(width - labelRoom, 100), 20, height - 40];
  const [first, last] = plot.span;
  return {
    x: (bits) => left + Math.min(Math.max((bits - first) / (last - first), 0), 1) * (right - left),
    y: (value) => top + Math.min((high - Math.log(value)) / (high - low), 1) * (bottom - top),
    ticks: ticks.flat().filter((tick) => Math.log(tick) >= low && Math.log(tick) <= high),
    left,
    right,
    top,
    bottom,
  };
}

/** @type {(axes: Axes) => SVGElement[]} */
function grid({ x, y, ticks, left, right, top, bottom }) {
  const [first, last] = plot.span;
  const step = !hasEverySize() ? 1 : last - first > 12 ? 4 : 2;
  const sizes = (hasEverySize() ? report.bounds.map((at) => at.stored_bits) : sizesOfUse()).filter(
    (bits) => bits >= first && bits <= last && bits % step === 0,
  );
  const middle = { "text-anchor": "middle" };
  return [
    ...ticks.flatMap((tick) => [
      shape("line", { class: "grid", x1: left, x2: right, y1: y(tick), y2: y(tick) }),
      shape("text", { x: left - 8, y: y(tick) + 4, "text-anchor": "end" }, withUnit(tick)),
    ]),
    ...sizes.flatMap((bits) => [
      shape("line", { class: "grid", x1: x(bits), x2: x(bits), y1: top, y2: bottom }),
      shape("text", { ...middle, x: x(bits), y: bottom + 17 }, String(bits)),
    ]),
    shape(
      "text",
      { ...middle, x: (left + right) / 2, y: bottom + 36 },
      "bits stored for one normal",
    ),
  ];
}

/** Shades what the question rules out. @type {(axes: Axes) => SVGElement[]} */
function limits({ x, y, left, right, top, bottom }) {
  const { budget, maxError } = state;
  const box = (from, to, low) =>
    shape("rect", { class: "beyond", x: from, y: top, width: to - from, height: low - top });
  const marks = [box(x(budget), right, bottom)];
  if (x(budget) < right) marks.push(shape("text", { x: x(budget), y: top - 6 }, "over budget"));
  if (maxError !== null && !isRatio() && picked("plot-measure") === "promised_deg" && y(maxError) > top)
    marks.push(
      box(left, x(budget), y(maxError)),
      shape("text", { x: left + 6, y: y(maxError) - 5 }, `over ${maxError}°`),
    );
  return marks;
}

/** Each at the end of its line, moved just enough to clear the others.
 * @type {(labelRoom: number) => number[]} */
function labelHeights(labelRoom) {
  const heights = plot.lines.map((line) => plot.axes.y(line.points.at(-1).value));
  const ends = plot.lines.map((line) => plot.axes.x(line.points.at(-1).bits));
  const falling = [...heights.keys()].sort((a, b) => heights[b] - heights[a]);
  for (const [rank, i] of falling.entries())
    for (const below of falling.slice(0, rank))
      if (Math.abs(ends[i] - ends[below]) < labelRoom)
        heights[i] = Math.min(heights[i], heights[below] - LABEL_HEIGHT);
  return heights;
}

/** @type {(line: Line, labelHeight: number, letters: number) => SVGElement} */
function curveOf({ name, colour, points, kind }, labelHeight, letters) {
  const { x, y } = plot.axes;
  const [endX, endY] = [x(points.at(-1).bits), y(points.at(-1).value)];
  const text = name.length > letters ? `${name.slice(0, letters - 1)}…` : name;
  const dots = kind === "bound" ? [] : points;
  const joined = kind === "bound" || hasEverySize() ? points : [];
  const r = joined.length ? 2.5 : 4;
  return shape(
    "g",
    { class: `curve ${kind}`, style: `color: ${colour}` },
    shape("polyline", { points: joined.map((at) => `${x(at.bits)},${y(at.value)}`).join(" ") }),
    ...dots.map((at) => shape("circle", { cx: x(at.bits), cy: y(at.value), r })),
    shape("line", { x1: endX + 5, y1: endY, x2: endX + 13, y2: labelHeight }),
    shape("text", { x: endX + 16, y: labelHeight + 4 }, text),
  );
}

function recommendedRing() {
  const form = state.recommended;
  if (!form || !plottedCodecs().includes(report.codecs[form.codec])) return [];
  return plotted([form]).map(({ bits, value }) =>
    shape("circle", { class: "ring", cx: plot.axes.x(bits), cy: plot.axes.y(value), r: 8 }),
  );
}

const plottedSizes = () =>
  [...new Set(plot.lines.slice(1).flatMap(({ points }) => points.map(({ bits }) => bits)))].sort(
    (a, b) => a - b,
  );

/** Shows the values at the nearest size that has any. @param {?number} wanted */
function moveCursor(wanted) {
  const [nearest] = plottedSizes().sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted));
  const bits = (plot.cursor = wanted === null ? null : (nearest ?? null));
  byId("cursor").replaceChildren();
  byId("readout").replaceChildren();
  if (bits === null) return;
  const { x, y, left, right, top, bottom } = plot.axes;
  const format = picked("plot-measure") === "promised_deg" && !isRatio() ? roundedUp : rounded;
  byId("cursor").append(shape("line", { x1: x(bits), x2: x(bits), y1: top, y2: bottom }));
  byId("readout").append(element("b", {}, `${bits} bits`));
  const here = plot.lines
    .map((line) => ({ ...line, ...line.points.find((at) => at.bits === bits) }))
    .filter((line) => "value" in line)
    .sort((a, b) => b.value - a.value);
  for (const { name, colour, value } of here) {
    const style = `color: ${colour}`;
    byId("cursor").append(shape("circle", { cx: x(bits), cy: y(value), r: 4.5, style }));
    byId("readout").append(
      element("span", { style }, name),
      element("span", {}, withUnit(format(value))),
    );
  }
  // The lines fall to the right, which leaves room above them there, and below them on the left.
  const { offsetWidth: width, offsetHeight: height } = byId("readout");
  const across = (x(bits) - left) / (right - left);
  const fitsRight = x(bits) + 12 + width <= byId("plot").clientWidth && across <= 0.75;
  byId("readout").style.left = `${Math.max(fitsRight ? x(bits) + 12 : x(bits) - 12 - width, 0)}px`;
  byId("readout").style.top = `${across < 0.3 ? Math.max(bottom - 8 - height, 0) : top + 8}px`;
}

function drawPlot() {
  const { codecs } = report;
  plot.span = picked("plot-span") === "all" ? [8, 32] : nearbySizes();
  const shown = plottedCodecs();
  const colourOf = (codec) => `var(--line-${shown.indexOf(codec) % COLOURS})`;
  plot.lines = [
    { name: "bound", colour: "var(--faint)", points: plotted(report.bounds), kind: "bound" },
    ...shown.map((codec) => ({
      name: shortName(codec, codecs),
      colour: colourOf(codec),
      points: plotted(formsOf(codec)),
      kind: codec === codecs[state.chosen.codec] ? "chosen" : "",
    })),
  ].filter(({ points }) => points.length);
  const width = byId("plot").clientWidth;
  const height = Math.max(Math.min(460, width / 2), 340, 60 + LABEL_HEIGHT * 2 * plot.lines.length);
  const longest = Math.max(...plot.lines.map(({ name }) => name.length));
  const letters = Math.min(longest, Math.floor(width / 35));
  const labelRoom = 20 + 7.5 * letters;
  plot.axes = axesFor(width, height, labelRoom);
  const heights = labelHeights(labelRoom);
  byId("plot").setAttribute("height", height);
  byId("plot").replaceChildren(
    ...limits(plot.axes),
    ...grid(plot.axes),
    ...plot.lines.map((line, i) => curveOf(line, heights[i], letters)).reverse(),
    ...recommendedRing(),
    shape("g", { id: "cursor" }),
  );
  moveCursor(document.activeElement === byId("plot") ? plot.cursor : null);
  for (const each of byId("plot-codecs").querySelectorAll("[data-codec]")) {
    const codec = codecs[each.dataset.codec];
    each.ariaPressed = String(shown.includes(codec));
    each.style.setProperty("--swatch", shown.includes(codec) ? colourOf(codec) : "");
  }
}

/** @type {(codecs: Codec[], isShown: boolean) => void} */
function request(codecs, isShown) {
  for (const codec of codecs) plot.requests.set(codec, isShown);
  const liesOutside = (forms) => forms.length && !plotted(forms).length;
  if (isShown && codecs.map(formsOf).some(liesOutside))
    byId("plot-span").querySelector("[value=all]").checked = true;
  drawPlot();
}

function showPlotButtons() {
  const { codecs } = report;
  const toggle = (codec, i) =>
    button(
      () => request([codec], !plottedCodecs().includes(codec)),
      { "data-codec": i },
      shortName(codec, codecs),
    );
  const reset = () => {
    plot.requests.clear();
    drawPlot();
  };
  byId("plot-codecs").replaceChildren(
    ...codecs.flatMap((codec, i) => (formsOf(codec).length ? [toggle(codec, i)] : [])),
    button(() => request(codecs, true), { id: "plot-all", class: "button" }, "All"),
    button(reset, { id: "plot-reset", class: "button" }, "Reset"),
  );
}

/** @param {KeyboardEvent} event */
function stepCursor(event) {
  const sizes = plottedSizes();
  const at = sizes.indexOf(plot.cursor);
  const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: sizes.length - 1 }[event.key];
  if (event.key === "Escape") moveCursor(null);
  if (next === undefined) return;
  event.preventDefault();
  moveCursor(sizes[next] ?? plot.cursor ?? state.size);
}

/** @param {PointerEvent} event */
function followPointer(event) {
  const { left, right } = plot.axes;
  const [first, last] = plot.span;
  const across = event.clientX - byId("plot").getBoundingClientRect().left;
  moveCursor(first + ((last - first) * (across - left)) / (right - left));
}

function setUpPlot() {
  const hasFocus = () => document.activeElement === byId("plot");
  // A finger has left again before its tap gives the focus, and only then comes the click.
  byId("plot").addEventListener("click", followPointer);
  byId("plot").addEventListener("pointermove", followPointer);
  byId("plot").addEventListener("pointerleave", () => hasFocus() || moveCursor(null));
  byId("plot").addEventListener("keydown", stepCursor);
  byId("chart").addEventListener("focusin", () => moveCursor(plot.cursor ?? state.size));
  byId("chart").addEventListener("focusout", () => moveCursor(null));
  byId("plot-controls").addEventListener("change", drawPlot);
  document.addEventListener("answer", showPlotButtons);
  document.addEventListener("choice", drawPlot);
  addEventListener("resize", drawPlot);
}

setUpPlot();
