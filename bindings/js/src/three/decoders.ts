/**
 * Teaches WebGLRenderer's shaders to decode a PackedAttribute.
 *
 * The decoders go into three's shared shader chunks, each behind a define, and a material gets that
 * define just before it draws a packed geometry. So the geometry alone decides. A material that is
 * cloned, replaced or shared with other meshes needs nothing, and `onBeforeCompile` stays the user's.
 */
import * as THREE from "three";

import { packedPart } from "./packed-attribute.js";

/** Four times the format's id, plus 1 if the normal is packed and 2 if the tangent is. */
const DEFINE = "NORMPACK_FORMAT";
const CODES = "normpackCodes";

// The second condition is for vertex shaders, where alone three defines `attribute`. The macros hide
// three's own attributes from the rest of the shader.
const DECLARATIONS = `
#if defined(${DEFINE}) && defined(attribute) && !defined(NORMPACK_DECLARED)
#define NORMPACK_DECLARED
#include <normpack_decoders>
attribute vec4 ${CODES};
vec3 normpackNormal;
vec4 normpackTangent;
#if (${DEFINE} & 1) != 0
#define normal normpackNormal
#endif
#if (${DEFINE} & 2) != 0
#define tangent normpackTangent
#endif
#endif
`;

const DECODING = `
#if defined(NORMPACK_DECLARED) && !defined(NORMPACK_DECODED)
#define NORMPACK_DECODED
uvec4 normpackBytes = uvec4(${CODES} * 255.0 + 0.5) << uvec4(0, 8, 16, 24);
normpackDecode(normpackBytes.x | normpackBytes.y | normpackBytes.z | normpackBytes.w, normpackNormal, normpackTangent);
#endif
`;

/** `snippet` is the translator's GLSL, with this prefix. */
export function addDecoder(id: number, snippet: string, prefix: string, hasTangents: boolean): void {
  const chunks: Record<string, string> = THREE.ShaderChunk;
  if (!chunks.normpack_decoders) {
    chunks.common += DECLARATIONS;
    // Every stock shader of a mesh has this one early in main().
    chunks.batching_vertex = DECODING + chunks.batching_vertex;
    hookDraws();
  }
  const call = hasTangents ? `${prefix}unpack_frame(code, n, t);` : `n = ${prefix}unpack(code); t = vec4(0.0);`;
  chunks.normpack_decoders = `${chunks.normpack_decoders ?? ""}#if ${DEFINE} / 4 == ${id}
${snippet}
void normpackDecode(uint code, out vec3 n, out vec4 t) { ${call} }
#endif
`;
}

/** A shader of the user's own need not include those chunks. */
function teachOwnShader(material: THREE.ShaderMaterial): void {
  if (material instanceof THREE.RawShaderMaterial) {
    if (/\b(attribute|in)\s+(\w+\s+)?vec[34]\s+(normal|tangent)\b/.test(material.vertexShader))
      throw new Error("normpack: a RawShaderMaterial cannot read packed normals; register normpackFrames({ unpack: true })");
  } else if (!material.vertexShader.startsWith(DECLARATIONS)) {
    material.vertexShader = DECLARATIONS + material.vertexShader.replace(/void\s+main\s*\([^)]*\)\s*\{/g, `$&${DECODING}`);
    material.needsUpdate = true;
  }
}

export function chooseDecoder(material: THREE.Material, geometry: THREE.BufferGeometry): void {
  const normal = packedPart(geometry, "normal"), tangent = packedPart(geometry, "tangent"), packed = normal ?? tangent;
  const value = packed && 4 * packed.format.id + (normal ? 1 : 0) + (tangent ? 2 : 0);
  if (packed && material instanceof THREE.ShaderMaterial) teachOwnShader(material);
  if (material.defines?.[DEFINE] === value) return;
  const defines: Record<string, unknown> = (material.defines = { ...material.defines, [DEFINE]: value });
  if (!packed) Reflect.deleteProperty(defines, DEFINE);
  material.needsUpdate = true;
}

/** The codes get their name this late so that, until then, a geometry has only the usual attributes. */
function prepareDraw(material: THREE.Material, geometry: THREE.BufferGeometry): void {
  chooseDecoder(material, geometry);
  const codes = (packedPart(geometry, "normal") ?? packedPart(geometry, "tangent"))?.data;
  if (codes && (geometry.attributes[CODES] as THREE.InterleavedBufferAttribute | undefined)?.data !== codes)
    geometry.setAttribute(CODES, new THREE.InterleavedBufferAttribute(codes, 4, 0, true));
}

function hookDraws(): void {
  const materials = THREE.Material.prototype, objects = THREE.Object3D.prototype;
  const beforeMaterial = materials.onBeforeRender, beforeShadow = objects.onBeforeShadow, beforeObject = objects.onBeforeRender;
  materials.onBeforeRender = function (...args) {
    prepareDraw(this, args[3]);
    beforeMaterial.apply(this, args);
  };
  // The stock shadow pass reads the normal only to displace along it.
  objects.onBeforeShadow = function (...args) {
    const [, , , , geometry, depth] = args;
    if ((depth as THREE.MeshDepthMaterial).displacementMap || depth === this.customDepthMaterial || depth === this.customDistanceMaterial)
      prepareDraw(depth, geometry);
    beforeShadow.apply(this, args);
  };
  // Either this hook or the material's is enough, should the user assign the other.
  objects.onBeforeRender = function (...args) {
    const [renderer, , , geometry, material] = args;
    // A scene gets this call too, with other arguments. WebGPURenderer has no chunks, but it uploads
    // after this call, so there is still time to unpack.
    if (geometry instanceof THREE.BufferGeometry) {
      if ("isWebGPURenderer" in renderer) for (const part of ["normal", "tangent"] as const) packedPart(geometry, part)?.unpack();
      else prepareDraw(material, geometry);
    }
    beforeObject.apply(this, args);
  };
}
