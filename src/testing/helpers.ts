import { engineOf } from "../bridge/engine.ts";
import { PlayfieldError } from "../machines/error.ts";
import type { Mechanic } from "../machines/mechanic.ts";
import { is, prop, type Checked, type Fields } from "../machines/props.ts";
import { isOver } from "../machines/time.ts";
import { readOrRefuse } from "../machines/validation.ts";
import { distance, type Vec3, type VectorLike } from "../machines/vec3.ts";
import type { Playfield, PlayfieldEvent } from "../scene/types.ts";
import { diameterOf } from "./stage.ts";

const frame = prop(is.positive, 1 / 60);

function readArguments<F extends Fields>(caller: string, fields: F, given: unknown): Checked<F> {
  const summary = `${caller}: the arguments are not valid.`;
  return readOrRefuse(fields, given, { where: caller, unknownKeys: "refuse", summary });
}

const advanceFields = { seconds: is.nonNegative, dt: frame };

/**
 * Lets game time pass, in steps of `dt` seconds. The last step is cut short to end on time.
 *
 * @example
 * advance(field, 2); // the goal's cooldown is over
 */
export function advance<Own extends Mechanic, Handle>(
  field: Playfield<Own, Handle>,
  seconds: number,
  options: { dt?: number } = {},
): void {
  engineOf(field, "advance");
  const { dt } = readArguments("advance()", advanceFields, { ...options, seconds });
  for (let steps = 0; !isOver(seconds, steps * dt); steps++) {
    field.step(Math.min(dt, seconds - steps * dt));
  }
}

export interface Shot {
  /** The ball is teleported here first. By default it starts where it is. */
  from?: VectorLike;
  to: VectorLike;
  /** Units a second: 20 by default. */
  speed?: number;
  /** Seconds a step: 1/60 by default. */
  dt?: number;
}

const shotFields = {
  from: is.optional(is.vector),
  to: is.vector,
  speed: prop(is.positive, 20),
  dt: frame,
};

/**
 * Moves a ball along a line, a step at a time. At any speed it is movement, never a jump. Returns
 * false if the ball was put back, teleported or removed on the way, which ends the shot.
 *
 * @example
 * shoot(field, "Ball", { from: [0, 1, 0], to: [0, 1, 12], speed: 120 });
 */
export function shoot<Own extends Mechanic, Handle>(
  field: Playfield<Own, Handle>,
  ballId: string,
  shot: Shot,
): boolean {
  const { world } = engineOf(field, "shoot");
  const {
    from = field.position(ballId),
    to,
    speed,
    dt,
  } = readArguments("shoot()", shotFields, shot);
  const length = distance(from, to);
  if (!Number.isFinite(length)) {
    throw new PlayfieldError("shoot(): the ball is at no finite position. Give the shot a `from`.");
  }
  if (shot.from) field.teleport(ballId, from);
  const { ball } = world.entities.get(ballId)!;
  const journey = ball?.journey;
  const stepTo = (travelled: number, seconds: number): boolean => {
    const along = (start: number, axis: number) =>
      start + ((to[axis] - start) * travelled) / length;
    field.move(ballId, travelled < length ? (from.map(along) as Vec3) : to);
    field.step(seconds);
    return ball?.journey === journey;
  };
  if (!stepTo(0, 0)) return false;

  // A long step is only swept if the step before explains it, so a short one comes first.
  let stride = Math.min(speed * dt, 3 * diameterOf(world, ballId) || Infinity);
  for (let travelled = 0; travelled < length; stride = speed * dt) {
    const next = length - travelled < stride * (1 + 1e-9) ? length : travelled + stride;
    if (!stepTo(next, (next - travelled) / speed)) return false;
    travelled = next;
  }
  return true;
}

/**
 * A list that fills with a playfield's events from now on: those of the given types, or all.
 *
 * @example
 * const goals = collect(field, "goal.scored");
 * // …play…
 * console.log(goals.map(({ payload }) => payload.ownerEntity));
 */
export function collect<
  Own extends Mechanic,
  Handle,
  Type extends PlayfieldEvent<Own>["type"] = PlayfieldEvent<Own>["type"],
>(field: Playfield<Own, Handle>, ...types: Type[]): Extract<PlayfieldEvent<Own>, { type: Type }>[] {
  const { vocabulary } = engineOf(field, "collect").world;
  for (const type of types) {
    const unknown = vocabulary.unknown(type);
    if (unknown) throw new PlayfieldError(`collect(): ${unknown}`);
  }
  const events: Extract<PlayfieldEvent<Own>, { type: Type }>[] = [];
  field.bus.events$.subscribe((event) => {
    if (types.length === 0 || types.includes(event.type as Type)) events.push(event as never);
  });
  return events;
}
