// An engine without SIMD.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openTexture } from "normpack";

import { bumpyMap } from "./page/bumpy-map.js";
import { checkGolden } from "./page/golden.js";
import { commandBlocks } from "./support/command.mjs";
import { goldenCount, goldenRows } from "./support/golden-rows.mjs";

WebAssembly.validate = () => false;

test("the golden vectors hold without SIMD", async () => {
  assert.deepEqual(await checkGolden(goldenRows), { isa: "scalar", failures: [], count: goldenCount });
});

test("blocks are the command's bytes without SIMD", async () => {
  const { map: floats, blocks } = commandBlocks(bumpyMap(50, 21));
  assert.ok(Buffer.concat((await openTexture("bc5")).compress(floats).levels.map(({ data }) => data)).equals(blocks));
});
