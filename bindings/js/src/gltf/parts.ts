/** A document's primitives and their accessors. */
import {
  MathUtils,
  type Accessor, type Document, type Material, type Primitive, type PrimitiveTarget, type TypedArrayConstructor,
} from "@gltf-transform/core";
import type { MappingList } from "@gltf-transform/extensions";

export const DIRECTIONS = ["NORMAL", "TANGENT"] as const;

/** Each primitive, with a name for messages. */
export function partsOf(document: Document): Map<Primitive, string> {
  return new Map(document.getRoot().listMeshes().flatMap((mesh, index) =>
    mesh.listPrimitives().map((primitive) => [primitive, `mesh ${index} (${JSON.stringify(mesh.getName())})`] as const)));
}

export function withTargets(primitive: Primitive): (Primitive | PrimitiveTarget)[] {
  return [primitive, ...primitive.listTargets()];
}

/** Its own, and those of its variants. */
export function materialsOf(primitive: Primitive): Material[] {
  const variants = primitive.getExtension<MappingList>("KHR_materials_variants")?.listMappings() ?? [];
  return [primitive, ...variants].flatMap((user) => user.getMaterial() ?? []);
}

export function isFloat(accessor: Accessor): boolean {
  return accessor.getArray() instanceof Float32Array;
}

/** A copy of its values. */
export function floatsOf(accessor: Accessor): Float32Array<ArrayBuffer> {
  const floats = new Float32Array(accessor.getArray() ?? []), type = accessor.getComponentType();
  return accessor.getNormalized() ? floats.map((value) => MathUtils.decodeNormalizedInt(value, type)) : floats;
}

export function createVectors(
  document: Document, like: Accessor, width: 3 | 4, values: Float32Array | Uint8Array,
): Accessor {
  return document.createAccessor("", like.getBuffer()).setType(`VEC${width}`).setArray(values as Float32Array<ArrayBuffer>);
}

/** The root is every accessor's parent. */
export function disposeUnused(accessors: Iterable<Accessor | null>): void {
  for (const accessor of accessors) if (accessor?.listParents().length === 1) accessor.dispose();
}

/** Gives each corner a vertex of its own. glTF-Transform does so only for a whole document. */
export function unweld(primitive: Primitive): void {
  const indices = primitive.getIndices(), corners = indices?.getArray();
  if (!corners) return;
  for (const holder of withTargets(primitive))
    for (const semantic of holder.listSemantics()) {
      const accessor = holder.getAttribute(semantic)!, values = accessor.getArray()!, width = accessor.getElementSize();
      const spread = new (values.constructor as TypedArrayConstructor)(corners.length * width) as typeof values;
      corners.forEach((vertex: number, i: number) => spread.set(values.subarray(vertex * width, (vertex + 1) * width), i * width));
      holder.setAttribute(semantic, accessor.clone().setArray(spread));
      disposeUnused([accessor]);
    }
  primitive.setIndices(null);
  disposeUnused([indices]);
}
