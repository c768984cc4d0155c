// An engine without SIMD.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openTexture } from "normpack";

import { checkGolden } from "./page/golden.js";
import { goldenCount, goldenRows } from "./support/golden-rows.mjs";
import { bumpyMap } from "./page/bumpy-map.js";

WebAssembly.validate = () => false;

test("the golden vectors hold without SIMD", async () => {
  assert.deepEqual(await checkGolden(goldenRows), { isa: "scalar", failures: [], count: goldenCount });
});

test("textures compress without SIMD", async () => {
  const { errors } = (await openTexture("bc5")).compress(bumpyMap(64, 64));
  assert.ok(errors.rms > 0.1 && errors.rms < 1.5, errors.rms);
});
