// The package in Chromium, bundled by Vite with no setting.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import { MeshoptEncoder } from "meshoptimizer";
import { compress, NormpackFrames, packFrames, quantizeGeometry } from "normpack/gltf";
import { build, preview } from "vite";

import { editedScenes, packedScenes } from "./page/scenes.js";
import { openPage } from "./support/browser.mjs";
import { goldenCount, goldenRows } from "./support/golden-rows.mjs";
import { makeModel } from "./support/model.mjs";

await build({ root: "page", logLevel: "error" });

await MeshoptEncoder.ready;
const io = new NodeIO().registerExtensions([...ALL_EXTENSIONS, NormpackFrames]).registerDependencies({ "meshopt.encoder": MeshoptEncoder });
for (const [name, ...transforms] of [
  ["floats"],
  ["frames", packFrames()],
  ["coarse", packFrames({ codec: "equalarea:bits=8", tangentBits: 3 })],
  ["small-floats", quantizeGeometry({ deltaBits: 12 })],
  ["small-frames", compress({ frames: true })],
])
  writeFileSync(`page/dist/${name}.glb`, await io.writeBinary(await makeModel().transform(...transforms)));

const server = await preview({ root: "page", logLevel: "error", preview: { host: "127.0.0.1", port: 0 } });
const { page, problems, close } = await openPage(server.resolvedUrls.local[0]);
after(() => close().then(() => server.close()));

async function call(name, ...args) {
  const result = await page.evaluate(([key, values]) => globalThis[key](...values), [name, args]);
  assert.deepEqual(problems.splice(0), []);
  return result;
}

/** Within 2/255 on 99.9% of the drawn pixels. Returns the kinds of array that the GPU got for directions. */
async function expectSame(options, prefix = "") {
  const { drawn, wrong, uploads } = await call("compare", `${prefix}floats.glb`, `${prefix}frames.glb`, options);
  assert.ok(drawn > 0.2 && wrong <= 0.001, `${drawn} of the picture is drawn, and ${wrong} of that differs`);
  return uploads;
}

test("a viewer fetches only the small module", async () => {
  await expectSame({});
  const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name).join());
  assert.deepEqual(fetched.match(/\w+-(simd|scalar)/g), ["viewer-scalar"]);
});

test("the golden vectors hold in Chromium", async () => {
  assert.deepEqual(await call("checkGolden", goldenRows), { isa: "simd128", failures: [], count: goldenCount });
});

for (const scene of Object.keys(packedScenes))
  test(`packed frames look like floats: ${scene}`, async () => assert.deepEqual(await expectSame({ scene }), ["Uint8Array"]));

for (const scene of Object.keys(editedScenes)) test(`edited frames look like floats: ${scene}`, () => expectSame({ scene }));

const scene = "one material for packed meshes and others";

test("so do those of a compressed file", async () => assert.deepEqual(await expectSame({ scene }, "small-"), ["Uint8Array"]));

test("so do those unpacked on loading", async () => assert.deepEqual(await expectSame({ scene, unpack: true }), ["Float32Array"]));

test("WebGPURenderer gets floats, even unasked", async () =>
  assert.deepEqual(await expectSame({ scene, webgpu: true }), ["Float32Array"]));

test("another codec gets its own decoder, and a coarse one shows", async () => {
  const { wrong } = await call("compare", "floats.glb", "coarse.glb", { scene });
  assert.ok(wrong > 0.3, wrong);
  assert.deepEqual(await expectSame({ scene }), ["Uint8Array"]);
});

// Last, since the second leaves the renderer in the middle of a frame.
test("what cannot be drawn rightly throws, with the cause", async () => {
  const unknown = readFileSync("page/dist/frames.glb", "latin1").replaceAll('"hexband:', '"hexagon:');
  writeFileSync("page/dist/unknown.glb", unknown, "latin1");
  await assert.rejects(call("compare", "floats.glb", "unknown.glb", { scene }), /hexagon/);
  await assert.rejects(call("compare", "floats.glb", "frames.glb", { scene: "rawShader" }), /RawShaderMaterial.*unpack: true/);
});
