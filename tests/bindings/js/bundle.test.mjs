// What a page pays for.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build } from "vite";

async function chunksOf(name, source, options) {
  mkdirSync("entries", { recursive: true });
  writeFileSync(`entries/${name}.js`, source);
  const { output } = await build({ logLevel: "error", build: { write: false, rolldownOptions: { input: `entries/${name}.js`, ...options } } });
  return output;
}

test("a viewer needs under 100 KB, gzipped, beside three", async (t) => {
  const chunks = await chunksOf("viewer", 'import { normpackFrames } from "normpack/three"; window.plugin = normpackFrames;', { external: ["three"] });
  // browser.test.mjs shows that it does not fetch the others.
  const size = chunks.filter(({ name }) => !name.startsWith("vertex-s")).reduce((sum, { code }) => sum + gzipSync(code).length, 0);
  t.diagnostic(`${size} bytes`);
  assert.ok(size > 20_000 && size < 100_000);
});

test("packing loads no other package", async () => {
  const chunks = await chunksOf("packer", 'import * as normpack from "normpack"; window.normpack = normpack;', { treeshake: false });
  const packages = chunks.flatMap(({ moduleIds }) => moduleIds).flatMap((id) => id.match(/node_modules\/([^/]+)/)?.[1] ?? []);
  assert.deepEqual([...new Set(packages)], ["normpack"]);
});
