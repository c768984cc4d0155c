/** Normals and tangents for the octahedral filter of EXT_meshopt_compression. */
import type { Accessor, Transform } from "@gltf-transform/core";
import { KHRMeshQuantization } from "@gltf-transform/extensions";

import { openCodec } from "../codec.js";
import { checkOptions } from "../errors.js";
import { Tally } from "../tally.js";
import { createVectors, DIRECTIONS, disposeUnused, floatsOf, partsOf } from "./parts.js";
import { measure, Report, warnOfInvalid, type ReportOption } from "./report.js";

/**
 * Moves each normal and tangent onto the 8-bit code that a viewer decodes nearest to it. The stock
 * encoder then writes that very code. Use it once, after glTF-Transform's `meshopt` at level "high".
 */
export function chooseNormals(options: ReportOption = {}): Transform {
  checkOptions(options, "report");
  const { report = new Report() } = options;
  return async (document) => {
    // These have the same codes. The first decodes as a viewer does, and the second without rounding.
    const viewer = await openCodec("meshopt8"), grid = await openCodec("meshopt:bits=16");

    function choose(accessor: Accessor, width: 3 | 4, tally: Tally): Accessor {
      const given = floatsOf(accessor), values = new Float32Array(given.length), into = { array: values, stride: width };
      const codes = viewer.pack({ array: given, stride: width }, { tally });
      measure(report, width, given, viewer.unpack(codes, { into }));
      grid.unpack(codes, { into });
      for (let w = 3; width === 4 && w < given.length; w += 4) values[w] = given[w]! < 0 ? -1 : 1;
      return createVectors(document, accessor, width, values).setName(accessor.getName()).setExtras(accessor.getExtras());
    }

    for (const semantic of DIRECTIONS) {
      const chosen = new Map<Accessor, Accessor>(), tally = new Tally();
      for (const primitive of partsOf(document).keys()) {
        const accessor = primitive.getAttribute(semantic);
        if (!accessor) continue;
        if (!chosen.has(accessor)) chosen.set(accessor, choose(accessor, semantic === "NORMAL" ? 3 : 4, tally));
        primitive.setAttribute(semantic, chosen.get(accessor)!);
      }
      if (chosen.size) document.createExtension(KHRMeshQuantization).setRequired(true);
      disposeUnused(chosen.keys());
      warnOfInvalid(document, tally, `${semantic.toLowerCase()}s`);
    }
  };
}
