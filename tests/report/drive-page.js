// Appended to a page by browser-test.c: works it as a reader would, and logs one verdict.

/** @type {(holds: unknown, what: string) => void} */
function expect(holds, what) {
  if (!holds) throw new Error(`expected ${what}`);
}

/** @param {string} selector */
const all = (selector) => [...document.querySelectorAll(selector)];
/** @param {string} selector */
const one = (selector) => document.querySelector(selector);

function workTheTable() {
  const heading = all("#figures thead th").find((th) => th.textContent === "Largest");
  const shown = () =>
    all("#figures tbody tr").map((row) => Number(row.cells[heading.cellIndex].textContent));
  const rising = shown().sort((a, b) => a - b);
  expect(rising.length === codecs.length && rising[0] < rising.at(-1), "a row for each codec");
  heading.querySelector("button").click();
  expect(String(shown()) === String(rising), "a rising order");
  heading.querySelector("button").click();
  expect(String(shown()) === String(rising.reverse()), "a falling order");

  const [before, worst] = [one("#lit").src, one("#figures tbody tr")];
  worst.querySelector("button").click();
  expect(one("#lit").src !== before, "the worst codec's picture");
  expect(
    one("#lit-tag").textContent.startsWith(worst.querySelector(".name").textContent),
    "its name",
  );
}

function workTheSlider() {
  one("#viewer").scrollIntoView();
  const { left, top, width, height } = one("#viewer").getBoundingClientRect();
  const showsCodec = () =>
    document.elementsFromPoint(left + width / 2, top + height / 2).includes(one("#lit"));
  for (const value of [25, 75]) {
    one("#slider").value = value;
    one("#slider").dispatchEvent(new Event("input"));
    expect(showsCodec() === value < 50, `the split at ${value}%`);
  }
  one("[value=difference]").click();
  expect(getComputedStyle(one("#lit")).mixBlendMode === "difference", "the difference");
}

function workThePlot() {
  const before = one("#plot .chosen polyline").getAttribute("points");
  one("[value=mean_deg]").click();
  expect(one("#plot .chosen polyline").getAttribute("points") !== before, "a new plot");
  one("[value=ratio]").click();
  expect(all("#plot .curve").length === codecs.length, "a curve for each codec");
}

addEventListener("load", () => {
  expect(
    all("img").every((image) => image.naturalWidth > 0),
    "every picture to decode",
  );
  expect(all("#globes img").length === 2 * codecs.length, "two discs for each codec");
  expect(document.documentElement.scrollWidth <= innerWidth, "no sideways scrolling");
  workTheTable();
  workTheSlider();
  workThePlot();
  expect(!/NaN(?! or)|undefined|null/.test(document.body.innerText), "no missing value");
  expect(performance.getEntriesByType("resource").length === 0, "no request");
  console.log(`worked: ${one("#subject").textContent} ${one("#reason").textContent}`);
});
