// Reads the golden vectors out of the source tree's C.
import { existsSync, readdirSync, readFileSync } from "node:fs";

const source = process.env.SOURCE;

/** The rows of each array in a golden.inc, less the row that ends it. */
function tablesOf(path) {
  return [...readFileSync(path, "utf8").matchAll(/\[\] = (\{.*?\n\});/gs)].map(([, table]) => {
    const json = table
      .replaceAll("{", "[").replaceAll("}", "]").replaceAll("NULL", "null")
      .replace(/0x[0-9A-F]+/g, '"$&"').replace(/(\d)f\b/g, "$1").replace(/,\s*\]/g, "]");
    return JSON.parse(json).filter(([options]) => options);
  });
}

const codecFiles = readdirSync(`${source}/plugins`)
  .map((name) => [name, `${source}/plugins/${name}/golden.inc`]).filter(([, path]) => existsSync(path));
const frameFile = `${source}/tests/core/frame/golden.inc`;

/** As JSON, since a -0 would not survive every way into a page. */
export const goldenRows = JSON.stringify({
  codecs: Object.fromEntries(codecFiles.map(([name, path]) => [name, tablesOf(path)])),
  frames: tablesOf(frameFile),
}, (_, value) => (Object.is(value, -0) ? "-0" : value));

export const goldenCount = [...codecFiles.map(([, path]) => path), frameFile]
  .flatMap((path) => readFileSync(path, "utf8").match(/^ *\{"/gm)).length;
