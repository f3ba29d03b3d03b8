// Runs a plain xstate machine as a pure function, and tells which of its transitions were taken.
import { createEmptyActor, initialTransition } from "xstate";
import type { AnyActorScope, AnyEventObject, AnyMachineSnapshot, AnyStateMachine } from "xstate";
import type { AnyTransitionDefinition } from "xstate";
import { getStateNodes } from "xstate/graph";

export type Transition = AnyTransitionDefinition;

interface Outcome {
  snapshot: AnyMachineSnapshot;
  emitted: AnyEventObject[];
  taken: Transition[];
}

export function start(machine: AnyStateMachine, input: object): AnyMachineSnapshot {
  return initialTransition(machine, input)[0] as AnyMachineSnapshot;
}

/** xstate's own `transition` hides the transitions, which only an actor system is told of. */
export function react(from: AnyMachineSnapshot, event: AnyEventObject): Outcome {
  const emitted: AnyEventObject[] = [];
  const taken: Transition[] = [];
  const self = createEmptyActor();
  self.system.inspect((seen) => {
    if (seen.type === "@xstate.microstep") taken.push(...seen._transitions);
  });
  const ignore = (): void => {};
  const scope: AnyActorScope = {
    self,
    id: self.id,
    sessionId: self.sessionId,
    system: self.system,
    logger: ignore,
    defer: ignore,
    emit: ignore,
    stopChild: ignore,
    actionExecutor({ type, params }) {
      if (type === "xstate.emit") emitted.push((params as { event: AnyEventObject }).event);
    },
  };
  const machine = from.machine as AnyStateMachine;
  return { snapshot: machine.transition(from, event, scope) as AnyMachineSnapshot, emitted, taken };
}

export function transitionsOf(machine: AnyStateMachine): Transition[] {
  return [machine.root, ...getStateNodes(machine)].flatMap((state) => [
    ...state.transitions.values().flatMap((candidates) => candidates),
    ...(state.always ?? []),
  ]);
}

/** As in `inside: ball.left [isEmpty] → idle`. */
export function describeTransition({ source, eventType, guard, target }: Transition): string {
  const named = guard as string | { type?: string } | undefined;
  const guardName = typeof named === "string" ? named : (named?.type ?? "guard");
  return [
    `${source.path.join(".") || "any state"}: ${eventType || "always"}`,
    ...(guard ? [`[${guardName}]`] : []),
    ...(target ?? []).map(({ path }) => `→ ${path.join(".")}`),
  ].join(" ");
}

/** The innermost active states, as in `queued.goal`. */
export function describeState(value: AnyMachineSnapshot["value"]): string {
  if (typeof value === "string") return value;
  return Object.entries(value as object)
    .map(([key, inner]) => [key, describeState(inner)].filter(Boolean).join("."))
    .join(" + ");
}
