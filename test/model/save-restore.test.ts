import * as fc from "fast-check";

import { attachPlayfield } from "playfield/babylon";
import { NEVER } from "rxjs";
import { describe, expect, test } from "vitest";
import { stageFor } from "../support/game.ts";
import { createWithBodies } from "./bodies.ts";
import { commands, games, Player, runs, throughJson } from "./games.ts";

const cuts = fc.array(fc.nat(), { minLength: 1, maxLength: 12, size: "max" });

/** Which mesh an entity has, and whether that is shown, is for the game to save. */
const savable = (list) => list.filter(([name]) => name !== "hide" && name !== "rebind");

/** Plays a game with `interrupt` before some of its commands, and again unbroken. */
function expectSameGame(full, positions, create, interrupt) {
  const game = { ...full, commands: savable(full.commands) };
  const whole = new Player(game, create).open().play();
  const wholeScores = whole.field.scores();
  whole.field.dispose();
  const broken = new Player(game, create).open();
  const breaks = new Set(positions.map((at) => at % game.commands.length));
  for (const [index, command] of game.commands.entries()) {
    if (breaks.has(index)) interrupt(broken, throughJson(broken.field.snapshot()));
    broken.give(command);
  }
  const scores = broken.field.scores();
  broken.field.dispose();
  expect([...whole.errors, ...broken.errors]).toEqual([]);
  expect(broken.events).toEqual(whole.events);
  expect(scores).toEqual(wholeScores);
}

const creators = {
  memory: () => createWithBodies,
  Babylon() {
    const stage = stageFor();
    return (scene, options) => attachPlayfield(stage.scene, scene, { ...options, frames: NEVER });
  },
};

describe.each([
  ["memory", 150],
  ["Babylon", 80],
])("a random game on the %s adapter gives the same events as an unbroken one", (adapter, count) => {
  test("when it is moved to fresh playfields", async () => {
    const create = creators[adapter]();
    const states = new Set();
    const moveHouse = (player, saved) => {
      for (const { instances } of saved.entities) {
        for (const { actor } of instances) states.add(JSON.stringify(actor?.state));
      }
      player.open().field.restore(saved);
    };
    const property = fc.property(games, cuts, (game, at) =>
      expectSameGame(game, at, create, moveHouse),
    );
    await fc.assert(property, runs(count));
    const wanted = ["inside", "cooldown", "contact", { queued: "request" }, { queued: "goal" }];
    expect([...states]).toEqual(
      expect.arrayContaining(wanted.map((state) => JSON.stringify(state))),
    );
  });

  test("when it is rolled back from detours", async () => {
    const create = creators[adapter]();
    const property = fc.property(games, cuts, commands(10), (game, at, detour) =>
      expectSameGame(game, at, create, (player, saved) => {
        const [heard, budgets] = [player.events.length, [...player.budgets]];
        player.play(savable(detour));
        player.events.length = heard;
        player.budgets = budgets;
        player.field.restore(saved);
        expect(throughJson(player.field.snapshot())).toEqual(saved);
      }),
    );
    await fc.assert(property, runs(count));
  });
});
