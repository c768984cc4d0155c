// Makes small glTF documents, and judges them by what a viewer would draw.
import assert from "node:assert/strict";
import { Document, Logger, NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import validator from "gltf-validator";
import { MeshoptDecoder, MeshoptEncoder } from "meshoptimizer";
import { NormpackFrames } from "normpack/gltf";
import { Matrix3, Matrix4, TorusKnotGeometry, Vector3 } from "three";

await Promise.all([MeshoptDecoder.ready, MeshoptEncoder.ready]);
const quiet = new Logger(Logger.Verbosity.SILENT);
export const io = new NodeIO().setLogger(quiet).registerExtensions([...ALL_EXTENSIONS, NormpackFrames])
  .registerDependencies({ "meshopt.decoder": MeshoptDecoder, "meshopt.encoder": MeshoptEncoder });

/** A 1x1 PNG. */
const FLAT_MAP = Buffer.from("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNoaPgPAAODAgAApfuJAAAAAElFTkSuQmCC", "base64");

export class Model {
  document = new Document().setLogger(quiet);
  buffer = this.document.createBuffer();
  scene = this.document.createScene();

  accessor(type, values) {
    return this.document.createAccessor("", this.buffer).setType(type).setArray(Array.isArray(values) ? Float32Array.from(values) : values);
  }

  perVertex(primitive, type, valuesAt, Type = Float32Array) {
    return this.accessor(type, Type.from(Array.from({ length: primitive.getAttribute("POSITION").getCount() }, (_, i) => valuesAt(i)).flat()));
  }

  /** A knot, half mirrored, in a node of its own. `_ID` follows each vertex through any reordering. */
  addPart(name, segments = 12) {
    const knot = new TorusKnotGeometry(3, 1, segments, segments / 2).translate(5, 0, 1);
    knot.computeTangents();
    const primitive = this.document.createPrimitive().setIndices(this.accessor("SCALAR", knot.index.array));
    for (const [semantic, key] of Object.entries({ POSITION: "position", NORMAL: "normal", TANGENT: "tangent", TEXCOORD_0: "uv" }))
      primitive.setAttribute(semantic, this.accessor(`VEC${knot.attributes[key].itemSize}`, knot.attributes[key].array));
    for (let i = 0; i < knot.attributes.tangent.count / 2; i++) knot.attributes.tangent.setW(i, -knot.attributes.tangent.getW(i));
    primitive.setAttribute("_ID", this.perVertex(primitive, "SCALAR", (i) => [i]));
    const mesh = this.document.createMesh(name).addPrimitive(primitive), node = this.document.createNode(name).setMesh(mesh);
    this.scene.addChild(node);
    return { primitive, mesh, node };
  }

  normalMapped() {
    return this.document.createMaterial().setNormalTexture(this.document.createTexture().setImage(new Uint8Array(FLAT_MAP)).setMimeType("image/png"));
  }

  animate(node, path, interpolation, keys) {
    const sampler = this.document.createAnimationSampler().setInput(this.accessor("SCALAR", [0, 1])).setOutput(keys).setInterpolation(interpolation);
    this.document.createAnimation(path).addSampler(sampler)
      .addChannel(this.document.createAnimationChannel().setSampler(sampler).setTargetNode(node).setTargetPath(path));
  }
}

export async function jsonOf(glb) {
  return (await io.binaryToJSON(glb)).json;
}

/** The validator cannot see into compressed views, so it also gets the file without them. */
export async function assertValid(glb) {
  const plain = await io.readBinary(glb);
  plain.disposeExtension("EXT_meshopt_compression");
  for (const file of [glb, await io.writeBinary(plain)]) {
    const { issues } = await validator.validateBytes(new Uint8Array(file));
    assert.deepEqual(issues.messages.filter(({ severity }) => severity === 0), []);
  }
}

function placeOf(node, primitive, vertex) {
  const skin = node.getSkin(), world = (of) => new Matrix4().fromArray(of.getWorldMatrix());
  if (!skin) return world(node);
  const sum = new Matrix4().multiplyScalar(0), weights = primitive.getAttribute("WEIGHTS_0").getElement(vertex, []);
  primitive.getAttribute("JOINTS_0").getElement(vertex, []).forEach((joint, k) => {
    const bind = skin.getInverseBindMatrices()?.getElement(joint, []) ?? new Matrix4().elements;
    world(skin.listJoints()[joint]).multiply(new Matrix4().fromArray(bind)).elements.forEach((value, e) => (sum.elements[e] += weights[k] * value));
  });
  return sum;
}

/** Each vertex in the world, morphed and skinned, by its mesh's name, its primitive and its `_ID`. */
function posed(document) {
  const vertices = new Map();
  for (const node of document.getRoot().listNodes())
    node.getMesh()?.listPrimitives().forEach((primitive, p) => {
      const weights = node.getWeights().length ? node.getWeights() : node.getMesh().getWeights();
      for (let i = 0; i < primitive.getAttribute("_ID").getCount(); i++) {
        const at = (holder, semantic) => holder.getAttribute(semantic)?.getElement(i, []);
        const morphed = (semantic) => at(primitive, semantic) && primitive.listTargets().reduce(
          (sum, target, t) => sum.addScaledVector(new Vector3(...at(target, semantic) ?? []), weights[t] ?? 0),
          new Vector3(...at(primitive, semantic)));
        const place = placeOf(node, primitive, i);
        vertices.set(`${node.getMesh().getName()} ${p} ${at(primitive, "_ID")}`, {
          position: morphed("POSITION").applyMatrix4(place),
          normal: morphed("NORMAL")?.applyMatrix3(new Matrix3().getNormalMatrix(place)),
          tangent: morphed("TANGENT")?.transformDirection(place),
          sign: at(primitive, "TANGENT")?.[3],
        });
      }
    });
  return vertices;
}

/** The largest distance between two documents' vertices, and the largest angles in degrees. */
export function largestErrors(given, written) {
  const before = posed(given), after = posed(written), largest = { position: 0, normal: 0, tangent: 0 };
  assert.deepEqual([...after.keys()].sort(), [...before.keys()].sort());
  for (const [key, vertex] of before) {
    const other = after.get(key);
    if (other.sign !== vertex.sign || !other.normal !== !vertex.normal) assert.fail(`vertex ${key} has another sign or attribute`);
    largest.position = Math.max(largest.position, vertex.position.distanceTo(other.position));
    for (const part of ["normal", "tangent"])
      if (vertex[part]) largest[part] = Math.max(largest[part], (vertex[part].angleTo(other[part]) * 180) / Math.PI);
  }
  return largest;
}

export function assertBelow(values, limits) {
  for (const [key, limit] of Object.entries(limits)) assert.ok(values[key] <= limit, `${key} is ${values[key]}, above ${limit}`);
}
