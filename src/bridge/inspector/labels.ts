// The words on a diagram, in the usual notation: `event [guard] / actions`.
import type { AnyStateNode, AnyTransitionDefinition } from "xstate";
import { isSameJson } from "../../machines/json.ts";
import { nameOf } from "./names.ts";

/** Mermaid wraps a label at about this many characters, at worse places than we can choose. */
const WIDTH = 28;

/** One of a state's transitions, with its place among those that the same event may take. */
export interface Choice {
  transition: AnyTransitionDefinition;
  trigger: string;
  /** Counted from 1 in the order they are tried, or 0 if it has no rival. */
  rank: number;
}

export function choicesOf(state: AnyStateNode): Choice[] {
  return [...state.transitions.values(), state.always ?? []].flatMap((rivals) =>
    rivals.map((transition, index) => ({
      transition,
      trigger: triggerOf(transition),
      rank: rivals.length > 1 ? index + 1 : 0,
    })),
  );
}

/** The lines that describe some choices. Neighbours share the event and actions that they have in common. */
export function describe(choices: readonly Choice[]): string[] {
  return [...Map.groupBy(choices, ({ trigger }) => trigger)].flatMap(([trigger, rivals]) => {
    const event = bold(trigger);
    const effects = rivals.map(({ transition }) => transition.actions.map(nameOf));
    const lines = rivals.flatMap((choice, index) => {
      const head = [rivals.length === 1 && event, conditionOf(choice)].filter(Boolean).join(" ");
      const actions = effects[index];
      if (actions.length === 0) return choice.transition.target ? head : `${head} (ignored)`;
      return isSameJson(actions, effects[index + 1]) ? `${head} or` : withActions(head, actions);
    });
    return rivals.length > 1 ? [event, ...lines] : lines;
  });
}

/** `head / first, second` on one line, or else with the actions wrapped below. */
export function withActions(head: string, actions: readonly unknown[]): string[] {
  const [first, ...rest] = actions.map((action) => escape(nameOf(action)));
  const lines = [`/ ${first}`];
  for (const name of rest) {
    const line = lines.pop()!;
    lines.push(...(fits(`${line}, ${name},`) ? [`${line}, ${name}`] : [`${line},`, name]));
  }
  const joined = `${head} ${lines.join(" ")}`;
  return fits(joined) ? [joined] : [head, ...lines];
}

export const bold = (text: string): string => `<b>${escape(text)}</b>`;

const fits = (line: string): boolean => line.replaceAll(/<\/?b>/g, "").length <= WIDTH;

/**
 * Mermaid reads labels as its own syntax, then as Markdown, then as HTML. So all but plain words is
 * written as character codes, as is the space after "direction", which it obeys even in a label.
 */
export function escape(text: string): string {
  return text.replaceAll(
    /[^\p{L}\p{N} .,()]|(?<=direction|^\d+|www)[ .)]|^ | $/giu,
    (character) => `#${character.codePointAt(0)};`,
  );
}

function conditionOf({ transition: { guard }, rank }: Choice): string {
  const test = guard === undefined ? "" : `[${escape(nameOf(guard))}]`;
  return rank === 0 ? test : `(${rank}) ${test || "else"}`;
}

function triggerOf(transition: AnyTransitionDefinition): string {
  const { eventType } = transition;
  if ("delay" in transition) return `after ${String(transition.delay)}`;
  if (eventType.startsWith("xstate.done.state.")) return "done";
  return eventType || "always";
}
