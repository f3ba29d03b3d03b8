import { is, prop } from "../props.ts";

/**
 * What a Goal publishes.
 *
 * @example
 * field.bus.on(GoalEvents.SCORED, ({ ownerEntity }) => cheer(ownerEntity));
 */
export const GoalEvents = {
  SCORED: "goal.scored",
  SCORE_ADDED: "goal.score.added",
  BALL_RESET: "goal.ball.reset",
} as const;

/**
 * What a Goal listens for.
 *
 * @example
 * field.bus.emit(GoalInputEvents.RESET, { entityId: "Net" });
 */
export const GoalInputEvents = { RESET: "goal.reset" } as const;

export const goalEvents = {
  // A game may emit this one itself with no fields; the defaults keep its listeners' types true.
  [GoalEvents.SCORED]: {
    goalEntityId: prop(is.text, ""),
    triggerEntityId: prop(is.text, ""),
    ownerEntity: prop(is.text, ""),
    points: prop(is.number, 0),
    totalScores: prop(is.count, 0),
  },
  [GoalEvents.SCORE_ADDED]: { ownerEntity: is.text, points: is.number },
  [GoalEvents.BALL_RESET]: {
    entityId: is.text,
    position: is.object({ x: is.number, y: is.number, z: is.number }),
  },
  [GoalInputEvents.RESET]: { entityId: is.optional(is.text) },
};
