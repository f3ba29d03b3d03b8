// A step at a real 60 Hz from a cold start, when code is not yet compiled and caches are empty.
import { chosenWorkloads } from "../course.ts";
import { node, openChromium } from "../paced/runtimes.ts";
import { checkHits, printTable, times, whole, withSpread } from "../report.ts";
import { mean, median, quantile } from "../statistics.ts";

/** The first step finishes the loading, for Havok as for us, so it is shown apart. */
const MEASURES = {
  First: (costs) => costs[0],
  Mean: (costs) => mean(costs.slice(1)),
  "99th percentile": (costs) => quantile(costs.slice(1), 0.99),
};

export default async function paced({ names, seed, quick }) {
  const plan = { seed, frames: quick ? 120 : 300, starts: quick ? 1 : 3 };
  await printRuns(node, chosenWorkloads(names), plan);
  await using stack = new AsyncDisposableStack();
  await printRuns(await openChromium(stack), chosenWorkloads(names), plan);
}

async function printRuns(runtime, workloads, { starts, ...job }) {
  const rows = [];
  for (const { name, label } of workloads) {
    const runs = { playfield: [], triggers: [], noTriggers: [] };
    for (let start = 0; start < starts; start++) {
      for (const rig of Object.keys(runs)) {
        runs[rig].push(await runtime.run({ ...job, workload: name, rig }));
      }
    }
    checkHits(name, "Havok", runs.triggers[0].hits, runs.playfield[0].hits);
    rows.push(...rowsOf(label, runs));
  }
  printTable(`µs a step at 60 Hz, over ${job.frames} steps from cold (${runtime.name})`, rows);
}

function rowsOf(label, { playfield, triggers, noTriggers }) {
  const of = (runs) => (measure) => runs.map(({ costs }) => measure(costs));
  const net = (measure) =>
    triggers.map(({ costs }, start) => measure(costs) - measure(noTriggers[start].costs));
  const rowOf = (name, valuesBy, [{ hits }]) => {
    const cells = Object.entries(MEASURES).map(([key, each]) => [key, withSpread(valuesBy(each))]);
    return { Step: name, ...Object.fromEntries(cells), Hits: whole(hits) };
  };
  const lead = median(net(MEASURES.Mean)) / median(of(playfield)(MEASURES.Mean));
  return [
    { Workload: label, ...rowOf("playfield", of(playfield), playfield), Lead: times(lead) },
    rowOf("Havok's triggers, net", net, triggers),
    rowOf("Havok with triggers", of(triggers), triggers),
    rowOf("Havok without", of(noTriggers), noTriggers),
  ];
}
