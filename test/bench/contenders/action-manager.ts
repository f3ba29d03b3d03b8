import { ActionManager } from "@babylonjs/core/Actions/actionManager.js";
import { ExecuteCodeAction } from "@babylonjs/core/Actions/directActions.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { HIT_RADIUS } from "../course.ts";
import { moverOf } from "./nodes.ts";

/** An intersection trigger for each pair. Only the part of a render that tests them is timed. */
export function actionManagerRig(course, createStage) {
  const { starts, bumpers } = course;
  const stage = createStage();
  const { scene } = stage;

  function meshAt([x, z], reach) {
    const mesh = new Mesh("mesh", scene);
    mesh.position.set(x, 0, z);
    mesh.buildBoundingInfo(new Vector3().setAll(-reach), new Vector3().setAll(reach));
    return mesh;
  }
  const targets = bumpers.map((point) => {
    const mesh = meshAt(point, HIT_RADIUS).freezeWorldMatrix();
    // Babylon's sphere goes around the box. Inside it, the sphere decides, as a hit radius does.
    mesh.getBoundingInfo().boundingSphere.radiusWorld = HIT_RADIUS;
    return mesh;
  });

  let hits = 0;
  const count = () => hits++;
  const trigger = ActionManager.OnIntersectionEnterTrigger;
  const balls = starts.map((start) => {
    const ball = meshAt(start, 0);
    ball.actionManager = new ActionManager(scene);
    for (const parameter of targets) {
      ball.actionManager.registerAction(new ExecuteCodeAction({ trigger, parameter }, count));
    }
    // A render makes this list, and then calls `_checkIntersections`.
    scene._meshesForIntersections.push(ball);
    return ball;
  });
  const move = moverOf(balls);
  return {
    course,
    move(positions, at) {
      move(positions, at);
      for (const ball of balls) {
        ball.computeWorldMatrix(true);
        ball.getBoundingInfo();
      }
    },
    step: () => scene._checkIntersections(),
    hits: () => hits,
    [Symbol.dispose]: () => stage[Symbol.dispose](),
  };
}
