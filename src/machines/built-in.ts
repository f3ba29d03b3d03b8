import { ballReset } from "./ball-reset/mechanic.ts";
import { bumper } from "./bumper/mechanic.ts";
import { goal } from "./goal/mechanic.ts";
import { score } from "./score/mechanic.ts";

/**
 * The mechanics that every playfield has.
 *
 * @example
 * builtInMechanics.map((mechanic) => mechanic.name); // Goal, Bumper, BallReset, Score
 */
export const builtInMechanics = [goal, bumper, ballReset, score] as const;
