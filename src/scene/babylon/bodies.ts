import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import {
  PhysicsMotionType,
  PhysicsShapeType,
} from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Physics } from "../stage-props.ts";
import { measure, pluginOf } from "./nodes.ts";

const SHAPES = {
  sphere: PhysicsShapeType.SPHERE,
  box: PhysicsShapeType.BOX,
  capsule: PhysicsShapeType.CAPSULE,
  cylinder: PhysicsShapeType.CYLINDER,
};

/** Gives nodes the bodies that their Physics components ask for, once the scene has an engine. */
export class Bodies {
  private readonly waiting = new Map<TransformNode, Physics>();
  private readonly built = new Map<TransformNode, PhysicsAggregate>();
  private readonly scene: Scene;

  constructor(scene: Scene) {
    this.scene = scene;
  }

  get needsEngine(): boolean {
    return this.waiting.size > 0;
  }

  add(node: TransformNode, physics: Physics): void {
    this.waiting.set(node, physics);
    this.buildWaiting();
  }

  remove(node: TransformNode): void {
    this.waiting.delete(node);
    // An aggregate disposes of itself with its node.
    if (!node.isDisposed()) this.built.get(node)?.dispose();
    this.built.delete(node);
  }

  buildWaiting(): void {
    if (this.waiting.size === 0 || !pluginOf(this.scene)) return;
    for (const [node, physics] of this.waiting) {
      this.waiting.delete(node);
      if (!node.physicsBody && !node.isDisposed()) this.built.set(node, build(node, physics));
    }
  }
}

function build(node: TransformNode, physics: Physics): PhysicsAggregate {
  const { shapeType, motionType, friction, restitution } = physics;
  // To Babylon a mass of 0 means static, whatever else is asked.
  const mass = { dynamic: physics.mass, static: 0, kinematic: physics.mass || 1 }[motionType];
  node.computeWorldMatrix(true);
  // Left to size a sphere, Babylon warns of every mesh whose bounds are not quite a cube.
  const radius = shapeType === "sphere" ? (measure(node) ?? 1) / 2 : undefined;
  const options = { mass, friction, restitution, radius };
  const aggregate = new PhysicsAggregate(node, SHAPES[shapeType], options);
  const { body } = aggregate;
  if (physics.lockRotation && mass > 0) body.setMassProperties({ mass, inertia: Vector3.Zero() });
  if (motionType === "kinematic") {
    body.setMotionType(PhysicsMotionType.ANIMATED);
    body.disablePreStep = false;
  }
  return aggregate;
}
