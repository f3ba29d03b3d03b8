import RAPIER from "@dimforge/rapier3d-compat";
import { BALL_RADIUS, HIT_RADIUS } from "../course.ts";
import { DT } from "../paths.ts";
import { netOf } from "../race.ts";

await RAPIER.init();

/** The upper half is a collider's group, and the lower half the groups that it meets. */
const [BALLS, SENSORS] = [0x0001_0002, 0x0002_0001];

/** Rapier's step with a sensor for each bumper, net of the same step with none. */
export const rapierSensors = (course) =>
  netOf(rapierRig(course), rapierRig({ ...course, bumpers: [] }));

function rapierRig(course) {
  const { starts, bumpers } = course;
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  world.timestep = DT;
  const balls = starts.map(([x, z]) => {
    const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, 0, z));
    world.createCollider(RAPIER.ColliderDesc.ball(BALL_RADIUS).setCollisionGroups(BALLS), body);
    return body;
  });
  const sensor = RAPIER.ColliderDesc.ball(HIT_RADIUS - BALL_RADIUS)
    .setSensor(true)
    .setCollisionGroups(SENSORS)
    .setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS);
  for (const [x, z] of bumpers) world.createCollider(sensor.setTranslation(x, 0, z));

  let hits = 0;
  const count = (_first, _second, hasStarted) => {
    if (hasStarted) hits++;
  };
  const events = new RAPIER.EventQueue(true);
  const [from, velocity] = [new RAPIER.Vector3(0, 0, 0), new RAPIER.Vector3(0, 0, 0)];
  return {
    course,
    move(positions, at) {
      for (const ball of balls) {
        ball.translation(from);
        velocity.x = (positions[at++] - from.x) / DT;
        velocity.z = (positions[at++] - from.z) / DT;
        ball.setLinvel(velocity, true);
      }
    },
    step() {
      // `world.step` does this, and then scans every collider for new ones, which triples the cost.
      world.physicsPipeline.step(
        world.gravity,
        world.integrationParameters,
        world.islands,
        world.broadPhase,
        world.narrowPhase,
        world.bodies,
        world.colliders,
        world.softBodies,
        world.impulseJoints,
        world.multibodyJoints,
        world.ccdSolver,
        events,
      );
      events.drainCollisionEvents(count);
    },
    hits: () => hits,
    [Symbol.dispose]() {
      events.free();
      world.free();
    },
  };
}
