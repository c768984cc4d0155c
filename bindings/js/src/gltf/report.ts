/** What packing did to a document's normals and tangents. */
import type { Document } from "@gltf-transform/core";

import type { Tally } from "../tally.js";

/** Pass one to a transform to learn its errors. Angles are in degrees, and leave out invalid input. */
export class Report {
  /** Normals that were packed. */
  normals = 0;
  largestNormalError = 0;
  tangents = 0;
  largestTangentError = 0;
  /** A frame's tangent is first turned to a right angle with its normal. This is the largest turn. */
  largestTangentSkew = 0;
}

export interface ReportOption {
  report?: Report;
}

type Vector = [number, number, number];

const vectorAt = (values: Float32Array, at: number): Vector => [values[at]!, values[at + 1]!, values[at + 2]!];
const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a: Vector, b: Vector): Vector =>
  [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** 0 if either is zero or not finite. */
function degreesBetween(a: Vector, b: Vector): number {
  const across = cross(a, b), sine = Math.sqrt(dot(across, across)), cosine = dot(a, b);
  return Number.isFinite(sine + cosine) && (sine || cosine) ? (Math.atan2(sine, cosine) * 180) / Math.PI : 0;
}

/** @internal */
export function measure(report: Report, width: 3 | 4, given: Float32Array, decoded: Float32Array): void {
  const [count, largest] = width === 3
    ? (["normals", "largestNormalError"] as const) : (["tangents", "largestTangentError"] as const);
  report[count] += given.length / width;
  for (let at = 0; at < given.length; at += width)
    report[largest] = Math.max(report[largest], degreesBetween(vectorAt(given, at), vectorAt(decoded, at)));
}

/** Measures only the part of each tangent that a frame keeps. @internal */
export function measureFrameTangents(report: Report, normals: Float32Array, tangents: Float32Array, decoded: Float32Array): void {
  const LEAST_SINE = 2 ** -16; // below this, the library counts a tangent as invalid
  const kept = new Float32Array(tangents.length);
  for (let i = 0; 3 * i < normals.length; i++) {
    const normal = vectorAt(normals, 3 * i), tangent = vectorAt(tangents, 4 * i), across = cross(normal, tangent);
    if (!(dot(across, across) > LEAST_SINE ** 2 * dot(normal, normal) * dot(tangent, tangent))) continue;
    const upright = cross(across, normal);
    kept.set(upright, 4 * i);
    report.largestTangentSkew = Math.max(report.largestTangentSkew, degreesBetween(tangent, upright));
  }
  measure(report, 4, kept, decoded);
}

/** @internal */
export function warnOfInvalid(document: Document, { invalid, count }: Tally, what: string): void {
  if (invalid) document.getLogger().warn(`${invalid} of ${count} ${what} are zero or not finite, and now point along an axis`);
}
