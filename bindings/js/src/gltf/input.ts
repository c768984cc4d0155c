/** Reads the command's input: whole and rightly, or not at all. */
import { readFile } from "node:fs/promises";

import { Accessor, GLB_BUFFER, NodeIO, Primitive, type Document, type GLTF, type ILogger, type JSONDocument } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import { MeshoptDecoder, MeshoptEncoder } from "meshoptimizer";

import { NormpackFrames } from "./frames-extension.js";
import { floatsOf, partsOf, withTargets } from "./parts.js";

const DRACO = "KHR_draco_mesh_compression";
const EXTENSIONS = [...ALL_EXTENSIONS, NormpackFrames];

/** Reads local files only, and remembers which. */
export class InputIO extends NodeIO {
  readonly paths = new Set<string>();

  protected override readURI(uri: string, type: "view"): Promise<Uint8Array<ArrayBuffer>>;
  protected override readURI(uri: string, type: "text"): Promise<string>;
  protected override async readURI(uri: string, type: "view" | "text"): Promise<Uint8Array | string> {
    if (/^[a-z][a-z\d+.-]+:\/\//i.test(uri)) throw new Error(`only local files are opened, not ${uri}`);
    this.paths.add(uri);
    // A copy, since Node pools small buffers and glTF-Transform would read on past the end.
    return type === "text" ? readFile(uri, "utf8") : new Uint8Array(await readFile(uri));
  }
}

export async function createIO(logger: ILogger): Promise<InputIO> {
  await Promise.all([MeshoptDecoder.ready, MeshoptEncoder.ready]);
  return new InputIO().setLogger(logger).registerExtensions(EXTENSIONS)
    .registerDependencies({ "meshopt.decoder": MeshoptDecoder, "meshopt.encoder": MeshoptEncoder });
}

/** glTF-Transform knows only the older name, but meshoptimizer decodes the streams of both. */
function renameMeshopt(json: GLTF.IGLTF): void {
  const NEW = "KHR_meshopt_compression", OLD = "EXT_meshopt_compression";
  for (const names of [json.extensionsUsed, json.extensionsRequired])
    if (names?.includes(NEW)) names[names.indexOf(NEW)] = OLD;
  for (const { extensions } of [...json.buffers ?? [], ...json.bufferViews ?? []])
    if (extensions?.[NEW]) extensions[OLD] = extensions[NEW];
}

/** Each Draco stream is decoded into its primitive's accessors, which another stream may name too. */
function separateDracoAccessors({ meshes = [], accessors = [] }: GLTF.IGLTF): void {
  const copy = (index: number): number => accessors.push({ ...accessors[index]! }) - 1;
  for (const primitive of meshes.flatMap((mesh) => mesh.primitives)) {
    const draco = primitive.extensions?.[DRACO] as { attributes: object } | undefined;
    if (!draco) continue;
    for (const semantic of Object.keys(draco.attributes)) primitive.attributes[semantic] = copy(primitive.attributes[semantic]!);
    if (primitive.indices !== undefined) primitive.indices = copy(primitive.indices);
  }
}

/** glTF-Transform cannot carry an extension that it does not know, since it renumbers everything. */
function dropUnknownExtensions(json: GLTF.IGLTF, logger: ILogger): void {
  const isKnown = (name: string): boolean => EXTENSIONS.some((extension) => extension.EXTENSION_NAME === name);
  const required = json.extensionsRequired?.find((name) => !isKnown(name));
  if (required) throw new Error(`it requires the extension ${required}, which glTF-Transform does not read; export it without`);
  for (const name of json.extensionsUsed ?? [])
    if (!isKnown(name)) logger.warn(`leaving out the extension ${name}, which glTF-Transform does not read`);
  json.extensionsUsed = json.extensionsUsed?.filter(isKnown);
  // Without KHR_animation_pointer, its channels would be invalid.
  for (const animation of json.animations ?? [])
    animation.channels = animation.channels.filter(({ target }) => (target.path as string) !== "pointer");
  json.animations = json.animations?.filter(({ channels }) => channels.length);
}

/** glTF-Transform would take a neighbour's bytes, or too few. */
function checkRanges({ json, resources }: JSONDocument): void {
  const { buffers = [], bufferViews = [], accessors = [] } = json;
  bufferViews.forEach((view, index) => {
    const { buffer, byteOffset = 0, byteLength } = (view.extensions?.EXT_meshopt_compression ?? view) as GLTF.IBufferView;
    const size = buffers[buffer] ? resources[buffers[buffer].uri ?? GLB_BUFFER]?.byteLength ?? 0 : 0;
    if (!(byteOffset + byteLength <= size))
      throw new Error(`it is truncated or damaged: view ${index} ends at byte ${byteOffset + byteLength} of a buffer that has ${size}`);
  });
  accessors.forEach(({ bufferView, byteOffset = 0, count, type, componentType }, index) => {
    if (bufferView === undefined) return;
    const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    const { byteLength = 0, byteStride = size } = bufferViews[bufferView] ?? {};
    if (!(byteOffset + (count - 1) * byteStride + size <= byteLength))
      throw new Error(`it is damaged: accessor ${index} does not fit in view ${bufferView}`);
  });
}

/** glTF-Transform would never come to the root. */
function checkNodes({ nodes = [] }: GLTF.IGLTF): void {
  const parents = new Map(nodes.flatMap(({ children = [] }, parent) => children.map((child) => [child, parent])));
  const walkOf = new Map<number, number>();
  for (const start of parents.keys()) {
    let node: number | undefined = start;
    for (; node !== undefined && !walkOf.has(node); node = parents.get(node)) walkOf.set(node, start);
    if (node !== undefined && walkOf.get(node) === start) throw new Error(`it is damaged: node ${node} is its own ancestor`);
  }
}

function checkParts(document: Document): void {
  for (const [primitive, name] of partsOf(document)) {
    const attributes = withTargets(primitive).flatMap((holder) => holder.listAttributes());
    const [count = 0, otherCount] = new Set(attributes.map((accessor) => accessor.getCount()));
    const positions = primitive.getAttribute("POSITION"), indices = primitive.getIndices();
    const corners = indices?.getCount() ?? count;
    const isOfType = (semantic: string, type: string): boolean => (primitive.getAttribute(semantic)?.getType() ?? type) === type;
    const fault = otherCount !== undefined ? `attributes of ${count} and of ${otherCount} vertices`
      : indices && indices.getMax([])[0]! >= count ? `an index beyond its ${count} vertices`
      : primitive.getMode() === Primitive.Mode.TRIANGLES && corners % 3 ? `${corners} corners, which are not whole triangles`
      : !isOfType("NORMAL", "VEC3") || !isOfType("TANGENT", "VEC4") ? "a NORMAL that is not VEC3, or a TANGENT that is not VEC4"
      : positions && !floatsOf(positions).every(Number.isFinite) ? "a position that is not finite" : null;
    if (fault) throw new Error(`it is damaged: ${name} has ${fault}`);
  }
}

export async function readInput(io: InputIO, path: string, logger: ILogger): Promise<Document> {
  const file = await io.readAsJSON(path).catch((cause: unknown) => {
    const isMalformed = cause instanceof SyntaxError || cause instanceof RangeError || cause instanceof TypeError;
    throw isMalformed ? new Error("it is truncated, or not glTF 2 in a GLB or in UTF-8", { cause }) : cause;
  });
  if (file.json.asset?.version !== "2.0") throw new Error("it is not glTF 2.0");
  renameMeshopt(file.json);
  dropUnknownExtensions(file.json, logger);
  checkRanges(file);
  checkNodes(file.json);
  if (file.json.extensionsUsed?.includes(DRACO)) {
    const { default: draco } = await import("draco3dgltf");
    io.registerDependencies({ "draco3d.decoder": await draco.createDecoderModule() });
    separateDracoAccessors(file.json);
  }
  const document = await io.readJSON(file).catch((cause: unknown) => {
    throw cause instanceof TypeError ? new Error(`it is not valid glTF (${cause.message}); the Khronos validator can say where`, { cause }) : cause;
  });
  checkParts(document);
  return document;
}
