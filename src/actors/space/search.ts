import type { Vec3 } from "../../machines/vec3.ts";

/** Keeps a ball from trusting the very last of a distance, which rounding may have overstated. */
export const CAUTION = 0.999;

export interface Sphere {
  x: number;
  y: number;
  z: number;
  radius: number;
}

/** Where a ball is to stay: 1 is outside a sphere, and -1 inside. */
export type Side = 1 | -1;

export const blankSphere = (): Sphere => ({ x: NaN, y: NaN, z: NaN, radius: NaN });

/** What is about a point. Numbers travel in here, not as results, because V8 would box those. */
export interface Surroundings {
  /** The corners of a box about it. Nothing is known of what lies beyond. */
  readonly low: Vec3;
  readonly high: Vec3;
  /** The nearest thing. It goes on for ever along the axes where its centre is NaN. */
  readonly landmark: Sphere;
  /** How far away that is, or infinite if there is none. */
  leash: number;
  /** How far away everything else in the box is, at least. */
  slack: number;
}

/** What a search along a path finds: the items that it may touch, and what is about its end. */
export interface Search<Item> extends Surroundings {
  readonly near: Item[];
  /** Items to leave out. */
  ignored: readonly Item[];
}
