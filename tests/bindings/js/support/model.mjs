// A model with all that a vertex shader may do to a normal.
import { Document } from "@gltf-transform/core";
import { EXTMeshGPUInstancing } from "@gltf-transform/extensions";
import { SphereGeometry } from "three";

export function makeModel() {
  const document = new Document(), buffer = document.createBuffer(), scene = document.createScene();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const floats = (type, ...values) => accessor(type, Float32Array.from(values));
  const sphere = new SphereGeometry(0.9, 24, 12, 0, 2 * Math.PI, 0.2, 2.7).rotateX(0.6);
  sphere.computeTangents();
  const { position, normal, tangent, uv } = sphere.attributes, { count } = position;
  const perVertex = (Type, valuesAt) => Type.from(Array.from({ length: count }, (_, i) => valuesAt(i)).flat());
  for (let i = 0; i < count / 2; i++) tangent.setW(i, -tangent.getW(i));
  const material = document.createMaterial().setMetallicFactor(0).setRoughnessFactor(0.5);

  function addPart(name, translation, hasTangents) {
    const primitive = document.createPrimitive().setMaterial(material).setIndices(accessor("SCALAR", sphere.index.array.slice()))
      .setAttribute("POSITION", accessor("VEC3", position.array.slice()))
      .setAttribute("NORMAL", accessor("VEC3", normal.array.slice()))
      .setAttribute("TEXCOORD_0", accessor("VEC2", uv.array.slice()));
    if (hasTangents) primitive.setAttribute("TANGENT", accessor("VEC4", tangent.array.slice()));
    const node = document.createNode(name).setTranslation(translation).setMesh(document.createMesh().addPrimitive(primitive));
    scene.addChild(node);
    return { node, primitive };
  }

  addPart("plain", [-1, 1, 0], true);
  addPart("untangented", [1, 1, 0], false);

  const instancing = document.createExtension(EXTMeshGPUInstancing);
  addPart("instanced", [-1, -1, 0], true).node.setExtension(instancing.extensionName, instancing.createInstancedMesh()
    .setAttribute("TRANSLATION", floats("VEC3", -0.5, 0, 0, 0.5, 0, 0))
    .setAttribute("ROTATION", floats("VEC4", 0, 0, 0, 1, 0, 0.6, 0, 0.8))
    .setAttribute("SCALE", floats("VEC3", 0.5, 1, 1, 0.5, 0.5, 0.5)));

  const { node, primitive } = addPart("animated", [0, 0, 0], true);
  const root = document.createNode().setTranslation([1, -1, 0]), bent = document.createNode().setRotation([0, 0.28, 0, 0.96]);
  scene.addChild(root.addChild(bent));
  const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  node.setSkin(document.createSkin().addJoint(root).addJoint(bent).setInverseBindMatrices(floats("MAT4", ...identity, ...identity)));
  const deltas = (valuesAt) => accessor("VEC3", perVertex(Float32Array, valuesAt));
  primitive
    .setAttribute("JOINTS_0", accessor("VEC4", perVertex(Uint8Array, () => [0, 1, 0, 0])))
    .setAttribute("WEIGHTS_0", accessor("VEC4", perVertex(Float32Array, (i) => [1 - i / count, i / count, 0, 0])))
    .addTarget(document.createPrimitiveTarget()
      .setAttribute("POSITION", deltas((i) => [0, -0.3 * position.getY(i), 0]))
      .setAttribute("NORMAL", deltas((i) => [0, 0.5 * normal.getY(i), 0])))
    .addTarget(document.createPrimitiveTarget().setAttribute("POSITION", deltas(() => [0.1, 0, 0])));
  node.getMesh().setWeights([0.8, 0]);
  return document;
}
