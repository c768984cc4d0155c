// What can be copied: the spec, commands, INI section and shader of any form in the table.

import { byId, element, inFull, isSameForm, report } from "./common.js";
import { choose, formsAtSize, state } from "./need.js";

const takeaway = {
  /** @type {Form[]} */ offered: [],
  /** @type {?Form} */ form: null,
};

/** It wraps between words, and not after a flag's dashes. @param {string} command */
const commandLine = (command) =>
  element("div", {}, ...command.split(/(?<= )/).map((word) => element("span", {}, word)), "\n");

/** @param {number[]} runs Each run's first line, then its length. */
function textOf(runs) {
  const { lines } = report.snippets;
  const own = runs.flatMap((first, i) => (i % 2 ? [] : lines.slice(first, first + runs[i + 1])));
  return `${own.join("\n")}\n`;
}

function showTakeaway() {
  const { plan } = state;
  const { form, offered } = takeaway;
  byId("takeaway").hidden = !form;
  if (!form) return;
  const { shaders, places } = report.snippets;
  const place = places[report.plans.indexOf(plan)][plan.forms.indexOf(form)];
  const { command, runs, problem } = shaders[place][byId("language").value];
  byId("copied-codec").value = offered.indexOf(form);
  byId("spec").textContent = form.name;
  byId("commands").replaceChildren(...[...form.commands, command].filter(Boolean).map(commandLine));
  byId("gltf").replaceChildren(...plan.gltf_commands.map(commandLine));
  byId("gltf").parentElement.hidden = !plan.gltf_commands.length;
  byId("ini").textContent = form.ini;
  byId("shader").textContent = problem ?? textOf(runs);
  byId("shader").classList.toggle("missing", !runs);
  document.querySelector("[data-copies=shader]").disabled = !runs;
}

function offerForms() {
  const { shortlist, rest } = formsAtSize();
  takeaway.offered = [...shortlist, ...rest];
  takeaway.form = null;
  byId("copied-codec").replaceChildren(
    ...takeaway.offered.map((form, value) => element("option", { value }, inFull(form))),
  );
}

function followChoice() {
  takeaway.form = takeaway.offered.find((form) => isSameForm(form, state.chosen)) ?? takeaway.form;
  showTakeaway();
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

function setUpTakeaway() {
  const languages = Object.keys(report.snippets.shaders[0]);
  byId("language").append(...languages.map((language) => element("option", {}, language)));
  byId("language").addEventListener("change", showTakeaway);
  byId("copied-codec").addEventListener("change", ({ target }) =>
    choose(takeaway.offered[target.value]),
  );
  for (const each of document.querySelectorAll("[data-copies]"))
    each.addEventListener("click", () => copy(each));
  document.addEventListener("answer", offerForms);
  document.addEventListener("choice", followChoice);
}

setUpTakeaway();
