import { assign, emit, setup } from "../actions.ts";
import type { goalEvents } from "../goal/events.ts";
import { defaultsOf, is, type Checked } from "../props.ts";
import { expecting, identify } from "../protocol.ts";
import type { EventOf, Identity, InputOf, LifeEvent, LoneInput } from "../protocol.ts";
import type { scoreEvents } from "./events.ts";
import { scoreProps, type ScoreProps } from "./props.ts";

export const scoreMemory = { scores: is.tally, lastDelta: is.number };

type Context = Identity<ScoreProps> & Checked<typeof scoreMemory>;
type Event =
  | LifeEvent<ScoreProps>
  | InputOf<Pick<typeof scoreEvents, "score.add" | "score.resetRequest">>
  | InputOf<Pick<typeof goalEvents, "goal.score.added">>;

const defaults = defaultsOf(scoreProps);

function creditOf(event: Event): { ownerEntity: string; points?: number } {
  return (event.type === "score.add" ? event : expecting(event, "goal.score.added")).payload;
}

const credit = { guard: "hasOwner", actions: ["credit", "announceChange"] } as const;
const startOver = { actions: ["startOver", "announceReset"] } as const;

/**
 * The rules of a Score: it keeps each owner's total.
 *
 * @example
 * const actor = createActor(scoreMachine, { input: { props: { maxScore: 5 } } }).start();
 * actor.send({ type: "score.add", payload: { ownerEntity: "Red" }, time: 0 });
 */
export const scoreMachine = setup({
  types: {} as {
    input: LoneInput<ScoreProps>;
    context: Context;
    events: Event;
    emitted: EventOf<typeof scoreEvents>;
  },
  guards: { hasOwner: ({ event }) => creditOf(event).ownerEntity !== "" },
  actions: {
    credit: assign(({ context: { props, scores }, event }) => {
      const { ownerEntity, points = props.defaultPoints } = creditOf(event);
      const before = Object.hasOwn(scores, ownerEntity) ? scores[ownerEntity] : 0;
      const ceiling = props.maxScore ?? Number.MAX_SAFE_INTEGER;
      const floor = props.minScore ?? Number.MIN_SAFE_INTEGER;
      const after = Math.max(floor, Math.min(ceiling, before + points));
      const lastDelta = after === before + points ? points : after - before;
      return { scores: { ...scores, [ownerEntity]: after }, lastDelta };
    }),
    announceChange: emit(({ context: { scores, lastDelta }, event }) => {
      const { ownerEntity } = creditOf(event);
      return {
        type: "score.changed" as const,
        payload: { ownerEntity, score: scores[ownerEntity], delta: lastDelta, allScores: scores },
      };
    }),
    startOver: assign(({ context }) => ({ scores: context.props.scores, lastDelta: 0 })),
    announceReset: emit(({ context }) => ({
      type: "score.reset" as const,
      payload: { allScores: context.scores },
    })),
    tune: assign(({ event }) => ({ props: expecting(event, "tune").props })),
  },
}).createMachine({
  id: "score",
  context: ({ input }) => {
    const identity = identify(input, defaults);
    return { ...identity, scores: identity.props.scores, lastDelta: 0 };
  },
  initial: "counting",
  on: { tune: { actions: "tune" }, "match.reset": startOver },
  states: {
    counting: {
      on: { "score.add": credit, "goal.score.added": credit, "score.resetRequest": startOver },
    },
  },
});
