// three.js loads the textures that the command writes.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import * as THREE from "three";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";

import { normpack } from "./support/command.mjs";

const hills = Array.from({ length: 24 * 12 }, (_, i) => new THREE.Vector3(Math.sin(i), Math.cos(i / 9), 2).normalize().toArray());
writeFileSync("hills.f32", Float32Array.from(hills.flat()));
const loader = new KTX2Loader().detectSupport({ extensions: { has: () => false } });

function texture(...flags) {
  normpack("texture", "hills.f32", "--width=24", "-o", "hills.ktx2", ...flags);
  return new Uint8Array(readFileSync("hills.ktx2"));
}

for (const [flags, format] of [
  [[], THREE.RED_GREEN_RGTC2_Format],
  [["--signed"], THREE.SIGNED_RED_GREEN_RGTC2_Format],
  [["--format=eac", "--rdo=1.25"], THREE.RG11_EAC_Format],
  [["--format=rg8"], THREE.RGFormat],
  [["--format=astc", "--block=6x6"], THREE.RGBA_ASTC_6x6_Format],
])
  test(`KTX2Loader takes ${flags.join(" ") || "BC5"}, with and without zstd`, async () => {
    const plain = texture(...flags), words = new Uint32Array(plain.buffer, 80, 30);
    for (const file of [plain, texture(...flags, "--zstd")]) {
      const loaded = await new Promise((resolve, reject) => loader.parse(file.buffer, resolve, reject));
      assert.deepEqual([loaded.format, loaded.colorSpace], [format, THREE.NoColorSpace]);
      assert.deepEqual(loaded.mipmaps.map(({ width, height }) => `${width}x${height}`), ["24x12", "12x6", "6x3", "3x1", "1x1"]);
      for (const [i, { data }] of loaded.mipmaps.entries())
        assert.deepEqual(data, plain.subarray(words[6 * i], words[6 * i] + words[6 * i + 2]));
    }
  });
