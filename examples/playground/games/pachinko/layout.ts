import { mirror, type Path, type Walls } from "../bodies.ts";
import type { Point } from "../game.ts";

export const BALLS = 200;
export const BALL_DIAMETER = 0.3;
/** Half the board's width, and the height that balls are poured from. */
export const SIDE = 6.3;
export const SPOUT = 14.7;

/** A ball's place in the rack above the board. */
export const slotOf = (index: number): Point => [
  ((index % 40) - 19.5) * 0.308,
  16.1 + Math.floor(index / 40) * 0.33,
];

const side: Path = [
  [SIDE, -0.4],
  [SIDE, 15.5],
];
/** These throw balls back in, which would otherwise run down the side and miss every pin. */
const fins = [3.7, 7.9, 12.1].map((y): Path => [
  [SIDE, y + 0.5],
  [SIDE - 0.55, y],
]);
export const FRAME = [side, ...fins].flatMap((path) => [path, mirror(path)]);

export const DIVIDERS = [-4.5, -2.7, -0.9, 0.9, 2.7, 4.5].map((x): Path => [
  [x, -0.4],
  [x, 1.5],
]);

export const CUP: Path = [
  [-0.5, 7.1],
  [-0.4, 6.2],
  [0.4, 6.2],
  [0.5, 7.1],
];

export const WALLS: Walls = {
  paths: [...FRAME, ...DIVIDERS, CUP],
  thickness: 0.14,
  reach: 0.5,
  upright: true,
};

/** Staggered rows of pins, but for those that `isClear` refuses. */
export function pinsWhere(isClear: (pin: Point) => boolean): Walls {
  const pins = Array.from({ length: 16 }, (_, row) =>
    Array.from({ length: 13 - (row % 2) }, (_, column): Point => [
      (column - 6 + (row % 2) / 2) * 0.87,
      2.4 + row * 0.74,
    ]),
  );
  const isByCup = ([x, y]: Point) => Math.abs(x) < 1.1 && y > 5.6 && y < 7.7;
  const kept = pins.flat().filter((pin) => !isByCup(pin) && isClear(pin));
  return { ...WALLS, paths: kept.map((pin) => [pin]), thickness: 0.13 };
}
