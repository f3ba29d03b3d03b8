import { lengthOf, type Vec3 } from "../machines/vec3.ts";
import type { Entity } from "./entity.ts";
import type { Region } from "./space/region.ts";
import { CAUTION, Landmark, type Surroundings } from "./space/search.ts";
import type { Zone } from "./space/zone.ts";

/** A step of up to this many diameters is always movement. */
const SHORT_STEP = 4;
/** After standing still this long, in seconds, a ball's last velocity explains nothing. */
const AT_REST = 1;

export const NO_ZONES: readonly Zone[] = [];

/** An entity that some zone watches: where it was sampled, how it got there, and what it is in. */
export class Ball implements Surroundings {
  handle: unknown = undefined;
  slack = 0;
  leash = 0;
  /** The last sample, or NaN if there is none or it was not finite. */
  x = NaN;
  y = NaN;
  z = NaN;
  /** Its last step between samples that differ, the seconds that took, and the seconds since. */
  dx = 0;
  dy = 0;
  dz = 0;
  span = 0;
  waited = 0;
  inPlay = false;
  /** Whether the adapter is asked for its diameter, because the scene gives none. */
  readonly isMeasured: boolean;

  readonly landmark = new Landmark();
  readonly entity: Entity;
  readonly id: string;
  readonly tags: readonly string[];
  readonly order: number;
  diameter = NaN;
  /** The zones that it is in. The list is replaced, never changed. */
  contacts: readonly Zone[] = NO_ZONES;
  /** The entities whose bodies it has bounced off since its last step. */
  struck: Entity[] | undefined = undefined;
  /** It was teleported, and no step has tested the spot yet. */
  landed = false;
  /** Counts teleports, respawns and removal, each of which ends a path. */
  journey = 0;
  retired = false;

  constructor(entity: Entity) {
    this.entity = entity;
    this.id = entity.id;
    this.tags = entity.definition.tags;
    this.order = entity.order;
    this.handle = entity.handle;
    this.diameter = entity.definition.diameter ?? 1;
    this.isMeasured = entity.definition.diameter === undefined;
  }

  /** The last sample as a fresh array, or null if there is none. */
  sample(): Vec3 | null {
    return Number.isNaN(this.x) ? null : [this.x, this.y, this.z];
  }

  /** Takes a sample that can have crossed nothing, as nearly all can. False for any other. */
  coast(point: Vec3, dt: number): boolean {
    const length = this.distanceTo(point);
    if (!(length < this.slack)) return false;
    if (length < this.leash) {
      this.leash -= length;
    } else {
      // Close to one thing, measuring from that is far cheaper than searching again.
      const { landmark } = this;
      const gap = landmark.gap(point) * CAUTION;
      if (!(gap > (landmark.isAround ? 0 : length))) return false;
      this.leash = gap;
    }
    this.slack -= length;
    this.advance(point, dt);
    return true;
  }

  /** Makes its landmark a round region that it is in. */
  keepWithin({ center, radius, round }: Region, origin: Vec3): void {
    const { landmark } = this;
    this.slack = Math.min(this.slack, this.leash);
    this.leash = 0;
    landmark.x = origin[0] + center[0];
    landmark.y = origin[1] + center[1];
    landmark.z = origin[2] + center[2];
    landmark.radius = radius * CAUTION - 1e-12 * lengthOf(landmark.x, landmark.y, landmark.z);
    landmark.axes = round;
    landmark.isAround = true;
  }

  advance(point: Vec3, dt: number): void {
    // Adding zero turns -0 into 0, as a trip through JSON would.
    const x = point[0] + 0;
    const y = point[1] + 0;
    const z = point[2] + 0;
    this.waited += dt;
    if (x === this.x && y === this.y && z === this.z) return;
    this.dx = x - this.x;
    this.dy = y - this.y;
    this.dz = z - this.z;
    this.span = this.waited;
    this.waited = 0;
    this.x = x;
    this.y = y;
    this.z = z;
  }

  /** Whether the step to a new sample is movement, going by its length and the step before. */
  explains(point: Vec3, dt: number): boolean {
    if (this.distanceTo(point) <= SHORT_STEP * this.diameter) return true;
    if (this.span === 0 || this.waited > Math.max(AT_REST, 2 * this.span)) return false;
    return this.follows([this.dx, this.dy, this.dz], (this.waited + dt) / this.span, point);
  }

  /** Whether the step to `point` lies within half its own length of `velocity × seconds`. */
  follows(velocity: Vec3, seconds: number, point: Vec3): boolean {
    const [dx, dy, dz] = [point[0] - this.x, point[1] - this.y, point[2] - this.z];
    const miss = lengthOf(
      dx - velocity[0] * seconds,
      dy - velocity[1] * seconds,
      dz - velocity[2] * seconds,
    );
    return miss <= lengthOf(dx, dy, dz) / 2 && miss < Infinity;
  }

  /** Puts it at a point with no past. With no point, its next sample is its first. */
  restart(x = NaN, y = NaN, z = NaN): void {
    this.x = x;
    this.y = y;
    this.z = z;
    this.dx = this.dy = this.dz = this.span = this.waited = this.slack = 0;
    this.landed = false;
  }

  endPath(): void {
    this.journey++;
    this.struck = undefined;
    this.slack = 0;
  }

  private distanceTo(point: Vec3): number {
    return lengthOf(point[0] - this.x, point[1] - this.y, point[2] - this.z);
  }
}
