/**
 * A GLTFLoader plugin for the files of `normpack-gltf --frames`.
 *
 *     loader.register(normpackFrames());
 */
import * as THREE from "three";
import type { GLTFLoaderPlugin, GLTFParser } from "three/examples/jsm/loaders/GLTFLoader.js";

import { Codec } from "../codec.js";
import { checkOptions, flag } from "../errors.js";
import { EXTENSION_NAME, FRAME_ATTRIBUTE, type FramesJson } from "../extension.js";
import { Frame } from "../frame.js";
import { smallestLibraryFor } from "../vertex-library.js";
import { addDecoder, chooseDecoder } from "./decoders.js";
import { PackedAttribute, type Format } from "./packed-attribute.js";

export interface FramesOptions {
  /** Makes ordinary float attributes on loading: for WebGPURenderer, RawShaderMaterial and code that reads normals. */
  unpack?: boolean;
}

interface PrimitiveJson {
  attributes: Record<string, number>;
  targets?: Record<string, number>[];
  extensions?: { [EXTENSION_NAME]?: FramesJson };
}

/** The formats whose decoders three has, by spec and tangent bits. */
const decoderIds = new Map<string, number>();

async function openFormat({ codec: spec, tangentBits }: FramesJson, forGpu: boolean): Promise<Format> {
  const codec = new Codec(await smallestLibraryFor(spec), spec);
  const frame = tangentBits === undefined ? undefined : new Frame(codec, tangentBits);
  const key = `${codec.spec} ${tangentBits}`;
  if (forGpu && !decoderIds.has(key)) {
    const id = decoderIds.size + 1, prefix = `npk${id}_`;
    addDecoder(id, (frame ?? codec).shader("glsl", { prefix }), prefix, !!frame);
    decoderIds.set(key, id);
  }
  return {
    id: decoderIds.get(key) ?? 0,
    unpack(array, part) {
      const codes = { array, stride: 4 };
      const normals = { array: new Float32Array(array.length), stride: 4 };
      if (!frame) return codec.unpack(codes, { into: normals });
      const both = frame.unpack(codes, { into: { normals, tangents: new Float32Array(array.length) } });
      return part === "normal" ? both.normals : both.tangents;
    },
  };
}

/** Takes the codes out of a geometry, tightly packed. */
function takeCodes(geometry: THREE.BufferGeometry): Uint8Array {
  const name = FRAME_ATTRIBUTE.toLowerCase(), attribute = geometry.getAttribute(name);
  if (!(attribute.array instanceof Uint8Array) || attribute.itemSize !== 4 || attribute.normalized)
    throw new Error(`normpack: ${FRAME_ATTRIBUTE} must be four unsigned bytes, not normalized`);
  geometry.deleteAttribute(name);
  if (attribute instanceof THREE.BufferAttribute) return attribute.array;
  return new Uint8Array(4 * attribute.count).map((_, i) => attribute.getComponent(i >> 2, i & 3));
}

function tightFloats({ array, count, itemSize }: PackedAttribute): THREE.BufferAttribute {
  const tight = new Float32Array(count * itemSize);
  for (let i = 0; i < count; i++) for (let k = 0; k < itemSize; k++) tight[i * itemSize + k] = array[4 * i + k]!;
  return new THREE.BufferAttribute(tight, itemSize);
}

function setFrames(geometry: THREE.BufferGeometry, format: Format, hasTangents: boolean, unpack: boolean): void {
  const codes = takeCodes(geometry), buffer = new THREE.InterleavedBuffer(codes, 4);
  for (const part of hasTangents ? (["normal", "tangent"] as const) : (["normal"] as const)) {
    const packed = new PackedAttribute(buffer, format, part);
    geometry.setAttribute(part, unpack ? tightFloats(packed) : packed);
  }
  // The loader leaves a gap for a morph target that does not move the normals.
  geometry.morphAttributes.normal?.forEach((deltas: unknown, i, all) => {
    if (!deltas) all[i] = new THREE.Float32BufferAttribute((codes.length / 4) * 3, 3);
  });
}

async function loadMesh(parser: GLTFParser, index: number, primitives: PrimitiveJson[], unpack: boolean) {
  for (const { attributes, targets, extensions } of primitives) {
    const frames = extensions?.[EXTENSION_NAME];
    if (frames && !(FRAME_ATTRIBUTE in attributes))
      throw new Error(`normpack: mesh ${index} has ${EXTENSION_NAME} but no ${FRAME_ATTRIBUTE}`);
    targets?.forEach((target, i) => Object.assign(target, frames?.targets?.[i]));
  }
  // The parser keeps these, and builds the mesh from them once they have their normals.
  const geometries = await parser.loadGeometries(primitives as never);
  for (const [i, geometry] of geometries.entries()) {
    const frames = primitives[i]?.extensions?.[EXTENSION_NAME];
    if (!frames) continue;
    const format = await openFormat(frames, !unpack);
    // Primitives may share a geometry.
    if (geometry.hasAttribute(FRAME_ATTRIBUTE.toLowerCase())) setFrames(geometry, format, frames.tangentBits !== undefined, unpack);
  }
  const mesh = await parser.loadMesh(index);
  // renderer.compile() calls no hook.
  mesh.traverse((part) => {
    if (part instanceof THREE.Mesh) chooseDecoder(part.material as THREE.Material, part.geometry);
  });
  return mesh;
}

/** What to give to `GLTFLoader.register`. */
export function normpackFrames(options: FramesOptions = {}): (parser: GLTFParser) => GLTFLoaderPlugin {
  if ("json" in options) throw new TypeError("normpack: register normpackFrames(), with the brackets");
  checkOptions(options, "unpack");
  // Where "three" is mapped to three.webgpu.js, there is no WebGLRenderer to teach.
  const unpack = flag(options.unpack, "unpack") || !("ShaderChunk" in THREE);
  return (parser) => ({
    name: EXTENSION_NAME,
    loadMesh(index) {
      const primitives: PrimitiveJson[] = parser.json.meshes[index].primitives;
      const isPacked = primitives.some((primitive) => primitive.extensions?.[EXTENSION_NAME]);
      return isPacked ? loadMesh(parser, index, primitives, unpack) : null;
    },
  });
}
