// The fixtures were saved by the first release. Neither they nor these expectations ever change.
import { readFileSync } from "node:fs";
import { parseScene, replay } from "playfield";
import { describe, expect, test } from "vitest";
import { adapters } from "../support/game.ts";

const read = (name) =>
  readFileSync(new URL(`../fixtures/version-1/${name}.json`, import.meta.url), "utf8");

describe.each(Object.entries(adapters))("with the %s adapter, version 1's", (_name, open) => {
  test("scene plays", () => {
    const { field, visit } = open(parseScene(read("scene")));
    visit("Ball", [0, 1, 7], [0, 1, 8.2], [4, 1, 0]);
    expect(field.scores()).toEqual({ Player: 106 });
  });

  test("snapshot goes on where it left off", () => {
    const { field, steps, visit, events, payloads } = open(parseScene(read("scene")));
    field.restore(JSON.parse(read("snapshot")));
    expect([field.has("Gone"), field.has("Late")]).toEqual([false, true]);
    steps(28);
    expect(events).toEqual([]);
    steps(2);
    expect(payloads("ballReset.performed")).toMatchObject([
      { entityId: "Two", position: [0, 3, 0], reason: "request", totalResets: 2 },
      { entityId: "Ball", position: [0, 1, 0], reason: "goal", totalResets: 1 },
    ]);
    // The goal is still cooling down for this ball, and the bumper was tuned to 7 points.
    visit("Ball", [0, 1, 7], [0, 1, 8.2], [4, 1, 0]);
    expect(field.scores()).toEqual({ Player: 113 });
  });
});

test("version 1's recording replays", () => {
  const events = replay(JSON.parse(read("recording")));
  expect(events.map(({ type, payload }) => [type, payload])).toMatchObject([
    [
      "ballReset.performed",
      { reason: "centerHole", position: [-8.953527701881931, 1, -9.999892015692351] },
    ],
    ["ballReset.request", { entityId: "Two" }],
    ["goal.scored", { goalEntityId: "Net", triggerEntityId: "Ball", totalScores: 1 }],
    ["goal.score.added", { ownerEntity: "Player", points: 1 }],
    ["score.changed", { score: 6 }],
    ["bumper.hit", { bumperId: "Pop", ballId: "Two", position: [5, 1, 0], normal: [1, 0, 0] }],
    ["score.add", { points: 100 }],
    ["score.changed", { score: 106 }],
  ]);
});
