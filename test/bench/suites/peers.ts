// The main table: a warm step against the other ways to count hits.
import { createStage } from "../../support/havok.ts";
import { actionManagerRig } from "../contenders/action-manager.ts";
import { allPairsRig } from "../contenders/all-pairs.ts";
import { asCompound, havokTriggers } from "../contenders/havok.ts";
import { playedInRig } from "../contenders/playfield.ts";
import { rapierSensors } from "../contenders/rapier.ts";
import { arrangements, chosenWorkloads, createCourse, workloads } from "../course.ts";
import { netOfMoving, race, ratioOf } from "../race.ts";
import { checkHits, fail, printTable, times, whole, withSpread } from "../report.ts";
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
  // Shown but not raced against: a game cannot score with it, as it names no bumper.
  {
    name: "Havok, one shape",
    open: (course) => havokTriggers(course, createStage, asCompound),
    isGuest: true,
  },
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
const SHORT_HEAT = { frames: 8, rounds: 3 };

export default function peers({ names, seed, layout, quick, rounds }) {
  const isChosen = seed !== undefined || layout !== undefined || quick;
  const runs = isChosen
    ? [[seed ?? 1, layout ?? "scattered"]]
    : [
        [1, "scattered"],
        [2, "lattice"],
      ];
  for (const [seed, layout] of runs) {
    const outcomes = chosenWorkloads(names ?? Object.keys(workloads)).map((workload) => {
      const heats = Array.from({ length: workload.heats ?? 1 }, () => {
        const course = createCourse(workload, { seed, arrange: arrangements[layout] });
        return compete(course, { frames: workload.frames, rounds });
      });
      return { ...workload, ...heats.reduce(pool) };
    });
    const where = `seed ${seed}, ${layout}`;
    printTable(`µs a step, warm (${where})`, outcomes.map(costRow));
    printTable(`Hits counted (${where})`, outcomes.map(hitRow));
    printTable(`µs a step with a Score entity (${where})`, outcomes.map(scoreRow));
  }
}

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

function cellsOf(rivals, toCell) {
  const cells = PEERS.map(({ name }) => {
    const rival = rivals.find((each) => each.name === name);
    return [name, rival ? toCell(rival) : "not run"];
  });
  return Object.fromEntries(cells);
}

function costRow({ name, label, playfield, rivals }) {
  const { needed, against } = TARGETS[name];
  const [best] = rivals
    .filter((rival) => (against ? rival.name === against : !rival.isGuest))
    .toSorted((a, b) => median(a.costs) - median(b.costs));
  const lead = ratioOf(best, playfield);
  if (!(lead >= needed)) fail(`${name}: ${times(lead)} against ${best.name}, short of ${needed}×.`);
  return {
    Workload: label,
    playfield: withSpread(playfield.costs),
    ...cellsOf(rivals, ({ costs }) => withSpread(costs)),
    Lead: `${times(lead)} over ${best.name}`,
    Needed: `${needed}×`,
  };
}

function hitRow({ name, label, playfield, rivals }) {
  if (playfield.hits === 0) fail(`${name}: nothing was hit.`);
  for (const peer of rivals) checkHits(name, peer.name, peer.hits, peer.ours);
  return {
    Workload: label,
    playfield: whole(playfield.hits),
    ...cellsOf(rivals, ({ hits, ours }) =>
      ours === playfield.hits ? whole(hits) : `${whole(hits)} of ${whole(ours)} (short heat)`,
    ),
  };
}

function scoreRow({ label, playfield, withScore }) {
  return {
    Workload: label,
    Without: withSpread(playfield.costs),
    With: withSpread(withScore.costs),
    Ratio: times(ratioOf(withScore, playfield)),
  };
}
