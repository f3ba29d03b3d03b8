import { builtInMechanics } from "playfield";
import { modelPaths } from "playfield/testing";
import { describe, expect, test } from "vitest";
import { adapters } from "../support/game.ts";
import { coverage } from "./coverage.ts";
import { everyMechanic } from "./scene.ts";

const paths = modelPaths(everyMechanic);

describe.each(Object.entries(adapters))("on the %s adapter", (_, open) => {
  test.each(paths)("$name", (path) => {
    const { field, warnings } = open(everyMechanic);
    path.run(field);
    expect(warnings).toEqual([]);
  });

  test.each(builtInMechanics)("the paths take every transition of $name", ({ name, machine }) => {
    const own = paths.filter(({ mechanic }) => mechanic === name);
    const { total, missed } = coverage(machine, own, () => open(everyMechanic).field);
    expect(total).toBeGreaterThan(4);
    expect(missed).toEqual([]);
  });
});

test("the count notices when paths are left out", () => {
  const [{ machine }] = builtInMechanics;
  const few = paths.filter(({ name }) => name.startsWith("Goal") && !name.includes("wait"));
  const { missed } = coverage(machine, few, () => adapters.memory(everyMechanic).field);
  expect(missed).toEqual(["goal.cooldown wake"]);
});

test("every path has a name of its own", () => {
  expect(new Set(paths.map(({ name }) => name)).size).toBe(paths.length);
  expect(paths.map(({ name }) => name)).toContain(
    "Goal Net: Ball enters the box, Ball leaves the box, wait → idle",
  );
});
