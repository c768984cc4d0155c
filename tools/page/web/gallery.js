// The lit pictures under their sliders, and a mesh's map of error.

import {
  byId, element, inFull, isSameForm, nearestDrawn, picked, report, showHeatLegend, whole,
} from "./common.js";
import { choose, state } from "./need.js";
import { flags } from "./advice.js";

/**
 * @typedef {{subject: string, panel: string}} Lit
 * @typedef {DrawnForm & Lit & {errors?: string, top_deg?: number, exact: Lit}} Pictured
 */

const { gallery } = report;
/** @type {Pictured[]} */
const pictured = gallery.albums.flatMap(({ exact, forms }) => forms.map((f) => ({ ...f, exact })));

/** `split` is a percentage. @type {(figure: HTMLElement, what: string, split: number) => void} */
function addWipe(figure, what, split) {
  const slider = element("input", {
    type: "range",
    step: 1,
    value: split,
    "aria-label": `Where the exact ${what} ends and the codec's begins`,
  });
  const pair = [
    element("img", { class: "exact", alt: "" }),
    element("img", { class: "coded", alt: `The ${what} with the codec's normals` }),
  ];
  const wipe = element(
    "div",
    { class: "wipe", style: `--split: ${split}%` },
    element("img", { class: "exact", alt: `The ${what} with the exact normals` }),
    element("div", { class: "revealed" }, element("div", {}, ...pair)),
    element("span", { class: "tag" }, "exact"),
    element("span", { class: "tag codec" }),
    slider,
    element("div", { class: "handle" }),
  );
  slider.addEventListener("input", () => wipe.style.setProperty("--split", `${slider.value}%`));
  figure.prepend(wipe);
}

/** @param {Pictured} form */
function showPictures(form) {
  byId("lit-codec").value = pictured.indexOf(form);
  for (const key of ["subject", "panel"]) {
    const figure = byId(`${key}-view`);
    for (const image of figure.querySelectorAll(".exact")) image.src = form.exact[key];
    figure.querySelector(".coded").src = form[key];
    figure.querySelector(".codec").textContent = inFull(form);
  }
  if (!form.errors) return;
  byId("mesh-errors").src = form.errors;
  showHeatLegend("mesh-legend", form.top_deg);
}

function showChosenPictures() {
  const { chosen } = state;
  const form = nearestDrawn(pictured, chosen);
  byId("not-drawn").textContent =
    isSameForm(form, chosen)
      ? ""
      : `These are of ${inFull(form)}. For pictures of ${inFull(chosen)}, compare again with ` +
        `${flags().join(" ")}.`;
  showPictures(form);
}

function subjectCaption() {
  if (gallery.subject === "map") return "Your map, lit by one light. Drag across the picture.";
  if (gallery.subject === "mesh")
    return (
      `Your mesh, ${whole(gallery.triangles)} triangle${gallery.triangles === 1 ? "" : "s"}, ` +
      "from opposite sides. Each vertex's normal passes through the codec, and is then " +
      "interpolated. Drag across it."
    );
  const turned = report.origin === "scene" ? "" : ", with each codec turned to face the camera";
  return (
    `The built-in scene in Direct3D view space${turned}. Drag across the picture, and watch for ` +
    "stripes on the floor, the brightness of the left wall and the sphere's reflection."
  );
}

function panelCaption() {
  const middle = gallery.panel_middle.map((part) => Number(part.toFixed(2))).join(", ");
  const whose = report.origin === "sphere" ? "" : ", the commonest direction of these normals";
  return (
    `Strip lights in glossy paint, where banding shows first. The panel faces (${middle})${whose}` +
    ", and bends by about 20° each way."
  );
}

function setUpGallery() {
  byId("gallery").hidden = !pictured.length;
  if (!pictured.length) return;
  // The middle of a mesh's picture is the gap between its two views.
  addWipe(byId("subject-view"), gallery.subject, gallery.subject === "mesh" ? 25 : 50);
  addWipe(byId("panel-view"), "reflection", 50);
  byId("subject-view").lastElementChild.textContent = subjectCaption();
  byId("panel-view").lastElementChild.textContent = panelCaption();
  byId("views").className = gallery.subject;
  byId("views").style.setProperty("--aspect", gallery.albums[0].aspect);
  if (gallery.subject !== "mesh") byId("error-view").remove();
  if (gallery.problem)
    byId("mesh-problem").textContent =
      `The mesh is not drawn: ${gallery.problem}. The built-in scene stands in for it, and the ` +
      "figures are still of its normals.";
  const listed = [...pictured.entries()].sort(([, a], [, b]) => a.stored_bits - b.stored_bits);
  byId("lit-codec").append(...listed.map(([i, s]) => element("option", { value: i }, inFull(s))));
  byId("lit-codec").addEventListener("change", ({ target }) => choose(pictured[target.value]));
  byId("lit-mode").addEventListener("change", () =>
    byId("gallery").classList.toggle("difference", picked("lit-mode") === "difference"),
  );
  document.addEventListener("choice", showChosenPictures);
}

setUpGallery();
