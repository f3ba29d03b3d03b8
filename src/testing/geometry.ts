// Where a ball must go to enter or leave a zone, and what it meets on the way.
import { regionOf, WORLD_ORIGIN, type Region } from "../actors/space/region.ts";
import type { Vec3 } from "../machines/vec3.ts";
import { axisOf, type Direction, type PathZone, type SampleZone } from "../machines/zones.ts";
import type { TestBall } from "./subject.ts";

const DIRECTIONS: Direction[] = ["+x", "-x", "+y", "-y", "+z", "-z"];

/** A way through a surface: two points close together, one on each side. */
export interface Door {
  /** The way that a ball goes to come in. */
  direction: Direction;
  outside: Vec3;
  inside: Vec3;
}

export function regionFor({ shape, inset }: PathZone, { diameter }: TestBall): Region {
  return inset ? regionOf(shape).inset(inset, diameter / 2) : regionOf(shape);
}

/** Whether a ball that has entered a zone is still in it at `point`. */
export function keeps(zone: PathZone, ball: TestBall, point: Vec3, origin: Vec3): boolean {
  const isHeld = zone.release !== undefined && regionOf(zone.release).depth(point, origin) > 0;
  return isHeld || regionFor(zone, ball).depth(point, origin) >= 0;
}

/** The sample zones that hold at `point`, bar those that depend on time. */
export function holdingAt(zones: SampleZone[], point: Vec3): SampleZone[] {
  return zones.filter(
    (zone) =>
      "shape" in zone && regionOf(zone.shape).depth(point, WORLD_ORIGIN) >= 0 !== !!zone.outside,
  );
}

/** Doors on every side of a region, those in the middle of a side first. */
export function doorsOf(region: Region, origin: Vec3, ball: TestBall): Door[] {
  const { min, max, center, round, radius } = region;

  /** Places to try along an axis that the ball does not travel on. */
  function stations(axis: number): number[] {
    if (round[axis]) return [center[axis]];
    const [low, high] = [min[axis], max[axis]];
    const margin = Math.min(ball.diameter / 2, (high - low) / 2);
    const wishes = [center[axis], ball.start[axis] - origin[axis], low, high];
    const inside = wishes.map((wish) => Math.max(low + margin, Math.min(high - margin, wish)));
    return [...new Set(inside.filter(Number.isFinite))];
  }

  return DIRECTIONS.flatMap((direction) => {
    const { axis, sign } = axisOf(direction);
    if (radius < Infinity && !round[axis]) return [];
    const surface = round[axis] ? center[axis] - sign * radius : (sign > 0 ? min : max)[axis];
    const depth = round[axis] ? radius : (max[axis] - min[axis]) / 2;
    // Small, to fit a goal that touches the bounds, yet clear of a renderer's 32-bit rounding.
    const gap = Math.max(
      Math.min(ball.diameter / 8, depth || Infinity),
      Math.abs(surface + origin[axis]) * 1e-6,
    );
    const [second, third] = [(axis + 1) % 3, (axis + 2) % 3];
    return stations(second).flatMap((u) =>
      stations(third).map((v) => {
        const at = (along: number): Vec3 => {
          const point: Vec3 = [...origin];
          point[axis] += along;
          point[second] += u;
          point[third] += v;
          return point;
        };
        const inside = at(surface + sign * Math.min(gap, depth));
        return { direction, outside: at(surface - sign * gap), inside };
      }),
    );
  });
}

/** Points just beyond the reach of a zone. */
export function exitsOf(zone: PathZone, origin: Vec3, ball: TestBall): Vec3[] {
  return [regionFor(zone, ball), ...(zone.release ? [regionOf(zone.release)] : [])]
    .flatMap((region) => doorsOf(region, origin, ball).map(({ outside }) => outside))
    .filter((point) => !keeps(zone, ball, point, origin));
}

/** The items in order of cost, and otherwise as they came. */
export function cheapestFirst<Item>(items: Item[], cost: (item: Item) => number): Item[] {
  return items
    .map((item) => ({ item, price: cost(item) }))
    .sort((a, b) => a.price - b.price)
    .map(({ item }) => item);
}

/** The best door on each side, and the best side first. */
export function bestDoors(doors: Door[], cost: (door: Door) => number): Door[] {
  const sides = Map.groupBy(cheapestFirst(doors, cost), ({ direction }) => direction);
  return Array.from(sides.values(), ([best]) => best);
}
