import { createMemoryAdapter, createPlayfield, defineMechanic, is, prop } from "playfield";
import { modelPaths } from "playfield/testing";
import { expect, test } from "vitest";
import { assign, emit, setup } from "xstate";
import { coverage } from "../model/coverage.ts";
import { everyMechanic } from "../model/scene.ts";
import { ball, bumper, net } from "../support/entities.ts";
import { headless } from "../support/game.ts";

test("a path leaves the playfield as it found it", () => {
  const { field, visit } = headless(everyMechanic);
  visit("Ball", [0, 1, 8]);
  const before = field.snapshot();
  for (const path of modelPaths(everyMechanic)) path.run(field);
  expect(field.snapshot()).toEqual(before);
});

test("`entities` chooses which get every path, and the others are visited once", () => {
  const scene = { Ball: ball([0, 1, 0]), A: bumper([5, 1, 0]), B: bumper([9, 1, 0]), Net: net() };
  const paths = modelPaths(scene, { entities: ["B"] });
  const others = paths.filter(({ entities }) => entities[0] !== "B");
  expect(others.map(({ name, entities }) => [name, entities])).toEqual([
    ["Bumper: 1 more, once each", ["A"]],
    ["Goal: 1 more, once each", ["Net"]],
  ]);
  const { field, count } = headless(scene);
  for (const path of others) path.run(field);
  expect([count("bumper.hit"), count("goal.scored")]).toEqual([1, 1]);
});

test("an adapter that builds nothing is told to do without spare balls", () => {
  const scene = { Ball: { tags: ["ball"] }, Post: bumper([5, 1, 0]) };
  const sprites = { Ball: { x: 0, y: 1, z: 0 } };
  const { getMeshWorldPosition, setMeshPosition } = { ...createMemoryAdapter() };
  const adapter = { getMeshWorldPosition, setMeshPosition, findHandle: (id) => sprites[id] };
  const { field } = headless(scene, { adapter });
  const runAll = (paths) => paths.forEach((path) => path.run(field));
  expect(() => runAll(modelPaths(scene))).toThrow("pass { spareBalls: false }");

  const paths = modelPaths(scene, { spareBalls: false });
  runAll(paths);
  expect(paths.unreached).toEqual([
    "Bumper Post, contact: ball.entered [isEnabled] → contact",
    "Bumper Post, contact: ball.entered → contact",
  ]);
});

test.each([
  [{ entities: ["Nett"] }, '"Nett" is no entity with a mechanic. Did you mean "Net"?'],
  [{ entites: [] }, 'Did you mean "entities"?'],
  [{ spareBalls: 1 }, "spareBalls is 1, but must be true or false"],
])("the options %j are refused", (options, message) => {
  expect(() => modelPaths(everyMechanic, options)).toThrow(message);
});

test("a bad scene, and a thing that is no playfield, are refused", () => {
  expect(() => modelPaths({ Net: net({ cooldown: -1 }) })).toThrow("cooldown is -1");
  expect(() => modelPaths(everyMechanic)[0].run(everyMechanic)).toThrow("needs a playfield");
});

/** Opens on the third hit in its core, which lies within its halo, or for the right password. */
const vault = (model) =>
  defineMechanic({
    name: "Vault",
    props: { password: prop(is.text, "sesame") },
    events: { "vault.opened": { hits: is.count }, "vault.try": { word: is.text } },
    inputs: { "vault.try": {} },
    zones: () => [
      { name: "core", shape: { kind: "sphere", center: [0, 0, 9], radius: 1 }, ballId: "Ball" },
      { name: "halo", shape: { kind: "sphere", center: [0, 0, 9], radius: 1.1 }, ballId: "Ball" },
    ],
    model,
    machine: setup({}).createMachine({
      context: ({ input }) => ({ ...input, hits: 0 }),
      initial: "shut",
      on: { tune: { actions: assign({ props: ({ event }) => event.props }) } },
      states: {
        shut: {
          always: { guard: ({ context }) => context.hits === 3, target: "open" },
          on: {
            "ball.entered": {
              guard: ({ event }) => event.zone === "core",
              actions: assign({ hits: ({ context }) => context.hits + 1 }),
            },
            "vault.try": {
              guard: ({ context, event }) => event.payload.word === context.props.password,
              target: "open",
            },
          },
        },
        open: {
          entry: emit(({ context: { hits } }) => ({ type: "vault.opened", payload: { hits } })),
        },
      },
    }),
  });
const vaultScene = { Ball: ball([0, 0, 0]), Safe: { components: { Vault: {} } } };

test("a transition that needs a count is found, and one that needs a password is listed", () => {
  const mechanics = [vault()];
  const paths = modelPaths(vaultScene, { mechanics });
  expect(paths.unreached).toEqual(["Vault Safe, shut: vault.try [guard] → open"]);
  const { field, payloads } = headless(vaultScene, { mechanics });
  for (const path of paths) path.run(field);
  expect(payloads("vault.opened")).toEqual([{ hits: 3 }]);
});

test("a mechanic's hint supplies the payload", () => {
  const inputs = ({ props }) => [{ type: "vault.try", payload: { word: props.password } }];
  const mechanics = [vault({ inputs })];
  const paths = modelPaths(vaultScene, { mechanics });
  const open = () => createPlayfield(vaultScene, { mechanics });
  expect(coverage(mechanics[0].machine, paths, open)).toEqual({ total: 4, missed: [] });
});

test("another ball, lying on a wholeBall goal's line, fails no path", () => {
  const scene = {
    Ball: ball([0, 1, 0]),
    Two: ball([1, 1, 0]),
    Idle: ball([0, 1, 7.6]),
    Net: net({ ballTag: "ball", entry: "+z", wholeBall: true }),
  };
  using field = createPlayfield(scene);
  for (const path of modelPaths(scene)) expect(() => path.run(field)).not.toThrow();
});
