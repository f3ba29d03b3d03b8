// The main table: a warm step against the other ways to count hits.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chosenWorkloads, workloads } from "../course.ts";
import { PEERS } from "../peers.ts";
import { ratioOf } from "../race.ts";
import { checkHits, fail, printTable, times, whole, withSpread } from "../report.ts";
import { median } from "../statistics.ts";

/** How many times faster than the fastest peer, or than the one named, a step must be. */
const TARGETS = {
  table: { needed: 2, against: "Havok" },
  multiball: { needed: 3 },
  pachinko: { needed: 3 },
  dense: { needed: 2 },
  swarm: { needed: 2 },
};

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
      return { ...workload, ...contest({ name: workload.name, seed, layout, rounds }) };
    });
    const where = `seed ${seed}, ${layout}`;
    printTable(`µs a step, warm (${where})`, outcomes.map(costRow));
    printTable(`Hits counted (${where})`, outcomes.map(hitRow));
    printTable(`µs a step with a Score entity (${where})`, outcomes.map(scoreRow));
  }
}

/** A process for each, since the holes that one workload leaves in the heap scatter the next. */
function contest(job) {
  const script = fileURLToPath(new URL("../contest.ts", import.meta.url));
  const command = [...process.execArgv, script, JSON.stringify(job)];
  return JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" }));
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
