import type { Vec3 } from "../machines/vec3.ts";
import type { Ball } from "./ball.ts";
import type { Zone } from "./space/zone.ts";
import type { World } from "./world.ts";

export function enter(world: World, ball: Ball, zone: Zone, position: Vec3, normal: Vec3): void {
  ball.contacts.push(zone);
  zone.occupants++;
  world.send(zone.instance, {
    type: "ball.entered",
    zone: zone.name,
    ballId: ball.id,
    serial: ball.order,
    position,
    normal,
    time: world.time,
  });
}

/** Ends a contact, if there is one. */
export function leave(world: World, ball: Ball, zone: Zone): void {
  const { contacts } = ball;
  const index = contacts.indexOf(zone);
  if (index < 0) return;
  for (let at = index + 1; at < contacts.length; at++) contacts[at - 1] = contacts[at];
  contacts.pop();
  world.send(zone.instance, {
    type: "ball.left",
    zone: zone.name,
    ballId: ball.id,
    remaining: --zone.occupants,
    time: world.time,
  });
}

export function leaveAll(world: World, ball: Ball): void {
  while (ball.contacts.length > 0) leave(world, ball, ball.contacts[0]);
}
