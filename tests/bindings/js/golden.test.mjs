import assert from "node:assert/strict";
import { test } from "node:test";

import { checkGolden } from "./page/golden.js";
import { goldenCount, goldenRows } from "./support/golden-rows.mjs";

test("the golden vectors hold in Node", async () => {
  assert.deepEqual(await checkGolden(goldenRows), { isa: "simd128", failures: [], count: goldenCount });
});
