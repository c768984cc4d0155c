// The controls. The command has decided every answer; this only looks them up. Each change of the
// question sends the event "answer", and each change of the codec in view sends "choice".

import { LEAST_BITS, byId, picked, report } from "./common.js";

export const state = {
  /** @type {Plan} */ plan: null,
  /** @type {Preference} */ prefer: "error",
  budget: 0,
  /** @type {?number} */ maxError: null,
  /** @type {?Form} */ recommended: null,
  /** @type {?Form} What the other preference gives, if that differs. */ other: null,
  /** @type {?Form} */ miss: null,
  /** The size that codecs are compared at. */ size: 0,
  /** @type {DrawnForm} The form that the reader follows through the page. */ chosen: null,
};

/** Until the reader sets these, they follow the use, as they do without their flags. */
const stated = {
  budget: report.budget_is_given,
  prefer: report.preference_is_given,
  blend: report.need.blend,
};

export const otherPreference = () => (state.prefer === "speed" ? "error" : "speed");

/** @param {DrawnForm} form */
export function choose(form) {
  state.chosen = form;
  document.dispatchEvent(new Event("choice"));
}

/** Both picks, and the best of each other codec that fits.
 * @returns {{shortlist: Form[], rest: Form[]}} */
export function formsAtSize() {
  const { plan, size, maxError, recommended, other } = state;
  const picks = [recommended, other].filter(Boolean);
  const unpicked = (places) =>
    places.map((i) => plan.forms[i]).filter((form) => picks.every((p) => p.codec !== form.codec));
  const { shortlist, rest } = plan.tables[size - LEAST_BITS];
  const breaksLimit = (form) => recommended && form.promised_deg > (maxError ?? Infinity);
  return {
    shortlist: [...picks, ...unpicked(shortlist).filter((form) => !breaksLimit(form))],
    rest: [...unpicked(shortlist).filter(breaksLimit), ...unpicked(rest)],
  };
}

/** The nearest miss if none qualifies. @type {(prefer: Preference, budget: number) => Form} */
function lookUp(prefer, budget) {
  const { plan, maxError } = state;
  return plan.forms[
    maxError === null
      ? plan.by_budget[prefer][budget - LEAST_BITS]
      : plan.by_error[prefer].find(([lowest]) => lowest <= maxError)[1]
  ];
}

function readControls() {
  const { value, valueAsNumber, validity } = byId("max-error");
  const plans = report.plans.filter(({ use }) => use === picked("use"));
  state.plan = plans.find(({ mixes }) => mixes === stated.blend) ?? plans[0];
  state.maxError = value && validity.valid ? valueAsNumber : null;
  state.prefer = stated.prefer ? picked("prefer") : state.plan.prefer;
  const usualBudget = state.maxError === null ? state.plan.usual_bits : 32;
  state.budget = stated.budget ? byId("budget").valueAsNumber : usualBudget;

  byId("limit-problem").textContent = validity.valid
    ? ""
    : "The largest error must be a number from 0 to 180, so this answer has no limit.";
  byId("max-error").ariaInvalid = String(!validity.valid);
  byId("prefer").querySelector(`[value=${state.prefer}]`).checked = true;
  byId("budget").value = state.budget;
  byId("budget-text").textContent = byId("budget").ariaValueText = `${state.budget} bits`;
  byId("blend").checked = state.plan.mixes;
  byId("blend").disabled = plans.length === 1;
}

export function ask() {
  readControls();
  const { prefer, budget, maxError } = state;
  const found = lookUp(prefer, budget);
  const other = lookUp(otherPreference(), budget);
  const qualifies =
    !found.unsuited && found.stored_bits <= budget && found.promised_deg <= (maxError ?? Infinity);
  state.recommended = qualifies ? found : null;
  state.other = qualifies && other !== found ? other : null;
  state.miss = qualifies ? null : found;
  state.size = qualifies ? found.stored_bits : budget;
  document.dispatchEvent(new Event("answer"));
  choose(found);
}

function setUpControls() {
  const { use, prefer, budget, max_error: maxError } = report.need;
  byId("use").querySelector(`[value=${use}]`).checked = true;
  byId("prefer").querySelector(`[value=${prefer}]`).checked = true;
  byId("budget").value = budget;
  byId("max-error").value = maxError ?? "";
  byId("budget").addEventListener("input", () => (stated.budget = true));
  byId("prefer").addEventListener("input", () => (stated.prefer = true));
  byId("blend").addEventListener("input", (event) => (stated.blend = event.target.checked));
  byId("need").addEventListener("input", ask);
  byId("need").addEventListener("submit", (event) => event.preventDefault());
}

setUpControls();
