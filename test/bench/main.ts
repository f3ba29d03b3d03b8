// npm run bench -- [suite…] [workload…] [--seed N] [--layout NAME] [--quick]
// With no suite it runs `peers`. `--layout` applies to `peers` alone.
import { spawnSync } from "node:child_process";
import { parseArgs } from "node:util";
import { arrangements, workloads } from "./course.ts";
import { printMachine } from "./report.ts";

const suites = {
  peers: () => import("./suites/peers.ts"),
  paced: () => import("./suites/paced.ts"),
  layouts: () => import("./suites/layouts.ts"),
  operations: () => import("./suites/operations.ts"),
  growth: () => import("./suites/growth.ts"),
  size: () => import("./suites/size.ts"),
};

function refuse(problem, ...choices) {
  console.error(`${problem} Choose from: ${choices.flatMap(Object.keys).join(", ")}.`);
  process.exit(2);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: "string" }, layout: { type: "string" }, quick: { type: "boolean" } },
});
const {
  chosen = ["peers"],
  names,
  unknown,
} = Object.groupBy(positionals, (word) => {
  if (Object.hasOwn(suites, word)) return "chosen";
  return Object.hasOwn(workloads, word) ? "names" : "unknown";
});
if (unknown) refuse(`There is no suite or workload "${unknown[0]}".`, suites, workloads);
if (values.layout !== undefined && !Object.hasOwn(arrangements, values.layout)) {
  refuse(`There is no layout "${values.layout}".`, arrangements);
}
const seed = values.seed === undefined ? undefined : Number(values.seed);
if (!Number.isInteger(seed ?? 1)) {
  console.error(`The seed "${values.seed}" is not a whole number.`);
  process.exit(2);
}

if (chosen.length === 1) {
  printMachine();
  const { default: run } = await suites[chosen[0]]();
  await run({ ...values, names, seed, rounds: values.quick ? 5 : 15 });
} else {
  // A process for each, since what one suite runs changes how V8 compiles the next.
  const others = process.argv.slice(2).filter((word) => !chosen.includes(word));
  for (const suite of chosen) {
    const command = [...process.execArgv, import.meta.filename, suite, ...others];
    if (spawnSync(process.execPath, command, { stdio: "inherit" }).status !== 0)
      process.exitCode = 1;
  }
}
