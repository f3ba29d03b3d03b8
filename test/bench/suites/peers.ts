// The main table: a warm step against the other ways to count hits.
import { createStage } from "../../support/havok.ts";
import { actionManagerRig } from "../contenders/action-manager.ts";
import { allPairsRig } from "../contenders/all-pairs.ts";
import { havokTriggers } from "../contenders/havok.ts";
import { hitEveryBumper, playfieldRig } from "../contenders/playfield.ts";
import { rapierSensors } from "../contenders/rapier.ts";
import { arrangements, createCourse, sizeOf, workloads } from "../course.ts";
import { netOfMoving, race, warmUp } from "../race.ts";
import { fail, printTable, times, whole, withSpread } from "../report.ts";
import { sceneOf } from "../scenes.ts";
import { median } from "../statistics.ts";

/** How many times faster than the fastest peer, or than the one named, a step must be. */
const TARGETS = {
  table: { needed: 2, against: "Havok" },
  multiball: { needed: 3 },
  pachinko: { needed: 3 },
  dense: { needed: 2 },
  swarm: { needed: 2 },
};

/** Above `slowAbove` pairs a peer runs a short heat with us, and above `skipAbove` not at all. */
const PEERS = [
  { name: "Havok", open: (course) => havokTriggers(course, createStage) },
  { name: "Rapier", open: rapierSensors },
  {
    name: "ActionManager",
    open: (course) => netOfMoving(actionManagerRig(course, createStage)),
    slowAbove: 1e4,
    skipAbove: 1e6,
  },
  {
    name: "All pairs",
    open: (course) => netOfMoving(allPairsRig(course, createStage)),
    slowAbove: 1e6,
  },
];
const SHORT_HEAT = { frames: 5, rounds: 5 };

/** A sweep finds grazes that samples miss, and an engine may report a hit a step early or late. */
const agree = (hits, ours) => ours > 0 && Math.abs(hits - ours) <= 2 + ours / 100;

export default function peers({ names, seed, layout, quick }) {
  const isChosen = seed !== undefined || layout !== undefined || quick;
  const runs = isChosen
    ? [[seed ?? 1, layout ?? "scattered"]]
    : [
        [1, "scattered"],
        [2, "lattice"],
      ];
  for (const [seed, layout] of runs) {
    const outcomes = (names ?? Object.keys(workloads)).map((name) => {
      const course = createCourse(workloads[name], { seed, arrange: arrangements[layout] });
      return { name, ...compete(course, workloads[name].frames, quick ? 5 : 15) };
    });
    const where = `seed ${seed}, ${layout}`;
    printTable(`µs a step, warm (${where})`, outcomes.map(costRow));
    printTable(`Hits counted (${where})`, outcomes.map(hitRow));
    printTable(`µs a step with a Score entity (${where})`, outcomes.map(scoreRow));
  }
}

function compete(course, frames, rounds) {
  using stack = new DisposableStack();
  const [ours, scoring] = [{}, { Score: { components: { Score: {} } } }].map((more) => {
    const rig = playfieldRig(course, createStage, { ...sceneOf(course), ...more });
    hitEveryBumper(rig.field, course);
    return stack.use(netOfMoving(rig));
  });
  const pairs = course.starts.length * course.bumpers.length;
  const { fast = [], slow = [] } = Object.groupBy(
    PEERS.filter(({ skipAbove = Infinity }) => pairs <= skipAbove),
    ({ slowAbove = Infinity }) => (pairs > slowAbove ? "slow" : "fast"),
  );

  const lineUp = [ours, scoring, ...fast.map(({ open }) => stack.use(open(course)))];
  warmUp(lineUp, course.nextFrames(frames));
  gc();
  const [playfield, withScore, ...results] = race(lineUp, () => course.nextFrames(frames), rounds);
  const rivals = fast.map(({ name }, index) => ({ name, ...results[index], ours: playfield.hits }));

  for (const { name, open } of slow) {
    const nextRound = () => course.nextFrames(SHORT_HEAT.frames);
    const [beside, result] = race([ours, stack.use(open(course))], nextRound, SHORT_HEAT.rounds);
    rivals.push({ name, ...result, ours: beside.hits });
  }
  return { playfield, withScore, rivals };
}

const labelOf = (name) => `${name}, ${sizeOf(workloads[name])}`;

function cellsOf(rivals, toCell) {
  const cells = PEERS.map(({ name }) => {
    const rival = rivals.find((each) => each.name === name);
    return [name, rival ? toCell(rival) : "not run"];
  });
  return Object.fromEntries(cells);
}

function costRow({ name, playfield, rivals }) {
  const { needed, against } = TARGETS[name];
  const [best] = rivals
    .filter((rival) => rival.name === (against ?? rival.name))
    .toSorted((a, b) => median(a.costs) - median(b.costs));
  const lead = median(best.costs) / median(playfield.costs);
  if (!(lead >= needed)) fail(`${name}: ${times(lead)} against ${best.name}, short of ${needed}×.`);
  return {
    Workload: labelOf(name),
    playfield: withSpread(playfield.costs),
    ...cellsOf(rivals, ({ costs }) => withSpread(costs)),
    Lead: `${times(lead)} over ${best.name}`,
    Needed: `${needed}×`,
  };
}

function hitRow({ name, playfield, rivals }) {
  for (const { name: peer, hits, ours } of rivals) {
    if (!agree(hits, ours)) fail(`${name}: ${peer} counted ${hits} hits, and playfield ${ours}.`);
  }
  return {
    Workload: labelOf(name),
    playfield: whole(playfield.hits),
    ...cellsOf(rivals, ({ hits, ours }) =>
      ours === playfield.hits ? whole(hits) : `${whole(hits)} of ${whole(ours)} (short heat)`,
    ),
  };
}

function scoreRow({ name, playfield, withScore }) {
  return {
    Workload: labelOf(name),
    Without: withSpread(playfield.costs),
    With: withSpread(withScore.costs),
    Ratio: times(median(withScore.costs) / median(playfield.costs)),
  };
}
