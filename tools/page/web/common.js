// What every part of the page shares. Text from the report enters the page as text nodes only.

/**
 * @typedef {{name: string, description: string}} Codec An entry of the config, or one that was named.
 *
 * @typedef {object} DrawnForm A codec with all its options settled.
 * @property {number} codec An index into report.codecs.
 * @property {string} name As --codec takes it.
 * @property {number} stored_bits
 * @property {?string} target
 *
 * @typedef {object} Advised What a plan adds. The figures are those of the command's JSON.
 * @property {string} spec Canonical.
 * @property {number} promised_deg
 * @property {number} mean_deg
 * @property {string} [unsuited]
 * @property {string[]} [reasons] If it answers any question.
 * @property {string[]} commands
 * @property {string} ini
 *
 * @typedef {DrawnForm & Advised} Form
 * @typedef {"speed"|"error"} Preference
 *
 * @typedef {object} Plan The advice for one use, blended or not. Its lookups give indices into
 *   `forms`, and those by size start at LEAST_BITS.
 * @property {string} use
 * @property {string} title
 * @property {boolean} mixes
 * @property {boolean} on_data Else its errors are promised for any normal that may come.
 * @property {boolean} by_rms
 * @property {Preference} prefer The usual one.
 * @property {number} usual_bits
 * @property {Form[]} forms
 * @property {Record<Preference, number[]>} by_budget
 * @property {Record<Preference, [number, number][]>} by_error After the lowest limit for each.
 * @property {{shortlist: number[], rest: number[]}[]} tables
 * @property {(?string)[]} obstacles For each codec.
 * @property {string[]} gltf_commands
 */

export const LEAST_BITS = 8;

/** @param {string} id */
export const byId = (id) => document.getElementById(id);

export const report = JSON.parse(byId("report").textContent);

/**
 * @template {Element} T
 * @param {T} made
 * @param {Object<string, string|number>} attributes
 * @param {(Node|string)[]} children
 */
export function filled(made, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.append(...children);
  return made;
}

/** @type {(tag: string, attributes?: object, ...children: (Node|string)[]) => HTMLElement} */
export const element = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @type {(action: () => void, attributes: object, ...children: (Node|string)[]) => HTMLElement} */
export function button(action, attributes, ...children) {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", action);
  return made;
}

/** The value picked in a group of radio buttons. @param {string} id */
export const picked = (id) => byId(id).querySelector(":checked").value;

/** @param {number} value */
export const whole = (value) => value.toLocaleString("en", { maximumFractionDigits: 0 });
/** @param {number} value */
export const rounded = (value) =>
  value === 0 || value >= 99.95 ? whole(value) : value < 1e-6 ? "0.000000" : value.toPrecision(3);

/** A largest error is a promise, so it is rounded up, as the command does. @param {number} value */
export function roundedUp(value) {
  const scale = value > 1e-4 ? 10 ** (2 - Math.floor(Math.log10(value))) : 1e6;
  return rounded(Math.ceil(value * scale) / scale);
}

/**
 * A spec's name, without a plugin's folder, and its options.
 * @param {{name: string}} named
 * @returns {[string, string]}
 */
export function nameAndOptions(named) {
  const [name, options = ""] = named.name.split("/").pop().split(/:(.*)/s);
  return [name, options];
}

/** The name alone where that tells them apart.
 * @type {(named: {name: string}, among: {name: string}[]) => string} */
export function shortName(named, among) {
  const [name] = nameAndOptions(named);
  const namesakes = among.filter((other) => nameAndOptions(other)[0] === name);
  return namesakes.length > 1 ? named.name.split("/").pop() : name;
}

/** @param {DrawnForm} form */
const isInBlocks = (form) => form.target === "BC5";

/** @type {(a: DrawnForm, b: DrawnForm) => boolean} */
export const isSameForm = (a, b) => a.name === b.name && isInBlocks(a) === isInBlocks(b);

/** The options but for the width, which is always shown beside them. Blocks have a width and a
 * storage of their own. @param {DrawnForm} form */
const otherOptions = (form) =>
  nameAndOptions(form)[1]
    .split(",")
    .filter((option) => option !== `bits=${form.stored_bits}`)
    .filter((option) => !isInBlocks(form) || !/^(bits|storage)=/.test(option))
    .map((option) => option.replace(/=true$/, ""))
    .concat(isInBlocks(form) ? ["in BC5"] : [])
    .join(", ");

/** @param {DrawnForm} form */
export const label = (form) => [
  element("span", { class: "name" }, nameAndOptions(form)[0]),
  " ",
  element("span", { class: "options" }, otherOptions(form)),
];

/** @param {DrawnForm} form */
export const inFull = (form) =>
  [nameAndOptions(form)[0], `${form.stored_bits} bits`, otherOptions(form)]
    .filter(Boolean)
    .join(", ");

/**
 * What was drawn of that form; or else of its codec, at the nearest size; or else the first.
 * @template {DrawnForm} T
 * @param {T[]} drawn
 * @param {DrawnForm} wanted
 */
export function nearestDrawn(drawn, wanted) {
  const distance = (each) =>
    isSameForm(each, wanted) ? -1 : Math.abs(each.stored_bits - wanted.stored_bits);
  const own = drawn.filter((each) => each.codec === wanted.codec);
  return own.sort((a, b) => distance(a) - distance(b))[0] ?? drawn[0];
}

/** @type {(id: string, colours: string[], ticks: string[]) => void} */
export function showLegend(id, colours, ticks) {
  const places = colours.map((colour, i) => `${colour} ${(100 * (i + 0.5)) / colours.length}%`);
  const ends = (i) => (i === 0 ? "≤" : i === ticks.length - 1 ? "≥" : "");
  byId(id).replaceChildren(
    element("div", { style: `background: linear-gradient(to right, ${places.join(", ")})` }),
    ...ticks.map((tick, i) => element("span", {}, ends(i) + tick)),
  );
}

/** Each stop is twice the one before. @type {(id: string, top: number) => void} */
export function showHeatLegend(id, top) {
  const colours = report.atlas.heat_colours;
  const stops = colours.map((_, i) => top * 2 ** (i + 1 - colours.length));
  const digits = (stop) => 1 + (stop > 0.005) + (stop > 0.1);
  const ticks = stops.map((stop) => `${Number(stop.toPrecision(digits(stop)))}°`);
  showLegend(id, colours, ticks);
}
