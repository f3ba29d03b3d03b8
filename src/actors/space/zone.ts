import { isSameJson } from "../../machines/json.ts";
import type { Vec3 } from "../../machines/vec3.ts";
import type { Direction, PathZone } from "../../machines/zones.ts";
import type { Ball } from "../ball.ts";
import type { Instance } from "../instance.ts";
import type { Grid } from "./grid.ts";
import { regionOf, type Region } from "./region.ts";

/** One of an instance's path zones, placed in the world. */
export class Zone {
  readonly instance: Instance;
  readonly name: string;
  /** What its regions are relative to. It is the entity's own array, and moves with it. */
  readonly origin: Vec3;
  region: Region;
  release: Region | undefined = undefined;
  ballId = "";
  ballTag = "";
  inset: Direction | undefined = undefined;

  /** How many balls are in it. */
  occupants = 0;
  /** It is skipped before this step, tested against samples in it, and swept after it. */
  liveAt = 0;
  /** Set while it is in the index: not before its mesh is in play, nor once it is retired. */
  grid: Grid<Zone> | undefined = undefined;
  /** It has moved, so it is listed with leeway, and a ball near it is tested at every step. */
  isLoose = false;
  retired = false;
  lastSearch = 0;
  #fitted: { diameter: number; region: Region } | undefined = undefined;

  constructor(instance: Instance, origin: Vec3, spec: PathZone) {
    this.instance = instance;
    this.name = spec.name;
    this.origin = origin;
    this.region = regionOf(spec.shape);
    this.reshape(spec);
  }

  /** Takes on a new spec, and tells whether that changes anything. */
  reshape({ shape, release, ballId = "", ballTag = "", inset }: PathZone): boolean {
    const isSame =
      isSameJson(shape, this.region.shape) &&
      isSameJson(release, this.release?.shape) &&
      ballId === this.ballId &&
      ballTag === this.ballTag &&
      inset === this.inset;
    if (isSame) return false;
    this.region = regionOf(shape);
    this.release = release && regionOf(release);
    this.ballId = ballId;
    this.ballTag = ballTag;
    this.inset = inset;
    this.#fitted = undefined;
    return true;
  }

  watches(ball: Pick<Ball, "id" | "tags">): boolean {
    return ball.tags.includes(this.ballTag) || ball.id === this.ballId;
  }

  regionFor({ diameter }: Ball): Region {
    if (!this.inset) return this.region;
    if (this.#fitted?.diameter !== diameter) {
      this.#fitted = { diameter, region: this.region.inset(this.inset, diameter / 2) };
    }
    return this.#fitted.region;
  }

  /** How far a ball that is in can go from `point` and stay in. Negative if it is out there. */
  grip(ball: Ball, point: Vec3): number {
    if (!this.watches(ball)) return -1;
    const held = this.release?.depth(point, this.origin) ?? 0;
    return held > 0 ? held : this.regionFor(ball).depth(point, this.origin);
  }
}
