// Finds the shortest way to each transition of a machine, from each state that can take it, and
// to each event that a state must ignore.
// Counters and deadlines make the real state space endless, so models that look alike are merged.
// That is safe: a path is a true run of the first model that looked so, and no two are spliced.
import { fromTransition, type TransitionSnapshot } from "xstate";
import { adjacencyMapToArray, getAdjacencyMap } from "xstate/graph";
import { isSameJson } from "../machines/json.ts";
import type { Step } from "./ball-steps.ts";
import { describeState, transitionsOf, type Transition } from "./chart.ts";
import { Model } from "./model.ts";
import { parking, stepsOf } from "./steps.ts";
import type { Subject } from "./subject.ts";

/** A model, and how it came to be. */
export interface Visit {
  model: Model;
  steps: Step[];
  before: Visit | undefined;
}

interface Search {
  /** How many props may differ from the scene's at once. */
  edits: number;
  /** Whether models differ by what their contexts count and remember. */
  readsContext: boolean;
}

/** Each is tried only if those before it left a transition untaken. */
const SEARCHES: Search[] = [
  { edits: 1, readsContext: false },
  { edits: Infinity, readsContext: false },
  { edits: 1, readsContext: true },
];
/** The most models that one search goes on from. */
const BUDGET = 1500;

export const stateIn = ({ model }: Visit): string => describeState(model.snapshot.value);

export function explore(subject: Subject): { ends: Visit[]; unreached: Transition[] } {
  const all = transitionsOf(subject.mechanic.machine);
  const unreached = new Set(all);
  const seen = new Set<string>();
  const ends = new Set<Visit>();
  for (const search of SEARCHES) {
    const isFirst = search === SEARCHES[0];
    for (const visit of visitsOf(subject, search)) {
      const { taken, ignored } = visit.model;
      const news = [...taken.map((transition) => all.indexOf(transition)), ...ignored].map(
        (reaction) => `${stateIn(visit.before!)} ${reaction}`,
      );
      const isNews = isFirst
        ? news.some((pair) => !seen.has(pair))
        : taken.some((transition) => unreached.has(transition));
      if (!isNews) continue;
      for (const pair of news) seen.add(pair);
      for (const transition of taken) unreached.delete(transition);
      // A path that is the start of this one would show nothing more.
      for (let at = visit.before; at; at = at.before) ends.delete(at);
      ends.add(visit);
    }
    if (unreached.size === 0) break;
  }
  return { ends: [...ends], unreached: [...unreached] };
}

/** The outcome of each step from each distinct model, the shortest paths first. */
function visitsOf(subject: Subject, { edits, readsContext }: Search): Visit[] {
  const model = new Model(subject, 0, parking(subject));
  const root: Visit = { model, steps: [], before: undefined };
  const stepsByProps = new Map<string, Step[]>();
  const logic = fromTransition((before: Visit, event: { type: string; step: Step }): Visit => {
    const actions = event.step.plan(before.model);
    if (!actions) return before;
    return { model: before.model.after(actions), steps: [...before.steps, event.step], before };
  }, root);

  let expanded = 0;
  const adjacency = getAdjacencyMap(logic, {
    events: ({
      context: {
        model: { props },
      },
    }: TransitionSnapshot<Visit>) =>
      stepsByProps
        .getOrInsertComputed(JSON.stringify(props), () => stepsOf(subject, props))
        .map((step) => ({ type: step.name, step })),
    serializeEvent: ({ type }) => type,
    serializeState: ({ context }) => looksOf(context, readsContext),
    stopWhen: ({
      context: {
        model: { props },
      },
    }) => {
      const edited = Object.keys(props).filter(
        (key) => !isSameJson(props[key], subject.props[key]),
      );
      return edited.length > edits || ++expanded > BUDGET;
    },
  });
  return adjacencyMapToArray(adjacency)
    .filter(({ state, nextState }) => nextState.context !== state.context)
    .map(({ nextState }) => nextState.context);
}

function looksOf(visit: Visit, readsContext: boolean): string {
  const { snapshot, props, alarm, reported, balls } = visit.model;
  // The state before stands in for the deadlines that it left in context.
  const past = readsContext ? (snapshot.context as unknown) : stateIn(visit.before ?? visit);
  const contacts = balls.map((state) => state.contacts);
  const memory = JSON.stringify(past, (_, value: unknown) =>
    typeof value === "number" && !Number.isInteger(value) ? "a time or a place" : value,
  );
  return JSON.stringify([snapshot.value, props, alarm === null, reported, contacts, memory]);
}
