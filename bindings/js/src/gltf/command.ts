#!/usr/bin/env node
/** normpack-gltf. */
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";

import type { Document, ILogger } from "@gltf-transform/core";

import { compress } from "./compress.js";
import type { Split } from "./frames.js";
import { createIO, readInput } from "./input.js";
import { checkOutput, writeOutput } from "./output.js";
import { Report } from "./report.js";
import { generateTangents } from "./tangents.js";

const USAGE = `Usage: normpack-gltf [OPTION]... IN.glb|IN.gltf OUT.glb

Compresses a glTF with EXT_meshopt_compression, which the usual viewers load.

  --frames             four bytes for each normal, tangent and sign; the viewer
                       needs NORMPACK_frames, as in normpack/three
  --codec SPEC         with --frames: the normal's codec (hexband:bits=20)
  --tangent-bits N     with --frames: the tangent's bits (to match the codec)
  --generate-tangents  make MikkTSpace tangents for normal maps that lack them
  -h, --help           show this`;

interface Job {
  input: string;
  output: string;
  frames: Split | false;
  wantsTangents: boolean;
}

/** Null if help was asked for. */
function parseJob(): Job | null {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      "frames": { type: "boolean" },
      "codec": { type: "string" },
      "tangent-bits": { type: "string" },
      "generate-tangents": { type: "boolean" },
      "help": { type: "boolean", short: "h" },
    },
  });
  if (values.help) return null;
  const [input, output] = positionals, { codec, "tangent-bits": bits } = values;
  if (!input || !output || positionals.length > 2) throw new Error("give one input and one output; see --help");
  if (!values.frames && (codec ?? bits) !== undefined) throw new Error("--codec and --tangent-bits need --frames");
  if (bits !== undefined && !/^\d+$/.test(bits)) throw new Error(`--tangent-bits takes a whole number, not "${bits}"`);
  const split = { codec, tangentBits: bits === undefined ? undefined : Number(bits) };
  return { input, output, frames: values.frames ? split : false, wantsTangents: values["generate-tangents"] ?? false };
}

/** A file's names and URIs get into messages, and must not steer the terminal. */
function complain(text: string): void {
  console.error(`normpack-gltf: ${text.replace(/\p{Cc}/gu, " ")}`);
}

const logger: ILogger = {
  debug() {},
  info() {},
  // `compress` makes splines sparse on purpose.
  warn: (text) => text.startsWith("Some sparse accessors") || complain(`warning: ${text}`),
  error: complain,
};

async function about<T>(path: string, action: () => T | Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (cause) {
    throw new Error(`${path}: ${(cause as Error).message}`, { cause });
  }
}

/** A GLB has just one. */
function mergeBuffers(document: Document): void {
  const root = document.getRoot(), isNeeded = root.listAccessors().length || root.listTextures().length;
  const kept = isNeeded ? root.listBuffers()[0] ?? document.createBuffer() : null;
  for (const accessor of root.listAccessors()) accessor.setBuffer(kept);
  for (const buffer of root.listBuffers()) if (buffer !== kept) buffer.dispose();
}

function printResult(job: Job, inputSize: number, glb: Uint8Array, document: Document, report: Report): void {
  const number = (value: number): string => value.toLocaleString("en-US");
  const degrees = (angle: number): string => `${angle.toFixed(3)}°`;
  const images = document.getRoot().listTextures().reduce((sum, texture) => sum + (texture.getImage()?.length ?? 0), 0);
  const skew = report.largestTangentSkew > report.largestTangentError
    ? `, after turning them by up to ${degrees(report.largestTangentSkew)} to right angles with their normals` : "";
  console.log(`${job.input}: ${number(inputSize)} bytes`);
  console.log(`${job.output}: ${number(glb.length)} bytes${images ? `, of which ${number(images)} are images` : ""}; ${number(gzipSync(glb).length)} gzipped`);
  console.log(report.normals ? `${number(report.normals)} normals, largest error ${degrees(report.largestNormalError)}` : "no normals");
  if (report.tangents) console.log(`${number(report.tangents)} tangents, largest error ${degrees(report.largestTangentError)}${skew}`);
}

async function run(job: Job): Promise<void> {
  const { input, output } = job, io = await createIO(logger), report = new Report();
  await about(output, () => checkOutput(output, []));
  const document = await about(input, () => readInput(io, input, logger));
  await about(output, () => checkOutput(output, io.paths));
  if (job.wantsTangents) await document.transform(generateTangents());
  await document.transform(compress({ frames: job.frames, report }), mergeBuffers);
  const glb = await io.writeBinary(document);
  await about(output, () => writeOutput(output, glb));
  printResult(job, io.lastReadBytes, glb, document, report);
}

try {
  const job = parseJob();
  if (job) await run(job);
  else console.log(USAGE);
} catch (error) {
  complain((error as Error).message);
  process.exitCode = 2;
}
