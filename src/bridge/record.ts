import type { Entity } from "../actors/entity.ts";
import type { Samples } from "../actors/sampling.ts";
import { savePosition, type SavedPosition, type Snapshot } from "../actors/snapshot-format.ts";
import type { World } from "../actors/world.ts";
import { copyJson } from "../machines/json.ts";
import { blankVec3 } from "../machines/vec3.ts";
import { engineOf, type AnyPlayfield, type Tape } from "./engine.ts";
import { RECORDING_VERSION } from "./recording-format.ts";
import type { Call, Entry, Recording, Sighting } from "./recording-format.ts";

export interface Recorder {
  /** Ends the recording and gives it. It may be called again, and after the playfield is disposed. */
  stop(): Recording;
}

/**
 * Records a game from now on, for `replay`.
 *
 * @example
 * const recorder = record(field);
 * // …play…
 * const json = JSON.stringify(recorder.stop());
 */
export function record(field: AnyPlayfield & { snapshot(): Snapshot }): Recorder {
  const { world, listeners, tapes } = engineOf(field, "record");
  const start = field.snapshot();
  const log: Entry[] = [];
  const eventsBefore = listeners.count;
  const witness = new Witness(world);

  const tape: Tape = {
    sampled(samples) {
      log.push({ call: "step", dt: samples.dt, seen: witness.see(samples) });
    },
    called(call) {
      const during = listeners.isDelivering && { during: listeners.count - eventsBefore };
      log.push({ ...copyJson(withoutHandle(call)), ...during });
      if (call.call === "remove") witness.forget(call.id);
    },
  };
  tapes.add(tape);
  return {
    stop() {
      tapes.delete(tape);
      return { version: RECORDING_VERSION, start, log };
    },
  };
}

/** A mesh is no JSON. In a replay, an entity's handle is its id. */
function withoutHandle(call: Call): Call {
  if (call.call !== "emit" || call.type !== "meshprimitive.created") return call;
  return { ...call, payload: { ...call.payload, handle: call.payload.entityId } };
}

/** Tells what each step saw that the step before did not. */
class Witness {
  readonly #positions = new Map<string, SavedPosition | null>();
  readonly #diameters = new Map<string, number>();
  #isFirstStep = true;
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  forget(id: string): void {
    this.#positions.delete(id);
    this.#diameters.delete(id);
  }

  see({ anchors, started, velocities }: Samples): Sighting[] {
    const seen = new Map<Entity, Sighting>();
    const of = (entity: Entity): Sighting => {
      if (!seen.has(entity)) seen.set(entity, { id: entity.id });
      return seen.get(entity)!;
    };
    const note = (entity: Entity, at: SavedPosition | null): void => {
      const before = this.#positions.get(entity.id);
      if (at && before ? at.every((part, axis) => part === before[axis]) : at === before) return;
      this.#positions.set(entity.id, at);
      of(entity).at = at;
    };

    for (const entity of this.#isFirstStep ? this.#world.carriers : anchors) {
      note(entity, entity.isAnchored ? savePosition(entity.anchor!) : null);
    }
    this.#isFirstStep = false;
    for (const ball of this.#world.roster.balls()) {
      const { entity, id, diameter, struck } = ball;
      note(entity, ball.inPlay ? savePosition(ball.sample() ?? blankVec3()) : null);
      if (ball.isMeasured && this.#diameters.get(id) !== diameter) {
        this.#diameters.set(id, diameter);
        of(entity).diameter = diameter;
      }
      if (struck) of(entity).struck = struck.map((other) => other.id);
    }
    for (const { entity } of started) of(entity).first = true;
    for (const { ball, velocity } of velocities) of(ball.entity).velocity = velocity;
    return [...seen.values()];
  }
}
