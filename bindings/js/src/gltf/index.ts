/**
 * Transforms and an Extension for glTF-Transform.
 *
 *     io.registerExtensions([...ALL_EXTENSIONS, NormpackFrames]);
 *     await document.transform(compress({ frames: true }));
 */
export { compress, type CompressOptions } from "./compress.js";
export { NormpackFrames } from "./frames-extension.js";
export { packFrames, type Split } from "./frames.js";
export { quantizeGeometry } from "./geometry.js";
export { chooseNormals } from "./octahedral.js";
export { Report, type ReportOption } from "./report.js";
export { generateTangents } from "./tangents.js";
