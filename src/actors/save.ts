import type { AnyMachineSnapshot } from "xstate";
import { copyJson } from "../machines/json.ts";
import { isFiniteVec3, toVec3, type Vec3 } from "../machines/vec3.ts";
import type { Ball } from "./ball.ts";
import type { Entity } from "./entity.ts";
import type { Instance } from "./instance.ts";
import { savePosition, SNAPSHOT_VERSION } from "./snapshot-format.ts";
import type { SavedBall, SavedEntity, SavedInstance, Snapshot } from "./snapshot-format.ts";
import type { World } from "./world.ts";

/** `describe` writes an entity as a scene would. */
export function save(world: World, describe: (entity: Entity) => object): Snapshot {
  world.meshes.refresh();
  const entities = Array.from(world.entities.values(), (entity) => {
    const { id, order, anchor, ball } = entity;
    const saved: SavedEntity = {
      id,
      order,
      entity: entity.isDeclared ? (describe(entity) as SavedEntity["entity"]) : null,
      mesh: saveMesh(world, entity),
      instances: entity.instances.map((instance) => saveInstance(world, instance)),
    };
    if (anchor && isFiniteVec3(anchor)) {
      saved.anchor = { position: [...anchor], inPlay: entity.isAnchored };
    }
    if (entity.binding === "taken") saved.unbound = true;
    if (ball) saved.ball = saveBall(ball);
    return saved;
  });
  const { time, steps, added } = world;
  return { version: SNAPSHOT_VERSION, time, steps, added, entities };
}

function finite(value: unknown): Vec3 | undefined {
  const vector = toVec3(value);
  return vector && isFiniteVec3(vector) ? vector : undefined;
}

function saveMesh({ meshes }: World, entity: Entity): SavedEntity["mesh"] {
  if (entity.handle === undefined) return null;
  const velocity = finite(meshes.adapter.getVelocity?.(entity.handle));
  const spin = finite(meshes.adapter.getSpin?.(entity.handle));
  const position = savePosition(meshes.position(entity));
  const outOfPlay = meshes.adapter.isInPlay?.(entity.handle) === false && { outOfPlay: true };
  return { position, ...outOfPlay, ...(velocity && { velocity }), ...(spin && { spin }) };
}

function saveBall(ball: Ball): SavedBall {
  const { diameter, landed } = ball;
  const { step, span, waited } = ball.motions.history(ball.at);
  return {
    sample: ball.sample(),
    step: savePosition(step),
    span,
    waited,
    diameter,
    landed,
    contacts: ball.contacts
      .filter(({ retired }) => !retired)
      .map(({ instance, name }) => ({
        id: instance.entity.id,
        mechanic: instance.mechanic.name,
        zone: name,
      })),
    struck: (ball.struck ?? [])
      .filter(({ instances }) => !instances[0]?.retired)
      .map(({ id }) => id),
  };
}

function saveInstance(world: World, instance: Instance): SavedInstance {
  const { mechanic, actor, alarm, zones, sentry } = instance;
  const saved: SavedInstance = { mechanic: mechanic.name };
  if (actor) {
    const { value, context } = actor.getSnapshot() as AnyMachineSnapshot;
    const { id: _id, props: _props, ...memory } = context as Record<string, unknown>;
    saved.actor = copyJson({ state: value as unknown, memory });
  }
  if (alarm !== null) saved.alarm = alarm;
  const fresh = zones.filter(({ liveAt }) => liveAt > world.steps);
  if (fresh.length > 0) saved.fresh = fresh.map(({ name }) => name);
  if (sentry) {
    saved.sentry = { reported: sentry.reported, spot: copyJson(sentry.spot), since: sentry.since };
  }
  return saved;
}
