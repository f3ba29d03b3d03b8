// Adding, removing and editing entities. Each function assumes that its input has been checked.
import { leave, leaveAll } from "./contacts.ts";
import { Entity, UNDECLARED, type Definition } from "./entity.ts";
import { Instance } from "./instance.ts";
import { actsAtOnce } from "./logic.ts";
import { Sentry } from "./sentry.ts";
import { WORLD_ORIGIN } from "./space/region.ts";
import { Zone } from "./space/zone.ts";
import type { World } from "./world.ts";

/** Adds entities together, so that one may name a ball that comes after it. */
export function addEntities(world: World, definitions: Iterable<[string, Definition]>): void {
  const added = Array.from(definitions, ([id, definition]) => {
    const entity = new Entity(world.meshes, id, world.added++, definition);
    const standIn = world.entities.get(id);
    const contacts = standIn && succeed(world, standIn, entity);
    register(world, entity);
    if (entity.handle === undefined) world.meshes.open(entity);
    return { entity, contacts };
  });
  for (const { entity, contacts } of added) {
    activate(world, entity);
    if (contacts?.length) entity.ball!.contacts = contacts;
  }
}

/** Replaces a stand-in. A ball that keeps its mesh is the same ball, so it keeps its contacts too. */
function succeed(world: World, standIn: Entity, entity: Entity): readonly Zone[] | undefined {
  const { handle, built, binding, ball } = standIn;
  const isSame = binding === "given" || !entity.definition.position;
  const contacts = ball?.contacts;
  if (isSame) standIn.built = undefined;
  if (isSame && ball) ball.contacts = [];
  removeEntity(world, standIn);
  if (!isSame) return undefined;
  Object.assign(entity, { built, binding: binding === "given" ? binding : "found" });
  world.meshes.bind(entity, handle);
  return contacts;
}

export function register(world: World, entity: Entity): Entity {
  world.entities.set(entity.id, entity);
  world.roster.join(entity);
  return entity;
}

/** Starts an entity's mechanics. */
export function activate(world: World, entity: Entity): void {
  entity.instances = entity.definition.mechanics.map(
    ({ mechanic, props }) => new Instance(entity, mechanic, props),
  );
  if (entity.anchor) world.carriers.add(entity);
  entity.moved();
  for (const instance of entity.instances) {
    world.instances.get(instance.mechanic.name)!.add(instance);
    reshape(world, instance);
    world.audit.request(instance);
  }
  review(world, entity);
  world.meshes.enlist(entity);
  if (world.isRestoring) return;
  for (const instance of entity.instances) {
    if (actsAtOnce(instance.mechanic.machine.root)) world.actorOf(instance);
    world.announce(instance);
  }
}

/** Stops an entity's mechanics and ends its part as a ball, without a word to any machine. */
export function deactivate(world: World, entity: Entity): void {
  world.entities.delete(entity.id);
  world.carriers.delete(entity);
  world.roster.leave(entity);
  for (const instance of entity.instances) {
    instance.retired = true;
    world.instances.get(instance.mechanic.name)!.delete(instance);
    world.audit.forget(instance);
    world.alarms.set(instance, null);
    if (instance.sentry) world.sentries.delete(instance.sentry);
    for (const zone of instance.zones) retire(world, zone);
    world.release(instance);
  }
}

export function removeEntity(world: World, entity: Entity): void {
  const { ball } = entity;
  deactivate(world, entity);
  world.meshes.close(entity);
  if (ball) leaveAll(world, ball);
}

export function removeAll(world: World): void {
  world.isDisposed = true;
  for (const { ball } of world.entities.values()) if (ball) ball.contacts = [];
  for (const entity of world.entities.values()) removeEntity(world, entity);
  world.onInstance.clear();
}

export function tune(world: World, instance: Instance, props: Record<string, unknown>): void {
  // The actor comes first: it must start from the old props, as it would have had it been needed.
  world.actorOf(instance);
  instance.props = props;
  world.send(instance, { type: "tune", props, time: world.time });
  if (instance.retired) return;
  reshape(world, instance);
  world.audit.request(instance);
}

export function giveHandle(world: World, id: string, handle: unknown): void {
  const entity = world.entities.get(id) ?? addStandIn(world, id);
  entity.binding = "given";
  entity.ball?.leavePlay();
  world.meshes.bind(entity, handle);
}

export function takeHandle(world: World, id: string): void {
  const entity = world.entities.get(id);
  if (!entity) return;
  entity.binding = "taken";
  world.meshes.bind(entity, undefined);
  review(world, entity);
}

function addStandIn(world: World, id: string): Entity {
  const entity = register(world, new Entity(world.meshes, id, world.added++, UNDECLARED));
  if (world.roster.isWatched(entity)) world.roster.enrol(entity);
  return entity;
}

/** Makes an instance's zones agree with its props. Zones that keep their names keep their balls. */
function reshape(world: World, instance: Instance): void {
  const { mechanic, entity, props, zones: before } = instance;
  if (mechanic.phase === "sample") {
    world.sentries.add((instance.sentry ??= new Sentry(instance)));
    instance.sentry.reshape(mechanic.zones(props));
    return;
  }
  const origin = mechanic.followsMesh ? entity.anchor! : WORLD_ORIGIN;
  instance.zones = (mechanic.zones?.(props) ?? []).map((spec) => {
    const kept = before.find(({ name }) => name === spec.name);
    const watched = kept && { ballId: kept.ballId, ballTag: kept.ballTag };
    const zone = kept ?? new Zone(instance, origin, spec);
    if (kept && !kept.reshape(spec)) return zone;
    if (!mechanic.followsMesh || entity.isAnchored) world.index.place(zone, world.steps + 1);
    watch(world, zone, 1);
    if (watched) watch(world, watched, -1);
    return zone;
  });
  for (const zone of before.filter((old) => !instance.zones.includes(old))) {
    if (zone.occupants > 0) {
      const balls = world.roster.balls().toSorted((a, b) => a.order - b.order);
      for (const ball of balls) leave(world, ball, zone);
      world.motions.limitAll();
    }
    retire(world, zone);
  }
}

/** Balls that are in a retired zone find that out when they next look. */
function retire(world: World, zone: Zone): void {
  zone.retired = true;
  world.index.remove(zone);
  watch(world, zone, -1);
}

function watch(
  world: World,
  { ballId, ballTag }: Pick<Zone, "ballId" | "ballTag">,
  by: 1 | -1,
): void {
  const { roster, entities } = world;
  const isNews = roster.ids.adjust(ballId, by);
  const named = entities.get(ballId);
  if (named && isNews) review(world, named);
  else if (!named && ballId && by > 0 && !world.isRestoring) addStandIn(world, ballId);
  if (roster.tags.adjust(ballTag, by)) {
    for (const entity of roster.tagged.get(ballTag) ?? []) review(world, entity);
  }
}

/** Makes an entity a ball, or no longer one, according to whether anything watches it. */
function review(world: World, entity: Entity): void {
  if (world.roster.isWatched(entity)) return world.roster.enrol(entity);
  if (!entity.isDeclared && entity.binding !== "given" && !world.isRestoring) {
    return removeEntity(world, entity);
  }
  const { ball } = entity;
  world.roster.retire(entity);
  if (ball) leaveAll(world, ball);
}
