// The first half of a step: everything is read from the adapter here, before any machine or
// listener runs. What follows depends only on what was read, which is what makes replay exact.
import { blankVec3, isFiniteVec3, setVec3, toVec3, type Vec3 } from "../machines/vec3.ts";
import { confirmAnchors, followMeshes } from "./anchors.ts";
import { NO_ZONES, type Ball } from "./ball.ts";
import type { Entity } from "./entity.ts";
import { shorten } from "./lists.ts";
import { Paths, type Path } from "./path.ts";
import type { World } from "./world.ts";

/** A mesh can be rescaled at any time. Each ball is measured again once in this many steps. */
const MEASURE_EVERY = 32;

/** What a step has read, besides the samples that the balls hold. It is reused by the next step. */
export class Samples {
  dt = 0;
  /** The paths that may enter or leave something, in the order their balls were added. */
  readonly paths = new Paths();
  /** The entities whose zones were checked against their meshes. */
  readonly anchors: Entity[] = [];
  /** The balls whose sample was their first. */
  readonly started: Ball[] = [];
  /** The velocities that bodies were asked for. */
  readonly velocities: { ball: Ball; velocity: Vec3 }[] = [];
}

const point = blankVec3();

export function sample(world: World, dt: number): Samples {
  const { samples, meshes, index } = world;
  world.time += dt;
  world.steps++;
  samples.dt = dt;
  shorten(samples.anchors);
  shorten(samples.started);
  shorten(samples.velocities);
  try {
    meshes.adapter.beforeStep?.();
    meshes.refresh();
  } catch (error) {
    world.publisher.fail(error);
  }
  followMeshes(world);
  const balls = world.roster.balls();
  if (index.hasNews) index.tell(balls);
  sampleBalls(world, balls, dt);
  if (samples.paths.count > 0 && meshes.adapter.reportsMoves) confirmAnchors(world);
  if (index.hasNews) lookAgain(world, balls);
  return samples;
}

function sampleBalls(world: World, balls: readonly Ball[], dt: number): void {
  const { adapter } = world.meshes;
  for (let index = 0; index < balls.length; index++) {
    const ball = balls[index];
    const { handle } = ball;
    try {
      ball.inPlay = handle !== undefined && adapter.isInPlay?.(handle) !== false;
      if (!ball.inPlay) {
        lose(ball);
        continue;
      }
      adapter.getMeshWorldPosition(handle, point);
      if (ball.isMeasured && (world.steps + ball.order) % MEASURE_EVERY === 0) measure(world, ball);
      if (!ball.coast(point, dt)) setOut(world, ball, dt);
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
  ball.struck = undefined;
}

function measure(world: World, ball: Ball): void {
  const measured = world.meshes.adapter.getDiameter?.(ball.handle) ?? 0;
  const diameter = measured > 0 && measured < Infinity ? measured : 1;
  // Rounding in a turning mesh's matrix is no change of size.
  if (Math.abs(diameter - ball.diameter) <= diameter * 1e-4) return;
  ball.diameter = diameter;
  ball.slack = 0;
}

/** Works out the path of a ball that has run out of slack, and keeps it if anything is near. */
function setOut(world: World, ball: Ball, dt: number): void {
  if (!isFiniteVec3(point)) return lose(ball);
  const { paths, started } = world.samples;
  const path = paths.draft();
  const to = setVec3(path.to, point[0] + 0, point[1] + 0, point[2] + 0);
  const isFirst = Number.isNaN(ball.x);
  if (ball.isMeasured && (isFirst || ball.landed)) measure(world, ball);
  if (isFirst) {
    ball.restart(to[0], to[1], to[2]);
    started.push(ball);
  }
  setVec3(path.from, ball.x, ball.y, ball.z);
  path.isSwept = !isFirst && (ball.explains(to, dt) || bodyExplains(world, ball, to, dt));
  if (!isFirst) ball.advance(to, dt);
  look(world, ball, path);
  if (path.near.length > 0 || ball.contacts.length > 0 || ball.struck || ball.landed) {
    paths.keep(ball);
  }
}

function bodyExplains(world: World, ball: Ball, to: Vec3, dt: number): boolean {
  const velocity = toVec3(world.meshes.adapter.getVelocity?.(ball.handle));
  if (!velocity || !isFiniteVec3(velocity)) return false;
  world.samples.velocities.push({ ball, velocity });
  // A body that was at rest has had this velocity for one step, not for all the wait.
  return ball.follows(velocity, dt, to) || ball.follows(velocity, ball.waited + dt, to);
}

function look({ index }: World, ball: Ball, path: Path): void {
  const { from, to, isSwept } = path;
  shorten(path.near);
  // It cannot enter a zone that it is in, unless a teleport has taken it out first.
  path.ignored = ball.landed ? NO_ZONES : ball.contacts;
  if (ball.landed && !isSwept) index.search(ball, from, from, path);
  index.search(ball, isSwept ? from : to, to, path);
}

/** A zone turned out to have moved after the balls had looked, so they all look again. */
function lookAgain(world: World, balls: readonly Ball[]): void {
  const { paths } = world.samples;
  const kept = new Map<Ball | undefined, Path>();
  for (let index = 0; index < paths.count; index++) kept.set(paths.at(index).ball, paths.at(index));
  world.index.tell(balls);
  for (const ball of balls) {
    if (Number.isNaN(ball.x)) continue;
    const path = kept.get(ball) ?? paths.draft();
    if (!kept.has(ball)) {
      // It crossed no zone that stood still, and the others test only its sample.
      setVec3(path.to, ball.x, ball.y, ball.z);
      path.isSwept = false;
      paths.keep(ball);
    }
    look(world, ball, path);
  }
  paths.sort();
}
