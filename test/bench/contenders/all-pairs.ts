import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { HIT_RADIUS } from "../course.ts";
import { moverOf } from "./nodes.ts";

/** Every ball against every bumper, in typed arrays, with no square roots and no allocation. */
export function allPairsRig(course, createStage) {
  const { starts, bumpers } = course;
  const stage = createStage();
  const balls = starts.map(() => new Mesh("ball", stage.scene));
  const centres = Float64Array.from(bumpers.flat());
  const previous = Float64Array.from(starts.flat());
  let hits = 0;
  return {
    course,
    move: moverOf(balls),
    step() {
      for (let ball = 0; ball < balls.length; ball++) {
        const { x, z } = balls[ball].position;
        hits += countEntries(centres, x, z, previous[2 * ball], previous[2 * ball + 1]);
        previous[2 * ball] = x;
        previous[2 * ball + 1] = z;
      }
    },
    hits: () => hits,
    [Symbol.dispose]: () => stage[Symbol.dispose](),
  };
}

/** Testing the previous position again is cheaper than reading a flag for every pair. */
function countEntries(centres, x, z, previousX, previousZ) {
  const limit = HIT_RADIUS * HIT_RADIUS;
  let entries = 0;
  for (let at = 0; at < centres.length; at += 2) {
    const dx = centres[at] - x;
    const dz = centres[at + 1] - z;
    if (dx * dx + dz * dz > limit) continue;
    if ((centres[at] - previousX) ** 2 + (centres[at + 1] - previousZ) ** 2 > limit) entries++;
  }
  return entries;
}
