import { assign, emit, setup } from "../actions.ts";
import { defaultsOf } from "../props.ts";
import { expecting, isEmpty } from "../protocol.ts";
import type { EventOf, LifeEvent, LoneInput, PathEvent } from "../protocol.ts";
import type { scoreEvents } from "../score/events.ts";
import type { bumperEvents } from "./events.ts";
import { bumperProps, type BumperProps } from "./props.ts";

const defaults = defaultsOf(bumperProps);

type Context = { props: BumperProps };

/** Bumpers with the same props share a context, and so their snapshots: thousands stay in cache. */
const contexts = new WeakMap<object, Context>();

function contextFor(props: Partial<BumperProps> = defaults): Context {
  if (!contexts.has(props)) contexts.set(props, { props: { ...defaults, ...props } });
  return contexts.get(props)!;
}

const touches = {
  "ball.entered": [
    { guard: "isEnabled", target: "contact", actions: ["announceHit", "award"] },
    { target: "contact" },
  ],
} as const;

/**
 * The rules of a Bumper. It is in `contact` while it has not released every ball that hit it.
 *
 * @example
 * const actor = createActor(bumperMachine, { input: { props: { points: 500 } } }).start();
 * actor.on("bumper.hit", ({ payload }) => console.log(payload.points));
 */
export const bumperMachine = setup({
  types: {} as {
    input: LoneInput<BumperProps>;
    context: Context;
    events: LifeEvent<BumperProps> | PathEvent;
    emitted: EventOf<typeof bumperEvents & Pick<typeof scoreEvents, "score.add">>;
  },
  guards: {
    isEnabled: ({ context }) => context.props.enabled,
    isClear: isEmpty,
  },
  actions: {
    announceHit: emit(({ context: { props }, event }) => {
      const { entityId, ballId, position, normal } = expecting(event, "ball.entered");
      return {
        type: "bumper.hit" as const,
        payload: { bumperId: entityId, ballId, points: props.points, position, normal },
      };
    }),
    award: emit(({ context: { props } }) => ({
      type: "score.add" as const,
      payload: { ownerEntity: props.ownerEntity, points: props.points },
    })),
    tune: assign(({ event }) => ({ props: expecting(event, "tune").props })),
  },
}).createMachine({
  id: "bumper",
  context: ({ input }) => contextFor(input?.props),
  initial: "released",
  on: { tune: { actions: "tune" } },
  states: {
    released: { on: { ...touches, "ball.placed": "contact" } },
    contact: { on: { ...touches, "ball.left": { guard: "isClear", target: "released" } } },
  },
});
