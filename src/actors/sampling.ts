// The first half of a step: everything is read from the adapter here, before any machine or
// listener runs. What follows depends only on what was read, which is what makes replay exact.
import { blankVec3, isFiniteVec3, type Vec3 } from "../machines/vec3.ts";
import { confirmAnchors, followMeshes } from "./anchors.ts";
import { NO_ZONES, type Ball } from "./ball.ts";
import type { Entity } from "./entity.ts";
import { isMovement } from "./jumps.ts";
import { shorten } from "./lists.ts";
import { Paths, type Path } from "./path.ts";
import { prefetchCrossings, prefetchSearches } from "./prefetch.ts";
import type { World } from "./world.ts";

/** What a step has read, besides the samples that the balls hold. It is reused by the next step. */
export class Samples {
  dt = 0;
  /** The places of the balls that could not coast. Only so many as were counted are current. */
  readonly restless: number[] = [];
  /** The paths that may enter or leave something, in the order their balls were added. */
  readonly paths = new Paths();
  /** The entities whose zones were checked against their meshes. */
  readonly anchors: Entity[] = [];
  /** The balls whose sample was their first. */
  readonly started: Ball[] = [];
  /** The velocities that bodies were asked for. */
  readonly velocities: { ball: Ball; velocity: Vec3 }[] = [];
  /** Takes what is read only to have it in cache, so that the reading is not optimised away. */
  fetched = NaN;
}

const point = blankVec3();

export function sample(world: World, dt: number): Samples {
  const { samples, meshes, index, motions } = world;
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
  if (index.hasNews) index.tell(motions);

  readBalls(world);
  const due = world.roster.toMeasure(world.steps);
  if (due) for (const ball of due) if (ball.inPlay) measure(world, ball);
  const count = motions.coast(dt, samples.restless);
  if (count > 0 || index.hasNews) findPaths(world, count, dt);
  return samples;
}

function findPaths(world: World, count: number, dt: number): void {
  const { samples, meshes, index, motions } = world;
  prefetchSearches(world, count);
  for (let turn = 0; turn < count; turn++) {
    const ball = motions.balls[samples.restless[turn]];
    try {
      setOut(world, ball, dt);
    } catch (error) {
      ball.leavePlay();
      world.publisher.fail(error);
    }
  }

  prefetchCrossings(world);
  if (samples.paths.count > 0 && meshes.adapter.reportsMoves) confirmAnchors(world);
  if (index.hasNews) lookAgain(world);
  samples.paths.sort();
}

function readBalls(world: World): void {
  const { motions, meshes } = world;
  const unread = meshes.readMany(motions.playing, motions.readings);
  if (unread) while (unread.length > 0) readBall(world, unread.pop()!);
  else for (let place = 0; place < motions.handles.length; place++) readBall(world, place);
}

function readBall({ meshes: { adapter }, motions, publisher }: World, place: number): void {
  const handle = motions.handles[place];
  try {
    if (handle !== undefined && adapter.isInPlay?.(handle) !== false) {
      adapter.getMeshWorldPosition(handle, point);
      return motions.read(place, point);
    }
  } catch (error) {
    publisher.fail(error);
  }
  motions.balls[place]?.leavePlay();
}

function measure({ meshes, publisher }: World, ball: Ball): void {
  try {
    const measured = meshes.adapter.getDiameter?.(ball.entity.handle) ?? 0;
    const diameter = measured > 0 && measured < Infinity ? measured : 1;
    // Rounding in a turning mesh's matrix is no change of size.
    if (Math.abs(diameter - ball.diameter) <= diameter * 1e-4) return;
    ball.diameter = diameter;
    ball.limit(0);
  } catch (error) {
    publisher.fail(error);
  }
}

/** Works out the path of a ball that could not coast, and keeps it if anything is near. */
function setOut(world: World, ball: Ball, dt: number): void {
  const { motions, samples } = world;
  const path = samples.paths.draft();
  const to = motions.reading(ball.at, path.to);
  // A sample that is not finite enters and leaves nothing, and the next is a point.
  if (!isFiniteVec3(to)) return ball.restart();
  const isFirst = Number.isNaN(motions.sample(ball.at, path.from)[0]);
  if (ball.isMeasured && (isFirst || ball.landed)) measure(world, ball);
  path.isSwept = !isFirst && isMovement(world, ball, path, dt);
  if (isFirst) {
    motions.restart(ball.at, to);
    samples.started.push(ball);
  } else {
    motions.advance(ball.at, path, dt);
  }
  look(world, ball, path);
  const { length: contacts } = ball.contacts;
  const isClear = path.near.length === 0 && !ball.struck && !ball.landed;
  // Its only zone is its landmark, so there is no need to ask that zone.
  if (isClear && contacts === 1 && motions.isWithin(ball.at)) return motions.renew(ball.at, path);
  motions.learn(ball.at, path);
  if (!isClear || contacts > 0) samples.paths.keep(ball);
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
function lookAgain(world: World): void {
  const { paths } = world.samples;
  const kept = new Map<Ball | undefined, Path>();
  for (let index = 0; index < paths.count; index++) kept.set(paths.at(index).ball, paths.at(index));
  world.index.tell(world.motions);
  for (const ball of world.roster.balls()) {
    const path = kept.get(ball) ?? paths.draft();
    if (!kept.has(ball)) {
      // It crossed no zone that stood still, and the others test only its sample.
      if (Number.isNaN(world.motions.sample(ball.at, path.to)[0])) continue;
      path.isSwept = false;
      paths.keep(ball);
    }
    look(world, ball, path);
    world.motions.learn(ball.at, path);
  }
}
