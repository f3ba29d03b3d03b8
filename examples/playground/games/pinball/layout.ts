import { arc, mirror, type Path, type Walls } from "../bodies.ts";
import type { Point } from "../game.ts";

/** Where a ball waits to be plunged. */
export const PLUNGER: Point = [5.55, -9.3];

/** The cabinet's inside edge, from the foot of the plunger lane round to the left. */
export const OUTLINE: Path = [[6.1, -11.4], ...arc([0.55, 5.5], 5.55, 0, 180), [-5, -11.4]];

const inlane: Path = [[4.05, -4.1], ...arc([3.05, -6.05], 1, 0, -57), [2.16, -7.86]];
const shoulder: Path = [
  [5, -0.9],
  [4.15, -2.7],
  [5, -3.1],
];
export const APRON: Path = [
  [5, -8],
  [1, -10.2],
  [1, -11.4],
  [5, -11.4],
];
/** The back of a slingshot. Its kicking face is a Bumper in the scene file. */
export const SLING: Path = [
  [3.1, -4.1],
  [3.1, -5.95],
  [2.15, -6.6],
];

export const GUIDES: Path[] = [
  ...[inlane, shoulder].flatMap((path) => [path, mirror(path)]),
  ...[-1.8, -0.6, 0.6, 1.8].map((x): Path => [
    [x, 7.5],
    [x, 8.5],
  ]),
];

export const RAILS: Path[] = [
  OUTLINE,
  [[5, -11.4], ...arc([0.55, 5.5], 4.45, 0, 30)],
  [
    [5, -9.75],
    [6.1, -9.75],
  ],
  APRON,
  mirror(APRON),
];

export const WALLS: Walls = {
  paths: [...RAILS, ...GUIDES, SLING, mirror(SLING)],
  thickness: 0.24,
  reach: 1,
};
