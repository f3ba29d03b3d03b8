// Everything that can happen to a subject, worked out from its mechanic's definition.
import * as v from "valibot";
import type { BusEvent } from "../actors/ports.ts";
import { isSameJson } from "../machines/json.ts";
import { show } from "../machines/wording.ts";
import { ballSteps, parkingSpot, TICK, tick, type Step } from "./ball-steps.ts";
import type { Action } from "./model.ts";
import type { Props, Subject } from "./subject.ts";

const wait: Step = {
  name: "wait",
  plan({ alarm, time }) {
    if (alarm === null) return undefined;
    // It stops just short first, to show that the wait does not end early.
    const almost = alarm - time - TICK;
    return almost > 0 ? [{ call: "step", dt: almost }, tick] : [tick];
  },
};

/** For a machine that wakes itself at every step, until some deadline of its own. */
const waitLong: Step = {
  name: "wait an hour",
  plan: ({ alarm }) => (alarm === null ? undefined : [{ call: "step", dt: 3600 }]),
};

const publish = (name: string, event: BusEvent): Step => ({
  name,
  plan: () => [{ call: "emit", ...event }],
});

/** The steps that are open to a subject whose props are now `props`. */
export function stepsOf(subject: Subject, props: Props): Step[] {
  return [
    ...ballSteps(subject, props),
    wait,
    waitLong,
    ...inputSteps(subject, props),
    publish("new match", { type: "match.reset", payload: {} }),
    ...tuneSteps(subject, props),
  ];
}

/** What comes before every path: the balls are put where nothing happens to them. */
export function parking(subject: Subject): Action[] {
  const teleports = subject.balls.map((ball): Action => ({
    call: "teleport",
    ballId: ball.id,
    position: parkingSpot(subject, ball),
  }));
  return [...teleports, tick];
}

function inputSteps({ id, mechanic, balls, payloads }: Subject, props: Props): Step[] {
  const [x, y, z] = balls[0]?.start ?? [0, 0, 0];
  const guesses = [undefined, balls[0]?.id ?? id, 1, true, { x, y, z }, [], {}];
  const derived = Object.entries(mechanic.inputs ?? {}).flatMap(([type, { target }]) => {
    const fields = Object.entries(payloads.get(type) ?? {}).map(([key, schema]) => {
      const choices = (schema.json?.enum as unknown[] | undefined) ?? guesses;
      const fitting = (key === target ? [id] : choices).filter((value) => v.is(schema, value));
      return { key, fitting };
    });
    if (fields.some(({ fitting }) => fitting.length === 0)) return [];
    const payload = Object.fromEntries(fields.map(({ key, fitting }) => [key, fitting[0]]));
    return [publish(type, { type, payload })];
  });
  const hinted = (mechanic.model?.inputs?.({ id, props }) ?? []).map(({ type, payload = {} }) =>
    publish(`${type} ${show(payload)}`, { type, payload }),
  );
  return [...derived, ...hinted];
}

function tuneSteps({ mechanic }: Subject, props: Props): Step[] {
  const flips = Object.entries(props)
    .filter(([, value]) => typeof value === "boolean")
    .map(([key, value]): Props => ({ [key]: !value }));
  const hinted = (mechanic.model?.tunes?.(props) ?? []).filter((edit) => edit !== false);
  const edits = [...flips, ...hinted].filter((edit) => {
    const tuned = { ...props, ...edit };
    return !isSameJson(tuned, props) && !Object.values(mechanic.check?.(tuned) ?? {}).some(Boolean);
  });
  return (edits.length > 0 ? edits : [{}]).map((edit) => ({
    name: `tune ${show(edit).replace("{  }", "nothing")}`,
    plan: () => [{ call: "tune", props: edit }, tick],
  }));
}
