// Version 1 of a recording. Every later release must replay it: add optional fields, or a new
// version with a migration, but change nothing here.
import type { InferOutput } from "valibot";
import { savedPosition, type Snapshot } from "../actors/snapshot-format.ts";
import { anyObject, is, type Checked } from "../machines/props.ts";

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

/** The fields of each kind of entry in the log, by its `call`. */
export const entryFields = {
  step: { dt: is.nonNegative, seen: is.listOf(sighting) },
  emit: { type: is.text, payload: anyObject, during },
  teleport: { id: is.text, position: is.vector, during },
  add: { id: is.text, entity: anyObject, during },
  remove: { id: is.text, during },
  tune: { id: is.text, mechanic: is.text, props: anyObject, during },
  /** The game disabled the mesh, or disposed of it, in mid-step. */
  exit: { id: is.text, isLost: is.flag, during },
  restore: { snapshot: anyObject },
};

export const entryKind = { call: is.oneOf(...(Object.keys(entryFields) as Entry["call"][])) };

export const recordingFields = {
  start: anyObject,
  log: is.listOf(anyObject),
};

export type Sighting = InferOutput<typeof sighting>;
export type Entry = {
  [Name in keyof typeof entryFields]: { call: Name } & Checked<(typeof entryFields)[Name]>;
}[keyof typeof entryFields];
export type Call = Exclude<Entry, { call: "step" }>;

/** A game as plain JSON: how it stood at the start, then each sample and call. */
export interface Recording {
  version: typeof RECORDING_VERSION;
  start: Snapshot;
  log: Entry[];
}
