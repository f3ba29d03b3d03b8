// Lists of spheres by hash key, packed into one array of numbers. In a large scene a lookup costs
// what its cache misses cost, and this way there are two: the list's place, then the list.
//
// `pool` is cut into slots of four numbers. A list is a header slot (its length and capacity),
// then one slot for each sphere: x, y, z and radius. Keys that collide share a list.
import { lengthOf, type Vec3 } from "../../machines/vec3.ts";
import { holds } from "../lists.ts";
import type { Search, Sphere } from "./search.ts";

/** A path: its end, and its length as a radius. */
export interface Probe extends Sphere {
  axes: Vec3;
  /** From its end to its start. */
  back: Vec3;
}

/** A sphere is widened by more than 32-bit numbers lose, so that the exact test has the last word. */
const ROUNDING = 2 ** -22;

export class Buckets<Item> {
  /** Each list's header slot. Slot 0 is the empty list, which every key starts with. */
  readonly #heads: Int32Array;
  readonly #pool: Float32Array;
  /** The item of each slot. */
  readonly #items: (Item | undefined)[];
  #used = 1;

  /** `size` is a power of two. It is both the number of lists and of slots. */
  constructor(size: number) {
    this.#heads = new Int32Array(size);
    this.#pool = new Float32Array(4 * size);
    this.#items = Array.from({ length: size });
  }

  get hasRoom(): boolean {
    return this.#used < this.#items.length * 0.75;
  }

  /** False if there is no room. */
  add(key: number, item: Item, { x, y, z, radius }: Sphere): boolean {
    const heads = this.#heads;
    const pool = this.#pool;
    const items = this.#items;
    const bucket = key & (heads.length - 1);
    let head = heads[bucket];
    const length = pool[4 * head];
    if (length === pool[4 * head + 1]) {
      // A full list moves to the end, with room to grow. Its old place is lost until a rebuild.
      const capacity = 2 * length + 1;
      if (this.#used + capacity >= items.length) return false;
      pool.copyWithin(4 * this.#used, 4 * head, 4 * (head + 1 + length));
      for (let offset = 1; offset <= length; offset++) {
        items[this.#used + offset] = items[head + offset];
        items[head + offset] = undefined;
      }
      head = heads[bucket] = this.#used;
      pool[4 * head + 1] = capacity;
      this.#used += capacity + 1;
    }
    const slot = head + ++pool[4 * head];
    items[slot] = item;
    pool[4 * slot] = x;
    pool[4 * slot + 1] = y;
    pool[4 * slot + 2] = z;
    pool[4 * slot + 3] =
      radius + ROUNDING * (Math.abs(x) + Math.abs(y) + Math.abs(z) + radius + 1e-9);
    return true;
  }

  remove(key: number, item: Item): void {
    const heads = this.#heads;
    const pool = this.#pool;
    const items = this.#items;
    const head = heads[key & (heads.length - 1)];
    const last = head + pool[4 * head]--;
    let slot = last;
    while (items[slot] !== item) slot--;
    items[slot] = items[last];
    items[last] = undefined;
    for (let part = 0; part < 4; part++) pool[4 * slot + part] = pool[4 * last + part];
  }

  /**
   * Sorts the spheres of a list: those that the path touches are near, the nearest other may
   * become the landmark, and the rest limit the slack.
   */
  scan(key: number, probe: Probe, search: Search<Item>): void {
    const { near, ignored, landmark } = search;
    const heads = this.#heads;
    const pool = this.#pool;
    const items = this.#items;
    const { x, y, z, radius } = probe;
    const head = heads[key & (heads.length - 1)];
    const last = head + (pool[4 * head] | 0);
    let { slack, leash } = search;
    let nearest = 0;
    for (let slot = head + 1; slot <= last; slot++) {
      const dx = pool[4 * slot] - x;
      const dy = pool[4 * slot + 1] - y;
      const dz = pool[4 * slot + 2] - z;
      const squared = dx * dx + dy * dy + dz * dz;
      const reach = pool[4 * slot + 3] + (slack > radius ? slack : radius);
      if (squared > reach * reach) continue;
      const gap = Math.sqrt(squared) - pool[4 * slot + 3];
      if (ignored.length > 0 && holds(ignored, items[slot]!)) continue;
      if (!(gap > radius) && touches(probe.back, dx, dy, dz, pool[4 * slot + 3])) {
        near.push(items[slot]!);
      } else if (gap < leash) {
        slack = Math.min(slack, leash);
        leash = gap;
        nearest = slot;
      } else {
        slack = Math.min(slack, gap);
      }
    }
    search.slack = slack;
    search.leash = leash;
    if (nearest === 0) return;
    const { axes } = probe;
    landmark.x = axes[0] ? pool[4 * nearest] : NaN;
    landmark.y = axes[1] ? pool[4 * nearest + 1] : NaN;
    landmark.z = axes[2] ? pool[4 * nearest + 2] : NaN;
    landmark.radius = pool[4 * nearest + 3];
  }

  /** Reads the starts of some lists, to have them in cache. It overwrites the keys. */
  prefetch(keys: number[], count: number): number {
    const heads = this.#heads;
    const pool = this.#pool;
    let fetched = 0;
    for (let turn = 0; turn < count; turn++) {
      keys[turn] = 4 * heads[keys[turn] & (heads.length - 1)];
    }
    for (let turn = 0; turn < count; turn++) {
      fetched += pool[keys[turn]] + pool[(keys[turn] + 16) & (pool.length - 1)];
    }
    return fetched;
  }
}

/** Whether a path from the origin to `end` may touch a sphere. When in doubt, it may. */
function touches(end: Vec3, x: number, y: number, z: number, radius: number): boolean {
  const squared = end[0] * end[0] + end[1] * end[1] + end[2] * end[2];
  const t = Math.max(0, Math.min(1, (x * end[0] + y * end[1] + z * end[2]) / squared));
  const miss = lengthOf(x - t * end[0], y - t * end[1], z - t * end[2]);
  return !(miss > radius + ROUNDING * Math.sqrt(squared));
}
