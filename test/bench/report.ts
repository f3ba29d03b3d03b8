import { readFileSync } from "node:fs";
import { arch, availableParallelism, cpus, loadavg, totalmem, type } from "node:os";
import { median, quantile } from "./statistics.ts";

const PACKAGES = ["xstate", "@babylonjs/core", "@babylonjs/havok", "@dimforge/rapier3d-compat"];

function versionOf(name) {
  const manifest = new URL(`../../node_modules/${name}/package.json`, import.meta.url);
  return `${name} ${JSON.parse(readFileSync(manifest, "utf8")).version}`;
}

export function printMachine() {
  const memory = Math.round(totalmem() / 2 ** 30);
  console.log(
    `\n${type()} ${arch()}, ${availableParallelism()} cores (${cpus()[0].model}), ${memory} GB,`,
    `load ${loadavg()[0].toFixed(1)} at the start.`,
    `\nNode ${process.versions.node}, ${PACKAGES.map(versionOf).join(", ")}.`,
  );
}

/** Prints rows as a Markdown table, with their keys as its headings. */
export function printTable(title, rows) {
  const headings = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const lines = [
    headings,
    headings.map((_, column) => (column === 0 ? "---" : "--:")),
    ...rows.map((row) => headings.map((heading) => row[heading] ?? "")),
  ];
  console.log(`\n### ${title}\n\n${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}`);
}

export const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

export const whole = (value) => value.toLocaleString("en", { maximumFractionDigits: 0 });

export const times = (ratio) => `${ratio.toFixed(1)}×`;

/** The median, and half the interquartile range as a share of it. */
export function withSpread(values) {
  const middle = median(values);
  if (values.length === 1) return figure(middle);
  const spread = (quantile(values, 0.75) - quantile(values, 0.25)) / 2 / Math.abs(middle);
  return `${figure(middle)} ±${whole(100 * spread)}%`;
}

/** The run goes on, and exits with an error. */
export function fail(message) {
  console.error(`FAILED: ${message}`);
  process.exitCode = 1;
}

/** A sweep finds grazes that samples miss, and an engine may report a hit a step early or late. */
export function checkHits(workload, peer, hits, ours) {
  if (Math.abs(hits - ours) <= 2 + ours / 100) return;
  fail(`${workload}: ${peer} counted ${hits} hits, and playfield ${ours}.`);
}
