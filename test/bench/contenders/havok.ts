import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsEventType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import {
  PhysicsShapeContainer,
  PhysicsShapeSphere,
} from "@babylonjs/core/Physics/v2/physicsShape.js";
import { BALL_RADIUS, HIT_RADIUS } from "../course.ts";
import { DT } from "../paths.ts";
import { netOf } from "../race.ts";

const [BALLS, TRIGGERS] = [1, 2];

/** Babylon's physics step with a trigger for each bumper, net of the same step with none. */
export const havokTriggers = (course, createStage, build = asThinInstances) =>
  netOf(havokRig(course, createStage, build), havokRig(course, createStage));

/**
 * Babylon visits every PhysicsBody at each step. Thin instances share one, and an event still says
 * which of them was entered.
 */
export function asThinInstances(points, shape, scene) {
  const node = CreateBox("triggers", {}, scene);
  const matrices = points.flatMap(([x, z]) => [...Matrix.Translation(x, 0, z).m]);
  node.thinInstanceSetBuffer("matrix", Float32Array.from(matrices));
  return { node, shape };
}

/** One shape made of them all. Its events do not say which bumper was entered. */
export function asCompound(points, part, scene) {
  const shape = new PhysicsShapeContainer(scene);
  for (const [x, z] of points) shape.addChild(part, new Vector3(x, 0, z));
  shape.isTrigger = true;
  return { node: new TransformNode("triggers", scene), shape };
}

/** Without `build` it has no triggers. */
export function havokRig(course, createStage, build) {
  const { starts, bumpers } = course;
  const stage = createStage({ gravity: [0, 0, 0] });
  const { scene, plugin } = stage;

  function sphere(radius, group, meets) {
    const shape = new PhysicsShapeSphere(Vector3.Zero(), radius, scene);
    shape.filterMembershipMask = group;
    shape.filterCollideMask = meets;
    return shape;
  }

  const ballShape = sphere(BALL_RADIUS, BALLS, TRIGGERS);
  const balls = starts.map(([x, z]) => {
    const node = new TransformNode("ball", scene);
    node.position.set(x, 0, z);
    const ball = new PhysicsBody(node, PhysicsMotionType.DYNAMIC, false, scene);
    ball.shape = ballShape;
    ball.setLinearDamping(0);
    return ball;
  });

  if (build) {
    const trigger = sphere(HIT_RADIUS - BALL_RADIUS, TRIGGERS, BALLS);
    trigger.isTrigger = true;
    const { node, shape } = build(bumpers, trigger, scene);
    const triggers = new PhysicsBody(node, PhysicsMotionType.STATIC, false, scene);
    triggers.shape = shape;
    triggers.disableSync = true;
  }

  let hits = 0;
  plugin.onTriggerCollisionObservable.add(({ type }) => {
    if (type === PhysicsEventType.TRIGGER_ENTERED) hits++;
  });
  const bodies = scene.getPhysicsEngine().getBodies();
  const velocity = new Vector3();
  return {
    course,
    // Steered by velocity, as a simulated ball is.
    move(positions, at) {
      for (const ball of balls) {
        const { x, z } = ball.transformNode.position;
        velocity.set((positions[at++] - x) / DT, 0, (positions[at++] - z) / DT);
        ball.setLinearVelocity(velocity);
      }
    },
    step: () => plugin.executeStep(DT, bodies),
    hits: () => hits,
    [Symbol.dispose]: () => stage[Symbol.dispose](),
  };
}
