import assert from "node:assert/strict";
import { test } from "node:test";
import { openCodec, openTexture } from "normpack";

import { bumpyMap } from "./page/bumpy-map.js";
import { commandBlocks } from "./support/command.mjs";

const map = bumpyMap(50, 21), TEXELS = 50 * 21;
const bc5 = await openTexture("bc5");
const changed = (sample) => ({ ...map, data: map.data.map((value, i) => sample(i & 3, value, i & ~3)) });

function anglesTo(normals) {
  return Array.from({ length: TEXELS }, (_, i) => {
    const given = [0, 1, 2].map((c) => map.data[4 * i + c] / 127.5 - 1), length = Math.hypot(...given);
    return (2 * Math.asin(Math.hypot(...given.map((c, k) => c / length - normals[3 * i + k])) / 2) * 180) / Math.PI;
  });
}

test("each format comes back within the errors that it reports", async () => {
  for (const [format, options, most] of [
    ["bc5", {}, 3], ["bc5", { signed: true, effort: "best" }, 3], ["bc5", { rdo: 1.5, effort: "fast" }, 9],
    ["eac", { codec: await openCodec("hemioct") }, 5], ["rg8", { codec: "stereographic" }, 1], ["rg16", {}, 0.01],
  ]) {
    const texture = await openTexture(format, options), { levels, errors } = texture.compress(map);
    const angles = anglesTo(texture.decompress(levels[0]));
    const measured = { mean: angles.reduce((a, b) => a + b) / TEXELS, rms: Math.hypot(...angles) / Math.sqrt(TEXELS), largest: Math.max(...angles) };
    for (const key in measured) assert.ok(Math.abs(measured[key] - errors[key]) < 0.001, `${format} ${key}`);
    assert.ok(errors.largest < most, `${format}: ${errors.largest}`);
  }
});

test("blocks are the command's bytes", () => {
  const { map: floats, blocks } = commandBlocks(map);
  assert.ok(Buffer.concat(bc5.compress(floats).levels.map(({ data }) => data)).equals(blocks));
});

test("mips go down to one texel", async () => {
  const { levels } = bc5.compress(map);
  assert.deepEqual(levels.map(({ width, height, data }) => [width, height, data.length / 16]),
    [[50, 21, 78], [25, 10, 21], [12, 5, 6], [6, 2, 2], [3, 1, 1], [1, 1, 1]]);
  assert.ok(bc5.decompress(levels[5])[2] > 0.9);
  assert.deepEqual(bc5.compress(map, { mips: false }).levels, [levels[0]]);
  const wrapped = (await openTexture("bc5", { wrap: true })).compress(map).levels;
  assert.deepEqual(wrapped[0], levels[0]);
  assert.notDeepEqual(wrapped[1], levels[1]);
});

test("a map reads the same however it is stored", async () => {
  const rg16 = await openTexture("rg16");
  for (const [stored, options, most = 0.01] of [
    [{ ...map, data: map.data.filter((_, i) => i % 4 < 3) }],
    [{ ...map, data: Uint16Array.from(map.data, (value) => 257 * value) }],
    [{ ...map, data: Float32Array.from(map.data, (value) => value / 127.5 - 1) }],
    [changed((c, value) => (c === 1 ? 255 - value : value)), { flipY: true }],
    [changed((c, value, at) => map.data[at + [2, 1, 0, 3][c]]), { channels: "bgr" }],
    [changed((c, value, at) => map.data[at + [3, 1, 3, 0][c]]), { channels: "ag" }, 0.4],
  ])
    assert.ok(Math.max(...anglesTo(rg16.decompress(rg16.compress(stored, options).levels[0]))) < most, JSON.stringify(options));
});

test("a few bad texels give warnings", (t) => {
  const warn = t.mock.method(console, "warn", () => {}), data = Float32Array.from(map.data, (value) => value / 127.5 - 1);
  data.set([NaN, 0, 1, 1, 0, 0, -1, 1, 0, 0, -1]);
  bc5.compress({ ...map, data });
  assert.deepEqual(warn.mock.calls.map((call) => call.arguments[0].match(/\d of 1050 texels are \w+/)[0]),
    ["1 of 1050 texels are zero", "2 of 1050 texels are outside"]);
});

test("what is not a tangent-space map is refused, with the cause", async () => {
  for (const [call, message] of [
    [() => bc5.compress(changed((c, value) => (c === 2 ? 128 : value))), /channels: "rg"/],
    [() => bc5.compress(changed((c, value) => 255 * (value / 255) ** (1 / 2.2))), /sRGB/],
    [() => bc5.compress(changed((c, value, at) => map.data[at + [2, 1, 0, 3][c]])), /"bgr"/],
    [() => bc5.compress({ ...map, data: Float32Array.from(map.data, (value) => value / 255) }), /colours/],
    [() => bc5.compress(changed((c, value) => (c === 2 ? 255 - value : value))), /object-space/],
    [() => bc5.compress({ ...map, width: 49 }), /49x21 texels/],
    [() => bc5.compress(map.data), /data, width, height/],
    [() => bc5.decompress({ data: new Uint8Array(16), width: 5, height: 4 }), /32 bytes, not 16/],
    [() => openTexture("astc"), /choose from bc5/],
    [() => openTexture("bc5", { codec: "hexband" }), /hexband/],
    [() => openTexture("bc5", { rdo: 0.5 }), /rdo/],
  ])
    await assert.rejects(async () => call(), { message }, String(call));
});
