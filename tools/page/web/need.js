// The controls. The command has decided every answer; this only looks them up. Each change of the
// question sends the event "answer", and each change of the codec in view sends "choice".

import { byId, nameAndOptions, picked, report } from "./common.js";

export const state = {
  /** @type {Plan} */ plan: null,
  budget: 0,
  /** @type {?number} */ maxError: null,
  blend: report.advice.start.blend,
  /** @type {?Answer} */ recommended: null,
  /** @type {?Answer} */ miss: null,
  /** The size that codecs are compared at. */ size: 0,
  /** @type {DrawnForm} The form that the reader follows through the page. */ chosen: null,
};

/** @param {Codec} codec @returns {Form|undefined} */
export const fittingForm = (codec) => codec.forms.findLast((form) => form.stored_bits <= state.size);

export const chosenCodec = () => state.plan.codecs[state.chosen.codec];

/** @param {DrawnForm} form */
export function choose(form) {
  state.chosen = form;
  document.dispatchEvent(new Event("choice"));
}

function typedLimit() {
  const { value, valueAsNumber, validity } = byId("max-error");
  return value && validity.valid ? valueAsNumber : null;
}

export function ask() {
  const plan = report.advice.plans.find((p) => p.use === picked("use") && p.blend === state.blend);
  const budget = byId("budget").valueAsNumber;
  const maxError = typedLimit();
  const found =
    maxError === null
      ? plan.answers[plan.by_budget?.[budget]]
      : plan.answers.find((answer) => answer.max_deg <= maxError);
  const recommended = found?.stored_bits <= budget ? found : null;
  const miss = recommended ? null : (found ?? plan.answers.at(-1) ?? plan.miss);
  const size = recommended?.stored_bits ?? budget;
  Object.assign(state, { plan, budget, maxError, recommended, miss, size });

  byId("budget-text").textContent = `${budget} bits`;
  byId("blend").checked = plan.mixes;
  byId("blend").disabled = report.advice.plans.every((p) => p.use !== plan.use || p.mixes);
  byId("budget").ariaValueText = `${budget} bits`;
  document.dispatchEvent(new Event("answer"));
  const shown = recommended ?? miss;
  const owner = plan.codecs.findIndex((c) => nameAndOptions(c)[0] === nameAndOptions(shown)[0]);
  choose({ codec: owner, ...shown });
}

function setUpControls() {
  const { use, budget, max_error: maxError } = report.advice.start;
  byId("use").querySelector(`[value=${use}]`).checked = true;
  byId("budget").value = budget;
  byId("max-error").value = maxError ?? "";
  // Without --bits, --max-error looks at every width; so it does here, until a budget is set.
  let budgetIsSet = report.budget_is_given;
  byId("budget").addEventListener("input", () => (budgetIsSet = true));
  byId("max-error").addEventListener("input", () => {
    if (!budgetIsSet) byId("budget").value = typedLimit() === null ? budget : 32;
  });
  byId("blend").addEventListener("input", (event) => (state.blend = event.target.checked));
  byId("need").addEventListener("input", ask);
  byId("need").addEventListener("submit", (event) => event.preventDefault());
}

setUpControls();
