import type { Vec3 } from "../machines/vec3.ts";
import { NO_ZONES, type Ball } from "./ball.ts";
import { holds } from "./lists.ts";
import type { Zone } from "./space/zone.ts";
import type { World } from "./world.ts";

/** Starts a contact, without a word to the machine. */
export function join(ball: Ball, zone: Zone): void {
  ball.contacts = ball.contacts.length === 0 ? [zone] : [...ball.contacts, zone];
  zone.occupants++;
}

export function enter(world: World, ball: Ball, zone: Zone, position: Vec3, normal: Vec3): void {
  join(ball, zone);
  world.send(zone.instance, {
    type: "ball.entered",
    entityId: zone.instance.entity.id,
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
  if (!holds(contacts, zone)) return;
  ball.contacts = contacts.length === 1 ? NO_ZONES : contacts.filter((other) => other !== zone);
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
