import { GoalEvents } from "../goal/events.ts";
import { is, type Checked } from "../props.ts";

/**
 * What a BallReset publishes.
 *
 * @example
 * field.bus.on(BallResetEvents.PERFORMED, ({ reason }) => console.log(reason));
 */
export const BallResetEvents = { PERFORMED: "ballReset.performed" } as const;

/**
 * What a BallReset listens for.
 *
 * @example
 * field.bus.emit(BallResetInputEvents.REQUEST, { entityId: "Ball", position: [0, 3, 0] });
 */
export const BallResetInputEvents = {
  REQUEST: "ballReset.request",
  GOAL_SCORED: GoalEvents.SCORED,
} as const;

export const reset = {
  reason: is.oneOf(
    "request",
    "goal",
    "lost",
    "centerHole",
    "minY",
    "maxY",
    "boundaryX",
    "boundaryZ",
    "stuck",
  ),
  position: is.vector,
};

export type Reset = Checked<typeof reset>;

export const ballResetEvents = {
  [BallResetEvents.PERFORMED]: { entityId: is.text, ...reset, totalResets: is.count },
  [BallResetInputEvents.REQUEST]: {
    entityId: is.optional(is.text),
    position: is.optional(is.vector),
  },
};
