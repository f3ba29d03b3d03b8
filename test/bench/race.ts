// How a warm step is timed.
//
// A rig has a `course`, `move(positions, at)`, which puts the balls where a frame has them,
// `step()` and `hits()`. A contender is a rig and its control: the same without the work measured.
// Only `step` is timed. Its cost is the rig's time less the control's on the same frames, which
// takes out the reading of the clock and, for a physics engine, the simulation.

import { median } from "./statistics.ts";

const WARM_UP_MS = 200;

/** Milliseconds spent stepping through some frames. */
export function play(rig, { positions, stride }) {
  let spent = 0;
  for (let at = 0; at < positions.length; at += stride) {
    rig.move(positions, at);
    const start = performance.now();
    rig.step();
    spent += performance.now() - start;
  }
  return spent;
}

function reverse({ positions, stride }) {
  const backwards = new Float64Array(positions.length);
  for (let at = 0; at < positions.length; at += stride) {
    backwards.set(positions.subarray(at, at + stride), positions.length - stride - at);
  }
  return { positions: backwards, stride };
}

/** The next frames of each contender's course. Those that share a course get the same ones. */
function nextFrames(contenders, count) {
  const drawn = new Map();
  return contenders.map(({ rig: { course } }) => {
    if (!drawn.has(course)) drawn.set(course, course.nextFrames(count));
    return drawn.get(course);
  });
}

/** Plays to and fro, so that fast rigs get as long as slow ones and all end in the same place. */
function warmUp(contender, frames) {
  const backwards = reverse(frames);
  for (const rig of [contender.rig, contender.control]) {
    const end = performance.now() + WARM_UP_MS;
    play(rig, frames);
    while (performance.now() < end) for (const way of [backwards, frames]) play(rig, way);
  }
}

/**
 * Plays each round's new frames on every contender, in an order that rotates. Gives each one's
 * `costs`, in µs a step for each round, and its `hits`. A round before the first is not counted.
 */
export function race(contenders, { frames, rounds }) {
  // Before the warm-up, since collecting an earlier rig discards the code compiled for it.
  gc();
  const lead = nextFrames(contenders, frames);
  for (const [index, contender] of contenders.entries()) warmUp(contender, lead[index]);

  const results = contenders.map(() => ({ costs: [], hits: 0 }));
  for (let round = 0; round <= rounds; round++) {
    const drawn = nextFrames(contenders, frames);
    for (let turn = 0; turn < contenders.length; turn++) {
      const index = (round + turn) % contenders.length;
      const { rig, control } = contenders[index];
      const hitsBefore = rig.hits();
      const net =
        round % 2 === 0
          ? play(rig, drawn[index]) - play(control, drawn[index])
          : -play(control, drawn[index]) + play(rig, drawn[index]);
      if (round === 0) continue;
      results[index].costs.push((1000 * net) / frames);
      results[index].hits += rig.hits() - hitsBefore;
    }
  }
  return results;
}

export const netOf = (rig, control) => ({
  rig,
  control,
  [Symbol.dispose]() {
    rig[Symbol.dispose]();
    control[Symbol.dispose]?.();
  },
});

/** A contender whose control only moves the balls. */
export const netOfMoving = (rig) => netOf(rig, { move: rig.move, step() {} });

/** How many times the median cost of one result is that of another. */
export const ratioOf = (result, base) => median(result.costs) / median(base.costs);
