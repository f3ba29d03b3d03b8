// The steps that move balls, worked out from a subject's zones.
import { regionOf, WORLD_ORIGIN } from "../actors/space/region.ts";
import { distance, type Vec3 } from "../machines/vec3.ts";
import type { PathZone, SampleZone } from "../machines/zones.ts";
import { bestDoors, cheapestFirst, doorsOf, exitsOf } from "./geometry.ts";
import { holdingAt, keeps, regionFor, type Door } from "./geometry.ts";
import type { Action, Model } from "./model.ts";
import { pathZones, sampleZones, watches } from "./subject.ts";
import type { Props, Subject, TestBall } from "./subject.ts";

/** An abstract step. `plan` gives its calls, or nothing where it makes no sense. */
export interface Step {
  name: string;
  ballId?: string;
  plan(model: Model): Action[] | undefined;
}

/** Seconds. Short, so that a path can do several things within any cooldown. */
export const TICK = 0.002;
export const tick: Action = { call: "step", dt: TICK };

/** A move of up to this many diameters is surely swept. */
const ROLL = 3;

const go = (call: "move" | "teleport" | "respawn", { id }: TestBall, position: Vec3): Action => ({
  call,
  ballId: id,
  position,
});

export function ballSteps(subject: Subject, props: Props): Step[] {
  const { mechanic, balls } = subject;
  return balls.flatMap((ball) => {
    const steps =
      mechanic.phase === "sample"
        ? sampleSteps(sampleZones(mechanic, props), ball)
        : pathZones(mechanic, props)
            .filter((zone) => watches(zone, ball))
            .flatMap((zone) => pathSteps(zone, subject.origin, ball));
    return steps.map((step) => ({ ...step, name: `${ball.id} ${step.name}`, ballId: ball.id }));
  });
}

/** Where a ball is in the way: in a zone, or in the strip that an inset leaves and a tune may take back. */
export function busyZones({ mechanic, props }: Subject): PathZone[] {
  return pathZones(mechanic, props).flatMap((zone) =>
    zone.inset ? [{ ...zone, inset: undefined }, zone] : zone,
  );
}

/** A spot at which none of the subject's zones has a hold on the ball, if there is one. */
export function parkingSpot(subject: Subject, ball: TestBall): Vec3 {
  const { mechanic, props, origin } = subject;
  if (mechanic.phase === "sample") return clearSpot(sampleZones(mechanic, props), ball);
  const zones = busyZones(subject);
  const exits = zones.flatMap((zone) => exitsOf(zone, origin, ball));
  return exits.find((exit) => !zones.some((zone) => keeps(zone, ball, exit, origin))) ?? ball.start;
}

function pathSteps(zone: PathZone, origin: Vec3, ball: TestBall): Step[] {
  const doors = bestDoors(
    doorsOf(regionFor(zone, ball), origin, ball),
    ({ outside }) => holdingAt(ball.hazards, outside).length,
  );
  const isIn = (model: Model): boolean => model.stateOf(ball.id)!.contacts.includes(zone.name);
  const through = ({ outside, inside }: Door): Action[] => [
    go("teleport", ball, outside),
    { call: "step", dt: TICK, exposed: ball.id },
    go("move", ball, inside),
    tick,
  ];
  return [
    {
      name: `enters the ${zone.name}`,
      plan(model) {
        if (isIn(model)) return undefined;
        // A machine may care which side a ball comes from, so take one that it answers.
        const door = doors.find((each) => model.after(through(each)).published.length > 0);
        return through(door ?? doors[0]);
      },
    },
    {
      name: `leaves the ${zone.name}`,
      plan(model) {
        if (!isIn(model)) return undefined;
        const { position } = model.stateOf(ball.id)!;
        const [exit] = cheapestFirst(exitsOf(zone, origin, ball), (to) => distance(position, to));
        const isNear = distance(position, exit) <= ROLL * ball.diameter;
        return [go(isNear ? "move" : "teleport", ball, exit), tick];
      },
    },
    {
      name: `respawns in the ${zone.name}`,
      plan: (model) => (isIn(model) ? undefined : [go("respawn", ball, doors[0].inside), tick]),
    },
  ];
}

function sampleSteps(zones: SampleZone[], ball: TestBall): Step[] {
  const crowding = (point: Vec3): number => holdingAt(zones, point).length;
  const moveTo = (name: string, position: Vec3): Step => ({
    name,
    plan: () => [go("move", ball, position), tick],
  });
  const clear = clearSpot(zones, ball);
  const intoZones = zones.flatMap((zone): Step[] => {
    if (!("shape" in zone)) {
      const wait: Action = { call: "step", dt: zone.stillFor };
      return [{ name: `stays still for ${zone.stillFor} s`, plan: () => [tick, wait] }];
    }
    const doors = doorsOf(regionOf(zone.shape), WORLD_ORIGIN, ball);
    if (!zone.outside) {
      const [{ inside }] = bestDoors(doors, (door) => crowding(door.inside));
      return [moveTo(`enters the ${zone.name}`, inside)];
    }
    return bestDoors(doors, (door) => crowding(door.outside)).map(({ direction, outside }) => {
      const side = (direction[0] === "+" ? "-" : "+") + direction[1];
      return moveTo(`leaves the ${zone.name} at ${side}`, outside);
    });
  });
  return [
    ...intoZones,
    moveTo("rolls clear", clear),
    moveTo("goes to NaN", [NaN, NaN, NaN]),
    { name: "is teleported", plan: () => [go("teleport", ball, clear), tick] },
  ];
}

function clearSpot(zones: SampleZone[], ball: TestBall): Vec3 {
  const spots = zones
    .flatMap((zone) => ("shape" in zone ? doorsOf(regionOf(zone.shape), WORLD_ORIGIN, ball) : []))
    .flatMap(({ inside, outside }) => [inside, outside]);
  return [ball.start, ...spots].find((spot) => holdingAt(zones, spot).length === 0) ?? ball.start;
}
