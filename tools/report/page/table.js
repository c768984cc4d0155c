// The sortable table.

/** @typedef {{key: string, heading: string, format?: Function, help?: string}} Column */

/** @type {Column[]} */
const columns = [
  { key: "name", heading: "Codec" },
  { key: "stored_bits", heading: "Bits", format: whole },
  { key: "mean_deg", heading: "Mean" },
  { key: "max_deg", heading: "Largest" },
  { key: "p99_deg", heading: "99%", help: "One normal in a hundred is worse than this." },
  {
    key: "bound_ratio",
    heading: "× bound",
    help: "The largest error over the least possible on the whole sphere in that many bits.",
  },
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
  {
    key: "pack_ns",
    heading: "Pack",
    format: (value) => value.toFixed(2),
    help: `Nanoseconds for one normal, on one core of the machine that wrote this (${report.isa}).`,
  },
  { key: "unpack_ns", heading: "Unpack", format: (value) => value.toFixed(2), help: "Likewise." },
  {
    key: "filters",
    heading: "Filters",
    format: (value) => (value ? "yes" : "no"),
    help: "Whether it claims that its codes can be blended, where these normals lie.",
  },
].filter((column) => column.key in recommended);

/** @type {(codec: Codec, column: Column) => HTMLElement} */
function cell(codec, { key, format = rounded }) {
  if (key === "name") return element("th", { scope: "row" }, codecButton(codec, ...label(codec)));
  const warns = key === "out_of_domain" && codec.out_of_domain > 0;
  return element("td", warns ? { class: "warning" } : {}, format(codec[key]));
}

/** @type {(column: Column, descending: boolean) => void} */
function sortBy(column, descending) {
  const { key } = column;
  const order = (a, b) => (key === "name" ? a.name.localeCompare(b.name) : a[key] - b[key]);
  // The report comes sorted by size, then by mean error, and that is what "Bits" restores.
  const bySize = key === "stored_bits";
  const sorted = bySize ? [...codecs] : [...codecs].sort(order);
  if (descending) sorted.reverse();
  byId("figures").tBodies[0].replaceChildren(
    ...sorted.map((codec, i) => {
      const first = bySize && i > 0 && codec.class_bits !== sorted[i - 1].class_bits;
      const cells = columns.map((each) => cell(codec, each));
      return standingFor(codec, element("tr", first ? { class: "new-class" } : {}, ...cells));
    }),
  );
  byId("figures").querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  byId(`by-${key}`).setAttribute("aria-sort", descending ? "descending" : "ascending");
}

function showTable() {
  for (const column of columns) {
    const button = element("button", { type: "button" }, column.heading);
    const heading = element("th", { id: `by-${column.key}`, scope: "col" }, button);
    heading.addEventListener("click", () =>
      sortBy(column, heading.getAttribute("aria-sort") === "ascending"),
    );
    byId("figures").tHead.rows[0].append(heading);
    if (column.help)
      byId("glossary").append(
        element("div", {}, element("dt", {}, column.heading), element("dd", {}, column.help)),
      );
  }
  if (report.too_wide)
    byId("too-wide").textContent = `No form within ${report.budget} bits: ${report.too_wide}.`;
  sortBy(columns[1], false);
}

showTable();
