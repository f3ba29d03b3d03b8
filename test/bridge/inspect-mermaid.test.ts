// What these diagrams look like once Mermaid has read them is tested in a browser.
import { goalMachine } from "playfield";
import { toMermaid } from "playfield/inspect";
import { expect, test } from "vitest";
import { createMachine } from "xstate";
import { everyFeature } from "../support/every-feature.ts";

/** The diagram's lines, with states' names in place of their ids, and no bold. */
function read(machine, options = {}) {
  const text = toMermaid(machine, options).replaceAll(/<\/?b>/g, "");
  const names = new Map(text.matchAll(/state "(.*)" as (\w+)/g).map(([, name, id]) => [id, name]));
  return text
    .split("\n")
    .map((line) => line.trim().replaceAll(/\bs\d+(any)?\b/g, (id) => names.get(id)));
}

const machineOf = (a, more = {}) =>
  createMachine({ id: "m", initial: "a", states: { a, b: {} }, ...more });

test.for([
  ["an initial state", "[*] --> off"],
  ["a final state", "broken --> [*]"],
  ["a root-level transition", "any state --> broken: unplug"],
  ["root-level actions and a wildcard", "any state: entry / boot<br>#42; / log"],
  ["a parent's transition", "any on state --> off: tilt"],
  ["an eventless transition", "shut --> open: always [isForced]"],
  ["a delay", "bright --> dark: after 500"],
  ["an inline action, and none of xstate's own", "bright: exit / fade"],
  ["a combined guard", "off --> on (parallel): coin [and(isReal, not(isFull))]"],
  ["each region of a parallel state", "[*] --> door"],
  ["each of several targets", "off --> open: cheat"],
  ["a history state", "off --> last (history): resume"],
  ["an invoked actor", "off: invoke / selfTest"],
  ["the end of a region", "any door state: done / ring"],
])("it draws %s", ([, line]) => {
  expect(read(everyFeature)).toContain(line);
});

test("rival transitions are numbered, and share an arrow and their common actions", () => {
  const go = [
    { guard: "isHot", target: "b", actions: "cool" },
    { guard: "isWarm", target: "b", actions: "cool" },
    { guard: "isCold" },
    { target: "b" },
  ];
  expect(read(machineOf({ on: { go } }))).toEqual(
    expect.arrayContaining([
      "a --> b: go<br>(1) [isHot] or<br>(2) [isWarm] / cool<br>(4) else",
      "a: go (3) [isCold] (ignored)",
    ]),
  );
});

test("the root may be a target, have initial actions, or have no states", () => {
  expect(read(machineOf({ on: { again: "#m" } }))).toContain("a --> any state: again");
  const initial = { target: "a", actions: "deal" };
  expect(read(machineOf({}, { initial }))).toContain("any state: initial / deal");
  expect(read(createMachine({ on: { tick: { actions: "count" } } }), { active: {} })).toContain(
    "any state: tick / count",
  );
});

test("the active states are lit, and none without `active`", () => {
  const lit = (options) => read(everyFeature, options).filter((line) => line.endsWith(" active"));
  expect(lit({})).toEqual([]);
  expect(lit({ active: "off" })).toEqual(["class off active"]);
  expect(lit({ active: { on: { lamp: "dark", door: "shut" } } })).toEqual([
    "class dark,shut active",
  ]);
});

test("misuse is refused with its fix", () => {
  expect(() => toMermaid(goalMachine.config)).toThrow("needs an xstate machine");
  expect(() => toMermaid(goalMachine, { active: "insde" })).toThrow('Did you mean "inside"?');
  expect(() => toMermaid(goalMachine, { active: null })).toThrow("must be a state value");
});
