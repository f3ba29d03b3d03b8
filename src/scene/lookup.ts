// Turns what a caller passed into what it names, or into an error that says why not.
import type { Entity } from "../actors/entity.ts";
import type { Instance } from "../actors/instance.ts";
import type { World } from "../actors/world.ts";
import { disposedError } from "../bridge/engine.ts";
import { PlayfieldError } from "../machines/error.ts";
import { isFiniteVec3, toVec3, type Vec3 } from "../machines/vec3.ts";
import { didYouMean, show } from "../machines/wording.ts";

export function checkAlive(world: World, caller: string): void {
  if (world.isDisposed) throw disposedError(caller);
}

export function checkIdle(world: World, caller: string): void {
  checkAlive(world, caller);
  if (!world.isBusy) return;
  throw new PlayfieldError(
    `${caller}() cannot be called from a listener, while events are still on their way. Call it afterwards, with queueMicrotask() for instance.`,
  );
}

export function entityNamed(world: World, caller: string, id: string): Entity {
  checkAlive(world, caller);
  const entity = world.entities.get(id);
  if (entity) return entity;
  const advice = typeof id === "string" ? didYouMean(id, world.entities.keys()) : "";
  throw new PlayfieldError(`${caller}(): there is no entity ${show(id)}.${advice}`);
}

export function instanceNamed(world: World, caller: string, id: string, name: string): Instance {
  const entity = entityNamed(world, caller, id);
  const instance = entity.instanceOf(name);
  if (instance) return instance;
  const names = entity.instances.map(({ mechanic }) => mechanic.name).join(", ") || "none";
  throw new PlayfieldError(
    `${caller}(): entity ${show(id)} has no mechanic ${show(name)}. It has ${names}.`,
  );
}

export function noMeshError(caller: string, id: string): PlayfieldError {
  return new PlayfieldError(
    `${caller}(): entity ${show(id)} has no mesh. Give it a MeshPrimitive, or bind a node to it.`,
  );
}

export function positionGiven(caller: string, id: string, value: unknown, finite: boolean): Vec3 {
  const position = toVec3(value);
  if (position && (!finite || isFiniteVec3(position))) return position;
  throw new PlayfieldError(
    `${caller}(): the position of ${show(id)} is ${show(value)}, but must be three ${finite ? "finite " : ""}numbers, as [x, y, z] or { x, y, z }.`,
  );
}
