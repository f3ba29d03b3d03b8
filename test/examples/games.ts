import { readFileSync } from "node:fs";
import { parseScene } from "playfield";
import { football } from "../../examples/playground/games/football/game.ts";
import { pachinko } from "../../examples/playground/games/pachinko/game.ts";
import { pinball } from "../../examples/playground/games/pinball/game.ts";
import { sandbox } from "../../examples/playground/games/sandbox/game.ts";
import { Table } from "../../examples/playground/games/table.ts";
import { createStage, havok } from "../support/havok.ts";

const GAMES = { pinball, football, pachinko };
/** As on a screen of 60 Hz, one of 144 Hz, and a slow phone. */
const FRAMES = [1 / 60, 1 / 144, 1 / 24];

/** One of the playground's games, or a starter scene, with no screen. */
export function openTable(name) {
  const path =
    name in GAMES ? `examples/playground/games/${name}/scene.json` : `scenes/${name}.json`;
  const file = parseScene(readFileSync(new URL(`../../${path}`, import.meta.url), "utf8"));
  const stage = createStage();
  const complaints = [];
  const complain = (what) => complaints.push(what);
  const game = GAMES[name] ?? sandbox;
  const table = new Table(stage.scene, {
    havok,
    file,
    game,
    onWarning: complain,
    onError: complain,
  });
  const { field } = table;
  const events = [];
  const said = [];
  field.bus.events$.subscribe((event) => events.push(event));
  table.announcements$.subscribe((words) => said.push(words));

  return {
    table,
    field,
    state: table.play.state,
    complaints,
    events,
    said,
    payloads: (type) => events.filter((event) => event.type === type).map(({ payload }) => payload),
    /** Plays for some seconds: with the controls that are `held`, or else by itself. */
    play(seconds, held) {
      const input = held && {
        players: 1,
        touches: [],
        up: [0, 1],
        ...held,
        keys: new Set(held.keys),
      };
      const frame = FRAMES[Math.floor(field.time / 20) % FRAMES.length];
      for (let left = Math.round(seconds / frame); left > 0; left--) table.advance(frame, input);
    },
    [Symbol.dispose]: stage[Symbol.dispose],
  };
}
