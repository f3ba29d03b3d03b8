import { blankVec3, setVec3, type Vec3 } from "../../machines/vec3.ts";
import type { Ball } from "../ball.ts";
import { shorten } from "../lists.ts";
import type { Motions } from "../motions.ts";
import { Grid } from "./grid.ts";
import type { Search } from "./search.ts";
import type { Zone } from "./zone.ts";

/** Cell sizes, in widths of a zone: what a new grid gets, and what a grid may have to be reused. */
const CELL = { fresh: 3, least: 1.25, most: 8 };
/** Zones wider than this would overflow a grid's arithmetic, and share one cell instead. */
const WIDEST = 1e30;
/** A zone that moves is listed this many times its size, so that it is seldom listed again. */
const LEEWAY = 2;
/** With more newly listed zones than this, it is cheaper for every ball to search afresh. */
const MANY = 48;

/** Finds the zones near a path. Each size of zone, and each plane, has a grid of its own. */
export class ZoneIndex {
  #grids: Grid<Zone>[] = [];
  #searches = 0;
  /** Zones listed since the balls last heard. Once there are many, no more are noted. */
  readonly #news: Zone[] = [];
  #isAllNews = false;
  /** An inset can push a thin box beyond its own bounds, by as much as this. */
  #ballRadius = 0;
  readonly #insetZones = new Set<Zone>();

  get hasNews(): boolean {
    return this.#news.length > 0;
  }

  /** Lists a zone that is new or reshaped. Only balls' samples are tested against it in `step`. */
  place(zone: Zone, step: number): void {
    zone.liveAt = step;
    this.#insert(zone);
    // A ball that is in a still zone counts on its staying as it is, wherever that ball may be.
    this.#isAllNews ||= zone.occupants > 0;
  }

  /** The same for a zone whose origin has moved. */
  shift(zone: Zone, step: number): void {
    if (!zone.isLoose) {
      zone.isLoose = true;
      return this.place(zone, step);
    }
    zone.liveAt = step;
    if (!zone.grid?.stillHolds(zone, centreOf(zone), this.#reachOf(zone))) this.#insert(zone);
  }

  remove(zone: Zone): void {
    const { grid } = zone;
    if (!grid) return;
    grid.remove(zone);
    zone.grid = undefined;
    this.#insetZones.delete(zone);
    if (grid.items.size === 0) this.#grids = this.#grids.filter((other) => other !== grid);
  }

  /** Cuts each ball's slack to what is safe, now that zones have been listed. */
  tell(motions: Motions): void {
    if (this.#isAllNews) motions.limitAll();
    else for (const zone of this.#news) if (zone.grid) motions.limitAll(zone.grid.landmarkOf(zone));
    shorten(this.#news);
    this.#isAllNews = false;
  }

  /** Adds the zones near a path to `near`, once each, and notes what else is about its end. */
  search(ball: Ball, from: Vec3, to: Vec3, search: Search<Zone>): void {
    if (ball.diameter > 2 * this.#ballRadius) this.#allowFor(ball);
    const grids = this.#grids;
    // No landmark is a point that is infinitely far away.
    search.slack = search.leash = search.landmark.x = Infinity;
    search.landmark.radius = 0;
    setVec3(search.low, -Infinity, -Infinity, -Infinity);
    setVec3(search.high, Infinity, Infinity, Infinity);
    for (let index = 0; index < grids.length; index++) grids[index].search(from, to, search);
    if (search.near.length > 1) this.#dropRepeats(search.near);
  }

  /** Reads what a search at each of these points will need first. The result means nothing. */
  prefetch(points: Float64Array, places: number[], count: number): number {
    return this.#grids.length > 0 ? this.#grids[0].prefetch(points, places, count) : 0;
  }

  #allowFor(ball: Ball): void {
    this.#ballRadius = ball.diameter;
    for (const zone of Array.from(this.#insetZones)) this.#insert(zone);
  }

  #dropRepeats(found: Zone[]): void {
    const search = ++this.#searches;
    let kept = 0;
    for (let index = 0; index < found.length; index++) {
      const zone = found[index];
      if (zone.lastSearch === search) continue;
      zone.lastSearch = search;
      found[kept++] = zone;
    }
    shorten(found, kept);
  }

  #reachOf(zone: Zone): number {
    return zone.region.reach + (zone.inset ? this.#ballRadius : 0);
  }

  #insert(zone: Zone): void {
    const radius = this.#reachOf(zone) * (zone.isLoose ? LEEWAY : 1);
    this.remove(zone);
    zone.grid =
      radius < WIDEST
        ? this.#gridFor(zone.region.bounded, 2 * radius || 1)
        : this.#gridFor([0, 0, 0], 1);
    zone.grid.add(zone, centreOf(zone), radius);
    if (zone.inset) this.#insetZones.add(zone);
    if (this.#news.length < MANY) this.#news.push(zone);
    else this.#isAllNews = true;
  }

  #gridFor(axes: Vec3, width: number): Grid<Zone> {
    let grid = this.#grids.find(
      ({ axes: divided, cellSize }) =>
        divided.every((flag, axis) => flag === axes[axis]) &&
        cellSize >= width * CELL.least &&
        cellSize <= width * CELL.most,
    );
    if (!grid) this.#grids.push((grid = new Grid(axes, width * CELL.fresh)));
    return grid;
  }
}

const centre = blankVec3();

/** The next call overwrites it. */
function centreOf({ origin, region: { center } }: Zone): Vec3 {
  return setVec3(centre, origin[0] + center[0], origin[1] + center[1], origin[2] + center[2]);
}
