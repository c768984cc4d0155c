// The sortable table: one row for the codecs that have the same figures.

import {
  button, byId, element, label, report, rounded, roundedUp, shortName, whole,
} from "./common.js";
import { choose, fittingForm, state } from "./need.js";

/**
 * @typedef {{key: string, heading: string, format?: Function, help?: string}} Column
 * @typedef {{codec: Codec, form: Form, figures: Object<string, number|string>}} Entry
 */

/** @param {number} value */
const nanoseconds = (value) => value.toFixed(value < 10 ? 1 : 0);

/** @type {Column[]} */
const allColumns = [
  { key: "name", heading: "Codec" },
  { key: "stored_bits", heading: "Bits", format: whole },
  { key: "max_deg", heading: "Largest", format: roundedUp },
  { key: "mean_deg", heading: "Mean" },
  { key: "p99_deg", heading: "99%", help: "One normal in a hundred is worse than this." },
  {
    key: "bound_ratio",
    heading: "× bound",
    help: "The largest error over the least possible on the whole sphere in that many bits.",
  },
  { key: "target", heading: "Target", format: String },
  {
    key: "outside",
    heading: "Outside",
    format: (share) => (share > 0 && share < 0.001 ? "<0.1%" : `${+(100 * share).toFixed(1)}%`),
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
  {
    key: "pack_ns",
    heading: "Pack",
    format: nanoseconds,
    help: `Nanoseconds for one normal, on one core of the machine that wrote this (${report.isa}).`,
  },
  { key: "unpack_ns", heading: "Unpack", format: nanoseconds, help: "Likewise." },
];

const sorting = { key: "max_deg", descending: false };

/** @param {number} bits */
export const boundAt = (bits) => report.bounds.find((bound) => bound.stored_bits === bits);

/** From all the normals where the command measured that, and else from the plan's sample.
 * @type {(codec: Codec, form: Form) => Object<string, number|string>} */
export function figuresOf(codec, form) {
  const { answers, on_data: onData, sample_count: sampleCount } = state.plan;
  const row = report.codecs[codec.row]?.spec === form.spec ? report.codecs[codec.row] : null;
  const [measured, count] = row && onData ? [row, report.count] : [form, sampleCount];
  const largest = (answers.find((answer) => answer.name === form.name) ?? measured).max_deg;
  return {
    ...report.sweeps.find((swept) => swept.name === form.name),
    ...form,
    ...report.speeds[form.speed],
    max_deg: largest,
    mean_deg: measured.mean_deg,
    p99_deg: measured.p99_deg,
    bound_ratio: largest / boundAt(form.stored_bits).max_deg,
    outside: measured.out_of_domain / count,
  };
}

/** @type {(figures: object, column: Column) => string} */
const cellText = (figures, { key, format = rounded }) => format(figures[key]);

/** Those that have something to say of them all. @param {Entry[]} entries */
const columnsFor = (entries) =>
  allColumns.filter(({ key }) =>
    key === "outside"
      ? entries.some(({ figures }) => figures.outside > 0)
      : entries.length && entries.every(({ figures }) => (figures[key] ?? null) !== null),
  );

/** Codecs that read the same but for target and speed share a row. The recommended one leads,
 * then the least error. @returns {Entry[][]} */
export function tableRows() {
  const best = state.plan.codecs[state.recommended?.codec];
  const entries = state.plan.codecs
    .map((codec) => ({ codec, form: fittingForm(codec) }))
    .filter(({ form }) => form)
    .map((entry) => ({ ...entry, figures: figuresOf(entry.codec, entry.form) }))
    .sort(
      (a, b) => (b.codec === best) - (a.codec === best) || a.figures.max_deg - b.figures.max_deg,
    );
  const compared = columnsFor(entries).filter(({ key }) => !/^(name|target)$|_ns$/.test(key));
  const rows = new Map();
  for (const entry of entries) {
    const text = compared.map((column) => cellText(entry.figures, column)).join();
    rows.set(text, [...(rows.get(text) ?? []), entry]);
  }
  return [...rows.values()];
}

/** @param {Entry} entry */
function entryButton({ codec, form }) {
  const index = state.plan.codecs.indexOf(codec);
  const title = `${form.spec}\n${report.descriptions[index]}`;
  const follow = () => choose({ ...form, codec: index });
  const made = button(follow, { title, "data-codec": index }, ...label(form));
  if (index === state.recommended?.codec)
    made.append(" ", element("span", { class: "badge" }, "recommended"));
  return made;
}

/** @type {(row: Entry[], column: Column) => HTMLElement} */
function cell(row, column) {
  const { key } = column;
  if (key === "name") return element("th", { scope: "row" }, ...row.map(entryButton));
  if (key === "target")
    return element("td", {}, ...row.map(({ form }) => element("div", {}, form.target)));
  const values = row.map(({ figures }) => figures).sort((a, b) => a[key] - b[key]);
  const range = new Set([values[0], values.at(-1)].map((figures) => cellText(figures, column)));
  const limit = key === "outside" ? 0 : key === "max_deg" ? (state.maxError ?? Infinity) : Infinity;
  return element("td", values[0][key] > limit ? { class: "warning" } : {}, [...range].join("–"));
}

/** @param {Column} column */
function headingCell({ key, heading }) {
  const sortBy = () => {
    Object.assign(sorting, { key, descending: sorting.key === key && !sorting.descending });
    showTable();
    markChosenRow();
    byId(`by-${key}`).focus();
  };
  const order = sorting.descending ? "descending" : "ascending";
  const attributes = { scope: "col", ...(key === sorting.key && { "aria-sort": order }) };
  return element("th", attributes, button(sortBy, { id: `by-${key}` }, heading));
}

function showLeftOut() {
  const { codecs } = state.plan;
  const causes = new Map();
  for (const codec of codecs.filter((each) => !fittingForm(each))) {
    const cause = codec.unsuited ?? `it has no form within ${state.size} bits`;
    causes.set(cause, [...(causes.get(cause) ?? []), shortName(codec, codecs)]);
  }
  byId("left-out").replaceChildren(
    ...[...causes].map(([cause, names]) =>
      element(
        "li",
        {},
        `Left out${names.length > 1 ? ", each" : ""} because ${cause}: `,
        element("b", {}, names.join(", ")),
      ),
    ),
  );
}

function showTable() {
  const rows = tableRows();
  const columns = columnsFor(rows.flat());
  const value = ([{ figures }]) => figures[sorting.key] ?? Infinity;
  rows.sort((a, b) => (value(a) > value(b)) - (value(a) < value(b)));
  if (sorting.descending) rows.reverse();
  byId("table-heading").textContent =
    `${rows.length ? "The codecs" : "No codec"} in ${state.size} bits`;
  byId("table-part").hidden = !rows.length;
  byId("table-ground").hidden = state.plan.on_data;
  byId("figures").tHead.rows[0].replaceChildren(...columns.map(headingCell));
  byId("figures").tBodies[0].replaceChildren(
    ...rows.map((row) => element("tr", {}, ...columns.map((column) => cell(row, column)))),
  );
  byId("glossary").replaceChildren(
    ...columns
      .filter(({ help }) => help)
      .map((c) => element("div", {}, element("dt", {}, c.heading), element("dd", {}, c.help))),
  );
  showLeftOut();
}

function markChosenRow() {
  for (const each of byId("figures").querySelectorAll("[data-codec]"))
    each.ariaPressed = String(Number(each.dataset.codec) === state.chosen.codec);
}

document.addEventListener("answer", showTable);
document.addEventListener("choice", markChosenRow);
