// A pinball saucer: it catches a ball, holds it, and kicks it out. It is a mechanic of the game's
// own, made from the same parts as the built-in ones.
import { defineMechanic, is, isOver, prop } from "playfield";
import type { Checked, Effect, EventOf, Identity, InputOf } from "playfield";
import type { LifeEvent, PathEvent, PlayfieldEvent, Vec3 } from "playfield";
import { assertEvent, assign, emit, setup } from "xstate";

const props = {
  center: prop(is.vector, [0, 0.5, 0], "Where a ball is held."),
  radius: prop(is.positive, 0.75, "A ball whose centre comes this close is caught."),
  holdTime: prop(is.nonNegative, 1, "Seconds that it is held."),
  kick: prop(is.vector, [0, 0, -10], "The velocity with which it leaves."),
  points: prop(is.number, 500, "Points for each catch."),
  ownerEntity: prop(is.text, "Player", "Who gets the points."),
};

const events = {
  "saucer.caught": { saucerId: is.text, ballId: is.text, catches: is.count },
  "saucer.kicked": { saucerId: is.text, ballId: is.text },
  /** The game asks for an early kick: from one saucer, or from all. */
  "saucer.release": { saucerId: is.optional(is.text) },
};

const memory = { ballId: is.text, until: is.number, catches: is.count };

type Props = Checked<typeof props>;

const kickOut = { target: "empty", actions: ["kick", "announceKick"] } as const;

const machine = setup({
  types: {} as {
    input: Identity<Props>;
    context: Identity<Props> & Checked<typeof memory>;
    events: LifeEvent<Props> | PathEvent | InputOf<Pick<typeof events, "saucer.release">>;
    emitted: EventOf<typeof events> | Effect | Extract<PlayfieldEvent, { type: "score.add" }>;
  },
  guards: {
    isTimeUp: ({ context, event }) => isOver(context.until, event.time),
    isHeldBall: ({ context, event }) => "ballId" in event && event.ballId === context.ballId,
  },
  actions: {
    remember: assign(({ context, event }) => {
      assertEvent(event, "ball.entered");
      const until = event.time + context.props.holdTime;
      return { ballId: event.ballId, until, catches: context.catches + 1 };
    }),
    seat: emit(({ context: { ballId, props } }) => ({
      type: "respawn" as const,
      payload: { ballId, position: props.center },
    })),
    brake: emit(({ context: { ballId } }) => ({
      type: "launch" as const,
      payload: { ballId, velocity: [0, 0, 0] satisfies Vec3 },
    })),
    kick: emit(({ context: { ballId, props } }) => ({
      type: "launch" as const,
      payload: { ballId, velocity: props.kick },
    })),
    announceCatch: emit(({ context: { id, ballId, catches } }) => ({
      type: "saucer.caught" as const,
      payload: { saucerId: id, ballId, catches },
    })),
    announceKick: emit(({ context: { id, ballId } }) => ({
      type: "saucer.kicked" as const,
      payload: { saucerId: id, ballId },
    })),
    award: emit(({ context: { props } }) => ({
      type: "score.add" as const,
      payload: { ownerEntity: props.ownerEntity, points: props.points },
    })),
    wakeNextStep: emit(({ event }) => ({ type: "alarm" as const, payload: { at: event.time } })),
    sleep: emit({ type: "alarm", payload: { at: null } }),
    startOver: assign({ catches: 0 }),
    tune: assign(({ event }) => {
      assertEvent(event, "tune");
      return { props: event.props };
    }),
  },
}).createMachine({
  id: "saucer",
  context: ({ input }) => ({ ...input, ballId: "", until: 0, catches: 0 }),
  initial: "empty",
  on: { tune: { actions: "tune" }, "match.reset": { actions: "startOver" } },
  states: {
    // A ball that was kicked out is still in the zone, so it cannot enter again until it has left.
    empty: {
      on: {
        "ball.entered": {
          target: "holding",
          actions: ["remember", "seat", "announceCatch", "award"],
        },
      },
    },
    holding: {
      entry: "wakeNextStep",
      exit: "sleep",
      on: {
        // Stopping the ball at every step keeps it seated on a slope.
        wake: [{ guard: "isTimeUp", ...kickOut }, { actions: ["brake", "wakeNextStep"] }],
        "saucer.release": kickOut,
        "match.reset": { ...kickOut, actions: [...kickOut.actions, "startOver"] },
        // The game took it, or another ball knocked it out.
        "ball.left": { guard: "isHeldBall", target: "empty" },
      },
    },
  },
});

export const saucer = defineMechanic({
  name: "Saucer",
  props,
  check: ({ kick }) => ({
    kick: kick.every((part) => part === 0) && "must not be zero, or the ball would never leave",
  }),
  events,
  inputs: { "saucer.release": { target: "saucerId", mustExist: true } },
  machine,
  memory,
  zones: ({ center, radius }) => [
    {
      name: "cup",
      shape: { kind: "sphere", center, radius },
      release: { kind: "sphere", center, radius: radius * 1.5 },
      ballTag: "ball",
    },
  ],
  markers: ({ center }) => [{ name: "center", position: center }],
  *warnings(_, scene) {
    if (!scene.hasSeen({ tag: "ball" }) && scene.hasSettled()) {
      yield 'no entity is tagged "ball", so there is nothing to catch. Tag each ball.';
    }
  },
});
