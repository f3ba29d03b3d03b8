import { is } from "../props.ts";
import { ScoreInputEvents } from "../score/events.ts";

/**
 * What a Bumper publishes.
 *
 * @example
 * field.bus.on(BumperEvents.HIT, ({ position }) => sparkAt(position));
 */
export const BumperEvents = { HIT: "bumper.hit", SCORE_ADD: ScoreInputEvents.ADD } as const;

export const bumperEvents = {
  [BumperEvents.HIT]: {
    bumperId: is.text,
    ballId: is.text,
    points: is.number,
    position: is.vector,
    normal: is.vector,
  },
};
