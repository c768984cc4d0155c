// Follows docs/guide/web.md, under Vite's development server.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { test } from "node:test";
import { NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import { createServer } from "vite";

import { openPage } from "./support/browser.mjs";
import { makeModel } from "./support/model.mjs";

const { SOURCE } = process.env;

test("the guide goes from a GLB to a lit page", { timeout: 600_000 }, async (t) => {
  mkdirSync("guide");
  await new NodeIO().registerExtensions(ALL_EXTENSIONS).write("guide/model.glb", makeModel());
  const recipe = execFileSync("awk", ["-f", `${SOURCE}/tests/guide/recipe.awk`, `${SOURCE}/docs/guide/web.md`]);
  execFileSync("sh", ["-ec", String(recipe)], { cwd: "guide" });

  const server = await (await createServer({ root: "guide", logLevel: "error", server: { host: "127.0.0.1", port: 0 } })).listen();
  t.after(() => server.close());
  const { page, problems, close } = await openPage(server.resolvedUrls.local[0]);
  t.after(close);
  await page.evaluate(`import("/main.js").then(() => {})`);
  const greys = await page.evaluate(async (png) => {
    const picture = await globalThis.createImageBitmap(new Blob([new Uint8Array(png)]));
    const context = new globalThis.OffscreenCanvas(picture.width, picture.height).getContext("2d");
    context.drawImage(picture, 0, 0);
    return new Set(context.getImageData(0, 0, picture.width, picture.height).data).size;
  }, [...(await page.screenshot({ fullPage: true }))]);
  assert.deepEqual(problems, []);
  assert.ok(greys > 100, `only ${greys} shades`);
});
