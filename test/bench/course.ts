// A course is what every contender is given: bumpers on a round floor, and where the balls start.
import { createPaths, TURN_RADIUS } from "./paths.ts";
import { createRandom, pointInDisc } from "./random.ts";

export const BALL_RADIUS = 0.5;
/** The Bumper's default. */
export const HIT_RADIUS = 1.4;

/**
 * `cover` is the bumpers' area over the floor's. `frames` is the length of a timed round. On the
 * table, two Havok worlds differ by as much as the triggers cost, so it takes several `heats`.
 */
export const workloads = {
  table: { balls: 1, bumpers: 8, cover: 0.075, frames: 4000, heats: 5 },
  multiball: { balls: 16, bumpers: 100, cover: 0.075, frames: 4000 },
  pachinko: { balls: 200, bumpers: 2000, cover: 0.075, frames: 1000 },
  dense: { balls: 200, bumpers: 2000, cover: 0.35, frames: 1000 },
  swarm: { balls: 2000, bumpers: 10_000, cover: 0.075, frames: 200 },
};

/** Each gives `count` points `[x, z]` on a floor of this radius. */
export const arrangements = {
  scattered: (count, floor, random) =>
    Array.from({ length: count }, () => pointInDisc(random, floor)),

  /** Staggered rows, as on a pachinko board. */
  lattice: (count, floor) => {
    const gap = floor * Math.sqrt(Math.PI / count);
    const reach = Math.ceil(floor / gap) + 1;
    const lines = Array.from({ length: 2 * reach + 1 }, (_, index) => index - reach);
    return lines
      .flatMap((row) => lines.map((column) => [(column + (row & 1) / 2) * gap, row * gap]))
      .toSorted((a, b) => Math.hypot(...a) - Math.hypot(...b))
      .slice(0, count);
  },
};

export function createCourse(workload, { seed = 1, arrange = arrangements.scattered, pace } = {}) {
  const random = createRandom(seed);
  const floor = HIT_RADIUS * Math.sqrt(workload.bumpers / workload.cover);
  const bumpers = arrange(workload.bumpers, floor, random);
  const starts = Array.from({ length: workload.balls }, () =>
    pointInDisc(random, floor - 2 * TURN_RADIUS),
  );
  return { bumpers, starts, floor, nextFrames: createPaths(starts, floor, random, pace) };
}

/** The workloads that were asked for, or else a small one and a large one, each with its label. */
export const chosenWorkloads = (names = ["multiball", "swarm"]) =>
  names.map((name) => {
    const { balls, bumpers } = workloads[name];
    const label = `${name}, ${balls.toLocaleString("en")} × ${bumpers.toLocaleString("en")}`;
    return { ...workloads[name], name, label };
  });
