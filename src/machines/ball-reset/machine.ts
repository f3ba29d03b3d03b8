import { assign, emit, setup } from "../actions.ts";
import type { goalEvents } from "../goal/events.ts";
import { defaultsOf } from "../props.ts";
import { expecting, identify } from "../protocol.ts";
import type { Effect, EventOf, InputOf, LifeEvent, LoneInput, SampleEvent } from "../protocol.ts";
import { isOver } from "../time.ts";
import type { Vec3 } from "../vec3.ts";
import { destination, type Context } from "./destination.ts";
import type { ballResetEvents, Reset } from "./events.ts";
import { ballResetProps, type BallResetProps } from "./props.ts";

type Event =
  | LifeEvent<BallResetProps>
  | SampleEvent
  | InputOf<Pick<typeof ballResetEvents, "ballReset.request">>
  | InputOf<Pick<typeof goalEvents, "goal.scored" | "goal.ball.reset">>;

const defaults = defaultsOf(ballResetProps);
const untouched = {
  totalResets: 0,
  holeFalls: 0,
  readyAt: 0,
  dueAt: 0,
  requested: null,
  last: null,
};

const sampleOf = (event: Event) => expecting(event, "ball.sampled");
const positionOf = (event: Event): Vec3 => sampleOf(event).position!;

const counted = (context: Context, last: Reset, time: number): Partial<Context> => ({
  last,
  totalResets: context.totalResets + 1,
  holeFalls: context.holeFalls + (last.reason === "centerHole" ? 1 : 0),
  readyAt: time + context.props.cooldown,
});

const resetFor = (reason: Reset["reason"]) =>
  ({
    target: "#ballReset.cooldown",
    actions: [{ type: "chooseSpot", params: { reason } }, "respawn", "serve", "announceReset"],
  }) as const;

/**
 * The rules of a BallReset. A ball is `inPlay`, `queued` for a reset, or in `cooldown` after one.
 * `judging` passes at once, and its order is the priority of the reasons.
 *
 * @example
 * const actor = createActor(ballResetMachine, { input: { id: "Ball" } }).start();
 * actor.on("respawn", ({ payload }) => putBack(payload.position));
 */
export const ballResetMachine = setup({
  types: {} as {
    input: LoneInput<BallResetProps>;
    context: Context;
    events: Event;
    emitted: EventOf<typeof ballResetEvents> | Effect;
  },
  guards: {
    isOff: ({ context }) => !context.props.enabled,
    switchesOn: ({ context, event }) =>
      !context.props.enabled && expecting(event, "tune").props.enabled,
    resetsOnGoal: ({ context }) => context.props.enabled && context.props.resetOnGoal,
    isCooling: ({ context, event }) => !isOver(context.readyAt, event.time),
    isWoken: ({ event }) => sampleOf(event).woken,
    isDue: ({ context, event }) => context.props.enabled && sampleOf(event).woken,
    isLost: ({ event }) => sampleOf(event).position === null,
    isInHole: ({ event }) => sampleOf(event).zones.includes("hole"),
    isTooLow: ({ context, event }) => positionOf(event)[1] < context.props.minY,
    isTooHigh: ({ context, event }) => positionOf(event)[1] > context.props.maxY,
    isPastX: ({ context, event }) => Math.abs(positionOf(event)[0]) > context.props.boundaryX,
    isPastZ: ({ context, event }) => Math.abs(positionOf(event)[2]) > context.props.boundaryZ,
    isStuck: ({ event }) => sampleOf(event).zones.includes("stuck"),
  },
  actions: {
    queueRequest: assign(({ context, event }) => ({
      requested: expecting(event, "ballReset.request").payload.position ?? null,
      dueAt: context.readyAt,
    })),
    queueGoal: assign(({ context: { props, readyAt }, event }) => ({
      dueAt: Math.max(readyAt, event.time + (props.goalDelay ?? props.cooldown)),
    })),
    chooseSpot: assign(({ context, event }, { reason }: Pick<Reset, "reason">) => {
      const position = destination(context, reason, sampleOf(event));
      return counted(context, { reason, position }, event.time);
    }),
    adoptGoalsSpot: assign(({ context, event }) => {
      const { x, y, z } = expecting(event, "goal.ball.reset").payload.position;
      return counted(context, { reason: "goal", position: [x, y, z] }, event.time);
    }),
    respawn: emit(({ context: { id, last } }) => ({
      type: "respawn" as const,
      payload: { ballId: id, position: last!.position },
    })),
    serve: emit(({ context: { id, props } }) => ({
      type: "launch" as const,
      payload: { ballId: id, velocity: props.velocity },
    })),
    announceReset: emit(({ context: { id, last, totalResets } }) => ({
      type: "ballReset.performed" as const,
      payload: { entityId: id, position: last!.position, reason: last!.reason, totalResets },
    })),
    wakeWhenReady: emit(({ context }) => ({
      type: "alarm" as const,
      payload: { at: context.readyAt },
    })),
    wakeWhenDue: emit(({ context }) => ({
      type: "alarm" as const,
      payload: { at: context.dueAt },
    })),
    startOver: assign(() => untouched),
    tune: assign(({ event }) => ({ props: expecting(event, "tune").props })),
  },
}).createMachine({
  id: "ballReset",
  context: ({ input }) => ({ ...identify(input, defaults), ...untouched }),
  initial: "inPlay",
  on: {
    "ballReset.request": { target: ".queued.request", actions: "queueRequest" },
    "goal.scored": { guard: "resetsOnGoal", target: ".queued.goal", actions: "queueGoal" },
    "goal.ball.reset": {
      guard: "resetsOnGoal",
      target: ".cooldown",
      actions: ["adoptGoalsSpot", "serve", "announceReset"],
    },
    // These two wake it, because the ball may be out already and no new sample would say so.
    "match.reset": { target: ".inPlay", actions: ["startOver", "wakeWhenReady"] },
    tune: [{ guard: "switchesOn", actions: ["tune", "wakeWhenReady"] }, { actions: "tune" }],
  },
  states: {
    inPlay: { on: { "ball.sampled": "judging" } },
    judging: {
      always: [
        { guard: "isOff", target: "inPlay" },
        { guard: "isLost", ...resetFor("lost") },
        { guard: "isInHole", ...resetFor("centerHole") },
        { guard: "isTooLow", ...resetFor("minY") },
        { guard: "isTooHigh", ...resetFor("maxY") },
        { guard: "isPastX", ...resetFor("boundaryX") },
        { guard: "isPastZ", ...resetFor("boundaryZ") },
        { guard: "isStuck", ...resetFor("stuck") },
        { target: "inPlay" },
      ],
    },
    queued: {
      initial: "request",
      entry: "wakeWhenDue",
      on: {
        "goal.scored": {},
        tune: { guard: "switchesOn", actions: ["tune", "wakeWhenDue"] },
      },
      states: {
        request: {
          on: {
            "ball.sampled": { guard: "isDue", ...resetFor("request") },
            "ballReset.request": { actions: "queueRequest" },
            "goal.ball.reset": {},
          },
        },
        goal: {
          on: {
            "ball.sampled": { guard: "isDue", ...resetFor("goal") },
            "ball.teleported": [
              { guard: "isCooling", target: "#ballReset.cooldown" },
              { target: "#ballReset.inPlay", actions: "wakeWhenReady" },
            ],
          },
        },
      },
    },
    cooldown: {
      entry: "wakeWhenReady",
      on: { "ball.sampled": { guard: "isWoken", target: "judging" } },
    },
  },
});
