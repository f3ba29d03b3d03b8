// Version 1 of the saved form. Every later release must open it: add optional fields, or a new
// version with a migration, but change nothing here.
import type { InferOutput } from "valibot";
import { anyObject, is, ruled } from "../machines/props.ts";
import type { Vec3 } from "../machines/vec3.ts";

export const SNAPSHOT_VERSION = 1;

/** A position as JSON can hold it: null stands for a part that is not finite. */
export type SavedPosition = (number | null)[];

export const savedPosition = ruled<SavedPosition>(
  "must be three numbers or nulls",
  (value) =>
    Array.isArray(value) &&
    value.length === 3 &&
    value.every((part) => part === null || Number.isFinite(part)),
);

export const savePosition = (position: Vec3): SavedPosition =>
  position.map((part) => (Number.isFinite(part) ? part : null));

export const loadPosition = (saved: SavedPosition): Vec3 =>
  saved.map((part) => part ?? NaN) as Vec3;

const savedBall = is.object({
  sample: is.orNull(is.vector),
  /** Its last step between samples that differ, the seconds that took, and the seconds since. */
  step: savedPosition,
  span: is.nonNegative,
  waited: is.nonNegative,
  diameter: is.nonNegative,
  landed: is.flag,
  contacts: is.listOf(is.object({ id: is.text, mechanic: is.text, zone: is.text })),
  struck: is.listOf(is.text),
});

const savedInstance = is.object({
  mechanic: is.text,
  /** Absent while the machine has not been needed. `memory` is its context, bar id and props. */
  actor: is.optional(is.object({ state: ruled("is needed", Boolean), memory: anyObject })),
  alarm: is.optional(is.number),
  /** Zones that are new or changed, so that the next step tests only samples against them. */
  fresh: is.optional(is.listOf(is.text)),
  sentry: is.optional(
    is.object({ reported: is.number, spot: is.orNull(is.vector), since: is.number }),
  ),
});

const savedEntity = is.object({
  id: is.text,
  order: is.count,
  /** As in a scene, with its live edits. Null if the scene only names it. */
  entity: is.orNull(anyObject),
  /** Null if it has no mesh. */
  mesh: is.orNull(
    is.object({
      position: savedPosition,
      outOfPlay: is.optional(is.flag),
      velocity: is.optional(is.vector),
      spin: is.optional(is.vector),
    }),
  ),
  /** The game has unbound its mesh. */
  unbound: is.optional(is.flag),
  /** Where its zones were last seen, and whether they were in play. */
  anchor: is.optional(is.object({ position: is.vector, inPlay: is.flag })),
  ball: is.optional(savedBall),
  instances: is.listOf(savedInstance),
});

export const snapshotFields = {
  time: is.nonNegative,
  steps: is.count,
  added: is.count,
  entities: is.listOf(savedEntity),
};

export type SavedBall = InferOutput<typeof savedBall>;
export type SavedInstance = InferOutput<typeof savedInstance>;
export type SavedEntity = InferOutput<typeof savedEntity>;

/** All that decides a playfield's later events, as plain JSON. */
export interface Snapshot {
  version: typeof SNAPSHOT_VERSION;
  time: number;
  steps: number;
  added: number;
  entities: SavedEntity[];
}
