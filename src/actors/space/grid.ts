// A hashed grid of bounding spheres of about one size.
//
// A sphere is listed in every cell that it comes within `pad` of. So one cell knows all that is
// near a point in it, out to the cell's edge and `pad` beyond, and a short path needs one lookup.
// Cells whose keys collide share a list, which only adds candidates.
import type { Vec3 } from "../../machines/vec3.ts";

/** Where an item is: what the grid needs to find its cells again. */
export interface Bounds {
  x: number;
  y: number;
  z: number;
  radius: number;
}

interface Cell<Item> {
  items: Item[];
  /** x, y, z and radius for each item, side by side, so that a miss never touches the item. */
  spheres: number[];
}

const PAD_PER_CELL = 1 / 8;

const keyOf = (x: number, y: number, z: number): number =>
  (Math.imul(x, 73_856_093) + Math.imul(y, 19_349_663) + Math.imul(z, 83_492_791)) & 0x3fff_ffff;

export class Grid<Item> {
  readonly items = new Map<Item, Bounds>();
  /** 1 for each axis that the grid divides. Along the others, its spheres go on for ever. */
  readonly axes: Vec3;
  readonly cellSize: number;
  private readonly pad: number;
  private readonly cells = new Map<number, Cell<Item>>();

  constructor(axes: Vec3, cellSize: number) {
    this.axes = axes;
    this.cellSize = cellSize;
    this.pad = cellSize * PAD_PER_CELL;
  }

  add(item: Item, bounds: Bounds): void {
    this.items.set(item, bounds);
    const { axes } = this;
    const sphere = [bounds.x * axes[0], bounds.y * axes[1], bounds.z * axes[2], bounds.radius];
    for (const key of this.keysOf(bounds)) {
      const cell = this.cells.get(key);
      if (cell) {
        cell.items.push(item);
        cell.spheres.push(...sphere);
      } else {
        this.cells.set(key, { items: [item], spheres: [...sphere] });
      }
    }
  }

  remove(item: Item): void {
    for (const key of this.keysOf(this.items.get(item)!)) {
      const { items, spheres } = this.cells.get(key)!;
      const last = items.length - 1;
      const index = items.lastIndexOf(item);
      items[index] = items[last];
      items.pop();
      for (let part = 3; part >= 0; part--) {
        spheres[index * 4 + part] = spheres[last * 4 + part];
        spheres.pop();
      }
      if (last === 0) this.cells.delete(key);
    }
    this.items.delete(item);
  }

  /**
   * Adds to `found` the items that a path may touch, perhaps more than once. Returns how far its
   * end is, at least, from all the others.
   */
  search(from: Vec3, to: Vec3, found: Item[]): number {
    const { axes, pad } = this;
    const x = to[0] * axes[0];
    const y = to[1] * axes[1];
    const z = to[2] * axes[2];
    const dx = from[0] * axes[0] - x;
    const dy = from[1] * axes[1] - y;
    const dz = from[2] * axes[2] - z;
    const length = Math.sqrt(dx * dx + dy * dy + dz * dz);
    const known = pad + Math.min(this.toEdge(x, 0), this.toEdge(y, 1), this.toEdge(z, 2));

    let key = this.keyAt(x, y, z);
    const clearance = scan(this.cells.get(key), x, y, z, length, known, found);
    if (length <= known) return clearance;

    // A long path is looked up at points close enough that none of it is beyond their pads.
    const probes = Math.ceil(length / (2 * pad));
    if (probes > this.items.size) {
      for (const item of this.items.keys()) found.push(item);
      return clearance;
    }
    for (let probe = 1; probe <= probes; probe++) {
      const t = probe / probes;
      const next = this.keyAt(x + dx * t, y + dy * t, z + dz * t);
      if (next !== key) scan(this.cells.get((key = next)), x, y, z, length, 0, found);
    }
    return clearance;
  }

  private toEdge(value: number, axis: number): number {
    if (this.axes[axis] === 0) return Infinity;
    const within = value - Math.floor(value / this.cellSize) * this.cellSize;
    return Math.min(within, this.cellSize - within);
  }

  private keyAt(x: number, y: number, z: number): number {
    const size = this.cellSize;
    return keyOf(Math.floor(x / size), Math.floor(y / size), Math.floor(z / size));
  }

  private keysOf({ x, y, z, radius }: Bounds): number[] {
    const reach = radius + this.pad;
    const [[x0, xs], [y0, ys], [z0, zs]] = [x, y, z].map((value, axis) => {
      if (this.axes[axis] === 0) return [0, 0];
      const first = Math.floor((value - reach) / this.cellSize);
      // No sphere spans more than three cells. Far out, rounding may say otherwise.
      return [first, Math.min(2, Math.floor((value + reach) / this.cellSize) - first) || 0];
    });
    const keys = [];
    for (let i = 0; i <= xs; i++) {
      for (let j = 0; j <= ys; j++) {
        for (let k = 0; k <= zs; k++) keys.push(keyOf(x0 + i, y0 + j, z0 + k));
      }
    }
    return keys;
  }
}

/** Collects the spheres within `length` of a point, and lowers `clearance` to the nearest other. */
function scan<Item>(
  cell: Cell<Item> | undefined,
  x: number,
  y: number,
  z: number,
  length: number,
  clearance: number,
  found: Item[],
): number {
  if (!cell) return clearance;
  const { spheres } = cell;
  for (let at = 0; at < spheres.length; at += 4) {
    const dx = spheres[at] - x;
    const dy = spheres[at + 1] - y;
    const dz = spheres[at + 2] - z;
    const gap = Math.sqrt(dx * dx + dy * dy + dz * dz) - spheres[at + 3];
    if (!(gap > length)) found.push(cell.items[at / 4]);
    else if (gap < clearance) clearance = gap;
  }
  return clearance;
}
