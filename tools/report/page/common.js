// What every part of the page shares. Text from the report enters the page as text nodes only.
"use strict";

/**
 * @typedef {{bits: number, mean_deg: number, max_deg: number}} Point
 * @typedef {object} Codec A row of `normpack compare --json`, with what page.c adds.
 * @property {string} name
 * @property {string} spec
 * @property {string} description
 * @property {number} stored_bits
 * @property {number} class_bits
 * @property {number} forms How many widths and storages it offers.
 * @property {number} mean_deg
 * @property {number} max_deg
 * @property {number} worst_deg The largest error, the camera sweep included.
 * @property {number} out_of_domain
 * @property {number} pack_ns
 * @property {number} unpack_ns
 * @property {[number, number]} domain
 * @property {boolean} picked By the command, which may then turn it.
 * @property {boolean} filters
 * @property {boolean} exact_axes
 * @property {boolean} drifts
 * @property {Point[]} curve
 * @property {[string, string]} hemispheres Pictures of z > 0 and z < 0.
 * @property {string} lit
 */

/** @param {string} id */
const byId = (id) => document.getElementById(id);

const report = JSON.parse(byId("report").textContent);
/** @type {Codec[]} */
const codecs = report.codecs;
const recommended = codecs[report.recommended];

/**
 * @template {Element} T
 * @param {T} made
 * @param {Object<string, string|number>} attributes
 * @param {(Node|string)[]} children
 */
function filled(made, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.append(...children);
  return made;
}

/** @type {(tag: string, attributes?: object, ...children: (Node|string)[]) => HTMLElement} */
const element = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @param {number} value */
const whole = (value) => value.toLocaleString("en", { maximumFractionDigits: 0 });
/** @param {number} value */
const rounded = (value) =>
  value === 0 || value >= 99.95 ? whole(value) : value < 1e-6 ? "0.000000" : value.toPrecision(3);
/** @param {number} value */
const degrees = (value) => `${rounded(value)}°`;

/**
 * A spec's name, without a plugin's folder, and its options.
 * @param {Codec} codec
 * @returns {[string, string]}
 */
function nameAndOptions(codec) {
  const [name, options = ""] = codec.name.split("/").pop().split(/:(.*)/s);
  return [name, options];
}

/** The name alone where that tells codecs apart, and else the spec. @param {Codec} codec */
function shortName(codec) {
  const [name] = nameAndOptions(codec);
  const namesakes = codecs.filter((other) => nameAndOptions(other)[0] === name);
  return namesakes.length > 1 ? codec.name : name;
}

/** The spec without its width, which is always shown beside it. @param {Codec} codec */
function label(codec) {
  const [name, options] = nameAndOptions(codec);
  const others = options.split(",").filter((option) => option !== `bits=${codec.stored_bits}`);
  return [
    element("span", { class: "name" }, name),
    " ",
    element("span", { class: "options" }, others.join(", ")),
  ];
}

// One codec is chosen throughout the page. Whatever stands for it has the class "chosen".
let chosen = recommended;

/** @param {Codec} codec */
function choose(codec) {
  chosen = codec;
  for (const part of document.querySelectorAll("[data-codec]"))
    part.classList.toggle("chosen", codecs[part.dataset.codec] === codec);
  document.dispatchEvent(new Event("choice"));
}

/**
 * @template {Element} T
 * @param {Codec} codec
 * @param {T} part
 */
function standingFor(codec, part) {
  part.dataset.codec = codecs.indexOf(codec);
  part.classList.toggle("chosen", codec === chosen);
  part.addEventListener("click", () => choose(codec));
  return part;
}

/** @type {(codec: Codec, ...children: (Node|string)[]) => HTMLElement} */
const codecButton = (codec, ...children) =>
  element("button", { type: "button", title: `${codec.spec}\n${codec.description}` }, ...children);

/** The value picked in a group of radio buttons. @param {string} id */
const picked = (id) => byId(id).querySelector(":checked").value;
