// xstate works out afresh, for every event, which guards to ask, which actions to run and which
// state to end in. All of that follows from the state, the event's type and the guards' answers,
// so it can be learnt from xstate once and kept as a decision tree. The guards and actions that
// the tree runs are the chart's own.
//
// It holds for charts with only named guards, named actions from machines/actions.ts and constant
// params. test/actors/memoise.test.ts proves the built-in ones equal to their plain machines.
import { assign, emit, initialTransition, transition } from "xstate";
import type { AnyActorScope, AnyEventObject, AnyMachineSnapshot, AnyStateMachine } from "xstate";
import { pureActions } from "../machines/actions.ts";

type Run = (args: { context: object; event: AnyEventObject }, params: unknown) => unknown;

/** One thing that xstate did. What came next is in `next`, or in `otherwise` if a guard said no. */
interface Decision {
  kind: "guard" | "assign" | "emit" | "end";
  run: Run | undefined;
  params: unknown;
  state: AnyMachineSnapshot | undefined;
  next: Decision | undefined;
  otherwise: Decision | undefined;
}

type Trail = { decision: Decision; answer: boolean }[];

/**
 * While it is open, what a transition emits is left here instead of going to the actor's
 * listeners. A sender that knows itself to be the only one saves a third of a cold send this way.
 */
export const outbox = { isOpen: false, emitted: undefined as unknown[] | undefined };

const decide = (kind: Decision["kind"], run?: Run, params?: unknown): Decision => ({
  kind,
  run,
  params,
  state: undefined,
  next: undefined,
  otherwise: undefined,
});

/** The same chart, with guards and actions that leave a trail. */
function traced(machine: AnyStateMachine, trail: Trail): AnyStateMachine {
  const noting =
    (kind: Decision["kind"], run: Run): Run =>
    (args, params) => {
      const result = run(args, params);
      trail.push({ decision: decide(kind, run, params), answer: kind !== "guard" || !!result });
      return result;
    };
  const { guards, actions } = machine.implementations;
  return machine.provide({
    guards: Object.fromEntries(
      Object.entries(guards).map(([name, run]) => [name, noting("guard", run as Run) as never]),
    ),
    actions: Object.fromEntries(
      Object.entries(actions).map(([name, action]) => {
        const { kind, run } = pureActions.get(action!)!;
        const noted = noting(kind, run as Run) as never;
        return [name, kind === "assign" ? assign(noted) : emit(noted)];
      }),
    ) as never,
  });
}

/** Adds a trail to a tree, sharing the decisions that they have in common. */
function graft(tree: Decision | undefined, [{ decision, answer }, ...rest]: Trail): Decision {
  const node = tree ?? decision;
  const branch = answer ? "next" : "otherwise";
  if (rest.length > 0) node[branch] = graft(node[branch], rest);
  return node;
}

/** Follows a tree to the next snapshot. Undefined, with nothing emitted, if that way is not learnt. */
function follow(
  tree: Decision | undefined,
  snapshot: Pick<AnyMachineSnapshot, "context" | "value">,
  event: AnyEventObject,
  scope: AnyActorScope,
): AnyMachineSnapshot | undefined {
  const args = { context: snapshot.context as object, event };
  let emitted: unknown[] | undefined;
  let node = tree;
  while (node?.run) {
    const result = node.run(args, node.params);
    if (node.kind === "assign") args.context = { ...args.context, ...(result as object) };
    else if (node.kind === "emit") (emitted ??= []).push(result);
    node = node.kind === "guard" && !result ? node.otherwise : node.next;
  }
  if (!node?.state) return undefined;
  if (outbox.isOpen) outbox.emitted = emitted;
  // Deferred, as xstate's own are, so that listeners find the snapshot committed.
  else if (emitted) scope.defer(() => emitted.forEach((each) => scope.emit(each)));
  const { context } = args;
  const isUnchanged = node.state.value === snapshot.value && context === snapshot.context;
  if (isUnchanged) return snapshot as AnyMachineSnapshot;
  // Snapshots never change, so actors that share a context can share the last one made here.
  if (node.state.context !== context) node.state = { ...node.state, context };
  return node.state;
}

export type Transitions = Pick<AnyStateMachine, "transition" | "getInitialSnapshot">;

/** Faster equivalents of the machine's methods, if its actions allow them. */
export function memoise(machine: AnyStateMachine): Transitions | undefined {
  const actions = Object.values(machine.implementations.actions);
  if (actions.length === 0 || !actions.every((action) => pureActions.has(action!))) return;

  const trail: Trail = [];
  const tracer = traced(machine, trail);
  const states = new Map<string, AnyMachineSnapshot>();
  /** By state value, then event type. Each state's value is one object, so identity will do. */
  const trees = new Map<unknown, Map<string, Decision>>();
  let start: Decision | undefined;

  function stateOf({ value }: AnyMachineSnapshot): AnyMachineSnapshot {
    const key = JSON.stringify(value);
    const known = states.get(key);
    if (known) return known;
    const state = machine.resolveState({ value, context: {} }) as AnyMachineSnapshot;
    states.set(key, state);
    trees.set(state.value, new Map());
    return state;
  }

  function learn(tree: Decision | undefined, run: () => [AnyMachineSnapshot, unknown]): Decision {
    trail.length = 0;
    const end = decide("end");
    end.state = stateOf(run()[0]);
    return graft(tree, [...trail, { decision: end, answer: true }]);
  }

  return {
    getInitialSnapshot(scope, input: unknown) {
      const event = { type: "xstate.init", input };
      const context = (machine.config.context as (args: object) => object)({ input });
      const blank = { context, value: undefined };
      const known = follow(start, blank, event, scope);
      if (known) return known;
      start = learn(start, () => initialTransition(tracer, input));
      return follow(start, blank, event, scope)!;
    },
    transition(snapshot: AnyMachineSnapshot, event: AnyEventObject, scope) {
      const { type } = event;
      const known = follow(trees.get(snapshot.value)?.get(type), snapshot, event, scope);
      if (known) return known;
      if (type === "xstate.stop") return machine.transition(snapshot, event, scope);
      const from = { ...stateOf(snapshot), context: snapshot.context as object };
      const byType = trees.get(from.value)!;
      const tree = learn(byType.get(type), () =>
        transition(tracer, tracer.resolveState(from), event),
      );
      byType.set(type, tree);
      return follow(tree, from, event, scope)!;
    },
  };
}
