// The heading and the answer.

import { byId, element, inFull, label, report, rounded, roundedUp, whole } from "./common.js";
import { ask, otherPreference, state } from "./need.js";

export function flags() {
  const { plan, prefer, budget, maxError } = state;
  return [
    (plan.use !== "any" || report.implied_use !== "any") && `--use ${plan.use}`,
    plan.mixes && plan.use !== "texture" && "--blend",
    prefer !== plan.prefer && `--prefer ${prefer}`,
    maxError !== null && `--max-error ${maxError}`,
    (maxError === null || budget < 32) && `--bits ${budget}`,
  ].filter(Boolean);
}

/** @param {Form} form */
function headline(form) {
  const { on_data: onData, by_rms: byRms } = state.plan;
  const figures = [
    ["Stored", `${form.stored_bits} bits`],
    [onData ? "Largest error" : "Within", `${roundedUp(form.promised_deg)}°`],
    byRms ? ["RMS error", `${rounded(form.rms_deg)}°`] : ["Mean error", `${rounded(form.mean_deg)}°`],
    ["Target", form.target],
    ["Spare", form.spare_bits && `${form.spare_bits} bits`],
  ];
  return figures
    .filter(([, value]) => value)
    .map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value)));
}

/** @param {Form} miss */
function shortfalls(miss) {
  const { budget, maxError } = state;
  if (miss.unsuited) return [`It does not serve: ${miss.unsuited}.`];
  return [
    miss.stored_bits > budget && `It takes ${miss.stored_bits} bits, and the budget is ${budget}.`,
    miss.promised_deg > (maxError ?? Infinity) &&
      `It is off by up to ${roundedUp(miss.promised_deg)}°, and the limit is ${maxError}°.`,
  ].filter(Boolean);
}

/** Loosens the question until the nearest miss answers it. */
function settleForMiss() {
  const { miss, budget, maxError } = state;
  byId("budget").value = Math.max(budget, miss.stored_bits);
  if (miss.promised_deg > (maxError ?? Infinity))
    byId("max-error").value = Number(roundedUp(miss.promised_deg));
  ask();
  byId("budget").focus();
}

/** @param {Form} other */
const otherPick = (other) => [
  `If you prefer ${otherPreference() === "speed" ? "speed" : "less error"}: `,
  element("b", {}, inFull(other)),
  state.plan.by_rms ? `, at ${rounded(other.rms_deg)}° RMS` : "",
  `, within ${roundedUp(other.promised_deg)}°`,
  other.decode_ops === null ? "." : `, with ${other.decode_ops} operations to decode.`,
];

function showAnswer() {
  const { plan, recommended, other, miss } = state;
  const shown = recommended ?? miss;
  const sentences = recommended?.reasons ?? shortfalls(miss);
  byId("advice").classList.toggle("missed", !recommended);
  byId("advice-heading").textContent = recommended
    ? `Recommended for ${plan.title}`
    : `Nothing qualifies for ${plan.title}. The nearest miss:`;
  byId("advice-name").replaceChildren(...label(shown));
  byId("description").textContent = report.codecs[shown.codec].description;
  byId("headline").replaceChildren(...headline(shown));
  byId("reasons").replaceChildren(...sentences.map((text) => element("li", {}, text)));
  byId("other-pick").replaceChildren(...(other ? otherPick(other) : []));
  byId("flags").replaceChildren(...flags().flatMap((flag) => [element("span", {}, flag), " "]));
  byId("settle").hidden = !miss || Boolean(miss.unsuited);
}

function setUpAdvice() {
  const measured = report.count - report.invalid;
  byId("subject").textContent =
    `Measured on ${whole(measured)} normal${measured === 1 ? "" : "s"} of ${report.input}.`;
  byId("warnings").append(
    ...report.warnings.map((text) => element("p", { class: "notice" }, `Warning: ${text}`)),
  );
  if (report.origin === "file") {
    byId("input").textContent = report.input;
    document.title = `${report.input}: codecs compared`;
  }
  byId("colophon").textContent = `Written by normpack ${report.version}.`;
  byId("settle").addEventListener("click", settleForMiss);
  document.addEventListener("answer", showAnswer);
}

setUpAdvice();
