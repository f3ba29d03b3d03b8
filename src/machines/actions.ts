// xstate's `assign` and `emit`, which also note the function that they were given. A chart whose
// actions all come from here can have its transitions memoised.
import { assign as xstateAssign, createMachine, emit as xstateEmit } from "xstate";
import type { setup as xstateSetup } from "xstate";

export interface PureAction {
  kind: "assign" | "emit";
  run: (args: never, params: never) => unknown;
}

export const pureActions = new WeakMap<object, PureAction>();

function noting<Create>(kind: PureAction["kind"], create: Create): Create {
  return ((run: PureAction["run"]) => {
    const action = (create as (run: unknown) => object)(run);
    pureActions.set(action, { kind, run });
    return action;
  }) as Create;
}

export const assign = noting("assign", xstateAssign);
export const emit = noting("emit", xstateEmit);

/** xstate's `setup`, for `createMachine` alone. The real one bundles every action that xstate has. */
export const setup = ((implementations: never) => ({
  createMachine: (config: never) => createMachine(config, implementations),
})) as unknown as typeof xstateSetup;
