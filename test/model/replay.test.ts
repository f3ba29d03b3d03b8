import * as fc from "fast-check";
import { record, replay } from "playfield";
import { expect, test } from "vitest";
import { createWithBodies } from "./bodies.ts";
import { commands, games, Player, runs, throughJson } from "./games.ts";

function expectSameReplay(player, play) {
  const recorder = record(player.field);
  player.events.length = 0;
  play();
  const onError = (error) => player.errors.push(error);
  const replayed = replay(throughJson(recorder.stop()), { onError });
  // A mesh cannot be recorded, so its id stands in for it.
  const withoutMeshes = player.events.map(({ type, payload }) => ({
    type,
    payload: "handle" in payload ? { ...payload, handle: payload.entityId } : payload,
  }));
  expect(replayed).toEqual(withoutMeshes);
  expect(player.errors).toEqual([]);
}

test("a random game, recorded from any point on, replays to the same events", async () => {
  let fromListeners = 0;
  const property = fc.property(games, commands(10), (game, warmUp) => {
    const player = new Player(game, createWithBodies).open().play(warmUp);
    expectSameReplay(player, () => player.play());
    fromListeners += player.budgets.filter((left, at) => left < game.listeners[at].times).length;
  });
  await fc.assert(property, runs(250));
  expect(fromListeners).toBeGreaterThan(100);
});

test("a recording replays through a rollback", async () => {
  const property = fc.property(games, commands(10), commands(10), (game, warmUp, detour) => {
    const player = new Player(game, createWithBodies).open();
    expectSameReplay(player, () => {
      const saved = player.play(warmUp).field.snapshot();
      player.play(detour).field.restore(saved);
      player.play();
    });
  });
  await fc.assert(property, runs(100));
});
