import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import {
  PhysicsMotionType,
  PhysicsPrestepType,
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
  readonly #described = new Map<TransformNode, Physics>();
  readonly #waiting = new Set<TransformNode>();
  readonly #built = new Map<TransformNode, PhysicsAggregate>();
  readonly #kinematic = new Set<TransformNode>();
  #plugin: object | undefined;
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  get needsEngine(): boolean {
    return this.#waiting.size > 0;
  }

  add(node: TransformNode, physics: Physics): void {
    this.#described.set(node, physics);
    this.#waiting.add(node);
    this.buildWaiting();
  }

  remove(node: TransformNode): void {
    // An aggregate disposes of itself with its node.
    if (!node.isDisposed()) this.#built.get(node)?.dispose();
    for (const list of [this.#described, this.#waiting, this.#built, this.#kinematic])
      list.delete(node);
  }

  beforePhysics(): void {
    this.buildWaiting();
    // Havok steers a kinematic body to its node's matrix, which is otherwise a frame old.
    for (const node of this.#kinematic) node.computeWorldMatrix(true);
  }

  buildWaiting(): void {
    const plugin = pluginOf(this.#scene);
    if (!plugin) return;
    if (plugin !== this.#plugin) {
      this.#plugin = plugin;
      // Bodies belong to the engine that they were made in.
      for (const [node, aggregate] of this.#built) {
        if (!node.isDisposed()) aggregate.dispose();
        this.#waiting.add(node);
      }
      this.#built.clear();
    }
    for (const node of this.#waiting) {
      this.#waiting.delete(node);
      if (node.physicsBody || node.isDisposed()) continue;
      const physics = this.#described.get(node)!;
      this.#built.set(node, build(node, physics));
      if (physics.motionType === "kinematic") this.#kinematic.add(node);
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
    body.setPrestepType(PhysicsPrestepType.ACTION);
  }
  return aggregate;
}
