import type { AnyMachineSnapshot } from "xstate";
import { isSameJson } from "../machines/json.ts";
import { blankVec3, setVec3 } from "../machines/vec3.ts";
import type { Ball } from "./ball.ts";
import { join } from "./contacts.ts";
import { activate, deactivate, register } from "./entities.ts";
import { carriesZones, Entity, type Definition } from "./entity.ts";
import type { Instance } from "./instance.ts";
import { loadPosition } from "./snapshot-format.ts";
import type { SavedBall, SavedEntity, SavedInstance, Snapshot } from "./snapshot-format.ts";
import type { World } from "./world.ts";

/** A snapshot that has been checked through, so that restoring it cannot stop halfway. */
export interface CheckedSnapshot extends Omit<Snapshot, "version" | "entities"> {
  entities: {
    saved: SavedEntity;
    definition: Definition;
    /** In the order of the definition's mechanics. Those that had no actor have no state. */
    instances: { saved: SavedInstance; state: AnyMachineSnapshot | undefined }[];
  }[];
}

export function restore(world: World, snapshot: CheckedSnapshot): void {
  world.isRestoring = true;
  world.queue.holds++;
  try {
    rebuild(world, snapshot);
  } finally {
    world.isRestoring = false;
    world.queue.holds--;
  }
  for (const { instances } of world.entities.values()) {
    for (const instance of instances) world.announce(instance);
  }
}

function rebuild(world: World, snapshot: CheckedSnapshot): void {
  const former = new Map(world.entities);
  for (const { ball } of former.values()) if (ball) ball.contacts = [];
  for (const entity of former.values()) deactivate(world, entity);
  world.time = snapshot.time;
  world.steps = snapshot.steps;
  world.added = snapshot.added;

  const entities = snapshot.entities.map(({ saved, definition }) =>
    register(world, reuse(world, former, saved, definition)),
  );
  for (const entity of former.values()) world.meshes.close(entity);
  for (const [index, { saved, instances }] of snapshot.entities.entries()) {
    const entity = entities[index];
    loadMesh(world, entity, saved);
    activate(world, entity);
    for (const [place, instance] of entity.instances.entries()) {
      loadInstance(world, instance, instances[place].saved, instances[place].state);
    }
  }
  for (const [index, { saved }] of snapshot.entities.entries()) {
    const { ball } = entities[index];
    if (ball && saved.ball) loadBall(world, ball, saved.ball);
  }
}

/** An entity keeps its mesh and body if they are still the right ones: the game may hold them. */
function reuse(
  world: World,
  former: Map<string, Entity>,
  { id, order }: SavedEntity,
  definition: Definition,
): Entity {
  const old = former.get(id);
  if (
    old?.carriesZones === carriesZones(definition) &&
    isSameJson(old.components, definition.components)
  ) {
    former.delete(id);
    return Object.assign(old, { order, definition, instances: [] });
  }
  const entity = new Entity(world.meshes, id, order, definition);
  if (old?.binding === "given") {
    entity.binding = "given";
    const { handle } = old;
    world.meshes.bind(old, undefined);
    world.meshes.bind(entity, handle);
  }
  return entity;
}

function loadMesh({ meshes }: World, entity: Entity, { mesh, unbound, anchor }: SavedEntity): void {
  if (entity.anchor) setVec3(entity.anchor, ...(anchor?.position ?? blankVec3()));
  entity.isAnchored = entity.carriesZones && anchor?.inPlay === true;
  if (unbound) {
    entity.binding = "taken";
    return meshes.bind(entity, undefined);
  }
  if (entity.binding === "taken") entity.binding = "found";
  if (mesh === null) {
    // A mesh that was built by a later move did not exist yet.
    if (entity.built !== undefined && !entity.definition.position) meshes.close(entity);
    return;
  }
  if (entity.handle === undefined && entity.built === undefined) meshes.open(entity);
  if (!meshes.provide(entity)) return;
  const position = loadPosition(mesh.position);
  if (!isSameJson(position, meshes.position(entity))) meshes.move(entity, position);
  meshes.setMotion(entity, mesh.velocity ?? [0, 0, 0], mesh.spin ?? [0, 0, 0]);
}

function loadInstance(
  world: World,
  instance: Instance,
  { alarm, fresh, sentry }: SavedInstance,
  state: AnyMachineSnapshot | undefined,
): void {
  if (state) world.actorOf(instance, state);
  world.alarms.set(instance, alarm ?? null);
  for (const zone of instance.zones)
    zone.liveAt = fresh?.includes(zone.name) ? world.steps + 1 : -1;
  if (instance.sentry && sentry) Object.assign(instance.sentry, sentry);
}

function loadBall({ entities }: World, ball: Ball, saved: SavedBall): void {
  const { span, waited, diameter, landed } = saved;
  ball.restart(...(saved.sample ?? blankVec3()));
  [ball.dx, ball.dy, ball.dz] = loadPosition(saved.step);
  Object.assign(ball, { span, waited, diameter, landed });
  for (const { id, mechanic, zone: name } of saved.contacts) {
    const { zones } = entities.get(id)!.instanceOf(mechanic)!;
    const zone = zones.find((each) => each.name === name)!;
    join(ball, zone);
  }
  if (saved.struck.length > 0) ball.struck = saved.struck.map((id) => entities.get(id)!);
}
