import type { Vec3 } from "./vec3.ts";

type Plane = "xz" | "xy" | "yz";
export type Direction = "+x" | "-x" | "+y" | "-y" | "+z" | "-z";

/** The index of the axis that stands across each plane. */
export const AXIS_ACROSS = { yz: 0, xz: 1, xy: 2 } as const;

export function axisOf(direction: Direction): { axis: number; sign: number } {
  return { axis: "xyz".indexOf(direction[1]), sign: direction[0] === "+" ? 1 : -1 };
}

/** A convex part of space. Its surface belongs to it. */
export type Shape =
  | { kind: "box"; min: Vec3; max: Vec3 }
  | { kind: "sphere"; center: Vec3; radius: number }
  /** A circle in `plane`, drawn out across it from `low` to `high`, or without end. */
  | { kind: "cylinder"; center: Vec3; radius: number; plane: Plane; low?: number; high?: number };

/** A place that balls enter and leave along their paths. */
export interface PathZone {
  name: string;
  shape: Shape;
  /** A wider shape: a ball that has entered stays in until it reaches this one's surface. */
  release?: Shape;
  /** It watches the ball with this id, */
  ballId?: string;
  /** and every ball with this tag. */
  ballTag?: string;
  /** Moves the face of a box that a ball meets going this way inward, by the ball's radius. */
  inset?: Direction;
}

/** A condition on the entity's own ball, tested at each sample. */
export type SampleZone =
  | { name: string; shape: Shape; /** It holds outside the shape instead. */ outside?: boolean }
  /** It holds once the ball has kept within a quarter of its diameter of one spot this long. */
  | { name: string; stillFor: number };

/** A point, or a level circle, on which balls are put down. The overlay draws it. */
export interface Marker {
  name: string;
  position: Vec3;
  radius?: number;
}
