/** A point or direction in world space. */
export type Vec3 = [x: number, y: number, z: number];

/** A vector as callers may write it. Babylon's `Vector3` is one. */
export type VectorLike =
  | readonly number[]
  | { readonly x: number; readonly y: number; readonly z: number };

/** A fresh `[x, y, z]`, or undefined unless `value` holds three numbers. */
export function toVec3(value: unknown): Vec3 | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  const isList = Array.isArray(value);
  if (isList && value.length !== 3) return undefined;
  const named = value as Record<string, unknown>;
  const x: unknown = isList ? value[0] : named.x;
  const y: unknown = isList ? value[1] : named.y;
  const z: unknown = isList ? value[2] : named.z;
  if (typeof x !== "number" || typeof y !== "number" || typeof z !== "number") return undefined;
  return [unsigned(x), unsigned(y), unsigned(z)];
}

/** Turns -0 into 0, as a trip through JSON would. */
export function unsigned(value: number): number {
  return value + 0;
}

export function isFiniteVec3(vector: Vec3): boolean {
  return Number.isFinite(vector[0]) && Number.isFinite(vector[1]) && Number.isFinite(vector[2]);
}

/** `Math.hypot` would be shorter, but engines round it differently, and replays cross engines. */
export function lengthOf(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}

export function distance(a: Vec3, b: Vec3): number {
  return lengthOf(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

/** A vector to be written into. Starting from NaN keeps it an array of doubles for good. */
export function blankVec3(): Vec3 {
  return [NaN, NaN, NaN];
}

/**
 * The same, for one that is soon dropped. V8 learns from each literal how long its arrays live, and
 * after a large scene's loading it puts those of `blankVec3` straight into its slow, old space.
 */
export function briefVec3(): Vec3 {
  return [NaN, NaN, NaN];
}

export function setVec3(target: Vec3, x: number, y: number, z: number): Vec3 {
  target[0] = x;
  target[1] = y;
  target[2] = z;
  return target;
}
