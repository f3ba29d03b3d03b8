import ballResetScene from "../../../scenes/ball-reset.json?raw";
import bumperScene from "../../../scenes/bumper.json?raw";
import goalScene from "../../../scenes/goal.json?raw";
import type { Look } from "../looks/look.ts";
import { football } from "./football/game.ts";
import { footballLook } from "./football/look.ts";
import footballScene from "./football/scene.json?raw";
import type { Game } from "./game.ts";
import { pachinko } from "./pachinko/game.ts";
import { pachinkoLook } from "./pachinko/look.ts";
import pachinkoScene from "./pachinko/scene.json?raw";
import { pinball } from "./pinball/game.ts";
import { pinballLook } from "./pinball/look.ts";
import pinballScene from "./pinball/scene.json?raw";
import { sandbox } from "./sandbox/game.ts";
import { sandboxLook } from "./sandbox/look.ts";

/** The text of each scene file that the page links to, by the link's fragment. */
export const sceneFiles = new Map([
  ["pinball", pinballScene],
  ["football", footballScene],
  ["pachinko", pachinkoScene],
  ["goal", goalScene],
  ["bumper", bumperScene],
  ["ball-reset", ballResetScene],
]);

/** A game as the page presents it. */
export interface Title {
  name: string;
  game: Game;
  look: Look;
  /** How many can play. With none, it is no game, and the visitor always has the controls. */
  players: number;
  /** The entity whose chart is shown first. */
  featured?: string;
  aim: string;
  /** Keys, and what they do. */
  keys: [string, string][];
  touch: string;
}

const titles: Title[] = [
  {
    name: "pinball",
    game: pinball,
    look: pinballLook,
    players: 1,
    featured: "Low pop",
    aim: "Hit P, L, A and Y for multiball, then shoot the warp for jackpots.",
    keys: [
      ["← →", "flip"],
      ["Space", "hold to plunge"],
    ],
    touch: "Hold to plunge. Tap left or right to flip.",
  },
  {
    name: "football",
    game: football,
    look: footballLook,
    players: 2,
    featured: "Red net",
    aim: "First to five. Kick first to win a tackle, and mind the hole.",
    keys: [
      ["W A S D Space", "Blue"],
      ["↑ ← ↓ → Enter", "Red, or Blue if alone"],
    ],
    touch: "Drag to run. You kick when you reach the ball.",
  },
  {
    name: "pachinko",
    game: pachinko,
    look: pachinkoLook,
    players: 1,
    featured: "Cup",
    aim: "Chase the lit pocket, or fill the cup for a fever of 200 balls.",
    keys: [
      ["← →", "aim"],
      ["Space", "hold to pour"],
    ],
    touch: "Hold to pour, and drag to aim.",
  },
];

const anyScene: Title = {
  name: "sandbox",
  game: sandbox,
  look: sandboxLook,
  players: 0,
  aim: "A scene file with no game code. Tune it, or drop your own here.",
  keys: [["↑ ← ↓ →", "push the ball"]],
  touch: "Hold to pull the ball.",
};

/** The game that a scene file names in its `game` key, or else the sandbox. */
export const titleFor = (file: Record<string, unknown>): Title =>
  titles.find(({ name }) => name === file.game) ?? anyScene;
