/**
 * glTF-Transform's reordering and quantization, kept from the data that they would harm. Positions
 * are scaled alike on every axis, so normals and tangents hold as they are.
 */
import { Node, Primitive, PropertyType, type Accessor, type Document, type Mesh, type Transform } from "@gltf-transform/core";
import { KHRMeshQuantization } from "@gltf-transform/extensions";
import { dedup, quantize, reorder, weldPrimitive } from "@gltf-transform/functions";
import { MeshoptEncoder } from "meshoptimizer";

import { checkOptions } from "../errors.js";
import { disposeUnused, floatsOf, isFloat, partsOf, unweld, withTargets } from "./parts.js";

type Undo = () => void;

/** Only where they save more than they cost. */
function addIndices(primitive: Primitive): void {
  const FEWEST_SAVED = 100;
  const countVertices = (): number => primitive.getAttribute("POSITION")?.getCount() ?? 0, before = countVertices();
  if (primitive.getIndices() || before <= FEWEST_SAVED) return;
  weldPrimitive(primitive);
  if (before - countVertices() < Math.max(FEWEST_SAVED, before / 4)) unweld(primitive);
}

/** `quantize` sorts joints in place, and takes positions to be floats. `dedup` shares them again. */
function ownAccessors(primitive: Primitive): void {
  for (const holder of withTargets(primitive))
    for (const semantic of holder.listSemantics()) {
      const accessor = holder.getAttribute(semantic)!;
      if (semantic === "POSITION" && !isFloat(accessor))
        holder.setAttribute(semantic, accessor.clone().setArray(floatsOf(accessor)).setNormalized(false));
      else if (/^(JOINTS|WEIGHTS)_/.test(semantic)) holder.setAttribute(semantic, accessor.clone());
    }
}

function isWithin(accessor: Accessor, least: number, most: number): boolean {
  return Math.min(...accessor.getMinNormalized([])) >= least && Math.max(...accessor.getMaxNormalized([])) <= most;
}

/** Hides, under another name, what `quantize` would clamp, and texture coordinates that it would coarsen. */
function hideAttributes(primitive: Primitive): Undo[] {
  return withTargets(primitive).flatMap((holder) => holder.listSemantics().flatMap((semantic) => {
    const accessor = holder.getAttribute(semantic)!, alias = `_KEPT_${semantic}`;
    const isHarmed = holder !== primitive ? semantic !== "POSITION" && !isWithin(accessor, -1, 1)
      : semantic.startsWith("TEXCOORD_") ? !isFloat(accessor) || !isWithin(accessor, 0, 1)
      : semantic.startsWith("COLOR_") && !isWithin(accessor, 0, 1);
    if (!isHarmed) return [];
    holder.setAttribute(semantic, null).setAttribute(alias, accessor);
    return () => holder.setAttribute(alias, null).setAttribute(semantic, accessor);
  }));
}

/** The scale needs a node to go on and a size to divide by. It does not reach a variant's thickness. */
function canScale(document: Document, mesh: Mesh): boolean {
  const primitives = mesh.listPrimitives();
  const hasSize = primitives.some((primitive) => {
    const positions = primitive.getAttribute("POSITION");
    return positions && positions.getMin([]).join() !== positions.getMax([]).join();
  });
  const variesThickness = document.hasExtension("KHR_materials_volume")
    && primitives.some((primitive) => primitive.getExtension("KHR_materials_variants"));
  return hasSize && !variesThickness && mesh.listParents().some((parent) => parent instanceof Node);
}

/** Puts in its place a primitive that fills the quantized range, and so needs no scale. */
function hideMesh(document: Document, mesh: Mesh): Undo {
  const primitives = mesh.listPrimitives();
  const corners = document.createAccessor().setType("VEC3").setArray(Float32Array.of(-1, -1, -1, 1, 1, 1));
  const standIn = document.createPrimitive().setMode(Primitive.Mode.POINTS!).setAttribute("POSITION", corners);
  for (const primitive of primitives) mesh.removePrimitive(primitive);
  mesh.addPrimitive(standIn);
  return () => {
    standIn.dispose();
    for (const primitive of primitives) mesh.addPrimitive(primitive);
  };
}

/**
 * `quantize` moves a mesh and its scale to a new child only if the node has children or is animated.
 * That must also happen if anything else goes by the node's place, and morph weights must follow.
 */
function protectNode(document: Document, node: Node, joints: Set<Node>): Undo {
  const mesh = node.getMesh();
  const isUsed = joints.has(node) || node.getCamera() || node.listExtensions().length || node.getScale().includes(0);
  const marker = isUsed ? document.createNode() : null;
  if (marker) node.addChild(marker);
  return () => {
    marker?.dispose();
    if (node.getMesh() === mesh) return;
    node.listChildren().at(-1)!.setWeights(node.getWeights());
    node.setWeights([]);
  };
}

/** A skin takes the scale in its inverse bind matrices, which glTF lets it leave out. */
function addBindMatrices(document: Document): void {
  for (const skin of document.getRoot().listSkins()) {
    if (skin.getInverseBindMatrices()) continue;
    const identities = new Float32Array(16 * skin.listJoints().length).map((_, i) => Number((i % 16) % 5 === 0));
    skin.setInverseBindMatrices(document.createAccessor().setType("MAT4").setArray(identities));
  }
}

/**
 * Orders vertices for compression, and quantizes all but NORMAL and TANGENT with glTF-Transform's
 * default bits. `deltaBits`, from 8 to 16, is for what morph targets add to those two.
 */
export function quantizeGeometry(options: { deltaBits?: number } = {}): Transform {
  checkOptions(options, "deltaBits");
  return async (document) => {
    const root = document.getRoot(), primitives = [...partsOf(document).keys()];
    primitives.forEach(addIndices);
    if (primitives.some((primitive) => primitive.getIndices()))
      await document.transform(reorder({ encoder: MeshoptEncoder, target: "size", cleanup: false }));

    primitives.forEach(ownAccessors);
    addBindMatrices(document);
    const inUse = [...root.listSkins(), ...root.listMaterials()].filter((property) => property.listParents().length > 1);
    const joints = new Set(root.listSkins().flatMap((skin) => skin.listJoints()));
    const undos = [
      ...primitives.flatMap(hideAttributes),
      ...root.listMeshes().filter((mesh) => !canScale(document, mesh)).map((mesh) => hideMesh(document, mesh)),
      ...root.listNodes().filter((node) => node.getMesh()).map((node) => protectNode(document, node, joints)),
    ];
    await document.transform(quantize({
      pattern: /^(POSITION|(TEXCOORD|JOINTS|WEIGHTS|COLOR)_\d+)$/,
      patternTargets: /^(POSITION|NORMAL|TANGENT)$/,
      quantizeNormal: options.deltaBits ?? 12,
      cleanup: false,
    }));
    for (const undo of undos) undo();
    if (primitives.length) document.createExtension(KHRMeshQuantization).setRequired(true);

    // Skins, materials and instances were replaced by scaled copies.
    for (const property of inUse) if (property.listParents().length === 1) property.dispose();
    for (const instances of root.listExtensionsUsed().flatMap((extension) => extension.listProperties()))
      if (!instances.listParents().length) instances.dispose();
    disposeUnused(root.listAccessors());
    await document.transform(dedup({ propertyTypes: [PropertyType.ACCESSOR, PropertyType.SKIN], keepUniqueNames: true }));
  };
}
