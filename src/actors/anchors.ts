// Keeps zones where their meshes are.
import { setVec3, type Vec3 } from "../machines/vec3.ts";
import type { Entity } from "./entity.ts";
import type { World } from "./world.ts";

/** Reads the meshes that may have moved. */
export function followMeshes(world: World): void {
  const { meshes } = world;
  const suspects = meshes.adapter.reportsMoves ? meshes.moved : world.carriers;
  if (suspects.size === 0) return;
  for (const entity of suspects) follow(world, entity);
  meshes.moved.clear();
}

/** An adapter may learn of a move a frame late. No zone is hit where its mesh no longer is. */
export function confirmAnchors(world: World): void {
  const { paths } = world.samples;
  for (let index = 0; index < paths.count; index++) {
    const { near, ball } = paths.at(index);
    for (let place = 0; place < near.length; place++) {
      const zone = near[place];
      if (ball!.contacts.includes(zone) || zone.liveAt === world.steps) continue;
      const { entity } = zone.instance;
      if (zone.origin === entity.anchor) follow(world, entity);
    }
  }
}

function follow(world: World, entity: Entity): void {
  let position: Vec3 | undefined;
  try {
    position = world.meshes.anchorOf(entity);
  } catch (error) {
    world.publisher.fail(error);
  }
  world.samples.anchors.push(entity);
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
