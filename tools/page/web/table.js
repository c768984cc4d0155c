// The sortable table: the few forms that someone might choose, or the best of every codec.

import {
  button, byId, element, isSameForm, label, report, rounded, roundedUp, shortName, whole,
} from "./common.js";
import { choose, formsAtSize, otherPreference, state } from "./need.js";

/** @typedef {{key: string, heading: string, format?: Function, help?: string}} Column */

/** @returns {Column[]} */
const allColumns = () => [
  { key: "name", heading: "Codec" },
  { key: "stored_bits", heading: "Bits", format: whole },
  state.plan.on_data
    ? { key: "promised_deg", heading: "Largest", format: roundedUp }
    : {
        key: "promised_deg",
        heading: "Within",
        format: roundedUp,
        help: "The error that is promised for any normal that may come.",
      },
  { key: "mean_deg", heading: "Mean" },
  state.plan.by_rms
    ? { key: "rms_deg", heading: "RMS" }
    : { key: "p99_deg", heading: "99%", help: "One normal in a hundred is worse than this." },
  ...(state.plan.use === "gbuffer"
    ? [{ key: "encode_ops", heading: "Encode", format: whole, help: "Operations to write one." }]
    : []),
  { key: "decode_ops", heading: "Decode", format: whole, help: "A shader's operations to read one." },
  { key: "zstd_bytes", heading: "zstd", format: whole, help: "All the codes' bytes, compressed." },
  { key: "target", heading: "Target", format: String },
  {
    key: "out_of_domain",
    heading: "Outside",
    format: whole,
    help: "Normals outside the codec's domain. They count in its errors.",
  },
  {
    key: "jump_deg",
    heading: "Jump",
    help: "The largest sudden change of a normal as the camera turns.",
  },
  {
    key: "swing",
    heading: "Swing",
    help: "How much a flat wall's brightness changes meanwhile, out of 255.",
  },
];

/** With no key, the picks lead. @type {{key: ?string, descending: boolean}} */
const sorting = { key: null, descending: false };

/** @type {Form[]} In the table's order. */
let listed = [];

/** Those that have something to say. */
const usefulColumns = () =>
  allColumns().filter(({ key }) =>
    listed.some((form) => (key === "out_of_domain" ? form[key] : (form[key] ?? null) !== null)),
  );

/** @param {Form} form */
function formButton(form) {
  const title = `${form.spec}\n${report.codecs[form.codec].description}`;
  const made = button(() => choose(form), { title }, ...label(form));
  if (form === state.recommended) made.append(" ", element("span", { class: "badge" }, "recommended"));
  if (form === state.other)
    made.append(" ", element("span", { class: "aside" }, `best for ${otherPreference()}`));
  return made;
}

/** @type {(form: Form, column: Column) => HTMLElement} */
function cell(form, { key, format = rounded }) {
  if (key === "name") return element("th", { scope: "row" }, formButton(form));
  const value = form[key] ?? null;
  const limit = { out_of_domain: 0, promised_deg: state.maxError }[key] ?? Infinity;
  const attributes = value > limit ? { class: "warning" } : {};
  return element("td", attributes, value === null ? "–" : format(value));
}

/** @param {Column} column */
function headingCell({ key, heading }) {
  const sortBy = () => {
    Object.assign(sorting, { key, descending: sorting.key === key && !sorting.descending });
    showTable();
    byId(`by-${key}`).focus();
  };
  const order = sorting.descending ? "descending" : "ascending";
  const attributes = { scope: "col", ...(key === sorting.key && { "aria-sort": order }) };
  return element("th", attributes, button(sortBy, { id: `by-${key}` }, heading));
}

/** @param {Form[]} fitting */
function showLeftOut(fitting) {
  const { plan, size } = state;
  const notes = new Map();
  for (const [i, codec] of report.codecs.entries()) {
    const form = fitting.find((each) => each.codec === i);
    const note = form
      ? listed.includes(form) && form.caveat && `A last resort, as ${form.caveat}: `
      : `Left out, as ${plan.obstacles[i] ?? `it has no form within ${size} bits`}: `;
    if (note) notes.set(note, [...(notes.get(note) ?? []), shortName(codec, report.codecs)]);
  }
  byId("left-out").replaceChildren(
    ...[...notes].map(([note, names]) => element("li", {}, note, element("b", {}, names.join(", ")))),
  );
}

function markChosenRow() {
  for (const [i, each] of byId("figures").querySelectorAll("tbody button").entries())
    each.ariaPressed = String(Boolean(state.chosen) && isSameForm(listed[i], state.chosen));
}

/** A browser takes what lies beneath the names for visible. @param {FocusEvent} event */
function scrollClearOfNames({ target }) {
  const names = byId("figures").tHead.rows[0].cells[0];
  if (names.contains(target) || !target.matches(":focus-visible")) return;
  const hidden = names.getBoundingClientRect().right - target.getBoundingClientRect().left;
  if (hidden > 0) byId("figures").parentElement.scrollLeft -= hidden + 6;
}

/** @param {Form} form */
function sortValue(form) {
  if (sorting.key) return form[sorting.key] ?? Infinity;
  if (form === state.recommended || form === state.other) return form === state.other ? -1 : -2;
  return state.plan.by_rms ? form.rms_deg : form.promised_deg;
}

function showTable() {
  const { shortlist, rest } = formsAtSize();
  listed = byId("show-all").checked ? [...shortlist, ...rest] : [...shortlist];
  listed.sort((a, b) => (sortValue(a) > sortValue(b)) - (sortValue(a) < sortValue(b)));
  if (sorting.descending) listed.reverse();
  const columns = usefulColumns();
  byId("table-heading").textContent =
    `${listed.length ? "The codecs" : "No codec"} in ${state.size} bits`;
  byId("table-part").hidden = !listed.length;
  byId("show-all").parentElement.hidden = !rest.length;
  byId("others").textContent = `Show the other ${rest.length}`;
  byId("figures").tHead.rows[0].replaceChildren(...columns.map(headingCell));
  byId("figures").tBodies[0].replaceChildren(
    ...listed.map((form) => element("tr", {}, ...columns.map((column) => cell(form, column)))),
  );
  byId("glossary").replaceChildren(
    ...columns
      .filter(({ help }) => help)
      .map((c) => element("div", {}, element("dt", {}, c.heading), element("dd", {}, c.help))),
  );
  showLeftOut([...shortlist, ...rest]);
  markChosenRow();
}

byId("show-all").addEventListener("change", showTable);
document.addEventListener("answer", showTable);
document.addEventListener("choice", markChosenRow);
byId("figures").tHead.addEventListener("focusin", scrollClearOfNames);
