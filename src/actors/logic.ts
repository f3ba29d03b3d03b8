import type { AnyStateMachine, AnyStateNode } from "xstate";
import { memoise, type Transitions } from "./memoise.ts";

/** Emitted in place of a transition that threw. */
export const FAULT = "playfield.fault";

const hosted = new WeakMap<AnyStateMachine, AnyStateMachine>();

/** A machine as a playfield runs it: memoised where it can be, and outliving an action that throws. */
export function hostedLogic(machine: AnyStateMachine): AnyStateMachine {
  let logic = hosted.get(machine);
  if (logic) return logic;
  const { transition, getInitialSnapshot }: Transitions = memoise(machine) ?? machine;
  const overrides: Transitions = {
    getInitialSnapshot,
    transition(snapshot, event, scope) {
      try {
        return transition(snapshot, event, scope);
      } catch (error) {
        scope.emit({ type: FAULT, payload: { error } });
        return snapshot;
      }
    },
  };
  logic = Object.assign(Object.create(machine) as AnyStateMachine, overrides);
  hosted.set(machine, logic);
  return logic;
}

/** Whether starting in `state` does anything. If not, no one can tell how late an actor is made. */
export function actsAtOnce(state: AnyStateNode): boolean {
  if (state.entry.length > 0 || state.always || state.initial.actions.length > 0) return true;
  const entered = state.type === "parallel" ? Object.values(state.states) : state.initial.target;
  return entered.some(actsAtOnce);
}
