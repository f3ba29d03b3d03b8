// A real playfield, cleared for one subject at a time. It does what no public call does: it
// silences the other machines, and respawns a ball without a mechanic that would.
import type { AnyMachineSnapshot } from "xstate";
import type { Instance } from "../actors/instance.ts";
import { respawn } from "../actors/placing.ts";
import type { World } from "../actors/world.ts";
import { engineOf } from "../bridge/engine.ts";
import { PlayfieldError } from "../machines/error.ts";
import { isSameJson } from "../machines/json.ts";
import { isFiniteVec3 } from "../machines/vec3.ts";
import { show } from "../machines/wording.ts";
import type { Playfield } from "../scene/types.ts";
import { busyZones, parkingSpot } from "./ball-steps.ts";
import { start } from "./chart.ts";
import { keeps } from "./geometry.ts";
import type { Action } from "./model.ts";
import type { Subject, TestBall } from "./subject.ts";

/** A retired instance is sent nothing. Restoring a snapshot brings them all back. */
function setSilent(instances: Iterable<Instance>, isSilent: boolean): void {
  for (const instance of instances) instance.retired = isSilent;
}

/** The diameter that a step would find. */
export function diameterOf({ entities, meshes }: World, id: string): number {
  const { definition, handle } = entities.get(id)!;
  return (
    definition.diameter ?? ((handle !== undefined && meshes.adapter.getDiameter?.(handle)) || 1)
  );
}

export class Stage {
  readonly field: Playfield;
  readonly #world: World;
  readonly #ballIds: string[];
  #performer: Instance[] = [];

  constructor(field: Playfield) {
    this.field = field;
    this.#world = engineOf(field, "run").world;

    for (const instances of this.#world.instances.values()) setSilent(instances, true);
    const balls = this.#world.entities.values().filter(({ ball }) => ball);
    this.#ballIds = Array.from(balls, ({ id }) => id).filter(
      (id) => field.handle(id) !== undefined,
    );
  }

  /** The subject with the sizes and places that it has on this playfield, and its zones emptied. */
  prepare(subject: Subject): Subject {
    const { field } = this;
    const { id, mechanic } = subject;
    setSilent(this.#performer, true);
    // This throws a plain error if the playfield lacks the subject.
    field.actor(id, mechanic.name as "Goal");
    this.#performer = [this.#world.entities.get(id)!.instanceOf(mechanic.name)!];
    this.#renew(this.#performer[0]);

    const origin = mechanic.followsMesh ? field.position(id) : subject.origin;
    const real = { ...subject, origin, balls: subject.balls.map((ball) => this.#measure(ball)) };
    const [ball] = real.balls;
    const zones = ball ? busyZones(real) : [];
    for (const other of this.#ballIds) {
      const isInTheWay = zones.some((zone) => keeps(zone, ball, field.position(other), origin));
      if (isInTheWay) field.teleport(other, parkingSpot(real, ball));
    }
    return real;
  }

  /** Lets the prepared subject's machine hear what happens from now on. */
  begin(): void {
    setSilent(this.#performer, false);
  }

  perform(action: Action): void {
    const { field } = this;
    const world = this.#world;
    switch (action.call) {
      case "move":
      case "teleport":
        return field[action.call](action.ballId, action.position);
      case "respawn":
        respawn(world, world.entities.get(action.ballId)!.ball!, action.position);
        return world.queue.drain();
      case "emit":
        return field.bus.emit(action.type as "match.reset", action.payload as never);
      case "tune": {
        const [instance] = this.#performer;
        field.tune(instance.entity.id, instance.mechanic.name as "Goal", action.props);
        // The edit is ours, so a warning about it would mislead.
        return world.audit.forget(instance);
      }
      case "step": {
        const own = world.entities.get(action.exposed ?? "")?.instances ?? [];
        const keepers = own.filter(({ mechanic }) => mechanic.phase === "sample");
        for (const keeper of keepers) this.#renew(keeper);
        setSilent(keepers, false);
        field.step(action.dt);
        setSilent(keepers, true);
      }
    }
  }

  /** Takes a machine back to its start, if a game has been under way. */
  #renew(instance: Instance): void {
    const { actor, entity, mechanic, props } = instance;
    this.#world.alarms.set(instance, null);
    if (!actor) return;
    const now = actor.getSnapshot() as AnyMachineSnapshot;
    const first = start(mechanic.machine, { id: entity.id, props });
    if (isSameJson([now.value, now.context], [first.value, first.context])) return;
    this.#world.release(instance);
  }

  #measure(ball: TestBall): TestBall {
    const { field } = this;
    const world = this.#world;
    const { id, tags, isSpare } = ball;
    if (isSpare && !field.has(id)) {
      const MeshPrimitive = { primitive: "sphere", diameter: ball.diameter, position: ball.start };
      field.add(id, { tags, components: { MeshPrimitive } });
      if (field.handle(id) === undefined) {
        throw new PlayfieldError(
          `This path adds a ball tagged ${show(tags[0])}, but the adapter builds no meshes. Give the scene two such balls, or pass { spareBalls: false } to modelPaths().`,
        );
      }
    }
    const handle = field.handle(id);
    const { order, definition } = world.entities.get(id)!;
    const diameter = diameterOf(world, id);
    const found = handle === undefined || definition.position ? ball.start : field.position(id);
    return { ...ball, serial: order, diameter, start: isFiniteVec3(found) ? found : ball.start };
  }
}
