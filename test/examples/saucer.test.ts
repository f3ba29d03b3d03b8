import { createInspector } from "@statelyai/inspect";
import { createPlayfield, record, replay } from "playfield";
import { inspectPlayfield } from "playfield/inspect";
import { advance, collect, modelPaths, shoot } from "playfield/testing";
import { describe, expect, test } from "vitest";
import { saucer } from "../../examples/saucer/saucer.ts";
import { coverage } from "../model/coverage.ts";
import { throughJson } from "../model/games.ts";
import { ball, bumper, score } from "../support/entities.ts";
import { adapters, headless, onStage, stageFor } from "../support/game.ts";

const options = { mechanics: [saucer] };
const cup = (props = {}) => ({ components: { Saucer: { center: [0, 1, 10], ...props } } });
const scene = {
  Ball: ball([0, 1, 0], { BallReset: {} }),
  Cup: cup(),
  Beyond: bumper([0, 1, 14]),
  Board: score(),
};
const atTheCup = { from: [0, 1, 0], to: [0, 1, 30] };
const typesOf = (events) => events.map(({ type }) => type);

describe.each(Object.entries(adapters))("its model paths, on the %s adapter", (_, open) => {
  const paths = modelPaths(scene, options);
  const own = paths.filter(({ mechanic }) => mechanic === "Saucer");

  test.each(own)("$name", (path) => path.run(open(scene, options).field));

  test("take every transition, though the saucer gives no hints", () => {
    const counted = coverage(saucer.machine, own, () => open(scene, options).field);
    expect(counted).toEqual({ total: 8, missed: [] });
    expect(paths.unreached).toEqual([]);
  });

  test("of the other mechanics pass beside it", () => {
    const { field } = open(scene, options);
    for (const path of paths) expect(() => path.run(field)).not.toThrow();
  });
});

test("it catches a ball that crosses it within one step, which then goes no further", () => {
  const { field, events } = headless(scene, options);
  shoot(field, "Ball", { ...atTheCup, speed: 3000 });
  expect(typesOf(events)).toEqual(["saucer.caught", "score.add", "score.changed"]);
  expect(field.position("Ball")).toEqual([0, 1, 10]);
  expect(field.scores()).toEqual({ Player: 500 });
});

test("it kicks after holdTime, and does not catch that ball again until it has been away", () => {
  const { steps, count, visit } = headless(scene, options);
  visit("Ball", [0, 1, 10]);
  steps(59);
  expect(count("saucer.kicked")).toBe(0);
  steps();
  expect(count("saucer.kicked")).toBe(1);
  visit("Ball", [0, 1, 9], [0, 1, 10]);
  expect(count("saucer.caught")).toBe(1);
  visit("Ball", [0, 1, 8], [0, 1, 10]);
  expect(count("saucer.caught")).toBe(2);
});

test("a request takes the ball out of it, with no kick", () => {
  const { field, count } = headless(scene, options);
  shoot(field, "Ball", atTheCup);
  field.bus.emit("ballReset.request");
  advance(field, 2);
  expect([count("saucer.kicked"), field.position("Ball")]).toEqual([0, [0, 1, 0]]);
});

test.each([
  [
    { holdtime: 2 },
    'Entity "Cup", Saucer: unknown prop "holdtime", set to 2. Did you mean "holdTime"?',
  ],
  [{ radius: 0 }, 'Entity "Cup", Saucer: radius is 0, but must be a finite number above 0.'],
  [{ kick: [0, 0, 0] }, "kick is [0, 0, 0], but must not be zero, or the ball would never leave."],
])("the props %j are refused, in a scene and by tune", (props, message) => {
  expect(() => createPlayfield({ Cup: cup(props) }, options)).toThrow(message);
  expect(() => headless(scene, options).field.tune("Cup", "Saucer", props)).toThrow(message);
});

test("it warns of a scene with no ball, a malformed input and an unknown saucer", () => {
  const { field, warnings } = headless({ Cup: cup() }, options);
  advance(field, 6, { dt: 1 });
  field.bus.emit("saucer.release", { saucerId: 7 });
  field.bus.emit("saucer.release", { saucerId: "Cop" });
  expect(warnings).toEqual([
    expect.stringContaining('Saucer on "Cup": no entity is tagged "ball"'),
    expect.stringContaining("saucerId is 7, but must be a string"),
    expect.stringContaining('Did you mean "Cup"?'),
  ]);
});

test("a game saved while it holds a ball kicks on the same step", () => {
  const first = headless(scene, options);
  first.visit("Ball", [0, 1, 10]);
  first.steps(25);
  const saved = throughJson(first.field.snapshot());
  const { field, steps, events } = headless(scene, options);
  field.restore(saved);
  steps(34);
  expect(events).toEqual([]);
  steps();
  expect(events).toEqual([{ type: "saucer.kicked", payload: { saucerId: "Cup", ballId: "Ball" } }]);

  saved.entities.find(({ id }) => id === "Cup").instances[0].actor.memory.catches = -1;
  expect(() => field.restore(saved)).toThrow("catches is -1");
});

test("the inspector gets its chart, with names, and its changes of state", () => {
  const { field } = headless(scene, options);
  const messages = [];
  const inspector = createInspector({ send: (message) => messages.push(message) });
  inspectPlayfield(field, inspector, { filter: (id) => id === "Cup" });
  shoot(field, "Ball", atTheCup);
  const chart = JSON.parse(messages.find(({ name }) => name === "Cup Saucer").definition);
  expect(chart.states.holding.on.wake[0]).toMatchObject({ guard: "isTimeUp", target: "empty" });
  expect(messages.map(({ snapshot }) => snapshot?.value)).toContain("holding");
});

test("under Havok it holds a ball against a slope, kicks it out, and the game replays", () => {
  const stage = stageFor({ gravity: [0, 0, 3] });
  const table = { ...scene, Ball: ball([0, 1, 0], { Physics: {} }) };
  const { field, events, count } = onStage(stage, table, options);
  const caught = collect(field, "saucer.caught");
  const recorder = record(field);
  const body = field.handle("Ball").physicsBody;

  for (let frame = 0; frame < 600 && caught.length === 0; frame++) stage.render();
  stage.render(59);
  expect(count("saucer.kicked")).toBe(0);
  expect(field.position("Ball")[2]).toBeCloseTo(10, 0.5);
  stage.render();
  expect(body.getLinearVelocity().z).toBeCloseTo(-10);
  stage.render(60);
  expect(field.position("Ball")[2]).toBeLessThan(3);

  // The slope brings it back.
  stage.render(480);
  expect(caught.map(({ payload }) => payload.catches)).toEqual([1, 2]);
  expect(replay(throughJson(recorder.stop()), options)).toEqual(events);
});
