/** MikkTSpace tangents, which glTF tells a viewer to compute where a file has none. */
import { Primitive, type Material, type TextureInfo, type Transform } from "@gltf-transform/core";
import type { Clearcoat, Transform as TextureTransform } from "@gltf-transform/extensions";
import { convertPrimitiveToTriangles, weldPrimitive } from "@gltf-transform/functions";

import { createVectors, floatsOf, materialsOf, partsOf, unweld } from "./parts.js";

function coatMapOf(material: Material): TextureInfo | null | undefined {
  return material.getExtension<Clearcoat>("KHR_materials_clearcoat")?.getClearcoatNormalTextureInfo();
}

function normalMapOf(primitive: Primitive): TextureInfo | undefined {
  return materialsOf(primitive).flatMap((material) => material.getNormalTextureInfo() ?? coatMapOf(material) ?? [])[0];
}

/** These extensions demand the attributes NORMAL and TANGENT of a material that has no normal map. */
export function mustKeepTangents(primitive: Primitive): boolean {
  return !!primitive.getAttribute("TANGENT") && materialsOf(primitive).some((material) =>
    !material.getNormalTexture() && (coatMapOf(material) ?? material.getExtension("KHR_materials_anisotropy")));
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
