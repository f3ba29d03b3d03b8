import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateCapsule } from "@babylonjs/core/Meshes/Builders/capsuleBuilder.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateDisc } from "@babylonjs/core/Meshes/Builders/discBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreatePlane } from "@babylonjs/core/Meshes/Builders/planeBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { CreateTorus } from "@babylonjs/core/Meshes/Builders/torusBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { withoutUndefined } from "../../machines/json.ts";
import { diameterOf, type MeshPrimitive } from "../stage-props.ts";

export function buildMesh(id: string, props: MeshPrimitive, scene: Scene): Mesh {
  const mesh = buildShape(id, props, scene);
  mesh.position.fromArray(props.position);
  mesh.rotation.fromArray(props.rotation);
  mesh.isVisible = props.visible;
  if (props.color || props.material) {
    const {
      diffuseColor = props.color,
      emissiveColor,
      specularColor,
      alpha,
    } = props.material ?? {};
    const material = new StandardMaterial(id, scene);
    if (diffuseColor) material.diffuseColor.fromArray(diffuseColor);
    if (emissiveColor) material.emissiveColor.fromArray(emissiveColor);
    if (specularColor) material.specularColor.fromArray(specularColor);
    material.alpha = alpha ?? 1;
    mesh.material = material;
    // Only this one: the game may have given the mesh a material of its own by then.
    mesh.onDisposeObservable.addOnce(() => material.dispose());
  }
  return mesh;
}

function buildShape(id: string, props: MeshPrimitive, scene: Scene): Mesh {
  const { width, height, depth, thickness, diameterTop, diameterBottom } = props;
  const { segments, tessellation, subdivisions } = props;
  const diameter = diameterOf(props);
  const radius = diameter / 2;
  // Some builders take a key that is present but undefined for a value.
  const given = withoutUndefined;
  switch (props.primitive) {
    case "box":
      return CreateBox(id, { width, height, depth }, scene);
    case "sphere":
      return CreateSphere(id, given({ diameter, segments }), scene);
    case "cylinder": {
      const ends = { diameterTop, diameterBottom };
      return CreateCylinder(
        id,
        given({ height, diameter, ...ends, tessellation, subdivisions }),
        scene,
      );
    }
    case "capsule":
      return CreateCapsule(id, given({ height, radius, tessellation, subdivisions }), scene);
    case "ground":
      return CreateGround(id, given({ width, height: depth, subdivisions }), scene);
    case "plane":
      return CreatePlane(id, { width, height }, scene);
    case "torus":
      return CreateTorus(id, given({ diameter, thickness, tessellation }), scene);
    case "disc":
      return CreateDisc(id, given({ radius, tessellation }), scene);
  }
}
