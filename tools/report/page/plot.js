// Error against bits, on a logarithmic scale.

/** @type {(tag: string, attributes?: object, ...children: (Node|string)[]) => SVGElement} */
const shape = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(byId("plot").namespaceURI, tag), attributes, children);

/** Steps of the golden angle keep neighbours apart. @param {Codec} codec */
const hueOf = (codec) => `--hue: ${(215 + 137.5 * codecs.indexOf(codec)) % 360}`;

/** @typedef {{bits: number, value: number}} Plotted */

/** In the measure and unit that are picked. @type {(curve: Point[]) => Plotted[]} */
function plotted(curve) {
  const measure = picked("plot-measure");
  const unit = (bits) =>
    picked("plot-scale") === "ratio" ? report.bound.find((at) => at.bits === bits)[measure] : 1;
  return curve
    .filter((point) => point[measure] >= 1e-6)
    .map((point) => ({ bits: point.bits, value: point[measure] / unit(point.bits) }));
}

/** @param {number} value */
const withUnit = (value) => `${value}${picked("plot-scale") === "ratio" ? "×" : "°"}`;

/** @typedef {{x: (bits: number) => number, y: (value: number) => number, ticks: number[]}} Axes */

/** @type {(width: number, height: number) => Axes} */
function axesFor(width, height) {
  const curves = [report.bound, ...codecs.map((codec) => codec.curve)];
  const values = curves.flatMap(plotted).map((point) => point.value);
  const ratio = picked("plot-scale") === "ratio";
  // The ratios that tell good codecs apart are small; the others may leave the plot.
  const most = Math.min(
    Math.max(...values),
    ratio ? 5 * Math.max(recommended.bound_ratio, 1) : 180,
  );
  const [low, high] = [Math.log(Math.min(...values) / 1.15), Math.log(most * 1.15)];
  const steps = high - low > 6 ? [1] : high - low > 3 ? [1, 2, 5] : [1, 1.5, 2, 3, 4, 5, 7];
  const ticks = Array.from({ length: 14 }, (_, i) =>
    steps.map((step) => Number(`${step}e${i - 8}`)),
  );
  return {
    x: (bits) => 54 + ((bits - 8) / 24) * (width - 66),
    y: (value) => 4 + ((high - Math.log(value)) / (high - low)) * (height - 44),
    ticks: ticks.flat().filter((tick) => Math.log(tick) >= low && Math.log(tick) <= high),
  };
}

/** @type {(axes: Axes, height: number) => SVGElement[]} */
function grid({ x, y, ticks }, height) {
  const middle = { "text-anchor": "middle" };
  return [
    ...ticks.flatMap((tick) => [
      shape("line", { class: "grid", x1: x(8), x2: x(32), y1: y(tick), y2: y(tick) }),
      shape("text", { x: x(8) - 6, y: y(tick) + 4, "text-anchor": "end" }, withUnit(tick)),
    ]),
    ...[8, 12, 16, 20, 24, 28, 32].flatMap((bits) => [
      shape("line", { class: "grid", x1: x(bits), x2: x(bits), y1: 0, y2: height - 40 }),
      shape("text", { ...middle, x: x(bits), y: height - 23 }, String(bits)),
    ]),
    shape("text", { ...middle, x: x(20), y: height - 4 }, "bits stored for one normal"),
  ];
}

/** @type {(axes: Axes, curve: Point[]) => string} */
const pointsOf = ({ x, y }, curve) =>
  plotted(curve)
    .map(({ bits, value }) => `${x(bits)},${y(value)}`)
    .join(" ");

/** @type {(axes: Axes, codec: Codec) => SVGElement} */
function curveOf(axes, codec) {
  const dots = plotted(codec.curve).map(({ bits, value }) =>
    shape(
      "circle",
      { cx: axes.x(bits), cy: axes.y(value), r: codec === chosen ? 4 : 2.5 },
      shape("title", {}, `${shortName(codec)}, ${bits} bits: ${withUnit(rounded(value))}`),
    ),
  );
  const line = shape("polyline", { points: pointsOf(axes, codec.curve) });
  const name = shape("title", {}, shortName(codec));
  return standingFor(
    codec,
    shape("g", { class: "curve", style: hueOf(codec) }, name, line, ...dots),
  );
}

function drawPlot() {
  const width = byId("plot").clientWidth;
  const height = Math.min(460, Math.max(340, width / 2));
  const axes = axesFor(width, height);
  const chosenLast = [...codecs.filter((codec) => codec !== chosen), chosen];
  byId("plot").setAttribute("height", height);
  byId("plot").replaceChildren(
    ...grid(axes, height),
    shape("polyline", { class: "bound", points: pointsOf(axes, report.bound) }),
    ...chosenLast.map((codec) => curveOf(axes, codec)),
  );
}

function showPlot() {
  for (const [index, codec] of codecs.entries()) {
    const button = standingFor(codec, codecButton(codec, shortName(codec)));
    const point = (on) =>
      byId("plot").querySelector(`[data-codec="${index}"]`).classList.toggle("pointed", on);
    button.setAttribute("style", hueOf(codec));
    button.addEventListener("pointerenter", () => point(true));
    button.addEventListener("pointerleave", () => point(false));
    byId("plot-legend").append(button);
  }
  if (report.plotted_count < report.count - report.invalid)
    byId("plot-note").textContent = `Plotted from ${whole(report.plotted_count)} of the normals.`;
  byId("plot-measure").addEventListener("change", drawPlot);
  byId("plot-scale").addEventListener("change", drawPlot);
  document.addEventListener("choice", drawPlot);
  addEventListener("resize", drawPlot);
  drawPlot();
}

showPlot();
