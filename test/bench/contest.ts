// A process that races one workload against every peer, and prints the results as JSON.
import { createStage } from "../support/havok.ts";
import { playedInRig } from "./contenders/playfield.ts";
import { arrangements, createCourse, workloads } from "./course.ts";
import { PEERS } from "./peers.ts";
import { netOfMoving, race } from "./race.ts";
import { sceneOf } from "./scenes.ts";

const SHORT_HEAT = { frames: 8, rounds: 3 };

const { name, seed, layout, rounds } = JSON.parse(process.argv[2]);
const workload = workloads[name];
const heats = Array.from({ length: workload.heats ?? 1 }, () => {
  const course = createCourse(workload, { seed, arrange: arrangements[layout] });
  return compete(course, { frames: workload.frames, rounds });
});
console.log(JSON.stringify(heats.reduce(pool)));

function compete(course, heat) {
  using stack = new DisposableStack();
  const [ours, scoring] = [{}, { Score: { components: { Score: {} } } }].map((more) => {
    const scene = { ...sceneOf(course), ...more };
    return stack.use(netOfMoving(playedInRig(course, createStage, scene)));
  });
  const pairs = course.starts.length * course.bumpers.length;
  const { fast = [], slow = [] } = Object.groupBy(
    PEERS.filter(({ skipAbove = Infinity }) => pairs <= skipAbove),
    ({ slowAbove = Infinity }) => (pairs > slowAbove ? "slow" : "fast"),
  );

  const lineUp = [ours, scoring, ...fast.map(({ open }) => stack.use(open(course)))];
  const [playfield, withScore, ...results] = race(lineUp, heat);
  const rivals = fast.map((peer, index) => ({ ...peer, ...results[index], ours: playfield.hits }));

  for (const peer of slow) {
    const [beside, result] = race([ours, stack.use(peer.open(course))], SHORT_HEAT);
    rivals.push({ ...peer, ...result, ours: beside.hits });
  }
  return { playfield, withScore, rivals };
}

/** Heats play the same paths on new rigs, so they differ only in their costs. */
function pool(first, next) {
  const both = (a, b) => ({ ...a, costs: [...a.costs, ...b.costs] });
  return {
    playfield: both(first.playfield, next.playfield),
    withScore: both(first.withScore, next.withScore),
    rivals: first.rivals.map((rival, index) => both(rival, next.rivals[index])),
  };
}
