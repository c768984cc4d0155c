// The maps of the sphere, and the lit pictures under their slider.

function showHeatLegend() {
  /** @type {{colour: string, degrees: number}[]} */
  const stops = report.heat;
  const places = stops.map((stop, i) => `${stop.colour} ${(100 * (i + 0.5)) / stops.length}%`);
  byId("heat-bar").style.background = `linear-gradient(to right, ${places.join(", ")})`;
  for (const [i, stop] of stops.entries()) {
    const beyond = i === 0 ? "≤ " : i === stops.length - 1 ? "≥ " : "";
    const value = Number(stop.degrees.toPrecision(2 + (stop.degrees > 0.1)));
    byId("heat-ticks").append(element("span", {}, `${beyond}${value}°`));
  }
}

/** @param {Codec} codec */
function globe(codec) {
  const discs = ["z > 0", "z < 0"].map((side, i) =>
    element("span", {}, element("img", { src: codec.hemispheres[i], alt: "Heat map" }), side),
  );
  const name = element("span", { class: "name" }, shortName(codec), " ", bitsOf(codec));
  const pair = element("span", { class: "discs options" }, ...discs);
  return standingFor(codec, codecButton(codec, name, pair));
}

/** @param {Codec} codec */
const bitsOf = (codec) => element("span", { class: "options" }, `${codec.stored_bits}\u00a0bits`);

/** @param {Codec} codec */
function thumbnail(codec) {
  const name = element("span", { class: "name" }, shortName(codec), " ", bitsOf(codec));
  const button = codecButton(codec, element("img", { src: codec.lit, alt: "" }), name);
  button.addEventListener("click", () => byId("viewer").scrollIntoView({ block: "nearest" }));
  return standingFor(codec, button);
}

function updateViewer() {
  byId("lit").src = chosen.lit;
  byId("lit-tag").textContent = `${shortName(chosen)}, ${chosen.stored_bits} bits`;
  byId("lit-codec").selectedIndex = codecs.indexOf(chosen);
  byId("viewer").classList.toggle("difference", picked("lit-mode") === "difference");
}

const moveSplit = () => byId("viewer").style.setProperty("--split", `${byId("slider").value}%`);

function litNote() {
  if (report.is_image) return "Your map, lit by one light. Drag across the picture.";
  const turned = codecs.every((codec) => codec.picked)
    ? ", with each codec turned to face the camera (facing=-z)"
    : "";
  const instead = report.origin === "file" ? "Your file is not an image, so this is the" : "The";
  return (
    `${instead} built-in scene in Direct3D view space${turned}. Drag across the picture, and ` +
    "watch for stripes on the floor, the brightness of the left wall and the sphere's reflection."
  );
}

function showViewer() {
  byId("lit-note").textContent = litNote();
  if (report.is_image) byId("slider").value = 50;
  byId("exact").src = byId("baseline").src = report.exact;
  byId("viewer").style.maxWidth = `${Math.max(85 * report.aspect, 30)}vh`;
  byId("lit-codec").append(...codecs.map((codec) => element("option", {}, shortName(codec))));
  byId("thumbnails").append(...codecs.map(thumbnail));
  byId("lit-codec").addEventListener("change", () =>
    choose(codecs[byId("lit-codec").selectedIndex]),
  );
  byId("lit-mode").addEventListener("change", updateViewer);
  byId("slider").addEventListener("input", moveSplit);
  document.addEventListener("choice", updateViewer);
  updateViewer();
  moveSplit();
}

showHeatLegend();
byId("globes").append(...codecs.map(globe));
showViewer();
