// The maps of the sphere: where the normals lie, and where each codec errs.

import {
  button, byId, element, inFull, nearestDrawn, report, shortName, showHeatLegend, showLegend,
} from "./common.js";
import { choose, state } from "./need.js";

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

const leadingGlobes = atlas.globes.filter((globe) => globe.is_leading);

function showGlobe() {
  const globe = nearestDrawn(atlas.globes, state.chosen);
  byId("globe-name").textContent = inFull(globe);
  byId("globe").replaceChildren(...discs(globe.pictures, "The error"));
  showHeatLegend("heat-legend", globe.top_deg);
  for (const [i, each] of [...byId("globes").children].entries())
    each.ariaPressed = String(leadingGlobes[i] === globe);
}

/** @param {DrawnForm & {pictures: string[]}} globe */
function globeButton(globe) {
  const bits = element("span", { class: "options" }, ` ${globe.stored_bits}\u00a0bits`);
  const name = element("span", { class: "name" }, shortName(globe, leadingGlobes), bits);
  const pair = element("span", { class: "discs" }, ...discs(globe.pictures, "The error"));
  return button(() => choose(globe), {}, name, pair);
}

function setUpAtlas() {
  const { sides, globes } = atlas;
  byId("sphere-note").textContent =
    `Each disc is one hemisphere, by equal areas, with the named axis in its middle. In both, ` +
    `${atlas.right} is to the right and ${atlas.up} is up.`;
  const shares = sides.map(({ share }) => `: ${Number((100 * share).toFixed(1))}%`);
  const pictures = sides.map(({ picture }) => picture);
  byId("density").append(...discs(pictures, "The density of normals", shares));
  const ticks = atlas.density_colours.map((_, i) => `${i ? 4 ** (i - 1) : "¼"}×`);
  showLegend("density-legend", atlas.density_colours, ticks);

  byId("globe-view").hidden = !globes.length;
  byId("all-globes").hidden = leadingGlobes.length < 2;
  if (!globes.length) return;
  byId("globes").append(...leadingGlobes.map(globeButton));
  showHeatLegend("globes-legend", globes[0].top_deg);
  document.addEventListener("choice", showGlobe);
}

setUpAtlas();
