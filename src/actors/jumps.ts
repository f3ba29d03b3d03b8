// Tells a fast ball from one that the game has moved by hand.
import { distance, isFiniteVec3, toVec3, type Vec3 } from "../machines/vec3.ts";
import type { Ball } from "./ball.ts";
import type { Path } from "./path.ts";
import type { World } from "./world.ts";

/** A step of up to this many diameters is always movement. */
const SHORT_STEP = 4;
/** After standing still this long, in seconds, a ball's last velocity explains nothing. */
const AT_REST = 1;

export function isMovement(world: World, ball: Ball, path: Path, dt: number): boolean {
  return (
    distance(path.from, path.to) <= SHORT_STEP * ball.diameter || isExpected(world, ball, path, dt)
  );
}

function isExpected(world: World, ball: Ball, path: Path, dt: number): boolean {
  const { step, span, waited } = world.motions.history(ball.at);
  const isUnderWay = span > 0 && waited <= Math.max(AT_REST, 2 * span);
  if (isUnderWay && follows(path, step, (waited + dt) / span)) return true;

  const velocity = toVec3(world.meshes.adapter.getVelocity?.(ball.entity.handle));
  if (!velocity || !isFiniteVec3(velocity)) return false;
  world.samples.velocities.push({ ball, velocity });
  // A body that was at rest has had this velocity for one step, not for all the wait.
  return follows(path, velocity, dt) || follows(path, velocity, waited + dt);
}

/** Whether a path ends within half its own length of where `velocity × seconds` would take it. */
function follows({ from, to }: Path, velocity: Vec3, seconds: number): boolean {
  const miss = distance(to, from.map((start, axis) => start + velocity[axis] * seconds) as Vec3);
  return miss <= distance(from, to) / 2 && miss < Infinity;
}
