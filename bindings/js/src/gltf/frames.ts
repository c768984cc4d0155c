/** Packs each vertex's normal, tangent and sign into four bytes. */
import type { Accessor, Document, Primitive, Transform } from "@gltf-transform/core";

import { openCodec, type Codec } from "../codec.js";
import { checkOptions } from "../errors.js";
import { EXTENSION_NAME, FRAME_ATTRIBUTE } from "../extension.js";
import { Frame } from "../frame.js";
import { Tally } from "../tally.js";
import { NormpackFrames, PackedFrames } from "./frames-extension.js";
import { createVectors, disposeUnused, floatsOf, partsOf } from "./parts.js";
import { measure, measureFrameTangents, Report, warnOfInvalid, type ReportOption } from "./report.js";
import { mustKeepTangents } from "./tangents.js";

/** How a frame's 32 bits are shared out. The sign takes one. */
export interface Split {
  /** The normal's. By default hexband with 20 bits, or as many as `tangentBits` leaves. */
  codec?: string;
  /** By default enough to match the normal's error, if there is room: 11 beside 20. */
  tangentBits?: number;
}

function defaultSpec(tangentBits = 0): string {
  const evenRoom = 2 * Math.floor((31 - tangentBits) / 2);
  return `hexband:bits=${evenRoom >= 12 && evenRoom < 20 ? evenRoom : 20}`;
}

function matchingTangentBits({ spec, bits, codeBits }: Codec): number {
  const FEWEST = 7, room = 31 - codeBits; // 7 bits are off by 1.4 degrees
  if (room < FEWEST)
    throw new RangeError(`${spec} takes ${codeBits} of a frame's 32 bits, too many beside a tangent; choose at most 24, or state the tangent bits`);
  return Math.min(Math.floor(bits / 2) + 1, room);
}

function packPart(normals: Float32Array, tangents: Float32Array | null, packer: Codec | Frame, tally: Tally, report: Report): Uint8Array {
  const into = { array: new Uint8Array((4 * normals.length) / 3), stride: 4 };
  if (packer instanceof Frame) {
    packer.pack(normals, tangents!, { into, tally });
    const decoded = packer.unpack(into);
    measure(report, 3, normals, decoded.normals);
    measureFrameTangents(report, normals, tangents!, decoded.tangents);
  } else {
    packer.pack(normals, { into, tally });
    measure(report, 3, normals, packer.unpack(into));
  }
  return into.array;
}

/** The directions' deltas go into the extension, and glTF allows no empty target. */
function keepTargetsFilled(document: Document, primitive: Primitive, codes: Accessor): void {
  let still: Accessor | undefined;
  for (const target of primitive.listTargets())
    if (target.listSemantics().every((semantic) => semantic === "NORMAL" || semantic === "TANGENT"))
      target.setAttribute("POSITION",
        (still ??= createVectors(document, codes, 3, new Float32Array(3 * codes.getCount())).setSparse(true)));
}

function warnOfFindings(document: Document, tally: Tally): void {
  const logger = document.getLogger();
  warnOfInvalid(document, tally, "normals");
  if (tally.outOfDomain) logger.warn(`${tally.outOfDomain} of ${tally.count} normals are outside the codec's domain`);
  if (tally.invalidTangents)
    logger.warn(`${tally.invalidTangents} tangents are zero, not finite or parallel to their normal, and were replaced`);
}

/**
 * Replaces NORMAL and TANGENT with NORMPACK_frames, and changes nothing else. It goes last, since no
 * other transform can read the codes. The I/O must have `NormpackFrames` registered.
 */
export function packFrames(options: Split & ReportOption = {}): Transform {
  checkOptions(options, "codec", "tangentBits", "report");
  const { tangentBits, codec: spec = defaultSpec(tangentBits), report = new Report() } = options;
  return async (document) => {
    const codec = await openCodec(spec), tally = new Tally();
    let frame = tangentBits === undefined ? undefined : new Frame(codec, tangentBits);

    // Everything that can be refused happens before the document changes.
    const known = new Map<Accessor, Map<Accessor | null, Uint8Array>>(), packed = new Map<Primitive, Uint8Array>();
    for (const [primitive, name] of partsOf(document)) {
      const normals = primitive.getAttribute("NORMAL"), tangents = primitive.getAttribute("TANGENT");
      if (!normals) continue;
      if (mustKeepTangents(primitive)) {
        document.getLogger().warn(`${name} gets no frames: anisotropy and clearcoat maps need a TANGENT attribute, unless the material has a normal map`);
        continue;
      }
      const byTangents = known.get(normals) ?? new Map<Accessor | null, Uint8Array>(), outsideBefore = tally.outOfDomain;
      const packer = tangents ? (frame ??= new Frame(codec, matchingTangentBits(codec))) : codec;
      const codes = byTangents.get(tangents) ?? packPart(floatsOf(normals), tangents && floatsOf(tangents), packer, tally, report);
      const outside = tally.outOfDomain - outsideBefore;
      if (outside > 0.01 * normals.getCount())
        throw new RangeError(`${outside} of the ${normals.getCount()} normals of ${name} are outside the domain of ${codec.spec}; choose a codec for the whole sphere, such as hexband`);
      known.set(normals, byTangents.set(tangents, codes));
      packed.set(primitive, codes);
    }

    const accessors = new Map<Uint8Array, Accessor>();
    for (const [primitive, codes] of packed) {
      const normals = primitive.getAttribute("NORMAL")!, tangents = primitive.getAttribute("TANGENT");
      const accessor = accessors.get(codes) ?? createVectors(document, normals, 4, codes);
      accessors.set(codes, accessor);
      document.createExtension(NormpackFrames).setRequired(true);
      const format = tangents ? { codec: codec.spec, tangentBits: frame!.tangentBits } : { codec: codec.spec };
      primitive.setAttribute("NORMAL", null).setAttribute("TANGENT", null).setAttribute(FRAME_ATTRIBUTE, accessor)
        .setExtension(EXTENSION_NAME, new PackedFrames(document.getGraph()).setFormat(format));
      keepTargetsFilled(document, primitive, accessor);
      disposeUnused([normals, tangents]);
    }
    warnOfFindings(document, tally);
  };
}
