// Runs in Node and in a page, each time in a fresh one, so that no code is warm.
import { asThinInstances, havokRig } from "../contenders/havok.ts";
import { playfieldRig } from "../contenders/playfield.ts";
import { createCourse, workloads } from "../course.ts";
import { DT } from "../paths.ts";
import { microseconds } from "../stopwatch.ts";

const rigs = {
  playfield: playfieldRig,
  triggers: (course, createStage) => havokRig(course, createStage, asThinInstances),
  noTriggers: havokRig,
};

/** Steps at a real 60 Hz. Gives the µs of each step, with the moving of the balls left out. */
export async function playPaced({ rig: kind, workload, seed, frames }, createStage) {
  const course = createCourse(workloads[workload], { seed });
  const { positions, stride } = course.nextFrames(frames);
  using rig = rigs[kind](course, createStage);
  const costs = [];
  let hitsAtFirst;
  const start = performance.now();
  for (let frame = 0; frame < frames; frame++) {
    const due = start + 1000 * DT * (frame + 1);
    await new Promise((resolve) => setTimeout(resolve, Math.max(0, due - performance.now())));
    rig.move(positions, frame * stride);
    costs.push(microseconds(rig.step));
    // Havok reports only some of the balls that start inside a trigger.
    hitsAtFirst ??= rig.hits();
  }
  return { costs, hits: rig.hits() - hitsAtFirst };
}
