import type { AnyMachineSnapshot } from "xstate";
import type { BusEvent } from "../actors/ports.ts";
import { isRecord } from "../machines/json.ts";
import { show } from "../machines/wording.ts";
import type { Playfield } from "../scene/types.ts";
import { describeState } from "./chart.ts";
import type { Model } from "./model.ts";

/** Equal JSON, but for the rounding of a renderer that keeps positions in 32 bits. */
function isAlike(a: unknown, b: unknown): boolean {
  if (typeof a === "number" && typeof b === "number") {
    if (Object.is(a, b)) return true;
    return Math.abs(a - b) <= 5e-4 + Math.abs(a) * 1e-6;
  }
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return a === b;
  const keys = Object.keys({ ...a, ...b });
  return keys.every((key) => isAlike(Reflect.get(a, key), Reflect.get(b, key)));
}

const listed = (events: BusEvent[]): string =>
  events.map(({ type, payload }) => `${type} ${JSON.stringify(payload)}`).join(", ") || "no event";

/** A sentence for each way in which a playfield that published `heard` differs from the model. */
export function differences(model: Model, field: Playfield, heard: BusEvent[]): string[] {
  const { id, mechanic } = model.subject;
  const found: string[] = [];

  for (const { ball, position } of model.balls) {
    const actual = field.position(ball.id);
    if (isAlike(position, actual)) continue;
    found.push(`${show(ball.id)} should be at ${show(position)}, but is at ${show(actual)}.`);
  }

  // The game's own listeners may publish too, so other kinds of event are no fault in themselves.
  const expected = model.published;
  const relevant = heard.filter(
    ({ type }) => Object.hasOwn(mechanic.events, type) || expected.some((own) => own.type === type),
  );
  if (!isAlike(expected, relevant) || (found.length > 0 && heard.length > relevant.length)) {
    found.push(`Expected ${listed(expected)}, but heard ${listed(heard)}.`);
  }

  const real = field.actor(id, mechanic.name as "Goal").getSnapshot() as AnyMachineSnapshot;
  const [state, realState] = [describeState(model.snapshot.value), describeState(real.value)];
  if (state !== realState) found.push(`The state should be ${state}, but is ${realState}.`);
  return [...found, ...mismatches("context", model.snapshot.context, real.context)];
}

function mismatches(path: string, expected: unknown, actual: unknown): string[] {
  if (isAlike(expected, actual)) return [];
  if (!isRecord(expected) || !isRecord(actual)) {
    return [`${path} should be ${show(expected)}, but is ${show(actual)}.`];
  }
  const keys = Object.keys({ ...expected, ...actual });
  return keys.flatMap((key) => mismatches(`${path}.${key}`, expected[key], actual[key]));
}
