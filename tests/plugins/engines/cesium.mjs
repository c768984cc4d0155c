// Compares the `cesium` codec with the npm package @cesium/engine, and rewrites cesium-vectors.txt
// from the package's answers. Run it as `make cesium-vectors`. It exits with 1 if they disagree.
// @ts-check
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const PACKAGE = "@cesium/engine@24.0.0";
const TOLERANCE = 1e-6;
const AXES = 24; // the inputs start with each axis, with both zeros
const SAMPLES = 40;

/**
 * @typedef {{x: number, y: number, z: number}} Vector
 * @typedef {{
 *     octEncodeInRange(normal: Vector, top: number, result: object): {x: number, y: number},
 *     octDecodeInRange(x: number, y: number, top: number, result: object): Vector,
 * }} Cesium
 * @typedef {Uint8Array | Uint16Array} Levels two for each normal
 * @typedef {{bits: number, normals: Float32Array, levels: Levels, decoded: Float64Array}} Answers
 */

const build = resolve(process.argv[2] ?? ".");
const scratch = mkdtempSync(join(tmpdir(), "normpack-cesium-"));

/** @returns {Promise<Cesium>} */
async function installCesium() {
    const flags = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"];
    execFileSync("npm", ["install", "--prefix", scratch, ...flags, PACKAGE], { stdio: "inherit" });
    const source = join(scratch, "node_modules/@cesium/engine/Source/Core/AttributeCompression.js");
    return (await import(pathToFileURL(source).href)).default;
}

/** @param {Uint8Array} bytes @returns {Float32Array} */
function floatsOf(bytes) {
    return new Float32Array(new Uint8Array(bytes).buffer);
}

/** @param {Cesium} cesium @param {number} bits @returns {Answers} */
function askCesium(cesium, bits) {
    const top = 2 ** (bits / 2) - 1;
    const writer = join(build, "tests/plugins/engines/write-inputs");
    const normals = floatsOf(execFileSync(writer, [`${top}`], { maxBuffer: Infinity }));
    const count = normals.length / 3;
    const levels = bits === 16 ? new Uint8Array(2 * count) : new Uint16Array(2 * count);
    const decoded = new Float64Array(3 * count);
    for (let i = 0; i < count; i++) {
        const [x, y, z] = normals.subarray(3 * i, 3 * i + 3);
        const code = cesium.octEncodeInRange({ x, y, z }, top, {});
        const back = cesium.octDecodeInRange(code.x, code.y, top, {});
        levels.set([code.x, code.y], 2 * i);
        decoded.set([back.x, back.y, back.z], 3 * i);
    }
    return { bits, normals, levels, decoded };
}

/**
 * @param {"pack" | "unpack"} command @param {number} bits @param {Float32Array | Levels} input
 * @returns {Buffer}
 */
function normpack(command, bits, input) {
    const files = [join(scratch, "normals.f32"), join(scratch, "codes.bin")];
    const [from, to] = command === "pack" ? files : files.reverse();
    writeFileSync(from, input);
    const spec = `cesium:bits=${bits}`;
    execFileSync(join(build, "normpack"), [command, "--codec", spec, from, "-o", to]);
    return readFileSync(to);
}

/** @param {Answers} answers @returns {boolean} */
function agrees({ bits, normals, levels, decoded }) {
    const theirs = Buffer.from(levels.buffer);
    const ours = normpack("pack", bits, normals);
    const size = bits / 8;
    let differing = 0;
    for (let at = 0; at < theirs.length; at += size)
        differing += Number(ours.readUIntLE(at, size) !== theirs.readUIntLE(at, size));
    const unpacked = floatsOf(normpack("unpack", bits, levels));
    const gap = decoded.reduce((most, x, i) => Math.max(most, Math.abs(x - unpacked[i])), 0);
    console.log(
        `cesium:bits=${bits}: ${differing} of ${theirs.length / size} codes differ;`,
        `decoded vectors differ by at most ${gap.toExponential(1)}`,
    );
    return differing === 0 && gap <= TOLERANCE;
}

/** Nine digits name one float32. @param {number} value @returns {string} */
function floatText(value) {
    return Object.is(value, -0) ? "-0" : `${Number(value.toPrecision(9))}`;
}

/** @param {Answers} answers @returns {string[]} */
function vectorLines({ bits, normals, levels, decoded }) {
    const lines = [`sha256 ${bits} ${createHash("sha256").update(levels).digest("hex")}`];
    const count = normals.length / 3;
    for (let row = 0; row < AXES + SAMPLES; row++) {
        // Cubes favour the hard normals and the ties, which come first.
        const i = row + Math.floor(count * (Math.max(row - AXES, 0) / SAMPLES) ** 3);
        const values = [
            ...normals.subarray(3 * i, 3 * i + 3),
            ...levels.subarray(2 * i, 2 * i + 2),
            ...decoded.subarray(3 * i, 3 * i + 3),
        ];
        lines.push(`vector ${bits} ${values.map(floatText).join(" ")}`);
    }
    return lines;
}

try {
    const cesium = await installCesium();
    const lines = [
        `# Written by \`make cesium-vectors\` from the answers of ${PACKAGE}.`,
        "# sha256 BITS DIGEST: of the codes of all the normals that write-inputs gives",
        "# vector BITS NORMAL LEVELS DECODED",
    ];
    for (const bits of [16, 32]) {
        const answers = askCesium(cesium, bits);
        lines.push(...vectorLines(answers));
        if (!agrees(answers)) process.exitCode = 1;
    }
    writeFileSync(new URL("cesium-vectors.txt", import.meta.url), lines.join("\n") + "\n");
} finally {
    rmSync(scratch, { recursive: true });
}
