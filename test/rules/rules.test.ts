import { record, replay } from "playfield";
import { describe, expect, test } from "vitest";
import { adapters, headless } from "../support/game.ts";
import { playScript } from "../support/script.ts";
import { cases } from "./cases.ts";
import { realGames } from "./real-games.ts";

const throughJson = (value) => JSON.parse(JSON.stringify(value));

describe.each(Object.entries({ ...cases, ...realGames }))("%s", (_name, { scene, script }) => {
  test.each(Object.entries(adapters))("with the %s adapter", (_adapter, open) => {
    playScript(open(scene), script);
  });

  test("when each row goes on in a fresh playfield, restored from a snapshot", () => {
    playScript(headless(scene), script, ({ field }) => {
      const next = headless(scene);
      next.field.restore(throughJson(field.snapshot()));
      return next;
    });
  });

  test("when recorded and replayed", () => {
    const game = headless(scene);
    const heard = [];
    game.field.bus.events$.subscribe((event) => heard.push(event));
    const recorder = record(game.field);
    playScript(game, script);
    expect(replay(throughJson(recorder.stop()))).toEqual(heard);
  });
});
