// The heading, the answer, and what can be copied from it.

import { byId, element, label, report, rounded, roundedUp, whole } from "./common.js";
import { ask, state } from "./need.js";
import { figuresOf } from "./table.js";

export function flags() {
  const { plan, budget, maxError } = state;
  const impliesUse = report.origin === "scene" || report.gallery.subject === "map";
  return [
    (plan.use !== "any" || impliesUse) && `--use ${plan.use}`,
    plan.blend && "--blend",
    maxError !== null && `--max-error ${maxError}`,
    (maxError === null || budget < 32) && `--bits ${budget}`,
  ].filter(Boolean);
}

/** The form's other figures are in its codec's list. @param {Answer} answer */
function headline(answer) {
  const codec = state.plan.codecs[answer.codec];
  const form = codec?.forms.find((each) => each.spec === answer.spec);
  const figures = [
    ["Stored", `${answer.stored_bits} bits`],
    ["Largest error", `${roundedUp(answer.max_deg)}°`],
    ["Mean error", form && `${rounded(figuresOf(codec, form).mean_deg)}°`],
    ["Target", answer.target],
  ];
  return figures
    .filter(([, value]) => value)
    .map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value)));
}

/** @param {Answer} miss */
function shortfalls(miss) {
  const { budget, maxError } = state;
  if (miss.reason) return [`It does not serve: ${miss.reason}.`];
  return [
    miss.stored_bits > budget && `It takes ${miss.stored_bits} bits, and the budget is ${budget}.`,
    miss.max_deg > (maxError ?? Infinity) &&
      `It is off by up to ${roundedUp(miss.max_deg)}°, and the limit is ${maxError}°.`,
  ].filter(Boolean);
}

/** Loosens the question until the nearest miss answers it. */
function settleForMiss() {
  const { miss, budget, maxError } = state;
  byId("budget").value = Math.max(budget, miss.stored_bits);
  if (miss.max_deg > (maxError ?? Infinity))
    byId("max-error").value = Number(roundedUp(miss.max_deg));
  ask();
  byId("budget").focus();
}

function showShader() {
  const { lines, shaders } = report.snippets;
  const shader = shaders[state.recommended.shader][byId("language").value];
  const isMissing = typeof shader === "string";
  byId("shader").textContent = isMissing ? shader : shader.map((i) => `${lines[i]}\n`).join("");
  byId("shader").classList.toggle("missing", isMissing);
  document.querySelector("[data-copies=shader]").disabled = isMissing;
}

/** It wraps between words, and not after a flag's dashes. @param {string} command */
const commandLine = (command) =>
  element("div", {}, ...command.split(/(?<= )/).map((word) => element("span", {}, word)), "\n");

function showAnswer() {
  const { plan, recommended, miss } = state;
  const shown = recommended ?? miss;
  const sentences = recommended?.reasons ?? shortfalls(miss);
  byId("advice").classList.toggle("missed", !recommended);
  byId("advice-heading").textContent = recommended
    ? `Recommended for ${plan.title}`
    : `Nothing qualifies for ${plan.title}. The nearest miss:`;
  byId("advice-name").replaceChildren(...label(shown));
  byId("description").textContent = report.descriptions[shown.codec] ?? "";
  byId("headline").replaceChildren(...headline(shown));
  byId("reasons").replaceChildren(...sentences.map((text) => element("li", {}, text)));
  byId("flags").replaceChildren(...flags().flatMap((flag) => [element("span", {}, flag), " "]));
  byId("settle").hidden = !plan.answers.includes(miss);
  byId("takeaway").hidden = !recommended;
  if (!recommended) return;
  byId("spec").textContent = recommended.name;
  byId("commands").replaceChildren(...recommended.commands.map(commandLine));
  byId("ini").textContent = recommended.ini;
  showShader();
}

/** @param {HTMLElement} pressed */
async function copy(pressed) {
  const source = byId(pressed.dataset.copies);
  try {
    await navigator.clipboard.writeText(source.textContent);
    pressed.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(source); // the browser has refused the clipboard
    pressed.textContent = "Selected";
  }
  byId("copied").textContent = pressed.ariaLabel.replace("Copy", pressed.textContent);
  setTimeout(() => (pressed.textContent = "Copy"), 2000);
}

function setUpAdvice() {
  const measured = report.count - report.invalid;
  const bad = report.invalid ? ` Left out as zero, NaN or infinite: ${whole(report.invalid)}.` : "";
  byId("subject").textContent =
    `Measured on ${whole(measured)} normal${measured === 1 ? "" : "s"} of ${report.input}.${bad}`;
  if (report.origin === "file") {
    byId("input").textContent = report.input;
    document.title = `${report.input}: codecs compared`;
  }
  byId("colophon").textContent = `Written by normpack ${report.version}.`;
  const languages = Object.keys(report.snippets.shaders[0] ?? {});
  byId("language").append(...languages.map((language) => element("option", {}, language)));
  byId("language").addEventListener("change", showShader);
  byId("settle").addEventListener("click", settleForMiss);
  for (const each of document.querySelectorAll("[data-copies]"))
    each.addEventListener("click", () => copy(each));
  document.addEventListener("answer", showAnswer);
}

setUpAdvice();
