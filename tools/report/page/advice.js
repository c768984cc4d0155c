// The heading and the recommendation, in words.

/** @param {Codec} codec */
const roundTrip = (codec) => codec.pack_ns + codec.unpack_ns;

/** @type {(among: Codec[], cost: (codec: Codec) => number) => Codec|undefined} */
const least = (among, cost) => [...among].sort((a, b) => cost(a) - cost(b))[0];

/** @type {(codec: Codec, other: Codec) => boolean} */
const isLevelWith = (codec, other) => codec.worst_deg <= 1.01 * other.worst_deg;

/** As in advice.c, a near tie goes to the codec with the most forms. @param {Codec[]} among */
function mostAccurate(among) {
  const best = least(among, (codec) => codec.worst_deg);
  const level = among.filter((codec) => isLevelWith(codec, best));
  return least(level, (codec) => -codec.forms);
}

const rivals = codecs.filter((c) => c !== recommended && c.class_bits === recommended.class_bits);

function reason() {
  const filtered = report.is_image && recommended.filters;
  const peers = rivals.filter((codec) => codec.filters || !filtered);
  const next = mostAccurate(peers);
  const when = report.origin === "scene" ? " as the camera turns" : "";
  const kind = `fit in ${recommended.class_bits} bits${filtered ? " and can be filtered" : ""}`;
  const [worst, mean] = [recommended.worst_deg, recommended.mean_deg].map(degrees);
  const errors = `${worst} at worst${when}, and ${mean} on average`;
  if (!next) return `It is off by ${errors}. There are no others here that ${kind}.`;
  return (
    `Of the ${peers.length + 1} codecs that ${kind}, it has the best worst case on this data: ` +
    `${errors}. ${isLevelWith(next, recommended) ? "Level with it" : "Next"} is ` +
    `${shortName(next)}, with ${degrees(next.worst_deg)} at worst.`
  );
}

function caveats() {
  const [low, high] = recommended.domain.map((z) => Number(z.toFixed(3)));
  const outside = recommended.out_of_domain;
  return [
    (low > -1 || high < 1) &&
      `It covers only ${low} ≤ z ≤ ${high}. ` +
        (outside ? `Normals outside that: ${whole(outside)}.` : "All of these normals lie there."),
    !recommended.filters && "Decode it before filtering or blending: its codes may not be mixed.",
    !recommended.exact_axes && "Normals along the axes do not come back exactly.",
    recommended.drifts && "It drifts if it is unpacked and packed again.",
  ].filter(Boolean);
}

/** @returns {[string, Codec, string][]} A need, the codec for it, and what that gains. */
function alternatives() {
  const found = [];
  const close = rivals.filter((codec) => codec.worst_deg <= 2 * recommended.worst_deg);
  // Among those within a quarter of the best time, noise would decide; accuracy does instead.
  const bestTime = Math.min(...close.map(roundTrip));
  const fast = mostAccurate(close.filter((codec) => roundTrip(codec) <= 1.25 * bestTime));
  const speedUp = fast ? roundTrip(recommended) / roundTrip(fast) : 0;
  if (speedUp >= 1.5)
    found.push(["If speed matters more", fast, `${speedUp.toFixed(1)} times as fast, `]);

  const exact = mostAccurate(rivals);
  if (exact && !isLevelWith(recommended, exact))
    found.push(["If you decode before filtering", exact, ""]);
  const filtering = mostAccurate(rivals.filter((codec) => codec.filters));
  if (filtering && !recommended.filters)
    found.push(["If the hardware must filter or blend it", filtering, ""]);
  return found;
}

async function copyIni() {
  getSelection().selectAllChildren(byId("ini"));
  try {
    await navigator.clipboard.writeText(report.ini);
    byId("copy").textContent = "Copied";
  } catch {
    byId("copy").textContent = "Selected"; // the browser has refused the clipboard
  }
}

function showAdvice() {
  const measured = report.count - report.invalid;
  const bad = report.invalid ? ` Left out as zero, NaN or infinite: ${whole(report.invalid)}.` : "";
  byId("subject").textContent =
    `Measured on ${whole(measured)} normal${measured === 1 ? "" : "s"} of ${report.input}.${bad}`;
  byId("advice-heading").textContent = `Recommended in ${recommended.class_bits} bits`;
  byId("advice-name").append(...label(recommended));
  byId("reason").append(element("i", {}, recommended.description), element("br"), reason());
  byId("caveats").append(...caveats().map((text) => element("li", {}, text)));
  for (const [need, codec, gain] of alternatives()) {
    const button = codecButton(codec, shortName(codec));
    button.addEventListener("click", () => choose(codec));
    byId("alternatives").append(
      element("dt", {}, need),
      element("dd", {}, button, `: ${gain}${degrees(codec.worst_deg)} at worst`),
    );
  }
  byId("ini").textContent = report.ini;
  byId("copy").addEventListener("click", copyIni);
  byId("colophon").textContent =
    `Written by normpack ${report.version}. For another budget, run it again with --bits N.`;
}

showAdvice();
