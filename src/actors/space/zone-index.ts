import type { Vec3 } from "../../machines/vec3.ts";
import { Grid } from "./grid.ts";
import type { Zone } from "./zone.ts";

/** Cell sizes, in widths of a zone: what a new grid gets, and what a grid may have to be reused. */
const CELL = { fresh: 3, least: 1.25, most: 8 };
/** Zones wider than this would overflow a grid's arithmetic, and share one cell instead. */
const WIDEST = 1e100;
/** Widens bounding spheres past any rounding, so that the exact test has the last word. */
const SAFETY = 1 + 1e-9;

/** Keeps a ball from trusting the very last of its slack, which rounding may have overstated. */
export const CAUTION = 0.999;

/** Finds the zones near a path. Each size of zone, and each plane, has a grid of its own. */
export class ZoneIndex {
  /** The last step in which what balls know of their surroundings may be out of date. */
  stirredUntil = 0;
  /** Counts placements. */
  revision = 0;
  private grids: Grid<Zone>[] = [];
  private searches = 0;
  /** An inset can push a thin box beyond its own bounds, by as much as this. */
  private ballRadius = 0;
  private readonly insetZones = new Set<Zone>();

  /** Puts a zone in, or brings it up to date. Only balls' samples are tested against it in `step`. */
  place(zone: Zone, step: number): void {
    zone.liveAt = step;
    this.revision++;
    this.stirredUntil = Math.max(this.stirredUntil, step);
    this.insert(zone);
  }

  remove(zone: Zone): void {
    const { grid } = zone;
    if (!grid) return;
    grid.remove(zone);
    zone.grid = undefined;
    this.insetZones.delete(zone);
    if (grid.items.size === 0) this.grids = this.grids.filter((other) => other !== grid);
  }

  /** Makes the index right for balls of this size. */
  allowFor(diameter: number): void {
    if (diameter / 2 <= this.ballRadius) return;
    this.ballRadius = diameter;
    for (const zone of Array.from(this.insetZones)) this.insert(zone);
  }

  /**
   * Adds to `found`, once each, the zones that a path may touch. Returns how far its end is, at
   * least, from all the others.
   */
  search(from: Vec3, to: Vec3, found: Zone[]): number {
    let clearance = Infinity;
    const { grids } = this;
    for (let index = 0; index < grids.length; index++) {
      clearance = Math.min(clearance, grids[index].search(from, to, found));
    }
    if (found.length > 1) this.dropRepeats(found);
    return clearance * CAUTION;
  }

  private dropRepeats(found: Zone[]): void {
    const search = ++this.searches;
    let kept = 0;
    for (const zone of found) {
      if (zone.lastSearch === search) continue;
      zone.lastSearch = search;
      found[kept++] = zone;
    }
    while (found.length > kept) found.pop();
  }

  private insert(zone: Zone): void {
    this.remove(zone);
    const { center, reach, bounded } = zone.region;
    const radius = (reach + (zone.inset ? this.ballRadius : 0)) * SAFETY;
    const { origin } = zone;
    const [x, y, z] = [origin[0] + center[0], origin[1] + center[1], origin[2] + center[2]];
    zone.grid =
      radius < WIDEST ? this.gridFor(bounded, 2 * radius || 1) : this.gridFor([0, 0, 0], 1);
    zone.grid.add(zone, x, y, z, radius);
    if (zone.inset) this.insetZones.add(zone);
  }

  private gridFor(axes: Vec3, width: number): Grid<Zone> {
    let grid = this.grids.find(
      ({ axes: divided, cellSize }) =>
        divided.every((flag, axis) => flag === axes[axis]) &&
        cellSize >= width * CELL.least &&
        cellSize <= width * CELL.most,
    );
    if (!grid) this.grids.push((grid = new Grid(axes, width * CELL.fresh)));
    return grid;
  }
}
