import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { NormpackError, openCodec, openFrame, Tally } from "normpack";

import { normpack } from "./support/command.mjs";

// More than one piece of a batch.
const COUNT = 5000;
const normals = Float32Array.from({ length: 3 * COUNT }, (_, i) => Math.sin(i * i + 1));
const tangents = Float32Array.from({ length: 4 * COUNT }, (_, i) => Math.cos(i * i));
const oct = await openCodec("oct:bits=24");
const frame = await openFrame("hexband:bits=20", 11);

test("the package has the library's version", () => {
  const { version } = JSON.parse(readFileSync("node_modules/normpack/package.json", "utf8"));
  assert.ok(normpack("--version").includes(version));
});

test("codes are the command's bytes", async () => {
  writeFileSync("normals.f32", normals);
  for (const spec of ["oct:bits=8", "hexband:bits=16", "oct:bits=24,precise=true", "xyz:bits=30"]) {
    normpack("pack", "normals.f32", "--range", "signed", "--codec", spec, "-o", "codes.bin");
    assert.ok(readFileSync("codes.bin").equals((await openCodec(spec)).pack(normals)), spec);
  }
});

test("shaders are the command's text", () => {
  for (const language of ["glsl", "hlsl", "wgsl", "msl", "c"])
    assert.equal(frame.shader(language, { prefix: "my_" }),
      normpack("shader", "hexband:bits=20", "--tangent-bits", "11", "--lang", language, "--prefix", "my_"));
  assert.equal(frame.codec.shader("glsl", { target: "rgb10a2" }), normpack("shader", "hexband:bits=20", "--lang", "glsl", "--target", "rgb10a2"));
});

test("strides reach their items and leave the rest", () => {
  const vertices = new Float32Array(8 * COUNT).fill(7), bytes = new Uint8Array(5 * COUNT).fill(7);
  const codes = oct.pack(normals), decoded = oct.unpack(codes);
  oct.unpack(codes, { into: { array: vertices, stride: 8, offset: 5 } });
  assert.deepEqual(vertices, vertices.map((_, i) => (i % 8 < 5 ? 7 : decoded[3 * (i >> 3) + (i % 8) - 5])));
  const repacked = oct.pack(decoded);
  assert.equal(oct.pack({ array: vertices, stride: 8, offset: 5 }, { into: { array: bytes, stride: 5, offset: 1 } }), bytes);
  assert.deepEqual(bytes, bytes.map((_, i) => (i % 5 === 0 || i % 5 === 4 ? 7 : repacked[3 * Math.floor(i / 5) + (i % 5) - 1])));
  assert.deepEqual(oct.pack(new Float32Array(0)), new Uint8Array(0));
});

test("bad normals are counted through the calls, or else warned of", async (t) => {
  const warn = t.mock.method(console, "warn", () => {}), tally = new Tally();
  const bad = normals.slice(), flat = tangents.slice();
  bad[3 * 4000] = NaN;
  flat.fill(0, 4 * 3000, 4 * 3002);
  oct.pack(normals, { tally });
  frame.pack(bad, flat, { tally });
  assert.deepEqual({ ...tally }, { ...new Tally(), count: 2 * COUNT, invalid: 1, firstInvalid: COUNT + 4000, invalidTangents: 2, firstInvalidTangent: COUNT + 3000 });
  oct.pack(bad);
  (await openCodec("hemioct")).pack(Float32Array.of(0, 0, 1, 0, 0, -1));
  assert.equal(warn.mock.callCount(), 2);
  assert.match(warn.mock.calls[0].arguments[0], /1 of 5000 normals are zero.* at 4000/);
  assert.match(warn.mock.calls[1].arguments[0], /1 of 2 normals are outside.* at 1/);
});

test("the spare code stands for no normal", async (t) => {
  const warn = t.mock.method(console, "warn");
  const codes = oct.pack(Float32Array.of(0, 0, 0, 0, 1, 0), { spare: true });
  assert.equal(Buffer.from(codes).readUintLE(0, 3), oct.spareCode);
  assert.deepEqual(oct.unpack(codes, { spare: true }), Float32Array.of(0, 0, 0, 0, 1, 0));
  assert.equal(warn.mock.callCount(), 0);
  const full = await openCodec("fibonacci");
  assert.equal(full.spareCode, null);
  assert.throws(() => full.pack(normals, { spare: true }), /no spare code/);
});

test("a wrong type or length throws, with the cause", async () => {
  const colours = oct.unpack(oct.pack(normals)).map((c) => c / 2 + 0.5);
  for (const [call, name, message] of [
    [() => oct.pack([0, 0, 1]), "TypeError", /Float32Array, not Array/],
    [() => oct.pack(new Float64Array(3)), "TypeError", /Float32Array.from/],
    [() => oct.pack(Uint8Array.of(128, 128, 255)), "TypeError", /pixels/],
    [() => oct.pack(), "TypeError", /not Undefined/],
    [() => oct.pack(colours), "RangeError", /colours/],
    [() => oct.pack(new Float32Array(4)), "RangeError", /3 elements each/],
    [() => oct.pack({ array: normals, stride: 2 }), "RangeError", /stride/],
    [() => oct.pack(normals, { into: new Uint8Array(3) }), "RangeError", /5000 normals need as many codes, not 1/],
    [() => oct.pack(normals, { stride: 6 }), "TypeError", /unknown option "stride"/],
    [() => oct.pack(normals, { tally: {} }), "TypeError", /Tally/],
    [() => oct.pack(normals, { spare: "false" }), "TypeError", /true or false/],
    [() => oct.unpack(new Uint32Array(3)), "TypeError", /Uint8Array over its bytes/],
    [() => oct.unpack(new Uint8Array(4)), "RangeError", /3 elements each/],
    [() => frame.codec.unpack(Uint8Array.of(0, 0, 16)), "RangeError", /wider than 20 bits/],
    [() => frame.pack(normals, normals), "RangeError", /as many tangents/],
    [() => oct.shader("cg"), "RangeError", /choose from glsl/],
    [() => oct.shader("glsl", { prefix: "1" }), "NormpackError", /prefix/],
    [() => openCodec(16), "TypeError", /string, not Number/],
    [() => openCodec("oct", { bits: 24 }), "TypeError", /in the spec/],
    [() => openCodec("oct:bits=99"), "NormpackError", /bits/],
    [() => openFrame(oct, 8), "NormpackError", /32/],
    [() => openFrame(oct, 2.5), "RangeError", /whole number/],
  ])
    await assert.rejects(async () => call(), { name, message }, String(call));
  await assert.rejects(openCodec("octt"), (error) => error instanceof NormpackError && error.kind === "spec");
});

test("the examples of the package's README run", async () => {
  const examples = [...readFileSync("node_modules/normpack/README.md", "utf8").matchAll(/```js\n(.*?)```/gs)];
  writeFileSync("examples.mjs", `${examples.map(([, code]) => code).join("")} export { frames, levels };`);
  const { frames, levels } = await import("./examples.mjs");
  assert.deepEqual([frames, levels[0].data.length], [Uint8Array.of(0, 0, 0, 128), 16]);
});
