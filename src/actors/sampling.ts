// The first half of a step: everything is read from the adapter here, before any machine or
// listener runs. What follows depends only on what was read, which is what makes replay exact.
import { blankVec3, isFiniteVec3, setVec3, toVec3, type Vec3 } from "../machines/vec3.ts";
import type { Ball } from "./ball.ts";
import type { Entity } from "./entity.ts";
import type { World } from "./world.ts";

/** A mesh can be rescaled at any time. Each ball is measured again once in this many steps. */
const MEASURE_EVERY = 32;

/** What a step has read, besides the samples that the balls hold. It is reused by the next step. */
export class Samples {
  dt = 0;
  /** The balls that may have entered or left something, in the order they were added. */
  readonly restless: Ball[] = [];
  /** The entities whose zones were checked against their meshes. */
  readonly anchors: Entity[] = [];
  /** The balls whose sample was their first. */
  readonly started: Ball[] = [];
  /** The velocities that bodies were asked for. */
  readonly velocities: { ball: Ball; velocity: Vec3 }[] = [];
}

const out = blankVec3();

/** Setting `length` would give up the array's storage, and costs more than a quiet step. */
function empty(list: unknown[]): void {
  while (list.length > 0) list.pop();
}

export function sample(world: World, dt: number): Samples {
  const { samples, meshes } = world;
  world.time += dt;
  world.steps++;
  samples.dt = dt;
  empty(samples.restless);
  empty(samples.anchors);
  empty(samples.started);
  empty(samples.velocities);
  try {
    meshes.adapter.beforeStep?.();
    meshes.refresh();
  } catch (error) {
    world.publisher.fail(error);
  }
  const suspects = meshes.adapter.reportsMoves ? meshes.moved : world.carriers;
  if (suspects.size > 0) {
    for (const entity of suspects) follow(world, entity);
    meshes.moved.clear();
  }
  sampleBalls(world, dt);
  if (samples.restless.length > 0 && meshes.adapter.reportsMoves) confirmAnchors(world);
  if (world.index.stirredUntil >= world.steps) lookAgain(world);
  return samples;
}

function sampleBalls(world: World, dt: number): void {
  const { adapter } = world.meshes;
  const { steps } = world;
  const balls = world.roster.balls();
  for (let index = 0; index < balls.length; index++) {
    const ball = balls[index];
    const { handle } = ball;
    try {
      ball.inPlay = handle !== undefined && adapter.isInPlay?.(handle) !== false;
      if (!ball.inPlay) {
        lose(ball);
        continue;
      }
      adapter.getMeshWorldPosition(handle, out);
      if (ball.isMeasured && (steps + ball.order) % MEASURE_EVERY === 0) measure(world, ball);
      if (!ball.coast(out[0] + 0, out[1] + 0, out[2] + 0, dt)) setOut(world, ball, dt);
    } catch (error) {
      ball.inPlay = false;
      lose(ball);
      world.publisher.fail(error);
    }
  }
}

/** A ball that is out of play or not finite enters and leaves nothing, and comes back as a point. */
function lose(ball: Ball): void {
  ball.restart();
  empty(ball.struck);
}

function measure(world: World, ball: Ball): void {
  const measured = world.meshes.adapter.getDiameter?.(ball.handle) ?? 0;
  const diameter = measured > 0 && measured < Infinity ? measured : 1;
  // Rounding in a turning mesh's matrix is no change of size.
  if (Math.abs(diameter - ball.diameter) <= diameter * 1e-4) return;
  ball.diameter = diameter;
  ball.slack = 0;
}

/** Works out the path of a ball that has run out of slack, and finds the zones near it. */
function setOut(world: World, ball: Ball, dt: number): void {
  const { to } = ball;
  if (!isFiniteVec3(setVec3(to, out[0] + 0, out[1] + 0, out[2] + 0))) return lose(ball);
  const isFirst = Number.isNaN(ball.x);
  if (ball.isMeasured && (isFirst || ball.landed)) measure(world, ball);
  if (isFirst) {
    ball.restart(to[0], to[1], to[2]);
    ball.standStill();
    world.samples.started.push(ball);
  } else {
    setVec3(ball.from, ball.x, ball.y, ball.z);
    ball.isSwept = ball.explains(to[0], to[1], to[2], dt) || bodyExplains(world, ball, dt);
    ball.advance(to[0], to[1], to[2], dt);
  }
  look(world, ball);
  const isClear = ball.near.length === 0 && ball.contacts.length === 0 && ball.struck.length === 0;
  if (!isClear || ball.landed) world.samples.restless.push(ball);
}

function bodyExplains(world: World, ball: Ball, dt: number): boolean {
  const velocity = toVec3(world.meshes.adapter.getVelocity?.(ball.handle));
  if (!velocity || !isFiniteVec3(velocity)) return false;
  world.samples.velocities.push({ ball, velocity });
  // A body that was at rest has had this velocity for one step, not for all the wait.
  return ball.follows(velocity, dt, ball.to) || ball.follows(velocity, ball.waited + dt, ball.to);
}

function look({ index, steps }: World, ball: Ball): void {
  const { from, to, near } = ball;
  index.allowFor(ball.diameter);
  empty(near);
  if (ball.landed && !ball.isSwept) index.search(from, from, near);
  ball.slack = index.search(ball.isSwept ? from : to, to, near);
  ball.pathJourney = ball.journey;
  ball.lookedAt = steps;
  ball.revision = index.revision;
}

/** Moves an entity's zones to where its mesh is now. */
function follow(world: World, entity: Entity): void {
  let position: Vec3 | undefined;
  try {
    position = world.meshes.anchorOf(entity);
  } catch (error) {
    world.publisher.fail(error);
  }
  world.samples.anchors.push(entity);
  const anchor = entity.anchor!;
  const isSame = position
    ? entity.isAnchored &&
      position[0] === anchor[0] &&
      position[1] === anchor[1] &&
      position[2] === anchor[2]
    : !entity.isAnchored;
  if (isSame) return;
  entity.isAnchored = position !== undefined;
  if (position) setVec3(anchor, position[0], position[1], position[2]);
  for (const { zones } of entity.instances) {
    for (const zone of zones) {
      if (zone.origin !== anchor) continue;
      if (position) world.index.place(zone, world.steps);
      else world.index.remove(zone);
    }
  }
}

/** An adapter may learn of a move a frame late. No zone is hit where its mesh no longer is. */
function confirmAnchors(world: World): void {
  for (const { near, contacts } of world.samples.restless) {
    for (const zone of near) {
      const { entity } = zone.instance;
      if (zone.origin === entity.anchor && !contacts.includes(zone)) follow(world, entity);
    }
  }
}

/** Zones have come or moved, so no ball's slack can be trusted. */
function lookAgain(world: World): void {
  const { restless } = world.samples;
  empty(restless);
  for (const ball of world.roster.balls()) {
    if (Number.isNaN(ball.x)) continue;
    const hasLooked = ball.lookedAt === world.steps;
    // A ball that coasted crossed no zone that stood still, and the others test only its sample.
    if (!hasLooked) ball.standStill();
    if (!hasLooked || ball.revision !== world.index.revision) look(world, ball);
    restless.push(ball);
  }
}
