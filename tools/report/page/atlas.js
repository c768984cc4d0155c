// The maps of the sphere: where the normals lie, and where each codec errs.

const { atlas } = report;

/** @type {(pictures: string[], alt: string, notes?: string[]) => HTMLElement[]} */
const discs = (pictures, alt, notes = ["", ""]) =>
  atlas.sides.map(({ pole }, i) =>
    element(
      "span",
      {},
      element("img", { src: pictures[i], alt: `${alt} around ${pole}` }),
      pole + notes[i],
    ),
  );

/** @param {number} row */
function showGlobe(row) {
  byId("globe-name").textContent = `${inFull(report.codecs[row])},`;
  byId("globe").replaceChildren(...discs(atlas.errors[row], "The error"));
  for (const [i, each] of [...byId("globes").children].entries())
    each.ariaPressed = String(i === row);
}

/** @type {(pair: string[], row: number) => HTMLElement} */
function globeButton(pair, row) {
  const measured = report.codecs[row];
  const follow = () => {
    choose(state.plan.codecs.find((codec) => codec.row === row) ?? null, measured);
    showGlobe(row);
  };
  const bits = element("span", { class: "options" }, ` ${measured.stored_bits}\u00a0bits`);
  const name = element("span", { class: "name" }, shortName(measured, report.codecs), bits);
  return button(follow, {}, name, element("span", { class: "discs" }, ...discs(pair, "The error")));
}

function setUpAtlas() {
  const { sides, errors } = atlas;
  byId("sphere-note").textContent =
    `Each disc is one hemisphere, by equal areas, with the named axis in its middle. In both, ` +
    `${atlas.right} is to the right and ${atlas.up} is up.`;
  const shares = sides.map(({ share }) => `: ${Number((100 * share).toFixed(1))}%`);
  const pictures = sides.map(({ picture }) => picture);
  byId("density").append(...discs(pictures, "The density of normals", shares));
  const ticks = atlas.density_colours.map((_, i) => `${i ? 4 ** (i - 1) : "¼"}×`);
  showLegend("density-legend", atlas.density_colours, ticks);

  byId("globe-view").hidden = byId("all-globes").hidden = !errors.length;
  if (!errors.length) return;
  showHeatLegend("heat-legend", atlas.top_deg);
  byId("globes").append(...errors.map(globeButton));
  document.addEventListener("choice", () =>
    showGlobe(errors[state.chosen?.row] ? state.chosen.row : 0),
  );
}

setUpAtlas();
