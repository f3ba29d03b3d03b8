import { lengthOf, type Vec3 } from "../../machines/vec3.ts";

/** Keeps a ball from trusting the very last of a distance, which rounding may have overstated. */
export const CAUTION = 0.999;

/** A sphere that a ball must stay out of, or in. Distance is measured along the `axes` that are 1. */
export class Landmark {
  x = NaN;
  y = NaN;
  z = NaN;
  radius = NaN;
  axes: Vec3 = [NaN, NaN, NaN];
  isAround = false;

  /** How far a point is from the surface. It is negative on the wrong side. */
  gap(point: Vec3): number {
    const { axes } = this;
    const x = (point[0] - this.x) * axes[0];
    const y = (point[1] - this.y) * axes[1];
    const z = (point[2] - this.z) * axes[2];
    const beyond = lengthOf(x, y, z) - this.radius;
    return this.isAround ? -beyond : beyond;
  }
}

/** What a ball knows of its surroundings. Numbers travel in here because V8 would box results. */
export interface Surroundings {
  /** How far it can travel before anything but the landmark could matter. */
  slack: number;
  /** How far it can travel before the landmark could. It is infinite when there is none. */
  leash: number;
  readonly landmark: Landmark;
}

/** A search along a path, on behalf of whoever stands at its end. */
export interface Search<Item> {
  /** Gets the items that the path may touch. */
  readonly near: Item[];
  /** Items to leave out. */
  ignored: readonly Item[];
}
