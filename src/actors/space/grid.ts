// A hashed grid of bounding spheres of about one size.
//
// A sphere is listed in every cell that it comes within `pad` of. So one cell knows all that is
// near a point in it, out to the cell's edge and `pad` beyond, and a short path needs one lookup.
// Cells whose keys collide share a list, which only adds candidates.
import { blankVec3, lengthOf, setVec3, type Vec3 } from "../../machines/vec3.ts";
import { Buckets, type Probe } from "./buckets.ts";
import type { Search, Sphere } from "./search.ts";

const PAD_PER_CELL = 1 / 12;

const keyOf = (x: number, y: number, z: number): number =>
  ((x | 0) + Math.imul(y, 19_349_663) + Math.imul(z, 83_492_791)) & 0x3fff_ffff;

const keys: number[] = [];
const probe: Probe = { x: NaN, y: NaN, z: NaN, radius: NaN, axes: blankVec3(), back: blankVec3() };

export class Grid<Item> {
  readonly items = new Map<Item, Sphere>();
  /** 1 for each axis that the grid divides. Along the others, its spheres go on for ever. */
  readonly axes: Vec3;
  readonly cellSize: number;
  readonly #perCell: number;
  readonly #pad: number;
  #size = 64;
  #buckets = new Buckets<Item>(this.#size);

  constructor(axes: Vec3, cellSize: number) {
    this.axes = axes;
    this.cellSize = cellSize;
    this.#perCell = 1 / cellSize;
    this.#pad = cellSize * PAD_PER_CELL;
  }

  add(item: Item, centre: Vec3, radius: number): void {
    const { axes } = this;
    const sphere = {
      x: centre[0] * axes[0],
      y: centre[1] * axes[1],
      z: centre[2] * axes[2],
      radius,
    };
    this.items.set(item, sphere);
    if (!this.#list(item, sphere)) this.#rebuild();
  }

  /** Whether the sphere that an item is listed with contains this one. */
  stillHolds(item: Item, centre: Vec3, radius: number): boolean {
    const { x, y, z, radius: listed } = this.items.get(item)!;
    const { axes } = this;
    const offset = lengthOf(
      centre[0] * axes[0] - x,
      centre[1] * axes[1] - y,
      centre[2] * axes[2] - z,
    );
    return offset + radius <= listed;
  }

  /** An item's sphere, as a landmark. */
  landmarkOf(item: Item): Sphere {
    const { x, y, z, radius } = this.items.get(item)!;
    const [isX, isY, isZ] = this.axes;
    return { x: isX ? x : NaN, y: isY ? y : NaN, z: isZ ? z : NaN, radius };
  }

  prefetch(points: Float64Array, places: number[], count: number): number {
    const { axes } = this;
    for (let turn = 0; turn < count; turn++) {
      const at = 3 * places[turn];
      keys[turn] = this.#keyAt(
        points[at] * axes[0],
        points[at + 1] * axes[1],
        points[at + 2] * axes[2],
      );
    }
    return this.#buckets.prefetch(keys, count);
  }

  remove(item: Item): void {
    this.#everyCell(this.items.get(item)!, (key) => {
      this.#buckets.remove(key, item);
      return true;
    });
    this.items.delete(item);
  }

  /** Adds to `near`, perhaps an item twice, and narrows the surroundings. */
  search(from: Vec3, to: Vec3, search: Search<Item>): void {
    const { axes } = this;
    const x = (probe.x = to[0] * axes[0]);
    const y = (probe.y = to[1] * axes[1]);
    const z = (probe.z = to[2] * axes[2]);
    const back = setVec3(
      probe.back,
      from[0] * axes[0] - x,
      from[1] * axes[1] - y,
      from[2] * axes[2] - z,
    );
    probe.radius = lengthOf(back[0], back[1], back[2]);
    probe.axes = axes;
    this.#buckets.scan(this.#keyAt(x, y, z), probe, search);

    const { low, high } = search;
    let isShort = true;
    for (let axis = 0; axis < 3; axis++) {
      if (axes[axis] === 0) continue;
      const middle = (this.#cellOf(to[axis]) + 0.5) * this.cellSize;
      // Far out, rounding blurs a cell's edges.
      const known = this.cellSize / 2 + this.#pad - Math.abs(middle) * 1e-15;
      low[axis] = Math.max(low[axis], middle - known);
      high[axis] = Math.min(high[axis], middle + known);
      isShort &&= Math.abs(from[axis] - middle) < known;
    }
    if (!isShort) this.#searchAlong(search);
  }

  /** A long path is looked up at points close enough that none of it is beyond their pads. */
  #searchAlong(search: Search<Item>): void {
    const { 0: dx, 1: dy, 2: dz } = probe.back;
    const count = Math.ceil(probe.radius / (2 * this.#pad));
    if (!(count <= this.items.size)) {
      for (const item of this.items.keys()) search.near.push(item);
      return;
    }
    let last = this.#keyAt(probe.x, probe.y, probe.z);
    for (let point = 1; point <= count; point++) {
      const t = point / count;
      const key = this.#keyAt(probe.x + dx * t, probe.y + dy * t, probe.z + dz * t);
      if (key !== last) this.#buckets.scan((last = key), probe, search);
    }
  }

  #keyAt(x: number, y: number, z: number): number {
    return keyOf(this.#cellOf(x), this.#cellOf(y), this.#cellOf(z));
  }

  #cellOf(value: number): number {
    return Math.floor(value * this.#perCell);
  }

  #list(item: Item, sphere: Sphere): boolean {
    return this.#everyCell(sphere, (key) => this.#buckets.add(key, item, sphere));
  }

  /** Lists all afresh, which wins back lost slots, in more room if that is not enough. */
  #rebuild(): void {
    for (; ; this.#size *= 2) {
      this.#buckets = new Buckets(this.#size);
      const fits = this.items.entries().every(([item, sphere]) => this.#list(item, sphere));
      if (fits && this.#buckets.hasRoom) return;
    }
  }

  #everyCell({ x, y, z, radius }: Sphere, visit: (key: number) => boolean): boolean {
    const { axes } = this;
    const reach = radius + this.#pad * 1.001;
    const first = (value: number, axis: number) => (axes[axis] ? this.#cellOf(value - reach) : 0);
    // No sphere spans more than three cells. Far out, rounding may say otherwise.
    const more = (value: number, axis: number, start: number) =>
      (axes[axis] && Math.min(2, this.#cellOf(value + reach) - start)) || 0;
    const i0 = first(x, 0);
    const j0 = first(y, 1);
    const k0 = first(z, 2);
    for (let i = more(x, 0, i0); i >= 0; i--) {
      for (let j = more(y, 1, j0); j >= 0; j--) {
        for (let k = more(z, 2, k0); k >= 0; k--) {
          if (!visit(keyOf(i0 + i, j0 + j, k0 + k))) return false;
        }
      }
    }
    return true;
  }
}
