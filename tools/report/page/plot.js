// Error against bits, on a logarithmic scale: the recommended codec, a few rivals, and any others
// that the reader asks for.

/**
 * @typedef {{bits: number, value: number}} Plotted
 * @typedef {{name: string, colour: string, points: Plotted[], kind: string}} Line
 * @typedef {{x: (bits: number) => number, y: (value: number) => number, ticks: number[],
 *            top: number, bottom: number}} Axes
 */

const RIVALS = 3;
const COLOURS = 8;
const LABEL_HEIGHT = 15;

const plot = {
  /** @type {Map<string, boolean>} By a codec's name. */ requests: new Map(),
  /** @type {Line[]} */ lines: [],
  /** @type {Axes} */ axes: null,
  /** @type {?number} The size whose values are shown. */ cursor: null,
};

/** @type {(tag: string, attributes?: object, ...children: (Node|string)[]) => SVGElement} */
const shape = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(byId("plot").namespaceURI, tag), attributes, children);

const isRatio = () => picked("plot-scale") === "ratio";
/** @param {number|string} value */
const withUnit = (value) => `${value}${isRatio() ? "×" : "°"}`;

/** In the measure and unit that are picked. @type {(curve: Form[]) => Plotted[]} */
function plotted(curve) {
  const measure = picked("plot-measure");
  return curve.map(({ stored_bits: bits, [measure]: value }) => ({
    bits,
    value: isRatio() ? value / boundAt(bits)[measure] : value,
  }));
}

/** The table's first row, and the next few that would not lie on top of one another. */
function usualCodecs() {
  const apart = [];
  for (const [entry] of tableRows())
    if (!apart.length || entry.figures.max_deg > 1.15 * apart.at(-1).figures.max_deg)
      apart.push(entry);
  const found = apart.length ? apart.map(({ codec }) => codec) : state.plan.codecs;
  return found.slice(0, 1 + RIVALS);
}

/** The usual ones first, so that they keep their colours. @returns {Codec[]} */
function plottedCodecs() {
  const { codecs } = state.plan;
  const asked = [...plot.requests.keys()].map((name) => codecs.find((c) => c.name === name));
  return [...new Set([...usualCodecs(), ...asked, state.chosen])].filter(
    (codec) => codec?.forms.length && plot.requests.get(codec.name) !== false,
  );
}

/** @type {(width: number, height: number, labelRoom: number) => Axes} */
function axesFor(width, height, labelRoom) {
  const values = plot.lines.flatMap((line) => line.points.map(({ value }) => value));
  const least = Math.max(Math.min(...values), isRatio() ? 0.01 : 1e-5);
  const [low, high] = [Math.log(least / 1.3), Math.log(Math.max(...values) * 1.3)];
  const steps = high - low > 6 ? [1] : high - low > 3 ? [1, 2, 5] : [1, 1.5, 2, 3, 4, 5, 7];
  const ticks = Array.from({ length: 14 }, (_, i) => steps.map((s) => Number(`${s}e${i - 8}`)));
  const [left, top, bottom] = [54, 20, height - 40];
  return {
    x: (bits) => left + ((bits - 8) / 24) * (width - left - labelRoom),
    y: (value) => top + Math.min((high - Math.log(value)) / (high - low), 1) * (bottom - top),
    ticks: ticks.flat().filter((tick) => Math.log(tick) >= low && Math.log(tick) <= high),
    top,
    bottom,
  };
}

/** @type {(axes: Axes) => SVGElement[]} */
function grid({ x, y, ticks, top, bottom }) {
  const middle = { "text-anchor": "middle" };
  return [
    ...ticks.flatMap((tick) => [
      shape("line", { class: "grid", x1: x(8), x2: x(32), y1: y(tick), y2: y(tick) }),
      shape("text", { x: x(8) - 8, y: y(tick) + 4, "text-anchor": "end" }, withUnit(tick)),
    ]),
    ...[8, 12, 16, 20, 24, 28, 32].flatMap((bits) => [
      shape("line", { class: "grid", x1: x(bits), x2: x(bits), y1: top, y2: bottom }),
      shape("text", { ...middle, x: x(bits), y: bottom + 17 }, String(bits)),
    ]),
    shape("text", { ...middle, x: x(20), y: bottom + 36 }, "bits stored for one normal"),
  ];
}

/** Shades what the question rules out. @type {(axes: Axes) => SVGElement[]} */
function limits({ x, y, top, bottom }) {
  const { budget, maxError } = state;
  const box = (left, right, low) =>
    shape("rect", { class: "beyond", x: left, y: top, width: right - left, height: low - top });
  const marks = [box(x(budget), x(32), bottom)];
  if (budget < 32) {
    const anchor = budget > 20 ? "end" : "start";
    marks.push(shape("text", { x: x(budget), y: top - 6, "text-anchor": anchor }, "budget"));
  }
  if (maxError !== null && !isRatio() && picked("plot-measure") === "max_deg" && y(maxError) > top)
    marks.push(
      box(x(8), x(budget), y(maxError)),
      shape("text", { x: x(8) + 6, y: y(maxError) - 5 }, `limit ${maxError}°`),
    );
  return marks;
}

/** Each at the end of its line, moved just enough to clear the others. @returns {number[]} */
function labelHeights() {
  const heights = plot.lines.map((line) => plot.axes.y(line.points.at(-1).value));
  const ends = plot.lines.map((line) => line.points.at(-1).bits);
  const falling = [...heights.keys()].sort((a, b) => heights[b] - heights[a]);
  for (const [rank, i] of falling.entries())
    for (const below of falling.slice(0, rank))
      if (Math.abs(ends[i] - ends[below]) < 6)
        heights[i] = Math.min(heights[i], heights[below] - LABEL_HEIGHT);
  return heights;
}

/** @type {(line: Line, labelHeight: number, letters: number) => SVGElement} */
function curveOf({ name, colour, points, kind }, labelHeight, letters) {
  const { x, y } = plot.axes;
  const [endX, endY] = [x(points.at(-1).bits), y(points.at(-1).value)];
  const text = name.length > letters ? `${name.slice(0, letters - 1)}…` : name;
  const dots = kind === "bound" ? [] : points;
  return shape(
    "g",
    { class: `curve ${kind}`, style: `color: ${colour}` },
    shape("polyline", { points: points.map((at) => `${x(at.bits)},${y(at.value)}`).join(" ") }),
    ...dots.map((at) => shape("circle", { cx: x(at.bits), cy: y(at.value), r: 2.5 })),
    shape("line", { x1: endX + 5, y1: endY, x2: endX + 13, y2: labelHeight }),
    shape("text", { x: endX + 16, y: labelHeight + 4 }, text),
  );
}

function recommendedRing() {
  const codec = state.plan.codecs[state.recommended?.codec];
  const form = codec && fittingForm(codec);
  if (!form || !plottedCodecs().includes(codec)) return [];
  const [{ bits, value }] = plotted([figuresOf(codec, form)]);
  return [shape("circle", { class: "ring", cx: plot.axes.x(bits), cy: plot.axes.y(value), r: 8 })];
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
  const { x, y, top, bottom } = plot.axes;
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
      element("span", {}, withUnit(rounded(value))),
    );
  }
  // The lines fall to the right, which leaves room above them there, and below them on the left.
  const { offsetWidth: width, offsetHeight: height } = byId("readout");
  const fitsRight = x(bits) + 12 + width <= byId("plot").clientWidth && bits <= 26;
  byId("readout").style.left = `${Math.max(fitsRight ? x(bits) + 12 : x(bits) - 12 - width, 0)}px`;
  byId("readout").style.top = `${bits < 16 ? Math.max(bottom - 8 - height, 0) : top + 8}px`;
}

function drawPlot() {
  const { codecs } = state.plan;
  const shown = plottedCodecs();
  const colourOf = (codec) => `var(--line-${shown.indexOf(codec) % COLOURS})`;
  plot.lines = [
    { name: "bound", colour: "var(--faint)", points: plotted(report.bounds), kind: "bound" },
    ...shown.map((codec) => ({
      name: shortName(codec, codecs),
      colour: colourOf(codec),
      points: plotted(codec.forms.map((form) => figuresOf(codec, form))),
      kind: codec === state.chosen ? "chosen" : "",
    })),
  ];
  const width = byId("plot").clientWidth;
  const height = Math.max(Math.min(460, width / 2), 340, 60 + LABEL_HEIGHT * 2 * plot.lines.length);
  const longest = Math.max(...plot.lines.map(({ name }) => name.length));
  const letters = Math.min(longest, Math.floor(width / 35));
  plot.axes = axesFor(width, height, 20 + 7.5 * letters);
  const heights = labelHeights();
  byId("plot").setAttribute("height", height);
  byId("plot").replaceChildren(
    ...limits(plot.axes),
    ...grid(plot.axes),
    ...plot.lines.map((line, i) => curveOf(line, heights[i], letters)).reverse(),
    ...recommendedRing(),
    shape("g", { id: "cursor" }),
  );
  moveCursor(null);
  for (const each of byId("plot-codecs").querySelectorAll("[data-codec]")) {
    const codec = codecs[each.dataset.codec];
    each.ariaPressed = String(shown.includes(codec));
    each.style.setProperty("--swatch", shown.includes(codec) ? colourOf(codec) : "");
  }
}

/** @type {(codecs: Codec[], isShown: boolean) => void} */
function request(codecs, isShown) {
  for (const codec of codecs) plot.requests.set(codec.name, isShown);
  drawPlot();
}

function showPlotButtons() {
  const { codecs } = state.plan;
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
    ...codecs.flatMap((codec, i) => (codec.forms.length ? [toggle(codec, i)] : [])),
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
  const { x } = plot.axes;
  const across = event.clientX - byId("plot").getBoundingClientRect().left;
  moveCursor(8 + (24 * (across - x(8))) / (x(32) - x(8)));
}

function setUpPlot() {
  const hasFocus = () => document.activeElement === byId("plot");
  byId("plot").addEventListener("pointerdown", followPointer);
  byId("plot").addEventListener("pointermove", followPointer);
  byId("plot").addEventListener("pointerleave", () => hasFocus() || moveCursor(null));
  byId("plot").addEventListener("keydown", stepCursor);
  byId("chart").addEventListener("focusin", () => moveCursor(plot.cursor ?? state.size));
  byId("chart").addEventListener("focusout", () => moveCursor(null));
  byId("plot-measure").addEventListener("change", drawPlot);
  byId("plot-scale").addEventListener("change", drawPlot);
  document.addEventListener("answer", showPlotButtons);
  document.addEventListener("choice", drawPlot);
  addEventListener("resize", drawPlot);
}

setUpPlot();
