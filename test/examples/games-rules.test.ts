import { describe, expect, test } from "vitest";
import { openTable } from "./games.ts";

const touch = (from, at = from) => ({ from, at });

function playUntil(game, isDone, held) {
  for (let turn = 0; turn < 2000 && !isDone(); turn++) game.play(0.25, held?.(turn));
  expect(isDone()).toBeTruthy();
}

describe("pinball", () => {
  test("the ball waits for the plunger, and a game with no flipping ends after three balls", () => {
    using game = openTable("pinball");
    game.play(10, {});
    expect(game.field.scores()).toEqual({ Player: 0 });
    playUntil(
      game,
      () => game.table.play.result(),
      (turn) => ({ keys: turn % 4 ? ["Space"] : [] }),
    );
    expect(game.said.filter((words) => /^Ball \d/.test(words))).toEqual(["Ball 2", "Ball 3"]);
    expect(game.state.live).toEqual([]);
  });

  test.for([-1, 1])(
    "a touch on side %i holds the ball, and then shoots it up the table",
    (side) => {
      using game = openTable("pinball");
      game.play(1, {});
      const held = { touches: [touch([side * 3, 0])] };
      game.field.teleport("Ball 1", [side * 2.6, 0.3, -7]);
      game.play(6, held);
      expect(game.field.position("Ball 1")[2]).toBeCloseTo(-7.6, 0);
      while (game.field.position("Ball 1")[0] * side > 1.1) game.play(1 / 60, {});
      game.play(0.4, held);
      expect(game.field.position("Ball 1")[2]).toBeGreaterThan(-2);
    },
  );
});

describe("football", () => {
  test("the computer beats a player who stands still, and stops at five", () => {
    using game = openTable("football");
    playUntil(
      game,
      () => game.table.play.result(),
      () => ({}),
    );
    game.play(20, {});
    expect(game.table.play.result()).toBe("Red wins");
    expect(game.field.scores().Red).toBe(5);
  });

  test.for([
    ["keys", { keys: ["KeyW", "ArrowDown"] }],
    ["touches", { touches: [touch([5, 0], [6, -6]), touch([-5, 0], [-6, 6])] }],
    ["keys on a turned pitch", { keys: ["KeyA", "ArrowRight"], up: [1, 0] }],
  ])("two players have their own %s", ([, held]) => {
    using game = openTable("football");
    game.play(1, { players: 2, ...held });
    expect(game.field.position("Blue")[2]).toBeGreaterThan(5);
    expect(game.field.position("Red")[2]).toBeLessThan(-5);
  });
});

describe("pachinko", () => {
  test("all 200 balls are back in their places when the time is up", () => {
    using game = openTable("pachinko");
    const ids = Array.from({ length: 200 }, (_, index) => `Ball ${index + 1}`);
    const rack = ids.map((id) => game.field.position(id));
    Object.assign(game.state, { timeLeft: 5, fever: 200 });
    playUntil(
      game,
      () => game.table.play.result(),
      () => ({ keys: ["Space"] }),
    );
    expect(game.payloads("ballReset.performed").length).toBeGreaterThanOrEqual(200);
    expect(ids.map((id) => game.field.position(id))).toEqual(rack);
  });

  test("after a restore, the balls that were falling fall again and the others stay", () => {
    using game = openTable("pachinko");
    game.play(2);
    const saved = JSON.parse(JSON.stringify(game.table.save()));
    const { falling } = saved.state;
    game.play(15);
    game.table.restore(saved);
    game.events.length = 0;
    game.play(20, {});
    const back = game.payloads("ballReset.performed").map(({ entityId }) => entityId);
    expect(falling.length).toBeGreaterThan(10);
    expect(back.toSorted()).toEqual(falling.toSorted());
  });
});

test.for([
  ["goal", "goal.ball.reset"],
  ["bumper", "bumper.hit"],
  ["ball-reset", "ballReset.performed"],
])("the starter scene %s gives %s again and again, and no warning", ([name, type]) => {
  using game = openTable(name);
  game.play(20);
  expect(game.payloads(type).length).toBeGreaterThan(3);
  expect(game.complaints).toEqual([]);
});
