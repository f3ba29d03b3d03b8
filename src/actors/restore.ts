import type { AnyMachineSnapshot } from "xstate";
import { isSameJson } from "../machines/json.ts";
import { blankVec3, distance, lengthOf, setVec3 } from "../machines/vec3.ts";
import type { Ball } from "./ball.ts";
import { join } from "./contacts.ts";
import { activate, deactivate, register } from "./entities.ts";
import { carriesZones, Entity, type Definition } from "./entity.ts";
import type { Instance } from "./instance.ts";
import { loadPosition } from "./snapshot-format.ts";
import type { SavedBall, SavedEntity, SavedInstance, Snapshot } from "./snapshot-format.ts";
import type { World } from "./world.ts";

const DEEPEST_NESTING = 8;
/** A renderer may keep positions no more exactly than this. */
const FLOAT_32 = 1e-6;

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
  world.meshes.refresh();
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
  placeMeshes(world, snapshot);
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
    // It had been disposed of, or was only built by a later move.
    if (entity.built !== undefined) meshes.close(entity);
    return;
  }
  if (entity.handle === undefined && entity.built === undefined) meshes.open(entity);
  if (meshes.provide(entity)) meshes.adapter.setInPlay?.(entity.handle, !mesh.outOfPlay);
}

/** Moving a parent moves its children, so this goes round until every mesh has stayed put. */
function placeMeshes({ meshes, entities }: World, snapshot: CheckedSnapshot): void {
  const placings = snapshot.entities.flatMap(({ saved: { id, mesh } }) => {
    const entity = entities.get(id)!;
    return mesh && entity.handle !== undefined
      ? [{ entity, mesh, to: loadPosition(mesh.position) }]
      : [];
  });
  for (let round = 0; round < DEEPEST_NESTING; round++) {
    const astray = placings.filter(({ entity, to }) => {
      const off = distance(meshes.position(entity), to);
      // A ball is always put down, so that its adapter knows that what it touches is no bounce.
      return round === 0 ? off !== 0 || entity.ball : off > FLOAT_32 * (1 + lengthOf(...to));
    });
    if (astray.length === 0) break;
    for (const { entity, to } of astray) meshes.move(entity, to);
  }
  for (const { entity, mesh } of placings) {
    meshes.setMotion(entity, mesh.velocity ?? [0, 0, 0], mesh.spin ?? [0, 0, 0]);
  }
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
  ball.restart(saved.sample ?? undefined);
  ball.motions.setHistory(ball.at, { step: loadPosition(saved.step), span, waited });
  Object.assign(ball, { diameter, landed });
  for (const { id, mechanic, zone: name } of saved.contacts) {
    const { zones } = entities.get(id)!.instanceOf(mechanic)!;
    const zone = zones.find((each) => each.name === name)!;
    join(ball, zone);
  }
  if (saved.struck.length > 0) ball.struck = saved.struck.map((id) => entities.get(id)!);
}
