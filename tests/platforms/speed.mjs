// node speed.mjs SCALAR.wasm SIMD128.wasm: the best of many turns of each, taken alternately.
import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const TURNS = 100;
const CALLS = 100;

async function load(path) {
  const wasi = new WASI({ version: "preview1" });
  const { instance } = await WebAssembly.instantiate(readFileSync(path), wasi.getImportObject());
  wasi.initialize(instance);
  return { count: instance.exports.prepare(), ...instance.exports };
}

function nanoseconds(module, call) {
  const start = performance.now();
  for (let i = 0; i < CALLS; i++) module[call]();
  return ((performance.now() - start) * 1e6) / CALLS / module.count;
}

const modules = await Promise.all(process.argv.slice(2).map(load));
for (const call of ["unpack", "pack"]) {
  let best = [Infinity, Infinity];
  for (let turn = 0; turn < TURNS; turn++)
    best = modules.map((module, i) => Math.min(best[i], nanoseconds(module, call)));
  const [scalar, vector] = best;
  console.log(
    `oct ${call}: scalar ${scalar.toFixed(2)} ns, SIMD128 ${vector.toFixed(2)} ns, ` +
      `${(scalar / vector).toFixed(2)} times as fast`,
  );
}
