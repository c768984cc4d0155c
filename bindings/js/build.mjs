// Builds dist/: the C library as WebAssembly inside ES modules, and the TypeScript over it.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";

// npm pack prints the tarball's name, and nothing else should get into that.
function run(program, ...args) {
  execFileSync(program, args, { stdio: ["ignore", process.stderr, process.stderr] });
}

// A string needs no bundler setting. This one gzips almost as well as the bytes do, where base64 is a
// third larger. src/library.ts reads it.
function embed(wasm, module) {
  const spelled = (byte) => ["", "!", "#"][Math.floor(byte / 86)] + String.fromCharCode(40 + (byte % 86));
  writeFileSync(module, `export default ${JSON.stringify(Array.from(readFileSync(wasm), spelled).join(""))};\n`);
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/wasm", { recursive: true });
for (const [variant, modules] of [["simd", ["vertex", "texture"]], ["scalar", ["vertex", "texture", "viewer"]]]) {
  const folder = `build/${variant}`;
  run("cmake", "-S.", `-B${folder}`, "--log-level=WARNING", "-DCMAKE_SYSTEM_NAME=Generic",
    "-DCMAKE_C_COMPILER=clang", "-DCMAKE_C_COMPILER_TARGET=wasm32-wasi",
    "-DCMAKE_RULE_MESSAGES=OFF", "-DCMAKE_TARGET_MESSAGES=OFF", `-DNORMPACK_SIMD=${variant === "simd"}`);
  run("cmake", "--build", folder, "--parallel", String(availableParallelism()), "--target", ...modules);
  for (const name of modules) embed(`${folder}/${name}.wasm`, `dist/wasm/${name}-${variant}.js`);
}
run(process.execPath, "node_modules/typescript/bin/tsc");
copyFileSync("../../LICENSE", "LICENSE");
copyFileSync("../../docs/reference/javascript.md", "README.md");
