// Every outline is made of two figures, a line and a circle, so any number takes two draw calls.
import type { Instance } from "../../../actors/instance.ts";
import type { Vec3 } from "../../../machines/vec3.ts";
import { AXIS_ACROSS, type Marker, type Shape } from "../../../machines/zones.ts";

/** A line from `at` to `at + u`, or a circle around `at` through `at + u` and `at + v`. */
export interface Figure {
  kind: "line" | "circle";
  at: Vec3;
  u: Vec3;
  v: Vec3;
}

export interface Stroke extends Figure {
  /** It is placed relative to the entity's mesh. */
  isCarried: boolean;
  isFaint: boolean;
}

/** Half the width of the cross that marks a point. */
const CROSS = 0.4;
/** A box without end is drawn this far out. */
const FAR = 10_000;
const AXES = [0, 1, 2];

export function strokesOf({ mechanic, props, zones, sentry }: Instance): Stroke[] {
  const isCarried = mechanic.followsMesh === true;
  const shapes = [
    ...zones.map(({ region }) => region.shape),
    ...(sentry?.zones ?? []).flatMap((zone) => ("shape" in zone ? [zone.shape] : [])),
  ];
  const releases = zones.flatMap(({ release }) => (release ? [release.shape] : []));
  const markers = mechanic.markers?.(props) ?? [];
  return [
    ...releases.flatMap(outline).map((figure) => ({ ...figure, isCarried, isFaint: true })),
    ...shapes.flatMap(outline).map((figure) => ({ ...figure, isCarried, isFaint: false })),
    ...markers.flatMap(mark).map((figure) => ({ ...figure, isCarried: false, isFaint: false })),
  ];
}

function outline(shape: Shape): Figure[] {
  if (shape.kind === "box") return edges(shape.min, shape.max);
  const { center, radius } = shape;
  if (shape.kind === "sphere") return AXES.map((across) => circle(center, radius, across));

  const across = AXIS_ACROSS[shape.plane];
  const ends = [shape.low, shape.high].filter((end) => Number.isFinite(end)) as number[];
  if (ends.length === 0) return [circle(center, radius, across)];
  const rings = ends.map((end) => circle(center.with(across, end) as Vec3, radius, across));
  // With one end only, the sides trail off toward the open one.
  const length = ends.length === 2 ? ends[1] - ends[0] : ends[0] === shape.low ? radius : -radius;
  const sides = othersThan(across).flatMap((axis) =>
    [-radius, radius].map((offset) => line(shifted(rings[0].at, axis, offset), across, length)),
  );
  return [...rings, ...sides];
}

function edges(...corners: [Vec3, Vec3]): Figure[] {
  const [min, max] = corners.map(
    (corner) => corner.map((value) => Math.max(-FAR, Math.min(FAR, value))) as Vec3,
  );
  return AXES.flatMap((axis) => {
    const [a, b] = othersThan(axis);
    const starts = [min, min.with(a, max[a])].flatMap((start) => [start, start.with(b, max[b])]);
    return starts.map((start) => line(start as Vec3, axis, max[axis] - min[axis]));
  });
}

function mark({ position, radius }: Marker): Figure[] {
  if (radius) return [circle(position, radius, AXIS_ACROSS.xz)];
  return AXES.map((axis) => line(shifted(position, axis, -CROSS), axis, 2 * CROSS));
}

function line(at: Vec3, axis: number, length: number): Figure {
  return { kind: "line", at, u: along(axis, length), v: [0, 0, 0] };
}

function circle(at: Vec3, radius: number, across: number): Figure {
  const [u, v] = othersThan(across).map((axis) => along(axis, radius));
  return { kind: "circle", at, u, v };
}

const othersThan = (axis: number): number[] => AXES.filter((other) => other !== axis);
const shifted = (point: Vec3, axis: number, by: number): Vec3 =>
  point.with(axis, point[axis] + by) as Vec3;
const along = (axis: number, length: number): Vec3 => shifted([0, 0, 0], axis, length);
