import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsShapeBox } from "@babylonjs/core/Physics/v2/physicsShape.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { addBody, buildWalls } from "../bodies.ts";
import { BOARD_WALLS, HOLE, NET_WALLS } from "./layout.ts";

const SLABS = 12;

/** Boards, nets, and a floor with a real hole: slabs in a ring, each with one edge on its rim. */
export function buildPitch(scene: Scene): void {
  buildWalls(scene, BOARD_WALLS, { friction: 0.05, restitution: 0.75 });
  buildWalls(scene, NET_WALLS, { friction: 0.8, restitution: 0 });
  const size = new Vector3(15, 2, 30);
  for (let slab = 0; slab < SLABS; slab++) {
    const node = new TransformNode("slab", scene);
    node.rotationQuaternion = Quaternion.RotationAxis(Vector3.Up(), (2 * Math.PI * slab) / SLABS);
    const center = new Vector3(HOLE + size.x / 2, -size.y / 2, 0);
    const shape = new PhysicsShapeBox(center, Quaternion.Identity(), size, scene);
    shape.material = { friction: 0.6, restitution: 0.3 };
    addBody(node, shape, PhysicsMotionType.STATIC);
  }
}
