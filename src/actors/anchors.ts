// Keeps zones where their meshes are.
import { setVec3, type Vec3 } from "../machines/vec3.ts";
import type { Entity } from "./entity.ts";
import type { World } from "./world.ts";

/** Reads the meshes that may have moved. */
export function followMeshes(world: World): void {
  const { moved, adapter } = world.meshes;
  while (moved.length > 0) {
    const entity = moved.pop()!;
    entity.mayHaveMoved = false;
    // One that has been removed since is still listed.
    if (adapter.reportsMoves && world.entities.get(entity.id) === entity) follow(world, entity);
  }
  if (!adapter.reportsMoves) for (const entity of world.carriers) follow(world, entity);
}

/** An adapter may learn of a move a frame late. No zone is hit where its mesh no longer is. */
export function confirmAnchors(world: World): void {
  const { paths } = world.samples;
  for (let index = 0; index < paths.count; index++) {
    const { near } = paths.at(index);
    for (let place = 0; place < near.length; place++) {
      const { origin, liveAt, instance } = near[place];
      if (origin === instance.entity.anchor && liveAt !== world.steps) {
        follow(world, instance.entity);
      }
    }
  }
}

/** What a listener disables or disposes of must not score later in the same step. */
export function takeOutOfPlay(world: World, entity: Entity, isLost: boolean): void {
  entity.moved();
  if (!world.isStepping) return;
  world.publisher.noteExit(entity.id, isLost);
  if (entity.ball && isLost) entity.ball.journey++;
  entity.ball?.leavePlay();
  if (entity.anchor) anchorAt(world, entity, undefined);
}

function follow(world: World, entity: Entity): void {
  let position: Vec3 | undefined;
  try {
    position = world.meshes.anchorOf(entity);
  } catch (error) {
    world.publisher.fail(error);
  }
  world.samples.anchors.push(entity);
  anchorAt(world, entity, position);
}

function anchorAt(world: World, entity: Entity, position: Vec3 | undefined): void {
  const anchor = entity.anchor!;
  const wasAnchored = entity.isAnchored;
  entity.isAnchored = position !== undefined;
  if (position) {
    const isStill =
      position[0] === anchor[0] && position[1] === anchor[1] && position[2] === anchor[2];
    if (wasAnchored && isStill) return;
    setVec3(anchor, position[0], position[1], position[2]);
  }
  for (const { zones } of entity.instances) {
    for (const zone of zones) {
      if (zone.origin !== anchor) continue;
      if (!position) world.index.remove(zone);
      else if (wasAnchored) world.index.shift(zone, world.steps);
      else world.index.place(zone, world.steps);
    }
  }
}
