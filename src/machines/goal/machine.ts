import { assign, emit, setup } from "../actions.ts";
import { defaultsOf, is, type Checked } from "../props.ts";
import { expecting, identify, isEmpty } from "../protocol.ts";
import type { BallEntered, Effect, EventOf, Identity, InputOf } from "../protocol.ts";
import type { LifeEvent, LoneInput, PathEvent } from "../protocol.ts";
import { isOver } from "../time.ts";
import { axisOf } from "../zones.ts";
import type { goalEvents } from "./events.ts";
import { goalProps, type GoalProps } from "./props.ts";

export const goalMemory = {
  totalScores: is.count,
  cooldowns: is.listOf(is.object({ ballId: is.text, serial: is.count, until: is.number })),
};

type Context = Identity<GoalProps> & Checked<typeof goalMemory>;
type Event = LifeEvent<GoalProps> | PathEvent | InputOf<Pick<typeof goalEvents, "goal.reset">>;
interface Situation {
  context: Context;
  event: Event;
}

const defaults = defaultsOf(goalProps);

const entryOf = (event: Event): BallEntered => expecting(event, "ball.entered");

function isFairEntry({ context: { props, cooldowns }, event }: Situation): boolean {
  const { ballId, serial, normal, time } = entryOf(event);
  if (!props.enabled) return false;
  if (props.entry !== "any") {
    const { axis, sign } = axisOf(props.entry);
    if (normal[axis] * sign >= 0) return false;
  }
  // A tagged ball that reuses an id is a new ball, but `ballEntity`'s cooldown is the goal's own.
  return !cooldowns.some(
    (wait) =>
      (ballId === props.ballEntity ? wait.ballId === ballId : wait.serial === serial) &&
      !isOver(wait.until, time),
  );
}

const scoring = ["count", "announceGoal", "announcePoints"] as const;

/**
 * The rules of a Goal. It is `inside` while a ball is in the box, in `cooldown` while the box is
 * empty and a ball that scored must still wait, and otherwise `idle`.
 *
 * @example
 * const actor = createActor(goalMachine, { input: { id: "Net" } }).start();
 * actor.on("goal.scored", ({ payload }) => console.log(payload.totalScores));
 */
export const goalMachine = setup({
  types: {} as {
    input: LoneInput<GoalProps>;
    context: Context;
    events: Event;
    emitted: EventOf<typeof goalEvents> | Effect;
  },
  guards: {
    scores: isFairEntry,
    scoresAndResets: (now) => now.context.props.resetBallOnScore && isFairEntry(now),
    isEmpty,
    isEmptyAndCooling: (now) =>
      isEmpty(now) && now.context.cooldowns.some(({ until }) => !isOver(until, now.event.time)),
  },
  actions: {
    count: assign(({ context, event }) => {
      const { ballId, serial, time } = entryOf(event);
      const cooldowns = context.cooldowns.filter(({ until }) => !isOver(until, time));
      cooldowns.push({ ballId, serial, until: time + context.props.cooldown });
      return { totalScores: context.totalScores + 1, cooldowns };
    }),
    announceGoal: emit(({ context: { id, props, totalScores }, event }) => ({
      type: "goal.scored" as const,
      payload: {
        goalEntityId: id,
        triggerEntityId: entryOf(event).ballId,
        ownerEntity: props.ownerEntity,
        points: props.points,
        totalScores,
      },
    })),
    announcePoints: emit(({ context: { props } }) => ({
      type: "goal.score.added" as const,
      payload: { ownerEntity: props.ownerEntity, points: props.points },
    })),
    respawn: emit(({ context, event }) => ({
      type: "respawn" as const,
      payload: { ballId: entryOf(event).ballId, position: context.props.resetPosition },
    })),
    announceRespawn: emit(({ context, event }) => {
      const [x, y, z] = context.props.resetPosition;
      return {
        type: "goal.ball.reset" as const,
        payload: { entityId: entryOf(event).ballId, position: { x, y, z } },
      };
    }),
    setAlarm: emit(({ context }) => ({
      type: "alarm" as const,
      payload: { at: context.cooldowns.reduce((last, { until }) => Math.max(last, until), 0) },
    })),
    clearAlarm: emit(() => ({ type: "alarm" as const, payload: { at: null } })),
    startOver: assign(() => ({ totalScores: 0, cooldowns: [] })),
    tune: assign(({ event }) => ({ props: expecting(event, "tune").props })),
  },
}).createMachine({
  id: "goal",
  context: ({ input }) => ({ ...identify(input, defaults), totalScores: 0, cooldowns: [] }),
  initial: "idle",
  on: {
    "ball.entered": [
      {
        guard: "scoresAndResets",
        target: ".inside",
        actions: [...scoring, "respawn", "announceRespawn"],
      },
      { guard: "scores", target: ".inside", actions: scoring },
      { target: ".inside" },
    ],
    "ball.placed": ".inside",
    "goal.reset": { actions: "startOver" },
    "match.reset": { actions: "startOver" },
    tune: { actions: "tune" },
  },
  states: {
    idle: {},
    inside: {
      on: {
        "ball.left": [
          { guard: "isEmptyAndCooling", target: "cooldown" },
          { guard: "isEmpty", target: "idle" },
        ],
      },
    },
    cooldown: {
      entry: "setAlarm",
      exit: "clearAlarm",
      on: {
        wake: "idle",
        "goal.reset": { target: "idle", actions: "startOver" },
        "match.reset": { target: "idle", actions: "startOver" },
      },
    },
  },
});
