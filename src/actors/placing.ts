// The ways in which a ball gets somewhere without travelling.
import { briefVec3, setVec3, unsigned, type Vec3 } from "../machines/vec3.ts";
import type { Ball } from "./ball.ts";
import { join, leave } from "./contacts.ts";
import type { Entity } from "./entity.ts";
import { byOrder } from "./instance.ts";
import { Path } from "./path.ts";
import type { World } from "./world.ts";

const REST: Vec3 = [0, 0, 0];

function putDown(world: World, entity: Entity, position: Vec3): void {
  world.meshes.move(entity, position);
  world.meshes.setMotion(entity, REST, REST);
  if (entity.ball) entity.ball.journey++;
  entity.ball?.restart(position);
  for (const { sentry } of entity.instances) sentry?.restart();
}

/** An announced jump. The next step tests the spot, so it may score. */
export function teleport(world: World, entity: Entity, position: Vec3): void {
  putDown(world, entity, position);
  if (entity.ball) entity.ball.landed = true;
  for (const instance of entity.instances) {
    if (instance.sentry) world.send(instance, { type: "ball.teleported", time: world.time });
  }
}

/** A teleport that never scores. False if the ball has no mesh to move. */
export function respawn(world: World, ball: Ball, [x, y, z]: Vec3): boolean {
  if (ball.entity.handle === undefined) return false;
  const position = setVec3(briefVec3(), unsigned(x), unsigned(y), unsigned(z));
  putDown(world, ball.entity, position);
  for (const zone of ball.contacts.filter((held) => held.grip(ball, position) < 0)) {
    leave(world, ball, zone);
  }
  const search = new Path();
  world.index.search(ball, position, position, search);
  for (const zone of search.near.toSorted((a, b) => byOrder(a.instance, b.instance))) {
    if (!zone.watches(ball) || ball.contacts.includes(zone) || !ball.entity.ball) continue;
    if (zone.regionFor(ball).depth(position, zone.origin) < 0) continue;
    join(ball, zone);
    const { time } = world;
    world.send(zone.instance, {
      type: "ball.placed",
      zone: zone.name,
      ballId: ball.id,
      position,
      time,
    });
  }
  return true;
}

export function launch(world: World, ball: Ball | undefined, velocity: Vec3): void {
  if (ball?.entity.handle === undefined) return;
  world.meshes.adapter.setVelocity?.(ball.entity.handle, ...velocity);
  // With or without a body, a long step at this velocity is now expected.
  world.motions.setHistory(ball.at, { step: velocity, span: 1, waited: 0 });
}
