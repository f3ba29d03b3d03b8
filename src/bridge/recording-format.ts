// Version 1 of a recording. Every later release must replay it: add optional fields, or a new
// version with a migration, but change nothing here.
import * as z from "zod/mini";
import { anyObject, savedPosition, type Snapshot } from "../actors/snapshot-format.ts";
import { is } from "../machines/props.ts";

export const RECORDING_VERSION = 1;

/** What a step saw of one entity. What is absent is as it was. */
const sighting = is.object({
  id: is.text,
  /** Null when it is out of play. */
  at: is.optional(is.orNull(savedPosition)),
  diameter: is.optional(is.nonNegative),
  /** These three hold for this step alone. */
  first: is.optional(is.flag),
  velocity: is.optional(is.vector),
  struck: is.optional(is.listOf(is.text)),
});

/** For a call made by a listener: which event it was hearing, counting from 1. */
const during = is.optional(is.count);

const entry = z.discriminatedUnion(
  "call",
  [
    is.object({ call: z.literal("step"), dt: is.nonNegative, seen: is.listOf(sighting) }),
    is.object({ call: z.literal("emit"), type: is.text, payload: anyObject, during }),
    is.object({ call: z.literal("teleport"), id: is.text, position: is.vector, during }),
    is.object({ call: z.literal("add"), id: is.text, entity: anyObject, during }),
    is.object({ call: z.literal("remove"), id: is.text, during }),
    is.object({
      call: z.literal("tune"),
      id: is.text,
      mechanic: is.text,
      props: anyObject,
      during,
    }),
    is.object({ call: z.literal("restore"), snapshot: anyObject }),
  ],
  "must be step, emit, teleport, add, remove, tune or restore",
);

export const recordingFields = {
  version: z.literal(RECORDING_VERSION),
  start: anyObject,
  log: is.listOf(entry),
};

export type Sighting = z.output<typeof sighting>;
export type Entry = z.output<typeof entry>;
export type Call = Exclude<Entry, { call: "step" }>;

/** A game as plain JSON: how it stood at the start, then each sample and call. */
export interface Recording {
  version: typeof RECORDING_VERSION;
  start: Snapshot;
  log: Entry[];
}
