// normpack-gltf, as it is installed. Starting it is slow, so cases share a run where they can.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, linkSync, lstatSync, mkdtempSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { KHRDracoMeshCompression } from "@gltf-transform/extensions";
import { unpartition } from "@gltf-transform/functions";
import draco from "draco3dgltf";
import { compress } from "normpack/gltf";

import { normpack } from "./support/command.mjs";
import { assertBelow, assertValid, io, jsonOf, largestErrors, Model } from "./support/gltf.mjs";

const command = resolve("node_modules/.bin/normpack-gltf");
process.chdir(mkdtempSync("gltf-"));

function run(line, prefix = "") {
  return spawnSync("sh", ["-c", `${prefix} exec "$0" ${line}`, command], { encoding: "utf8" });
}

function succeeds(line) {
  const { status, stdout, stderr } = run(line);
  assert.equal(status, 0, stderr);
  return { stdout, stderr };
}

/** Nothing in the folder changes. */
function isRefused(line, cause, prefix) {
  const snapshot = () => readdirSync(".").map((name) => [name, existsSync(name) && readFileSync(name)]);
  const before = snapshot(), { status, stderr } = run(line, prefix);
  assert.match(stderr, cause);
  assert.equal(status, 2);
  assert.deepEqual(snapshot(), before);
}

function edit(from, to, change) {
  const json = JSON.parse(readFileSync(from, "utf8"));
  change(json);
  writeFileSync(to, JSON.stringify(json));
}

const model = new Model(), knot = model.addPart("knot");
knot.primitive.setMaterial(model.normalMapped());
knot.primitive.getAttribute("NORMAL").setBuffer(model.document.createBuffer());
await io.write("in.gltf", model.document);

/** The C command gets the same normals from it as glTF-Transform. */
function assertReadByC(path, document) {
  normpack("pack", "--strict", "--codec", "oct:bits=32", path, "-o", "c.bin");
  normpack("unpack", "--codec", "oct:bits=32", "c.bin", "-o", "c.f32");
  const read = new Float32Array(new Uint8Array(readFileSync("c.f32")).buffer);
  const normals = document.getRoot().listMeshes()[0].listPrimitives()[0].getAttribute("NORMAL");
  assert.equal(read.length, 3 * normals.getCount());
  assert.ok(read.every((value, i) => {
    const normal = normals.getElement(Math.floor(i / 3), []);
    return Math.abs(value - normal[i % 3] / Math.hypot(...normal)) < 1e-4;
  }));
}

for (const [flags, degrees] of [["", 0.74], ["--frames", 0.16], ["--frames --codec oct:bits=22 --tangent-bits 8", 0.72]])
  test(`normpack-gltf ${flags} writes a valid file, and prints its size and errors`, async () => {
    const { stdout, stderr } = succeeds(`${flags} in.gltf out.glb`), glb = readFileSync("out.glb"), back = await io.readBinary(glb);
    const errors = largestErrors(model.document, back);
    assert.equal(stderr, "");
    await assertValid(glb);
    assertBelow(errors, { position: 0.001, normal: degrees, tangent: degrees });
    for (const line of [`out.glb: ${glb.length.toLocaleString("en-US")} bytes`, `91 normals, largest error ${errors.normal.toFixed(3)}°`, `91 tangents, largest error ${errors.tangent.toFixed(3)}°`])
      assert.ok(stdout.includes(line), `${stdout} lacks ${line}`);
    assert.deepEqual([...back.getRoot().listTextures()[0].getImage()], [...model.document.getRoot().listTextures()[0].getImage()]);
    assertReadByC("out.glb", back);
  });

test("the manual's script runs", async () => {
  const [, script] = readFileSync(`${process.env.SOURCE}/docs/reference/gltf.md`, "utf8").match(/```js\n(.*?)```/s);
  await io.write("in.glb", await (await io.read("in.gltf")).transform(unpartition()));
  writeFileSync("script.mjs", script);
  await import(pathToFileURL("script.mjs"));
  assert.ok((await jsonOf(readFileSync("out.glb"))).extensionsRequired.includes("NORMPACK_frames"));
  assertBelow(largestErrors(model.document, await io.read("out.glb")), { position: 0.001, normal: 0.125 });
});

test("Draco streams that name the same accessors keep their own values, and get tangents", async () => {
  const two = new Model(), material = two.normalMapped();
  for (const [name, segments] of [["small", 8], ["large", 12]]) two.addPart(name, segments).primitive.setMaterial(material).getAttribute("TANGENT").dispose();
  two.document.createExtension(KHRDracoMeshCompression).setRequired(true);
  io.registerDependencies({ "draco3d.encoder": await draco.createEncoderModule() });
  await io.write("draco.gltf", two.document);
  edit("draco.gltf", "draco.gltf", ({ meshes: [{ primitives: [first] }, { primitives: [second] }] }) =>
    Object.assign(second, { attributes: first.attributes, indices: first.indices }));
  assert.match(succeeds("--generate-tangents draco.gltf out.glb").stdout, /\d+ tangents/);
  const json = await jsonOf(readFileSync("out.glb"));
  assert.deepEqual(json.meshes.map(({ primitives }) => json.accessors[primitives[0].indices].count), [8 * 4 * 6, 12 * 6 * 6]);
  await assertValid(readFileSync("out.glb"));
});

test("its own frames and KHR_meshopt_compression are read, and an unknown extension is named", async () => {
  await io.write("packed.gltf", await (await io.read("in.gltf")).transform(compress({ frames: true }), (document) => {
    for (const buffer of document.getRoot().listBuffers()) buffer.setURI("");
  }));
  writeFileSync("packed.gltf", `\uFEFF${readFileSync("packed.gltf", "utf8").replaceAll("EXT_meshopt", "KHR_meshopt").replace('"extensionsUsed": [', '$&"VRM",')}`);
  symlinkSync("linked.glb", "link.glb");
  assert.match(succeeds("packed.gltf link.glb").stderr, /^normpack-gltf: warning: leaving out the extension VRM,[^\n]*\n$/);
  assert.ok(lstatSync("link.glb").isSymbolicLink());
  assertBelow(largestErrors(model.document, await io.read("linked.glb")), { position: 0.002, normal: 0.87, tangent: 0.9 });
});

test("no input is written over, and a failure leaves the old output", () => {
  writeFileSync("old.glb", "old");
  linkSync("in.gltf", "alias.glb");
  isRefused("in.gltf alias.glb", /it is the input in.gltf/);
  linkSync("in_1.bin", "buffer.glb");
  isRefused("in.gltf buffer.glb", /it is the input .*in_1.bin/);
  isRefused("in.gltf out.gltf", /must end in .glb/);
  isRefused("in.gltf old.glb", /old.glb: EFBIG/, "ulimit -f 1;");
  isRefused("--codec oct in.gltf old.glb", /need --frames/);
});

test("a damaged or unreadable input is refused with its cause", () => {
  writeFileSync("cut.glb", readFileSync("out.glb").subarray(0, -40));
  isRefused("cut.glb old.glb", /cut.glb: it is truncated/);
  for (const [change, cause] of [
    [(json) => (json.extensionsRequired = ["THEIR_normals"]), /requires the extension THEIR_normals/],
    [(json) => json.accessors[1].count++, /accessor 1 does not fit/],
    [(json) => json.accessors[1].count--, /mesh 0 \("knot"\) has attributes of 9\d and of 9\d vertices/],
    [(json) => (json.nodes[0].children = [0]), /node 0 is its own ancestor/],
  ]) {
    edit("in.gltf", "bad.gltf", change);
    isRefused("bad.gltf old.glb", cause);
  }
});
