// Draws two files alike, and counts the pixels that differ.
import { normpackFrames } from "normpack/three";
import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { editedScenes, packedScenes, rawShader } from "./scenes.js";

const SIDE = 128;
const webgl = new THREE.WebGLRenderer();
webgl.shadowMap.enabled = true;
const camera = new THREE.OrthographicCamera(-2, 2, 2, -2, -5, 5);

async function draw(renderer, file, { scene: name = "as loaded", unpack }) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register(normpackFrames({ unpack }));
  const light = new THREE.DirectionalLight(0xffffff, 2.5), meshes = {};
  light.position.set(1, 2, 5);
  light.shadow.normalBias = 0.1;
  const scene = new THREE.Scene().add(light, new THREE.AmbientLight(0xffffff, 0.3), (await loader.loadAsync(file)).scene);
  scene.traverse((object) => object.isMesh && (meshes[object.name] = object));
  ({ ...packedScenes, ...editedScenes, rawShader })[name](meshes, scene);
  renderer.setSize(SIDE, SIDE);
  renderer.render(scene, camera);
  const context = new OffscreenCanvas(SIDE, SIDE).getContext("2d", { willReadFrequently: true });
  context.drawImage(renderer.domElement, 0, 0);
  const directions = Object.values(meshes).flatMap(({ geometry }) => [geometry.attributes.normal, geometry.attributes.tangent ?? []].flat());
  const uploads = [...new Set(directions.map((attribute) => (attribute.data ?? attribute).array.constructor.name))];
  return { pixels: context.getImageData(0, 0, SIDE, SIDE).data, uploads };
}

export async function compare(expectedFile, file, options) {
  const renderer = options.webgpu ? await new (await import("three/webgpu")).WebGPURenderer({ forceWebGL: true }).init() : webgl;
  const { pixels: expected } = await draw(renderer, expectedFile, options), { pixels, uploads } = await draw(renderer, file, options);
  let drawn = 0, wrong = 0;
  for (let at = 0; at < pixels.length; at += 4) {
    if (expected[at] + expected[at + 1] + expected[at + 2]) drawn++;
    if ([0, 1, 2].some((c) => Math.abs(pixels[at + c] - expected[at + c]) > 2)) wrong++;
  }
  return { drawn: drawn / SIDE ** 2, wrong: wrong / drawn, uploads };
}
