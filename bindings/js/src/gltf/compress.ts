/** All that `normpack-gltf` does to a document. */
import type { Document, Transform } from "@gltf-transform/core";
import { EXTMeshoptCompression } from "@gltf-transform/extensions";

import { checkOptions } from "../errors.js";
import { packFrames, type Split } from "./frames.js";
import { quantizeGeometry } from "./geometry.js";
import { chooseNormals } from "./octahedral.js";
import { disposeUnused, floatsOf, isFloat } from "./parts.js";
import type { ReportOption } from "./report.js";

export interface CompressOptions extends ReportOption {
  /** Writes NORMPACK_frames, in place of the standard normals and tangents. */
  frames?: boolean | Split;
}

/** The writer neither filters nor compresses a sparse accessor, and writes only floats rightly in one. */
function chooseSparse(document: Document): void {
  const root = document.getRoot();
  for (const accessor of root.listAccessors()) if (!isFloat(accessor)) accessor.setSparse(false);
  // The quaternion filter would make unit vectors of a spline's slopes.
  for (const channel of root.listAnimations().flatMap((animation) => animation.listChannels())) {
    const sampler = channel.getSampler(), keys = sampler?.getOutput();
    if (!keys || channel.getTargetPath() !== "rotation" || sampler?.getInterpolation() !== "CUBICSPLINE") continue;
    if (keys.getSparse()) continue;
    sampler.setOutput(keys.clone().setArray(floatsOf(keys)).setNormalized(false).setSparse(true));
    disposeUnused([keys]);
  }
}

/** To write the result, the I/O needs meshoptimizer's `MeshoptEncoder` as its "meshopt.encoder". */
export function compress(options: CompressOptions = {}): Transform {
  checkOptions(options, "frames", "report");
  const { frames, report } = options;
  const framing = frames ? [packFrames({ ...(frames === true ? {} : frames), report })] : [];
  return async (document) => {
    document.disposeExtension("KHR_draco_mesh_compression");
    await document.transform(quantizeGeometry({ deltaBits: frames ? 12 : 8 }), ...framing, chooseNormals({ report }));
    chooseSparse(document);
    if (document.getRoot().listAccessors().some((accessor) => !accessor.getSparse()))
      document.createExtension(EXTMeshoptCompression).setRequired(true)
        .setEncoderOptions({ method: EXTMeshoptCompression.EncoderMethod.FILTER });
  };
}
