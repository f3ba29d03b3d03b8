// Turns a ball's path into entries and exits, and fires them in the order the path reaches them.
// Listeners run between any two, and may remove or move anything, so each is checked again first.
import { briefVec3, type Vec3 } from "../machines/vec3.ts";
import type { Ball } from "./ball.ts";
import { enter, leave } from "./contacts.ts";
import { byOrder } from "./instance.ts";
import { holds } from "./lists.ts";
import type { Path } from "./path.ts";
import type { Zone } from "./space/zone.ts";
import type { World } from "./world.ts";

interface Crossing {
  zone: Zone;
  /** A fraction of the path. */
  at: number;
  /** "found" is an entry with no way in: by a jump, a first sample, or the zone's own move. */
  kind: "swept" | "found" | "struck" | "left";
}

const crossings: Crossing[] = [];

export function followPath(world: World, path: Path): void {
  const ball = path.ball!;
  if (path.hasEnded) return;
  if (ball.landed) {
    // The spot of a teleport comes before the path that leads on from it.
    ball.landed = false;
    findCrossings(path, path.from, path.from, world.steps - 1, 0);
    ball.limit(0);
    if (!fire(world, path, path.from, path.from)) return;
  }
  const from = path.isSwept ? path.from : path.to;
  findCrossings(path, from, path.to, world.steps, world.steps);
  if (ball.struck) addStrikes(ball, from, path.to, world.steps);
  fire(world, path, from, path.to);
}

/** Lists the crossings of zones that are live by step `live`, sweeping those live before `swept`. */
function findCrossings(path: Path, from: Vec3, to: Vec3, live: number, swept: number): void {
  const ball = path.ball!;
  const { contacts } = ball;
  const { near } = path;
  for (let index = 0; index < contacts.length; index++) {
    const zone = contacts[index];
    if (zone.isLoose) ball.limit(0);
    if (zone.liveAt <= live) checkGrip(ball, zone, zone.liveAt < swept ? from : to, to);
  }
  for (let index = 0; index < near.length; index++) {
    const zone = near[index];
    if (holds(contacts, zone) || zone.liveAt > live || !zone.watches(ball)) continue;
    if (zone.isLoose) ball.limit(0);
    const start = zone.liveAt < swept ? from : to;
    const region = zone.regionFor(ball);
    const depth = region.depth(to, zone.origin);
    let at = 0;
    if (start !== to) {
      const span = region.clip(start, to, zone.origin);
      // A path that ends on the surface has come in, whichever way `clip` rounds.
      if (span.enter > 0 && (span.enter <= span.leave || depth >= 0)) at = Math.min(1, span.enter);
    }
    if (at > 0 || depth >= 0) {
      crossings.push({ zone, at: at || 1, kind: at > 0 ? "swept" : "found" });
      checkGrip(ball, zone, start, to, at || 1);
    } else {
      ball.limit(-depth);
    }
  }
}

/** Lists the exit from a zone that the ball is in from `since` on, or notes how far off that is. */
function checkGrip(ball: Ball, zone: Zone, from: Vec3, to: Vec3, since = 0): void {
  const grip = zone.retired ? -1 : zone.grip(ball, to);
  if (grip >= 0) {
    const { region, release = region } = zone;
    const widest = release.reach > region.reach ? release : region;
    if (widest.isAllRound) ball.motions.keepTo(ball.at, widest.landmark(zone.origin, -1), -1);
    else ball.limit(grip);
    return;
  }
  // A bounce holds the contact for its step, so that it and the swept entry are one hit.
  if (ball.struck?.includes(zone.instance.entity) && !zone.retired) {
    ball.limit(0);
    return;
  }
  const region = zone.regionFor(ball);
  const out = from === to ? 0 : (zone.release ?? region).clip(from, to, zone.origin).leave;
  crossings.push({ zone, at: Math.max(since, out || 0), kind: "left" });
  const depth = region.depth(to, zone.origin);
  if (region.isAllRound && depth < 0)
    ball.motions.keepTo(ball.at, region.landmark(zone.origin, 1), 1);
  else ball.limit(Math.abs(depth));
}

/** A physics engine turns a ball between samples, so a bounce it reports is an entry in itself. */
function addStrikes(ball: Ball, from: Vec3, to: Vec3, step: number): void {
  for (const entity of ball.struck!) {
    for (const zone of entity.instances.flatMap(({ zones }) => zones)) {
      if (zone.origin !== entity.anchor || zone.liveAt > step || !zone.watches(ball)) continue;
      if (ball.contacts.includes(zone) || crossings.some((other) => other.zone === zone)) continue;
      const { region, origin } = zone;
      if (region.shape.kind === "cylinder") {
        const level = region.clip(from, to, origin, Infinity);
        if (level.enter > level.leave) continue;
      }
      crossings.push({ zone, at: region.nearest(from, to, origin), kind: "struck" });
    }
  }
  ball.struck = undefined;
  ball.limit(0);
}

function alongThePath(a: Crossing, b: Crossing): number {
  const { zones } = a.zone.instance;
  return (
    a.at - b.at ||
    byOrder(a.zone.instance, b.zone.instance) ||
    zones.indexOf(a.zone) - zones.indexOf(b.zone)
  );
}

/** Fires the listed crossings. False if a listener or a respawn ended the path. */
function fire(world: World, path: Path, from: Vec3, to: Vec3): boolean {
  if (crossings.length === 0) return true;
  const ball = path.ball!;
  // A listener may step another playfield, which needs the shared list.
  const listed =
    crossings.length === 1 ? [crossings.pop()!] : crossings.splice(0).toSorted(alongThePath);
  for (const { zone, at, kind } of listed) {
    if (kind === "left") {
      leave(world, ball, zone);
    } else if (zone.grid && zone.liveAt <= world.steps) {
      const position = briefVec3();
      for (let axis = 0; axis < 3; axis++) {
        position[axis] = at === 1 ? to[axis] : from[axis] + (to[axis] - from[axis]) * at;
      }
      const region = zone.regionFor(ball);
      const normal =
        region.shape.kind === "box"
          ? region.faceNormal(kind === "swept" ? from : to, to, zone.origin, at)
          : region.radialNormal(position, zone.origin);
      enter(world, ball, zone, position, normal);
    } else {
      // Its landmark may be the zone that it has not entered after all.
      ball.limit(0);
    }
    world.queue.drain();
    if (path.hasEnded) return false;
  }
  return true;
}
