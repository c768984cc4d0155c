// What a page may do to a loaded model. Each gets its meshes by name, and the scene.
import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

import { bumpyMap } from "./bumpy-map.js";

const normalMap = new THREE.DataTexture(new Uint8Array(bumpyMap(64, 64).data), 64, 64);
normalMap.magFilter = normalMap.minFilter = THREE.LinearFilter;
normalMap.needsUpdate = true;

/** Leaves one mesh, since each shader costs time. */
function alone(meshes, material) {
  for (const mesh of Object.values(meshes)) mesh.visible = mesh === meshes.plain;
  meshes.plain.position.set(0, 0, 0);
  meshes.plain.scale.multiplyScalar(2);
  meshes.plain.material = material;
  return meshes.plain;
}

const mapped = () => new THREE.MeshNormalMaterial({ normalMap });

function addFloor(scene) {
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(4, 4).translate(0, 0, -2), new THREE.MeshLambertMaterial());
  scene.add(floor);
  scene.traverse((object) => (object.castShadow = object.receiveShadow = object !== floor && !object.isAmbientLight));
  floor.receiveShadow = true;
}

/** Through these the frames must stay packed. */
export const packedScenes = {
  "as loaded"() {},
  "cloned materials with a normal map, and shadows"(meshes, scene) {
    for (const mesh of Object.values(meshes)) mesh.material = Object.assign(mesh.material.clone(), { normalMap });
    addFloor(scene);
  },
  "one material for packed meshes and others"(meshes, scene) {
    scene.add(new THREE.Mesh(new THREE.SphereGeometry(0.4)));
    scene.overrideMaterial = mapped();
  },
  "a displaced shadow"(meshes, scene) {
    alone(meshes, new THREE.MeshLambertMaterial({ displacementMap: normalMap, displacementScale: -0.2 }));
    addFloor(scene);
    meshes.plain.receiveShadow = false;
  },
  "MeshPhongMaterial": (meshes) => alone(meshes, new THREE.MeshPhongMaterial({ normalMap })),
  "MeshPhysicalMaterial": (meshes) => alone(meshes, new THREE.MeshPhysicalMaterial({ anisotropy: 0.5, roughness: 0.6 })),
  "MeshToonMaterial": (meshes) => alone(meshes, new THREE.MeshToonMaterial({ gradientMap: normalMap })),
  "MeshMatcapMaterial": (meshes) => alone(meshes, new THREE.MeshMatcapMaterial({ matcap: normalMap })),
  "onBeforeCompile"(meshes) {
    alone(meshes, new THREE.MeshBasicMaterial()).material.onBeforeCompile = (shader) => {
      shader.vertexShader = shader.vertexShader.replace("#include <begin_vertex>", "vec3 transformed = position - 0.3 * normal;");
    };
  },
  "ShaderMaterial": (meshes) => alone(meshes, new THREE.ShaderMaterial({
    vertexShader: `varying vec3 colour;
      vec3 shade() { return normal * 0.5 + 0.5; }
      void main() { colour = shade(); gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }`,
    fragmentShader: "varying vec3 colour; void main() { gl_FragColor = vec4(colour, 1.0); }",
  })),
  "a cloned geometry, on a mesh with its own hook"(meshes) {
    Object.assign(alone(meshes, mapped()), { geometry: meshes.plain.geometry.clone(), onBeforeRender() {} });
  },
  "a material with its own hook": (meshes) => alone(meshes, Object.assign(mapped(), { onBeforeRender() {} })),
  "raycasting"(meshes, scene) {
    const mesh = alone(meshes, mapped());
    mesh.updateMatrixWorld();
    const [{ normal }] = new THREE.Raycaster(new THREE.Vector3(0.9, 0.7, 5), new THREE.Vector3(0, 0, -1)).intersectObject(mesh);
    scene.background = new THREE.Color(...normal);
  },
};

export const editedScenes = {
  "a turned geometry": (meshes) => alone(meshes, mapped()).geometry.rotateY(1),
  "new normals beside packed tangents"(meshes) {
    alone(meshes, mapped()).geometry.deleteAttribute("normal").computeVertexNormals();
  },
  "a written array"(meshes) {
    const { normal } = alone(meshes, new THREE.MeshNormalMaterial()).geometry.attributes;
    for (let i = 0; i < normal.count; i++) normal.array[i * normal.data.stride + normal.offset] *= -1;
    normal.needsUpdate = true;
  },
  "merged and without indices"(meshes) {
    alone(meshes, mapped()).geometry = mergeGeometries([meshes.plain.geometry, meshes.instanced.geometry.toNonIndexed().setIndex([0, 1, 2])]);
  },
  "through JSON"(meshes) {
    alone(meshes, mapped()).geometry = new THREE.BufferGeometryLoader().parse(JSON.parse(JSON.stringify(meshes.plain.geometry)));
  },
};

export const rawShader = (meshes) => alone(meshes, new THREE.RawShaderMaterial({
  vertexShader: "attribute vec3 normal; void main() { gl_Position = vec4(normal, 1.0); }",
  fragmentShader: "void main() { gl_FragColor = vec4(1.0); }",
}));
