import { advance, collect, shoot } from "playfield/testing";
import { describe, expect, test } from "vitest";
import { ball, bumper, net } from "../support/entities.ts";
import { adapters, headless } from "../support/game.ts";

const scene = { Ball: ball([0, 1, 0]), Net: net({ size: [4, 3, 0.01] }), Post: bumper([0, 1, 4]) };

describe.each(Object.entries(adapters))("shoot, on the %s adapter", (_, open) => {
  test.each([0.5, 20, 120, 5000, 1e7])("at %d units a second, skips nothing", (speed) => {
    const { field } = open(scene);
    const events = collect(field, "goal.scored", "bumper.hit");
    expect(shoot(field, "Ball", { from: [0, 1, -1], to: { x: 0, y: 1, z: 29 }, speed })).toBe(true);
    expect(events.map(({ type }) => type)).toEqual(["bumper.hit", "goal.scored"]);
    expect(field.position("Ball")).toEqual([0, 1, 29]);
    expect(field.time * speed).toBeCloseTo(30);
  });

  test("ends where the ball is put back", () => {
    const { field } = open({ ...scene, Net: net({ resetBallOnScore: true }) });
    expect(shoot(field, "Ball", { to: [0, 1, 29] })).toBe(false);
    expect(field.position("Ball")).toEqual([0, 2, 0]);
  });

  test("ends when a listener removes the ball", () => {
    const { field, count } = open(scene);
    field.bus.on("bumper.hit", () => field.remove("Ball"));
    expect(shoot(field, "Ball", { to: [0, 1, 29] })).toBe(false);
    expect(count("goal.scored")).toBe(0);
  });

  test("does not sweep the way to its start", () => {
    const { field, steps, events } = open(scene);
    steps();
    shoot(field, "Ball", { from: [0, 1, 12], to: [0, 1, 12] });
    expect(events).toEqual([]);
  });
});

test("advance ends on time, and a cooldown with it", () => {
  const { field } = headless(scene);
  shoot(field, "Ball", { from: [0, 1, 7.9], to: [0, 1, 8.1], speed: 1e6 });
  const start = field.time;
  advance(field, 1.99, { dt: 0.3 });
  expect(field.time - start).toBeCloseTo(1.99, 9);
  expect(field.actor("Net", "Goal").getSnapshot().value).toBe("cooldown");
  advance(field, 0.01);
  expect(field.actor("Net", "Goal").getSnapshot().value).toBe("idle");
});

test("collect with no types takes every event", () => {
  const { field, events } = headless(scene);
  const all = collect(field);
  shoot(field, "Ball", { to: [0, 1, 9] });
  expect(all).toHaveLength(4);
  expect(all).toEqual(events);
});

test.each([
  [(field) => advance(field, Infinity), "seconds is Infinity"],
  [(field) => advance(field, 1, { dt: 0 }), "dt is 0"],
  [(field) => shoot(field, "Ball", { to: [0, 1, 9], speed: 0 }), "speed is 0"],
  [(field) => shoot(field, "Ball", {}), "to is missing"],
  [(field) => shoot(field, "Bal", { from: [0, 0, 0], to: [0, 1, 9] }), 'Did you mean "Ball"?'],
  [(field) => collect(field, "goal.score"), 'Did you mean "goal.scored"?'],
  [() => collect(scene), "collect() needs a playfield"],
])("a bad call is refused: %#", (call, message) => {
  const { field } = headless(scene);
  expect(() => call(field)).toThrow(message);
  expect(field.time).toBe(0);
});
