// A shape, ready to be tested. Boxes, spheres and cylinders are all one thing here: the points
// between `min` and `max` that are also within `radius` of `center`, measured along the axes that
// `round` keeps. Each is convex, so a straight path enters and leaves it at most once.
//
// Points are given with the `origin` that the shape is relative to, so that many zones can share
// one region, and a zone can move without a new one.
import {
  blankVec3,
  briefVec3,
  distance,
  lengthOf,
  setVec3,
  unsigned,
  type Vec3,
} from "../../machines/vec3.ts";
import { AXIS_ACROSS, axisOf, type Direction, type Shape } from "../../machines/zones.ts";
import { blankSphere, CAUTION, type Side, type Sphere } from "./search.ts";

export const WORLD_ORIGIN: Vec3 = setVec3(blankVec3(), 0, 0, 0);

/** The part of a path inside a region, as fractions of the path. There is none if enter > leave. */
export interface Span {
  enter: number;
  leave: number;
}

const span: Span = { enter: NaN, leave: NaN };
const sphere = blankSphere();
const filled = (value: number): Vec3 => setVec3(blankVec3(), value, value, value);

export class Region {
  readonly min = filled(-Infinity);
  readonly max = filled(Infinity);
  readonly center = filled(0);
  /** 1 for each axis along which `radius` is measured, else 0. */
  readonly round = filled(0);
  readonly radius: number = Infinity;
  /** All of it is within `reach` of `center`, along the axes that `bounded` keeps. */
  readonly reach: number;
  readonly bounded = filled(1);
  /** It has no flat face. */
  readonly isAllRound: boolean = false;
  readonly shape: Shape;

  constructor(shape: Shape) {
    this.shape = shape;
    if (shape.kind === "box") {
      setVec3(this.min, ...shape.min);
      setVec3(this.max, ...shape.max);
      for (let axis = 0; axis < 3; axis++) {
        this.center[axis] = shape.min[axis] / 2 + shape.max[axis] / 2;
      }
      this.reach = distance(this.center, this.max);
      return;
    }
    setVec3(this.center, ...shape.center);
    this.round.fill(1);
    this.radius = this.reach = shape.radius;
    if (shape.kind === "cylinder") {
      const across = AXIS_ACROSS[shape.plane];
      this.round[across] = this.bounded[across] = 0;
      this.min[across] = shape.low ?? -Infinity;
      this.max[across] = shape.high ?? Infinity;
    }
    this.isAllRound = ![...this.min, ...this.max].some(Number.isFinite);
  }

  /** How far inside a point is. Outside it is negative, and never more than the way in. */
  depth(point: Vec3, origin: Vec3): number {
    const { center, round } = this;
    const radial = lengthOf(
      (point[0] - origin[0] - center[0]) * round[0],
      (point[1] - origin[1] - center[1]) * round[1],
      (point[2] - origin[2] - center[2]) * round[2],
    );
    let depth = this.radius - radial;
    if (this.isAllRound) return depth;
    for (let axis = 0; axis < 3; axis++) {
      const at = point[axis] - origin[axis];
      depth = Math.min(depth, at - this.min[axis], this.max[axis] - at);
    }
    return depth;
  }

  /** Clips a path to the region. The result is overwritten by the next call. */
  clip(from: Vec3, to: Vec3, origin: Vec3, radius = this.radius): Span {
    let enter = 0;
    let leave = 1;
    // The path meets the round side where a·t² + 2b·t + c = 0.
    let a = 0;
    let b = 0;
    let c = 0;
    for (let axis = 0; axis < 3; axis++) {
      const start = from[axis] - origin[axis];
      const step = to[axis] - from[axis];
      if (step !== 0) {
        enter = Math.max(enter, this.#timeToFace(axis, start, step));
        leave = Math.min(leave, ((step > 0 ? this.max : this.min)[axis] - start) / step);
      } else if (start < this.min[axis] || start > this.max[axis]) {
        leave = -1;
      }
      if (this.round[axis] === 0) continue;
      const offset = start - this.center[axis];
      a += step * step;
      b += offset * step;
      c += offset * offset;
    }
    if (radius < Infinity) {
      c -= radius * radius;
      const discriminant = b * b - a * c;
      if (a === 0 ? c > 0 : discriminant < 0) {
        leave = -1;
      } else if (a > 0) {
        const root = Math.sqrt(discriminant);
        enter = Math.max(enter, (-b - root) / a);
        leave = Math.min(leave, (-b + root) / a);
      }
    }
    span.enter = enter;
    span.leave = leave;
    return span;
  }

  /** The fraction of a path at which it comes nearest to the centre. */
  nearest(from: Vec3, to: Vec3, origin: Vec3): number {
    let along = 0;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const step = (to[axis] - from[axis]) * this.bounded[axis];
      along += (origin[axis] + this.center[axis] - from[axis]) * step;
      squared += step * step;
    }
    return squared > 0 ? Math.max(0, Math.min(1, along / squared)) : 1;
  }

  /** Away from the centre, through `point`. Dead centre has no such way, so any will do. */
  radialNormal(point: Vec3, origin: Vec3): Vec3 {
    const normal = briefVec3();
    for (let axis = 0; axis < 3; axis++) {
      normal[axis] = (point[axis] - origin[axis] - this.center[axis]) * this.round[axis];
    }
    return toUnit(normal) ?? (this.round[0] ? [1, 0, 0] : [0, 1, 0]);
  }

  /** Out of the faces that a path meets at `time`: one, several at an edge, or none. */
  faceNormal(from: Vec3, to: Vec3, origin: Vec3, time: number): Vec3 {
    const normal = setVec3(briefVec3(), 0, 0, 0);
    for (let axis = 0; axis < 3; axis++) {
      const step = to[axis] - from[axis];
      const meets = this.#timeToFace(axis, from[axis] - origin[axis], step);
      if (step !== 0 && Math.abs(meets - time) < 1e-9) normal[axis] = -Math.sign(step);
    }
    return toUnit(normal) ?? normal;
  }

  /** An all-round region as a landmark, with a margin to one side. The next call overwrites it. */
  landmark(origin: Vec3, side: Side): Sphere {
    const { center, round } = this;
    const x = origin[0] + center[0];
    const y = origin[1] + center[1];
    const z = origin[2] + center[2];
    sphere.x = round[0] ? x : NaN;
    sphere.y = round[1] ? y : NaN;
    sphere.z = round[2] ? z : NaN;
    const margin = this.radius * (1 - CAUTION) + 1e-12 * lengthOf(x, y, z);
    sphere.radius = Math.max(0, this.radius + side * margin);
    return sphere;
  }

  /** This box with one face moved inward. A box too thin for that becomes a sheet at the face. */
  inset(direction: Direction, by: number): Region {
    const { axis, sign } = axisOf(direction);
    const [min, max]: Vec3[] = [[...this.min], [...this.max]];
    if (sign > 0) max[axis] = Math.max(max[axis], (min[axis] += by));
    else min[axis] = Math.min(min[axis], (max[axis] -= by));
    return new Region({ kind: "box", min, max });
  }

  #timeToFace(axis: number, start: number, step: number): number {
    return ((step > 0 ? this.min : this.max)[axis] - start) / step;
  }
}

function toUnit(vector: Vec3): Vec3 | undefined {
  const length = lengthOf(vector[0], vector[1], vector[2]);
  if (!(length > 0 && length < Infinity)) return undefined;
  for (let axis = 0; axis < 3; axis++) vector[axis] = unsigned(vector[axis] / length);
  return vector;
}

const SHARED_REGIONS = 512;
const shared = new Map<string, Region>();

/** Equal shapes get the same region, which keeps ten thousand bumpers small and in cache. */
export function regionOf(shape: Shape): Region {
  const key = JSON.stringify(shape);
  let region = shared.get(key);
  if (!region) {
    if (shared.size >= SHARED_REGIONS) shared.clear();
    shared.set(key, (region = new Region(shape)));
  }
  return region;
}
