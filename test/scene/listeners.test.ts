import { record, replay } from "playfield";
import { config, Subject } from "rxjs";
import { describe, expect, test, vi } from "vitest";
import { ball, bumper, net, score } from "../support/entities.ts";
import { adapters, headless } from "../support/game.ts";

const small = { hitRadius: 0.2, releaseRadius: 0.3 };
const row = {
  Ball: ball([0, 1, 0]),
  A: bumper([1, 0, 0], small),
  B: bumper([2, 0, 0], small),
  Score: score(),
};
const kickOff = {
  Ball: ball([0, 1, 7], { BallReset: {} }),
  Net: net({ resetBallOnScore: true }),
  Score: score(),
};
const types = ({ events }) => events.map(({ type }) => type);

describe.each(Object.entries(adapters))(
  "in mid-step, with the %s adapter, a listener may",
  (_name, open) => {
    /** Rolls the ball over both bumpers in one step, and checks that it replays the same. */
    function roll(atFirstHit) {
      const game = open(row);
      const recorder = record(game.field);
      game.field.bus.once("bumper.hit", () => atFirstHit(game.field));
      game.visit("Ball", [0, 1, 0], [3, 1, 0]);
      game.steps(2);
      expect(replay(recorder.stop())).toEqual(game.events);
      return { ...game, hit: game.payloads("bumper.hit").map(({ bumperId }) => bumperId) };
    }

    test.each([
      [
        "remove the bumper that was hit, which still pays",
        (field) => field.remove("A"),
        ["A", "B"],
        200,
      ],
      ["remove the next bumper", (field) => field.remove("B"), ["A"], 100],
      ["remove the ball", (field) => field.remove("Ball"), ["A"], 100],
      ["teleport the ball", (field) => field.teleport("Ball", [0, 1, 9]), ["A"], 100],
      [
        "tune the next bumper's points",
        (field) => field.tune("B", "Bumper", { points: 5 }),
        ["A", "B"],
        105,
      ],
      [
        "add a bumper on the path, which is not swept",
        (field) => field.add("C", bumper([2.5, 0, 0], small)),
        ["A", "B"],
        200,
      ],
      [
        "add a bumper where the ball is",
        (field) => field.add("C", bumper([3, 0, 0], small)),
        ["A", "B", "C"],
        300,
      ],
      ["add a ball", (field) => field.add("Two", ball([1, 1, 0])), ["A", "B", "A"], 300],
      ["start a new match", (field) => field.newMatch(), ["A", "B"], 100],
    ])("%s", (_action, act, hit, points) => {
      const game = roll(act);
      expect(game.hit).toEqual(hit);
      expect(game.field.scores()).toEqual({ Player: points });
    });

    test("dispose, and nothing more is heard", () => {
      const game = open(row);
      const later = vi.fn();
      game.field.bus.on("bumper.hit", () => game.field.dispose());
      game.field.bus.on("bumper.hit", later);
      game.visit("Ball", [0, 1, 0], [3, 1, 0]);
      expect(later).not.toHaveBeenCalled();
      expect(game.events).toEqual([]);
    });

    test("find the ball in the net, and keep it from both respawns by teleporting it", () => {
      const game = open(kickOff);
      const found = [];
      game.field.bus.on("goal.scored", () => {
        found.push(game.field.position("Ball"));
        game.field.teleport("Ball", [5, 1, 5]);
      });
      game.visit("Ball", [0, 1, 7], [0, 1, 8]);
      game.steps(90);
      expect(found).toEqual([[0, 1, 8]]);
      expect(types(game)).toEqual(["goal.scored", "goal.score.added", "score.changed"]);
      expect(game.field.position("Ball")).toEqual([5, 1, 5]);
    });

    test("request a reset, which goes ahead by the next step in place of the goal's", () => {
      const game = open({ ...kickOff, Net: net() });
      game.field.bus.on("goal.scored", () =>
        game.field.bus.emit("ballReset.request", { position: [4, 4, 4] }),
      );
      game.visit("Ball", [0, 1, 8]);
      game.steps();
      expect(game.payloads("ballReset.performed").at(-1)).toMatchObject({
        reason: "request",
        position: [4, 4, 4],
        totalResets: 1,
      });
    });
  },
);

describe("the bus", () => {
  test("makes an event emitted by a listener wait its turn", () => {
    const game = headless({ Ball: ball([0, 1, 8]), Net: net() });
    game.field.bus.on("goal.scored", () => game.field.bus.emit("goal.reset"));
    game.steps();
    expect(types(game)).toEqual(["goal.scored", "goal.score.added", "goal.reset"]);
  });

  test("gives each listener a payload of its own", () => {
    const { field, payloads } = headless({ Score: score() });
    field.bus.on("score.changed", (payload) => (payload.allScores.Red = 99));
    field.bus.emit("score.add", { ownerEntity: "Red" });
    expect(payloads("score.changed")).toEqual([
      { ownerEntity: "Red", score: 1, delta: 1, allScores: { Red: 1 } },
    ]);
    expect(field.scores()).toEqual({ Red: 1 });
  });

  test("stops calling a listener that is unsubscribed, even in mid-delivery, or was for once", () => {
    const { field } = headless({});
    const [once, dropped] = [vi.fn(), vi.fn()];
    field.bus.once("goal.reset", () => once(stop()));
    const stop = field.bus.on("goal.reset", dropped);
    field.bus.emit("goal.reset");
    field.bus.emit("goal.reset");
    expect([once.mock.calls.length, dropped.mock.calls.length]).toEqual([1, 0]);
  });

  test("completes events$ when the playfield is disposed", () => {
    const { field } = headless({});
    const complete = vi.fn();
    field.bus.events$.subscribe({ complete });
    field[Symbol.dispose]();
    field.bus.events$.subscribe({ complete });
    expect(complete).toHaveBeenCalledTimes(2);
  });

  test("sends what a listener throws or rejects to onError, and carries on", async () => {
    const { field, steps, errors, count } = headless({
      Ball: ball([0, 1, 8]),
      Net: net(),
      Score: score(),
    });
    field.bus.on("goal.scored", () => JSON.parse("{"));
    field.bus.on("goal.scored", () => Promise.reject(new Error("later")));
    steps();
    await Promise.resolve();
    expect(errors.splice(0)).toEqual([expect.any(SyntaxError), new Error("later")]);
    expect([count("goal.scored"), field.scores()]).toEqual([1, { Player: 1 }]);
  });

  test("survives an events$ subscriber that throws, which rxjs reports itself", async () => {
    const reported = new Promise((resolve) => (config.onUnhandledError = resolve));
    const { field, steps } = headless({ Ball: ball([0, 1, 8]), Net: net(), Score: score() });
    const subscription = field.bus.events$.subscribe(() => {
      subscription.unsubscribe();
      throw new Error("mine");
    });
    steps();
    expect(await reported).toEqual(new Error("mine"));
    config.onUnhandledError = null;
    expect(field.scores()).toEqual({ Player: 1 });
  });

  test("logs by default, and when onError itself throws", () => {
    using logged = vi.spyOn(console, "error").mockImplementation(() => {});
    for (const onError of [undefined, () => JSON.parse("{")]) {
      const { field } = headless({}, { onError });
      field.bus.on("goal.reset", () => JSON.parse("}"));
      field.bus.emit("goal.reset");
    }
    expect(logged).toHaveBeenCalledTimes(2);
  });

  test.each([1, 2])(
    "stops listeners that each feed the other %d events, with no points lost",
    (fanOut) => {
      const { field, errors, count } = headless({ Score: score() });
      const add = () => field.bus.emit("score.add", { ownerEntity: "Red" });
      const stop = field.bus.on("score.changed", () => Array.from({ length: fanOut }, add));
      add();
      expect(errors.splice(0)).toEqual([
        expect.objectContaining({ message: expect.stringContaining("feeding each other") }),
      ]);
      stop();
      add();
      expect(field.scores()).toEqual({ Red: count("score.add") });
    },
  );

  test.each([
    ["score.add", { ownerEntity: "Red", points: NaN }, "points is NaN"],
    ["score.add", { ownerEntity: "Red", points: "5" }, "Write 5 without quotes"],
    ["score.add", { points: 5 }, "ownerEntity is missing"],
    ["score.add", null, "must be an object"],
    ["goal.score.added", { ownerEntity: "Red", points: Infinity }, "points is Infinity"],
    ["ballReset.request", { position: [1, 2] }, "must be three finite numbers"],
    ["ballReset.request", { entityID: "Other" }, 'Did you mean "entityId"?'],
    ["ballreset.request", {}, 'Did you mean "ballReset.request"?'],
    ["meshprimitive.created", { entityId: "Ball" }, "handle is missing"],
  ])("reports and ignores %s with %j", (type, payload, cause) => {
    const { field, steps, events, warnings } = headless(kickOff);
    field.bus.emit(type, payload);
    steps(2);
    expect(warnings).toEqual([expect.stringContaining(cause)]);
    expect([events, field.scores()]).toEqual([[], {}]);
  });

  test("warns of a request for a ball that has no BallReset", () => {
    const { field, warnings } = headless(kickOff);
    field.bus.emit("ballReset.request", { entityId: "ball" });
    expect(warnings).toEqual([expect.stringContaining('Did you mean "Ball"?')]);
  });

  test("keeps a score finite", () => {
    const { field } = headless({ Score: score() });
    for (const points of [1e308, 1e308])
      field.bus.emit("score.add", { ownerEntity: "Red", points });
    expect(field.scores()).toEqual({ Red: Number.MAX_SAFE_INTEGER });
  });
});

test("frames drive steps until the playfield is disposed, and a bad one goes to onError", () => {
  const frames = new Subject();
  const { field, errors } = headless({}, { frames });
  for (const dt of [0.25, NaN, 0.5]) frames.next(dt);
  expect(field.time).toBe(0.75);
  expect(errors.splice(0)).toHaveLength(1);
  field.dispose();
  expect(frames.observed).toBe(false);
});
