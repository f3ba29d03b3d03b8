import { builtInMechanics, createPlayfield, defineMechanic, is } from "playfield";
import { modelPaths } from "playfield/testing";
import { expect, test } from "vitest";
import { assign, createMachine, emit, enqueueActions, fromPromise } from "xstate";
import { ball } from "../support/entities.ts";

const tune = { actions: assign({ props: ({ event }) => event.props }) };
const alarm = { type: "alarm", payload: { at: 1 } };

const define = (config, more = {}) =>
  defineMechanic({
    name: "Own",
    props: {},
    events: {},
    machine: createMachine({ context: ({ input }) => input, on: { tune }, ...config }),
    ...more,
  });
const startingIn = (first) => ({ initial: "first", states: { first, second: {} } });

test.each([
  ["a timer", startingIn({ after: { 500: "second" } }), 'uses `after`. Emit an "alarm"'],
  ["a child", { invoke: { src: fromPromise(async () => {}) } }, "uses `invoke`"],
  ["history", { initial: "a", states: { a: {}, b: { history: true } } }, "is a history state"],
  ["no tune", { on: {} }, 'must handle "tune"'],
])("a machine with %s is refused", (_, config, message) => {
  expect(() => define(config)).toThrow(message);
});

test.each([
  ["an emit", startingIn({ entry: emit(alarm) })],
  ["an enqueued emit", { entry: enqueueActions(({ enqueue }) => enqueue.emit(alarm)) }],
  ["an eventless transition", startingIn({ always: { target: "second", actions: emit(alarm) } })],
])("a machine that starts with %s runs it whether or not anyone looks", (_, config) => {
  const ring = emit({ type: "own.rang", payload: {} });
  const own = define(
    { ...config, on: { tune, wake: { actions: ring } } },
    { events: { "own.rang": {} } },
  );
  using field = createPlayfield({ It: { components: { Own: {} } } }, { mechanics: [own] });
  const times = [];
  field.bus.on("own.rang", () => times.push(field.time));
  for (let step = 0; step < 4; step++) field.step(0.5);
  expect(times).toEqual([1]);
});

test.each(builtInMechanics)("$name keeps to the same contract", (mechanic) => {
  expect(defineMechanic(mechanic)).toBe(mechanic);
});

test("a prop may have no default", () => {
  const context = ({ input }) => ({ ...input, first: input.props.at[0] });
  const mechanics = [define({ context }, { props: { at: is.vector } })];
  expect(() => createPlayfield({ It: { components: { Own: {} } } }, { mechanics })).toThrow(
    "at is missing",
  );
});

test("a mechanic of the sample phase gets paths from its zones alone", () => {
  const holds = ({ event }) => event.zones.includes("sky");
  const machine = {
    initial: "low",
    states: {
      low: { on: { "ball.sampled": { guard: holds, target: "high" } } },
      high: {
        entry: emit({ type: "own.soared" }),
        on: {
          "ball.sampled": { guard: (now) => !holds(now), target: "low" },
          "ball.teleported": "low",
        },
      },
    },
  };
  const shape = { kind: "sphere", center: [0, 0, 0], radius: 30 };
  const zones = () => [{ name: "sky", shape, outside: true }];
  const mechanics = [define(machine, { phase: "sample", zones, events: { "own.soared": {} } })];
  const scene = { Ball: ball([0, 99, 0], { Own: {} }) };
  const paths = modelPaths(scene, { mechanics });
  for (const path of paths) path.run(createPlayfield(scene, { mechanics }));
  expect(paths.unreached).toEqual([]);
});
