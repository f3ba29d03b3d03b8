// How a step's time and garbage grow with the scene.
import { getHeapStatistics } from "node:v8";
import { createStage } from "../../support/havok.ts";
import { playedInRig, playfieldRig } from "../contenders/playfield.ts";
import { arrangements, chosenWorkloads, createCourse, workloads } from "../course.ts";
import { netOfMoving, play, race, ratioOf } from "../race.ts";
import { fail, printTable, times, whole, withSpread } from "../report.ts";
import { median } from "../statistics.ts";

const STEPS_UP = [
  { balls: 16, bumpers: 100, more: "bumpers", limit: 1.5 },
  { balls: 200, bumpers: 1000, more: "bumpers", limit: 1.5 },
  { balls: 20, bumpers: 2000, more: "balls" },
  { balls: 200, bumpers: 2000, more: "balls" },
];

export default function growth({ names, seed, rounds }) {
  printTable(
    "µs a step with ten times as much, at the same density",
    STEPS_UP.map((stepUp) => timeRow(stepUp, seed, rounds)),
  );
  printTable(
    "Bytes allocated by a step in which the balls roll and hit nothing",
    chosenWorkloads(names).map((workload) => ({
      Workload: workload.label,
      Bytes: whole(garbageOf(workload, seed, rounds)),
    })),
  );
}

function timeRow({ balls, bumpers, more, limit = Infinity }, seed, rounds) {
  const open = (workload) =>
    netOfMoving(playedInRig(createCourse(workload, { seed }), createStage));
  const base = { ...workloads.pachinko, balls, bumpers };
  using small = open(base);
  using large = open({ ...base, [more]: 10 * base[more] });
  const [before, after] = race([small, large], { frames: 20_000 / balls, rounds });
  const ratio = ratioOf(after, before);
  const label = `${whole(balls)} × ${whole(bumpers)}, then ten times the ${more}`;
  if (ratio >= limit) fail(`${label}: ${times(ratio)} the cost, and the limit is ${limit}×.`);
  return {
    "Balls × bumpers": label,
    Before: withSpread(before.costs),
    After: withSpread(after.costs),
    Ratio: times(ratio),
  };
}

/** Each ball keeps to the lane between two rows of a lattice, passing close to its bumpers. */
function garbageOf(workload, seed, rounds) {
  const course = createCourse(workload, { seed, arrange: arrangements.lattice });
  const gap = Math.min(...course.bumpers.map(([, z]) => Math.abs(z) || Infinity));
  const lanes = course.starts.map(([, z]) => (Math.floor(z / gap) + 0.5) * gap);
  const inLanes = {
    ...course,
    starts: course.starts.map(([x], ball) => [x, lanes[ball]]),
    nextFrames(count) {
      const frames = course.nextFrames(count);
      const positions = frames.positions.map((x, at) =>
        at % 2 === 0 ? x : lanes[(at >> 1) % lanes.length],
      );
      return { ...frames, positions };
    },
  };
  using contender = netOfMoving(playfieldRig(inLanes, createStage));
  const { frames } = workload;
  race([contender], { frames, rounds });

  const samples = Array.from({ length: rounds }, () => {
    const drawn = inLanes.nextFrames(frames);
    const [bytes, base] = [contender.rig, contender.control].map((rig) => {
      const before = getHeapStatistics().total_allocated_bytes;
      play(rig, drawn);
      return getHeapStatistics().total_allocated_bytes - before;
    });
    return (bytes - base) / frames;
  });
  if (contender.rig.hits() > 0) fail(`${workload.name}: the uneventful steps had hits.`);
  return median(samples);
}
