/** A document's primitives and their accessors. */
import { MathUtils, type Accessor, type Document, type Primitive, type PrimitiveTarget } from "@gltf-transform/core";

export const DIRECTIONS = ["NORMAL", "TANGENT"] as const;

/** Each primitive, with a name for messages. */
export function partsOf(document: Document): Map<Primitive, string> {
  return new Map(document.getRoot().listMeshes().flatMap((mesh, index) =>
    mesh.listPrimitives().map((primitive) => [primitive, `mesh ${index} (${JSON.stringify(mesh.getName())})`] as const)));
}

export function withTargets(primitive: Primitive): (Primitive | PrimitiveTarget)[] {
  return [primitive, ...primitive.listTargets()];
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
