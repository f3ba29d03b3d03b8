import { takeOutOfPlay } from "../actors/anchors.ts";
import type { Adapter } from "../actors/ports.ts";
import { loadPosition, type Snapshot } from "../actors/snapshot-format.ts";
import type { World } from "../actors/world.ts";
import { engineOf, type Reporting } from "../bridge/engine.ts";
import {
  entryFields,
  entryKind,
  RECORDING_VERSION,
  recordingFields,
} from "../bridge/recording-format.ts";
import type { Entry, Recording, Sighting } from "../bridge/recording-format.ts";
import { PlayfieldError } from "../machines/error.ts";
import type { Mechanic } from "../machines/mechanic.ts";
import { Findings, readFields } from "../machines/validation.ts";
import { setVec3, type Vec3 } from "../machines/vec3.ts";
import { entityNamed } from "./lookup.ts";
import { createPlayfield } from "./playfield.ts";
import { readStored } from "./read-snapshot.ts";
import type { Playfield, PlayfieldEvent } from "./types.ts";

/**
 * Plays a recording again, with no renderer and no physics, and gives its events in order.
 *
 * @example
 * const events = replay(JSON.parse(text));
 */
export function replay<Own extends Mechanic = never>(
  recording: Recording,
  options: Reporting & { mechanics?: readonly Own[] } = {},
): PlayfieldEvent<Own>[] {
  const { start, log } = readRecording(recording);
  const projector = new Projector();
  const field = createPlayfield({}, { onWarning() {}, ...options, adapter: projector });
  const { world } = engineOf(field, "replay");
  const events: PlayfieldEvent<Own>[] = [];
  let next = 0;
  let failure: unknown;

  const duringOf = (entry: Entry | undefined) =>
    entry && "during" in entry ? entry.during : undefined;
  const performNext = (): void => {
    const index = next++;
    try {
      perform(field as unknown as Playfield, world, projector, log[index]);
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      failure ??= new PlayfieldError(
        `The recording cannot be replayed, at entry ${index} of its log. ${cause}`,
      );
      next = log.length;
    }
  };

  try {
    field.restore(start as Snapshot);
    field.bus.events$.subscribe((event) => {
      events.push(event);
      while (duringOf(log[next]) === events.length) performNext();
    });
    while (next < log.length) performNext();
  } finally {
    field.dispose();
  }
  if (failure) throw failure as Error;
  return events;
}

function readRecording(recording: unknown): { start: object; log: Entry[] } {
  const { start, log } = readStored("recording", RECORDING_VERSION, recordingFields, recording);
  const findings = new Findings();
  const entries = log.map((entry, index) => {
    const reading = { where: `Entry ${index}`, unknownKeys: "ignore", findings } as const;
    const kind = readFields(entryKind, entry, reading);
    return kind && { ...kind, ...readFields(entryFields[kind.call], entry, reading) };
  });
  findings.refuse("The recording is damaged.");
  return { start, log: entries as Entry[] };
}

function perform(field: Playfield, world: World, projector: Projector, entry: Entry): void {
  switch (entry.call) {
    case "step":
      projector.show(world, entry.seen);
      return field.step(entry.dt);
    case "emit": {
      const event = world.vocabulary.read(entry.type, entry.payload);
      if (typeof event === "string") throw new PlayfieldError(event);
      return field.bus.emit(entry.type as "match.reset", entry.payload as never);
    }
    case "teleport":
      return field.teleport(entry.id, entry.position);
    case "add":
      return field.add(entry.id, entry.entity);
    case "remove":
      return field.remove(entry.id);
    case "tune":
      return field.tune(entry.id, entry.mechanic as "Goal", entry.props);
    case "exit":
      return takeOutOfPlay(world, entityNamed(world, "replay", entry.id), entry.isLost);
    case "restore":
      return field.restore(entry.snapshot as unknown as Snapshot);
  }
}

/** An adapter that shows what the recording saw, whatever is written to it. A handle is an id. */
class Projector implements Adapter<string> {
  readonly reportsMoves = true;
  readonly #positions = new Map<string, Vec3 | null>();
  readonly #diameters = new Map<string, number>();
  readonly #velocities = new Map<string, Vec3>();

  show({ entities, meshes }: World, seen: Sighting[]): void {
    meshes.refresh();
    this.#velocities.clear();
    for (const { id, at, diameter, first, velocity, struck = [] } of seen) {
      const entity = entities.get(id);
      if (at !== undefined) {
        this.#positions.set(id, at && loadPosition(at));
        entity?.moved();
      }
      if (diameter !== undefined) this.#diameters.set(id, diameter);
      if (velocity) this.#velocities.set(id, velocity);
      if (first) entity?.ball?.leavePlay();
      for (const other of struck) entities.get(other)?.struckBy(id);
    }
  }

  findHandle(id: string): string {
    return id;
  }

  isInPlay(id: string): boolean {
    return !!this.#positions.get(id);
  }

  getMeshWorldPosition(id: string, out: Vec3): void {
    setVec3(out, ...(this.#positions.get(id) ?? ([NaN, NaN, NaN] as Vec3)));
  }

  setMeshPosition(): void {}

  getDiameter(id: string): number | undefined {
    return this.#diameters.get(id);
  }

  getVelocity(id: string): Vec3 | undefined {
    return this.#velocities.get(id);
  }
}
