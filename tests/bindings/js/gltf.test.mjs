// The transforms and the Extension of normpack/gltf.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Primitive } from "@gltf-transform/core";
import { EXTMeshGPUInstancing, KHRMaterialsAnisotropy, KHRMaterialsVolume, KHRMeshQuantization } from "@gltf-transform/extensions";
import { cloneDocument, meshopt, unweld } from "@gltf-transform/functions";
import { MeshoptEncoder } from "meshoptimizer";
import { openCodec } from "normpack";
import { chooseNormals, compress, generateTangents, packFrames, Report } from "normpack/gltf";

import { assertBelow, assertValid, io, jsonOf, largestErrors, Model } from "./support/gltf.mjs";

async function written(document, ...transforms) {
  const glb = await io.writeBinary(await cloneDocument(document).setLogger(document.getLogger()).transform(...transforms));
  return { glb, back: await io.readBinary(glb), json: await jsonOf(glb) };
}

const firstPart = (document, name) => document.getRoot().listMeshes().find((mesh) => mesh.getName() === name).listPrimitives()[0];
const formatsOf = (json) => json.meshes.flatMap((mesh) => mesh.primitives).map((primitive) => primitive.extensions?.NORMPACK_frames);

test("the default is within 0.74 degrees, as it reports, and within 2% of glTF-Transform's size", async () => {
  const model = new Model(), report = new Report(), { primitive } = model.addPart("knot", 120);
  const ours = await written(model.document, compress({ report }));
  const errors = largestErrors(model.document, ours.back);
  assertBelow(errors, { position: 0.001, normal: 0.74, tangent: 0.74 });
  assert.ok(Math.abs(report.largestNormalError - errors.normal) + Math.abs(report.largestTangentError - errors.tangent) < 0.001);
  assert.deepEqual([report.normals, report.tangents], [121 * 61, 121 * 61]);
  assert.deepEqual(ours.json.extensionsRequired, ["EXT_meshopt_compression", "KHR_mesh_quantization"]);

  const stock = meshopt({ encoder: MeshoptEncoder });
  assert.ok(largestErrors(model.document, (await written(model.document, stock)).back).normal > 1);
  primitive.getAttribute("_ID").dispose();
  const [size, stockSize] = [(await written(model.document, compress())).glb, (await written(model.document, stock)).glb];
  assertBelow({ raw: size.length / stockSize.length, gzipped: gzipSync(size).length / gzipSync(stockSize).length }, { raw: 1.02, gzipped: 1.02 });
});

test("the stock encoder writes every code that is chosen", async () => {
  const codes = Int8Array.from({ length: 2 * 255 * 255 }, (_, i) => (i % 2 ? (i >> 1) % 255 : Math.floor(i / 510)) - 127);
  const normals = (await openCodec("meshopt8")).unpack(new Uint8Array(codes.buffer));
  const model = new Model(), accessor = model.accessor("VEC3", normals);
  const points = model.document.createPrimitive().setMode(Primitive.Mode.POINTS).setAttribute("POSITION", accessor).setAttribute("NORMAL", accessor);
  model.document.createMesh("all").addPrimitive(points);
  const { back } = await written(model.document, meshopt({ encoder: MeshoptEncoder }), chooseNormals());
  const bytes = firstPart(back, "all").getAttribute("NORMAL").getArray();
  const isOff = (value, i) => Math.abs(bytes[i] / Math.hypot(...bytes.subarray(i - (i % 3), i - (i % 3) + 3)) - value) > 1e-6;
  assert.equal(normals.findIndex(isOff), -1);
});

/** Each part is a case that glTF-Transform's `meshopt` alone gets wrong, or that frames must think of. */
function awkwardModel() {
  const model = new Model(), { document } = model;
  const deltas = (primitive, semantic, factor) =>
    model.perVertex(primitive, "VEC3", (i) => primitive.getAttribute(semantic).getElement(i, []).slice(0, 3).map((value, k) => (k ? 0.5 : 1) * factor * value));

  const morphed = model.addPart("morphed");
  morphed.primitive
    .addTarget(document.createPrimitiveTarget("grow").setAttribute("POSITION", deltas(morphed.primitive, "POSITION", 0.2))
      .setAttribute("NORMAL", deltas(morphed.primitive, "NORMAL", 0.4)).setAttribute("TANGENT", deltas(morphed.primitive, "TANGENT", 0.4)))
    .addTarget(document.createPrimitiveTarget("beyond one").setAttribute("NORMAL", deltas(morphed.primitive, "NORMAL", 1.9).setSparse(true)));
  morphed.node.setWeights([0.5, 1]).addChild(document.createNode("child"));

  const joint = model.addPart("on a joint"), bone = document.createNode().setRotation([0, 0.28, 0, 0.96]);
  const hip = document.createNode().addChild(joint.node).addChild(bone), skinned = model.addPart("skinned");
  model.scene.addChild(hip);
  skinned.node.setSkin(document.createSkin().addJoint(joint.node).addJoint(bone));
  skinned.primitive.setIndices(null).setMode(Primitive.Mode.POINTS)
    .setAttribute("JOINTS_0", model.perVertex(skinned.primitive, "VEC4", () => [0, 1, 0, 0], Uint8Array))
    .setAttribute("WEIGHTS_0", model.perVertex(skinned.primitive, "VEC4", () => [0.2, 0.8, 0, 0]));
  skinned.mesh.addPrimitive(skinned.primitive.clone());

  const whole = model.addPart("already quantized");
  document.createExtension(KHRMeshQuantization).setRequired(true);
  whole.primitive.getAttribute("POSITION").setArray(Uint16Array.from(whole.primitive.getAttribute("POSITION").getArray(), (value) => 100 * value + 900));
  whole.primitive.getAttribute("TEXCOORD_0").setArray(Uint16Array.from(whole.primitive.getAttribute("TEXCOORD_0").getArray(), (value) => 4095 * value)).setNormalized(true);
  whole.node.setScale([0.01, 0.01, 0.01]);

  const mixed = model.addPart("mixed");
  mixed.mesh.addPrimitive(mixed.primitive.clone().setAttribute("TANGENT", null))
    .addPrimitive(mixed.primitive.clone().setAttribute("TANGENT", null).setAttribute("NORMAL", null))
    .addPrimitive(mixed.primitive.clone().setAttribute("POSITION", mixed.primitive.getAttribute("NORMAL").setSparse(true)));
  mixed.node.setCamera(document.createCamera());

  const point = model.addPart("no size").primitive;
  point.setAttribute("POSITION", model.perVertex(point, "VEC3", () => [1, 2, 3]));
  model.addPart("unplaced").node.dispose();
  document.createMaterial("unused").setExtras({ mine: "</script>" });
  model.animate(document.createNode("spun"), "rotation", "CUBICSPLINE",
    model.accessor("VEC4", [0, 0, 0, 0, 0, 0, 0, 1, 0, 3, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
  return document;
}

for (const [frames, degrees] of [[false, 1], [true, 0.2]])
  test(`an awkward model is drawn the same with frames: ${frames}`, async () => {
    const given = awkwardModel(), { glb, back } = await written(given, compress({ frames })), root = back.getRoot();
    await assertValid(glb);
    assertBelow(largestErrors(given, back), { position: 0.003, normal: degrees, tangent: degrees });
    const values = (document, name, semantic) => firstPart(document, name).getAttribute(semantic).getArray().toSorted();
    assert.deepEqual(values(back, "unplaced", "POSITION"), values(given, "unplaced", "POSITION"));
    assert.deepEqual(values(back, "already quantized", "TEXCOORD_0"), values(given, "already quantized", "TEXCOORD_0"));
    assert.deepEqual(root.listNodes().find((node) => node.getCamera()).getWorldTranslation(), [0, 0, 0]);
    assert.deepEqual(root.listMaterials().map((material) => material.getExtras()), [{ mine: "</script>" }]);
    assert.deepEqual(firstPart(back, "morphed").listTargets().map((target) => target.getName()), ["grow", "beyond one"]);
    assert.equal(root.listSkins().length, 1);
    const spline = (document) => document.getRoot().listAnimations()[0].listSamplers()[0].getOutput().getArray();
    assert.deepEqual(spline(back), spline(given));
  });

test("scaled copies of instances and of materials replace the old ones", async () => {
  const model = new Model(), { document } = model, { node, primitive } = model.addPart("glass");
  const instances = document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
  node.setExtension("EXT_mesh_gpu_instancing", instances.setAttribute("TRANSLATION", model.accessor("VEC3", [0, 0, 0, 9, 0, 0])));
  primitive.setMaterial(document.createMaterial().setExtension("KHR_materials_volume", document.createExtension(KHRMaterialsVolume).createVolume().setThicknessFactor(2)));
  const { glb, back, json } = await written(document, compress({ frames: true }));
  await assertValid(glb);
  const [scale] = back.getRoot().listNodes()[0].getExtension("EXT_mesh_gpu_instancing").getAttribute("SCALE").getElement(1, []);
  assert.deepEqual(json.materials.map(({ extensions }) => Math.round(1000 * scale * extensions.KHR_materials_volume.thicknessFactor)), [2000]);
  assert.equal(json.accessors.length, 7);
});

test("the extension is written as specified, and shared accessors stay shared", async () => {
  const { json } = await written(awkwardModel(), packFrames()), codec = (await openCodec("hexband:bits=20")).spec;
  assert.ok(json.extensionsRequired.includes("NORMPACK_frames"));
  const [morphed] = json.meshes[0].primitives, { targets } = morphed.extensions.NORMPACK_frames;
  assert.deepEqual(morphed.targets.map(Object.keys), [["POSITION"], ["POSITION"]]);
  assert.deepEqual(targets.map(Object.keys), [["NORMAL", "TANGENT"], ["NORMAL"]]);
  const mixed = json.meshes.find(({ name }) => name === "mixed"), codes = mixed.primitives.map(({ attributes }) => attributes._NORMPACK_FRAME);
  assert.deepEqual(formatsOf({ meshes: [mixed] }), [{ codec, tangentBits: 11 }, { codec }, undefined, { codec, tangentBits: 11 }]);
  assert.ok(codes[0] === codes[3] && codes[0] !== codes[1]);
  assert.deepEqual(Object.keys(mixed.primitives[0].attributes).sort(), ["POSITION", "TEXCOORD_0", "_ID", "_NORMPACK_FRAME"]);
});

test("either half of a split settles the other, and a bad one is refused", async () => {
  const model = new Model();
  model.addPart("knot");
  for (const [split, spec, tangentBits, degrees] of [
    [{ codec: "oct:bits=16" }, "oct:bits=16", 9, 1], [{ codec: "oct:bits=22" }, "oct:bits=22", 9, 0.12],
    [{ tangentBits: 14 }, "hexband:bits=16", 14, 0.51], [{ codec: "hexband:bits=12", tangentBits: 3 }, "hexband:bits=12", 3, 2.1],
  ]) {
    const { json, back } = await written(model.document, packFrames(split));
    assert.deepEqual(formatsOf(json), [{ codec: (await openCodec(spec)).spec, tangentBits }]);
    assertBelow(largestErrors(model.document, back), { normal: degrees, tangent: degrees + 180 / 2 ** tangentBits });
  }
  for (const [split, cause] of [
    [{ codec: "hemioct" }, /of mesh 0 \("knot"\) are outside the domain/], [{ codec: "oct:bits=28" }, /too many beside a tangent/],
    [{ codec: "oct:bits=22", tangentBits: 10 }, /32/], [{ codec: "theirs" }, /theirs/],
  ])
    await assert.rejects(model.document.transform(packFrames(split)), cause);
  assert.ok(firstPart(model.document, "knot").getAttribute("NORMAL"));
});

test("a file with a stranger's codec or the wrong accessor is refused", async () => {
  const model = new Model();
  model.addPart("knot");
  const file = await io.writeJSON(await model.document.transform(packFrames())), [primitive] = file.json.meshes[0].primitives;
  primitive.extensions.NORMPACK_frames.codec = "theirs:bits=20";
  await assert.rejects(io.readJSON(file), /NORMPACK_frames of mesh 0 \("knot"\).*theirs/);
  primitive.attributes._NORMPACK_FRAME = primitive.attributes.POSITION;
  await assert.rejects(io.readJSON(file), /four unsigned bytes/);
});

test("invalid normals are counted in a warning, and not in the errors", async () => {
  for (const frames of [false, true]) {
    const model = new Model(), report = new Report(), warnings = [];
    model.addPart("knot").primitive.getAttribute("NORMAL").setElement(0, [0, 0, 0]).setElement(1, [NaN, 0, Infinity]);
    model.document.setLogger({ debug() {}, info() {}, warn: (text) => warnings.push(text) });
    await assertValid((await written(model.document, compress({ frames, report }))).glb);
    assert.match(warnings[0], /^2 of 91 normals are zero or not finite/);
    assertBelow(report, { largestNormalError: 0.74, largestTangentError: 0.74 });
  }
});

test("tangents are made where there is a normal map, with glTF's sign", async () => {
  const model = new Model(), material = model.normalMapped();
  const quad = (name) => {
    const { primitive } = model.addPart(name);
    // Seen from +z, u runs to the right and v down, as in an image that is not mirrored.
    return primitive.setAttribute("POSITION", model.accessor("VEC3", [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0]))
      .setAttribute("NORMAL", model.perVertex(primitive, "VEC3", () => [0, 0, 1]))
      .setAttribute("TEXCOORD_0", model.accessor("VEC2", [0, 0, 0, 1, 1, 0, 1, 1]))
      .setAttribute("TEXCOORD_1", model.accessor("VEC2", [0, 1, 1, 1, 0, 0, 1, 0]))
      .setAttribute("TANGENT", null).setAttribute("_ID", null).setIndices(model.accessor("SCALAR", Uint8Array.of(0, 1, 2, 2, 1, 3)));
  };
  material.getNormalTextureInfo().setTexCoord(1);
  quad("mapped").setMaterial(material);
  quad("strip").setMaterial(material).setIndices(null).setMode(Primitive.Mode.TRIANGLE_STRIP);
  quad("plain");
  const { glb, back } = await written(model.document, generateTangents(), compress({ frames: true }));
  await assertValid(glb);
  for (const name of ["mapped", "strip"])
    assert.deepEqual(Array.from(firstPart(back, name).getAttribute("TANGENT").getArray(), (value) => Math.round(value) + 0), Array(4).fill([1, 0, 0, 1]).flat());
  assert.equal(firstPart(back, "plain").getAttribute("TANGENT"), null);
});

test("a part whose material demands TANGENT keeps it", async () => {
  const model = new Model(), anisotropy = model.document.createExtension(KHRMaterialsAnisotropy).createAnisotropy();
  for (const [name, material] of [["brushed", model.document.createMaterial()], ["mapped", model.normalMapped()]])
    model.addPart(name).primitive.setMaterial(material.setExtension("KHR_materials_anisotropy", anisotropy));
  const { glb, back, json } = await written(model.document, compress({ frames: true }));
  await assertValid(glb);
  assert.deepEqual(formatsOf(json).map(Boolean), [false, true]);
  assertBelow(largestErrors(model.document, back), { normal: 0.74, tangent: 0.74 });
});

test("triangles without indices get them", async () => {
  const model = new Model();
  model.addPart("knot");
  const { back } = await written(model.document, unweld(), compress());
  assert.equal(firstPart(back, "knot").getAttribute("POSITION").getCount(), 91);
  assertBelow(largestErrors(model.document, back), { position: 0.001, normal: 0.74 });
});
