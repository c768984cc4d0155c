import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { openCodec, openFrame, openTexture, Tally } from "normpack";

import { bumpyMap } from "./page/bumpy-map.js";

setFlagsFromString("--expose-gc");
const gc = runInNewContext("gc");

const memories = [], { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...args) => {
  const result = await instantiate(...args);
  memories.push(result.instance.exports.memory);
  return result;
};

async function used() {
  for (let i = 0; i < 3; i++) await setImmediate().then(gc);
  return { wasm: memories.map(({ buffer }) => buffer.byteLength), heap: process.memoryUsage().heapUsed };
}

/** After the first rounds, the memory stays as it is. */
async function expectNoGrowth(rounds, round) {
  for (let i = 0; i < 2; i++) await round(i).then(used);
  const before = await used();
  for (let i = 2; i < rounds; i++) await round(i).then(used);
  const after = await used();
  assert.deepEqual(after.wasm, before.wasm);
  assert.ok(after.heap - before.heap < 1e6, `the heap grew by ${after.heap - before.heap} bytes`);
}

test("a million calls leak nothing, nor do failures", async () => {
  const normal = Float32Array.of(0, 0, 1), tangent = Float32Array.of(1, 0, 0, 1), tally = new Tally(), map = bumpyMap(32, 32);
  await expectNoGrowth(10, async () => {
    const codec = await openCodec("oct"), frame = await openFrame(codec, 7), texture = await openTexture("rg16");
    for (let i = 0; i < 25_000; i++) {
      codec.unpack(codec.pack(normal, { tally }));
      frame.unpack(frame.pack(normal, tangent));
    }
    for (let i = 0; i < 10; i++) {
      frame.shader();
      texture.decompress(texture.compress(map).levels[0]);
      assert.throws(() => codec.shader("glsl", { prefix: "1".repeat(9999) }));
      await assert.rejects(openCodec("x".repeat(9999)));
    }
  });
});

test("codecs that nothing refers to are closed", async () => {
  await expectNoGrowth(12, async (round) => {
    // Each spelling of 16 is a codec of its own.
    for (let i = 0; i < 20; i++) await openFrame(`hexband:${" ".repeat(round)}bits=16${" ".repeat(i)}`, 7);
  });
});
