import { arc, mirror, type Path, type Walls } from "../bodies.ts";

/** Half the pitch's length (along x) and width, half a goal's mouth, and the depth of its net. */
export const LENGTH = 12;
export const WIDTH = 7.5;
export const MOUTH = 2.7;
export const NET = 1.9;
export const HOLE = 1.15;
const CORNER = 3;

/** From one goal's post round to the other's. The round corners roll the ball back into play. */
const corner: Path = [[LENGTH, MOUTH], ...arc([LENGTH - CORNER, WIDTH - CORNER], CORNER, 0, 90)];
const half: Path = [...corner, [0, WIDTH]];
const far = (path: Path): Path => path.map(([x, z]) => [x, -z]);

/** The boards at the +x end. */
export const BOARDS: Path[] = [half, far(half)];

const net: Path = [
  [LENGTH, MOUTH],
  [LENGTH + NET, MOUTH],
  [LENGTH + NET, -MOUTH],
  [LENGTH, -MOUTH],
];

export const BOARD_WALLS: Walls = {
  paths: [...BOARDS, ...BOARDS.map(mirror)],
  thickness: 0.3,
  reach: 6,
};
export const NET_WALLS: Walls = { ...BOARD_WALLS, paths: [net, mirror(net)], thickness: 0.28 };
