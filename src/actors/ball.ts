import { briefVec3, type Vec3 } from "../machines/vec3.ts";
import type { Entity } from "./entity.ts";
import type { Motions } from "./motions.ts";
import type { Zone } from "./space/zone.ts";

export const NO_ZONES: readonly Zone[] = [];

/** An entity that some zone watches, and what it is in. Its numbers are kept in `Motions`. */
export class Ball {
  /** Its record there. */
  at = 0;
  diameter = NaN;
  /** The zones that it is in. The list is replaced, never changed. */
  contacts: readonly Zone[] = NO_ZONES;
  /** The entities whose bodies it has bounced off since its last step. */
  struck: Entity[] | undefined = undefined;
  /** It was teleported, and no step has tested the spot yet. */
  landed = false;
  /** Counts teleports, respawns and removal, each of which ends a path and calls off a respawn. */
  journey = 0;
  /** Whether the adapter is asked for its diameter, because the scene gives none. */
  readonly isMeasured: boolean;
  readonly id: string;
  readonly tags: readonly string[];
  readonly order: number;
  readonly entity: Entity;
  readonly motions: Motions;

  constructor(entity: Entity, motions: Motions) {
    const { id, order, definition } = entity;
    this.isMeasured = definition.diameter === undefined;
    this.diameter = definition.diameter ?? 1;
    this.id = id;
    this.tags = definition.tags;
    this.order = order;
    this.entity = entity;
    this.motions = motions;
  }

  /** Whether it was in play when this step sampled it, and has been since. */
  get inPlay(): boolean {
    return this.motions.isInPlay(this.at);
  }

  /** The last sample as a fresh array, or null if there is none. */
  sample(): Vec3 | null {
    const sample = this.motions.sample(this.at, briefVec3());
    return Number.isNaN(sample[0]) ? null : sample;
  }

  /** Makes it search again within this distance. */
  limit(distance: number): void {
    this.motions.limit(this.at, distance);
  }

  /** Puts it at a point with no past. With no point, its next sample is its first. */
  restart(point?: Vec3): void {
    this.motions.restart(this.at, point);
    this.landed = false;
    this.struck = undefined;
  }

  /** Out of play, it enters and leaves nothing, and it comes back as a point. */
  leavePlay(): void {
    this.motions.leavePlay(this.at);
    this.restart();
  }
}
