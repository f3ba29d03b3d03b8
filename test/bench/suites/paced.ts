// A step at a real 60 Hz from a cold start, when code is not yet compiled and caches are empty.
import { chosenWorkloads } from "../course.ts";
import { node, openChromium } from "../paced/runtimes.ts";
import { checkHits, figure, printTable, times, whole } from "../report.ts";
import { mean, quantile } from "../statistics.ts";

export default async function paced({ names, seed, quick }) {
  const frames = quick ? 120 : 600;
  await printRuns(node, chosenWorkloads(names), { seed, frames });
  await using stack = new AsyncDisposableStack();
  await printRuns(await openChromium(stack), chosenWorkloads(names), { seed, frames });
}

async function printRuns(runtime, workloads, job) {
  const rows = [];
  for (const { name, label } of workloads) {
    const run = async (rig) => summarise(await runtime.run({ ...job, workload: name, rig }));
    const ours = await run("playfield");
    const [triggers, bare] = [await run("triggers"), await run("noTriggers")];
    checkHits(name, "Havok", triggers.hits, ours.hits);
    const net = { ...triggers };
    for (const key of ["first", "mean", "p99"]) net[key] -= bare[key];
    rows.push(
      { Workload: label, ...cellsOf("playfield", ours), Lead: times(net.mean / ours.mean) },
      cellsOf("Havok's triggers, net", net),
      cellsOf("Havok with triggers", triggers),
      cellsOf("Havok without", bare),
    );
  }
  printTable(`µs a step at 60 Hz from cold, ${job.frames} steps (${runtime.name})`, rows);
}

/** The first step finishes the loading, for Havok as for us, so it is shown apart. */
function summarise({ costs: [first, ...rest], hits }) {
  return { first, mean: mean(rest), p99: quantile(rest, 0.99), hits };
}

const cellsOf = (name, { first, mean, p99, hits }) => ({
  Step: name,
  First: figure(first),
  Mean: figure(mean),
  "99th percentile": figure(p99),
  Hits: whole(hits),
});
