import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsEventType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShapeSphere } from "@babylonjs/core/Physics/v2/physicsShape.js";
import { BALL_RADIUS, HIT_RADIUS } from "../course.ts";
import { DT } from "../paths.ts";
import { netOf } from "../race.ts";

const [BALLS, TRIGGERS] = [1, 2];

/** Babylon's physics step with a trigger for each bumper, net of the same step with none. */
export const havokTriggers = (course, createStage) =>
  netOf(havokRig(course, createStage), havokRig({ ...course, bumpers: [] }, createStage));

function havokRig({ starts, bumpers }, createStage) {
  const stage = createStage({ gravity: [0, 0, 0] });
  const { scene, plugin } = stage;

  function sphere(radius, group, meets) {
    const shape = new PhysicsShapeSphere(Vector3.Zero(), radius, scene);
    shape.filterMembershipMask = group;
    shape.filterCollideMask = meets;
    return shape;
  }
  function bodyAt([x, z], motion, shape) {
    const node = new TransformNode("body", scene);
    node.position.set(x, 0, z);
    const body = new PhysicsBody(node, motion, false, scene);
    body.shape = shape;
    return body;
  }

  const ballShape = sphere(BALL_RADIUS, BALLS, TRIGGERS);
  const balls = starts.map((start) => bodyAt(start, PhysicsMotionType.DYNAMIC, ballShape));
  for (const ball of balls) ball.setLinearDamping(0);

  const triggerShape = sphere(HIT_RADIUS - BALL_RADIUS, TRIGGERS, BALLS);
  triggerShape.isTrigger = true;
  for (const point of bumpers) {
    bodyAt(point, PhysicsMotionType.STATIC, triggerShape).disableSync = true;
  }

  let hits = 0;
  plugin.onTriggerCollisionObservable.add(({ type }) => {
    if (type === PhysicsEventType.TRIGGER_ENTERED) hits++;
  });
  const bodies = scene.getPhysicsEngine().getBodies();
  const velocity = new Vector3();
  return {
    // Steered by velocity, as a simulated ball is. A teleport would throw away Havok's caches.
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
