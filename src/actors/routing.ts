import { didYouMean, show } from "../machines/wording.ts";
import { giveHandle, takeHandle } from "./entities.ts";
import type { BusEvent } from "./ports.ts";
import type { Route } from "./vocabulary.ts";
import type { World } from "./world.ts";

/** Hands a bus event to the world, and to the machines that listen for it. */
export function route(world: World, event: BusEvent): void {
  const { type } = event;
  const payload = event.payload as Record<string, unknown>;
  if (type === "meshprimitive.created") {
    giveHandle(world, payload.entityId as string, payload.handle);
  } else if (type === "meshprimitive.disposed") {
    takeHandle(world, payload.entityId as string);
  } else if (type === "match.reset") {
    return resetMatch(world);
  }
  const routes = world.vocabulary.routesOf(type);
  if (routes) for (const each of routes) deliver(world, each, event);
}

function resetMatch(world: World): void {
  for (const instances of world.instances.values()) {
    for (const instance of instances) {
      instance.sentry?.restart();
      if (instance.mechanic.machine.events.includes("match.reset")) {
        world.send(instance, { type: "match.reset", time: world.time });
      }
    }
  }
}

function deliver(world: World, { mechanic, target, mustExist }: Route, event: BusEvent): void {
  const instances = world.instances.get(mechanic.name)!;
  if (instances.size === 0 && !mustExist) return;
  const input = { type: event.type, payload: event.payload, time: world.time };
  const id = target && (event.payload as Record<string, string | undefined>)[target];
  if (!id) {
    for (const instance of instances) world.send(instance, input);
    return;
  }
  const instance = world.entities.get(id)?.instanceOf(mechanic.name);
  if (instance) {
    world.send(instance, input);
  } else if (mustExist) {
    const known = instances.values().map(({ entity }) => entity.id);
    world.publisher.warn(
      `${event.type} names ${show(id)}, but no such entity has a ${mechanic.name}.${didYouMean(id, known)}`,
    );
  }
}
