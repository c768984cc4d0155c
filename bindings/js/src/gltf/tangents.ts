/** MikkTSpace tangents, which glTF tells a viewer to compute where a file has none. */
import { Primitive, type TextureInfo, type Transform, type TypedArrayConstructor } from "@gltf-transform/core";
import type { Clearcoat, MappingList, Transform as TextureTransform } from "@gltf-transform/extensions";
import { convertPrimitiveToTriangles, weldPrimitive } from "@gltf-transform/functions";

import { createVectors, disposeUnused, floatsOf, partsOf, withTargets } from "./parts.js";

function normalMapOf(primitive: Primitive): TextureInfo | undefined {
  const variants = primitive.getExtension<MappingList>("KHR_materials_variants")?.listMappings() ?? [];
  return [primitive, ...variants].map((user) => user.getMaterial())
    .flatMap((material) => [
      material?.getNormalTextureInfo(),
      material?.getExtension<Clearcoat>("KHR_materials_clearcoat")?.getClearcoatNormalTextureInfo(),
    ])
    .find((info) => !!info);
}

/** Gives each corner a vertex of its own. glTF-Transform does so only for a whole document. */
function unweld(primitive: Primitive): void {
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

/** Gives tangents to the triangles that have a normal map and lack them. A vertex on a seam is split. */
export function generateTangents(): Transform {
  return async (document) => {
    const mikktspace = await import("mikktspace");
    for (const [primitive, name] of partsOf(document)) {
      const map = normalMapOf(primitive);
      if (!map || primitive.getAttribute("TANGENT") || primitive.getMode() < Primitive.Mode.TRIANGLES!) continue;
      const set = map.getExtension<TextureTransform>("KHR_texture_transform")?.getTexCoord() ?? map.getTexCoord();
      const needed = ["POSITION", "NORMAL", `TEXCOORD_${set}`];
      const missing = needed.find((semantic) => !primitive.getAttribute(semantic));
      if (missing) {
        document.getLogger().warn(`${name} has a normal map but no ${missing}, so it gets no tangents`);
        continue;
      }
      if (primitive.getMode() !== Primitive.Mode.TRIANGLES) convertPrimitiveToTriangles(primitive);
      unweld(primitive);
      const [positions, normals, uvs] = needed.map((semantic) => floatsOf(primitive.getAttribute(semantic)!));
      const tangents = mikktspace.generateTangents(positions!, normals!, uvs!);
      // glTF's v runs down the image, and MikkTSpace's up.
      for (let w = 3; w < tangents.length; w += 4) tangents[w] = -tangents[w]!;
      primitive.setAttribute("TANGENT", createVectors(document, primitive.getAttribute("NORMAL")!, 4, tangents));
      weldPrimitive(primitive);
    }
  };
}
