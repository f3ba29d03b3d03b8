import type { Brush } from "../../looks/paint.ts";
import { box, mirror, type Path } from "../bodies.ts";
import type { Point } from "../game.ts";
import { APRON, OUTLINE } from "./layout.ts";

const HORIZON = -2.6;

/** A sunset over a grid, with a pool of light under each of the bumpers. */
export function paintTable(brush: Brush, bumpers: { at: Point; color: string }[]): void {
  brush.within(OUTLINE, () => {
    brush.wash(brush.fade(11, HORIZON, "#0d1038", "#1c1458", "#3d1670", "#8d1f7c"));
    for (let star = 0; star < 150; star++) {
      const at: Point = [((star * 7.31) % 11) - 5, 11 - ((star * star * 0.377) % 10)];
      brush.circle(at, 0.012 + (star % 4) * 0.008, "#ffffffa0");
    }
    paintSun(brush);
    paintGrid(brush);
    for (const { at, color } of bumpers) {
      brush.pool(at, 1.7, `${color}70`);
    }
    brush.path(box(5, -12, 7, 5.5), "#0b0d2a");
    for (let z = -7; z < 5; z += 1.2) brush.path(chevron([5.55, z], 0.22), "#29e0ff70", 0.07);
    for (const side of [APRON, mirror(APRON)]) brush.path(side, "#12102e");
    brush.text("playfield", [3.2, -10.6], 0.66, "#8f86d8");
    brush.pool([0, -11.4], 2.4, "#ff2e63a0");
  });
}

function paintSun(brush: Brush): void {
  const center: Point = [0, HORIZON + 1.1];
  brush.pool(center, 6, "#ff4f9a70");
  brush.circle(center, 2.7, brush.fade(1.2, HORIZON, "#ffc857", "#ff7a59", "#f22f8f"));
  for (let stripe = 0; stripe < 5; stripe++) {
    const z = HORIZON + 0.15 + stripe * 0.45;
    brush.path(box(-2.75, z, 2.75, z + 0.2 - stripe * 0.035), "#8a2280");
  }
  const peaks = [0.2, 1.5, 0.8, 1.2, 0.35, 0.6, 0].map((height, index): Point => [
    -5.2 + index * 0.6,
    HORIZON + height,
  ]);
  const range: Path = [[-5.2, HORIZON], ...peaks];
  for (const side of [range, mirror(range)]) {
    brush.path(side, "#1d1052");
    brush.path(side, "#b45cff", 0.035);
  }
}

function paintGrid(brush: Brush): void {
  const ground = box(-6, -12, 7, HORIZON);
  brush.within(ground, () => {
    brush.wash(brush.fade(HORIZON, -11, "#2b1064", "#130f40", "#0b0d2c"));
    const ink = brush.fade(HORIZON, -11, "#ff4fd0c0", "#8a5cff60", "#29e0ff30");
    for (let line = -12; line <= 12; line++) {
      brush.path(
        [
          [line * 0.45, HORIZON],
          [line * 2.2, -12],
        ],
        ink,
        0.03,
      );
      const z = HORIZON - 0.09 * line * line;
      brush.path(
        [
          [-6, z],
          [7, z],
        ],
        ink,
        0.03,
      );
    }
  });
}

export const chevron = ([x, z]: Point, size: number): Path => [
  [x - size, z - size / 2],
  [x, z + size / 2],
  [x + size, z - size / 2],
];
