// Everything but a plain step, on a small scene and a large one.
import { chosenWorkloads } from "../course.ts";
import { printCalls } from "../operations/calls.ts";
import { printLoading } from "../operations/loading.ts";
import { printWatchers } from "../operations/watchers.ts";

export default function operations({ names, seed, rounds }) {
  printLoading(seed);
  printCalls(chosenWorkloads(names), seed, rounds);
  printWatchers(chosenWorkloads(names), seed, rounds);
}
