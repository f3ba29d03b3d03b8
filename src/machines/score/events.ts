import { is } from "../props.ts";

/**
 * What a Score publishes.
 *
 * @example
 * field.bus.on(ScoreEvents.CHANGED, ({ allScores }) => draw(allScores));
 */
export const ScoreEvents = { CHANGED: "score.changed", RESET: "score.reset" } as const;

/**
 * What a Score listens for, besides `goal.score.added`.
 *
 * @example
 * field.bus.emit(ScoreInputEvents.ADD, { ownerEntity: "Player", points: 50 });
 */
export const ScoreInputEvents = { ADD: "score.add", RESET_REQUEST: "score.resetRequest" } as const;

export const scoreEvents = {
  [ScoreEvents.CHANGED]: {
    ownerEntity: is.text,
    score: is.number,
    delta: is.number,
    allScores: is.tally,
  },
  [ScoreEvents.RESET]: { allScores: is.tally },
  [ScoreInputEvents.ADD]: { ownerEntity: is.text, points: is.optional(is.number) },
  [ScoreInputEvents.RESET_REQUEST]: {},
};
