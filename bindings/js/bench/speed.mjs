// Times the built package beside meshoptimizer's. Rivals take turns, and each figure is the best.
import { MeshoptEncoder } from "meshoptimizer/encoder";
import { openCodec, openFrame } from "normpack";

const COUNT = Number(process.argv[2] ?? 1e5);
const TURNS = 101;

// meshoptimizer takes four floats a normal.
const normals = new Float32Array(3 * COUNT), padded = new Float32Array(4 * COUNT), tangents = new Float32Array(4 * COUNT);
for (let i = 0; i < COUNT; i++) {
  const z = 2 * Math.random() - 1, angle = 2 * Math.PI * Math.random(), radius = Math.sqrt(1 - z * z);
  const normal = [radius * Math.cos(angle), radius * Math.sin(angle), z];
  normals.set(normal, 3 * i);
  padded.set(normal, 4 * i);
  tangents.set([-Math.sin(angle), Math.cos(angle), 0, 1], 4 * i);
}

await MeshoptEncoder.ready;
const rivals = { "meshoptimizer's encodeFilterOct": () => MeshoptEncoder.encodeFilterOct(padded, COUNT, 4, 8) };
for (const spec of ["oct:bits=16", "meshopt8", "hexband:bits=16"]) {
  const codec = await openCodec(spec), codes = codec.pack(normals);
  rivals[`${spec} pack`] = () => codec.pack(normals);
  rivals[`${spec} unpack`] = () => codec.unpack(codes);
}
const frame = await openFrame("hexband:bits=20", 11), frames = frame.pack(normals, tangents);
rivals["hexband:bits=20 + 11 pack"] = () => frame.pack(normals, tangents);
rivals["hexband:bits=20 + 11 unpack"] = () => frame.unpack(frames);

const times = Object.values(rivals).map(() => []);
for (let turn = 0; turn < TURNS; turn++)
  Object.values(rivals).forEach((run, i) => {
    const start = performance.now();
    run();
    times[i].push(((performance.now() - start) * 1e6) / COUNT);
  });

const best = times.map((each) => Math.min(...each));
Object.keys(rivals).forEach((name, i) =>
  console.log(`${name.padEnd(32)} ${best[i].toFixed(2).padStart(6)} ns ${(best[0] / best[i]).toFixed(2).padStart(6)} times as fast`));
