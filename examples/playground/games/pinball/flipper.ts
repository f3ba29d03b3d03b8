import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsShapeConvexHull } from "@babylonjs/core/Physics/v2/physicsShape.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { addBody, arc } from "../bodies.ts";
import { clamp } from "../game.ts";
import { createPrism } from "../prism.ts";

/** The names of their meshes. */
export const FLIPPERS = ["Left flipper", "Right flipper"];
export const PIVOT = { x: 2, z: -8.2 };
const LENGTH = 1.68;
/** Radians to either side of level, and radians a second on the way up and down. */
const SWING = 0.52;
const RISE = 17;
const FALL = 11;

/** A bat that Havok turns at a set speed, so that it hits the ball as hard as it moves. */
export class Flipper {
  readonly mesh: Mesh;
  private readonly side: number;

  /** `side` is -1 for the left flipper and 1 for the right. */
  constructor(scene: Scene, side: number) {
    this.side = side;
    const outline = [...arc([0, 0], 0.28, 84, 276), ...arc([LENGTH, 0], 0.11, -84, 84)];
    const turned = outline.map(([x, z]) => [-side * x, -side * z] as const);
    this.mesh = createPrism(FLIPPERS[(side + 1) / 2], turned, 0.6, scene);
    this.mesh.position.set(side * PIVOT.x, 0, PIVOT.z);
    this.mesh.rotationQuaternion = Quaternion.RotationAxis(Vector3.Up(), -side * SWING);
    const shape = new PhysicsShapeConvexHull(this.mesh, scene);
    shape.material = { friction: 0.3, restitution: 0.2 };
    const body = addBody(this.mesh, shape, PhysicsMotionType.ANIMATED);
    body.setMassProperties({ centerOfMass: Vector3.Zero() });
  }

  update(dt: number, isUp: boolean): void {
    const angle = 2 * Math.asin(this.mesh.rotationQuaternion!.y);
    const gap = this.side * (isUp ? SWING : -SWING) - angle;
    const speed = clamp(gap / dt, isUp ? RISE : FALL);
    this.mesh.physicsBody!.setAngularVelocity(new Vector3(0, speed, 0));
  }
}
