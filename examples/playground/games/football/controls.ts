import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { clamp, isHeld, pads, steering, type Input } from "../game.ts";
import { LENGTH, MOUTH } from "./layout.ts";

/** Where to run, with 1 for full speed, and whether to kick the ball if it is in reach. */
export interface Move {
  run: Vector3;
  kick: boolean;
}

/** A player, the ball, and the way that the player attacks: 1 for +x, or -1. */
export interface Situation {
  at: Vector3;
  ball: Vector3;
  attack: number;
}

export const flat = ({ x, z }: Vector3): Vector3 => new Vector3(x, 0, z);

/** Full speed toward a spot, easing off on arrival. */
export function toward(at: Vector3, spot: Vector3): Vector3 {
  const way = flat(spot.subtract(at));
  return way.scale(1 / Math.max(0.6, way.length()));
}

const isBehindBall = ({ at, ball, attack }: Situation): boolean => (ball.x - at.x) * attack > 0.2;

export function readMove(input: Input, situation: Situation): Move {
  const isFirst = situation.attack > 0;
  const isAlone = input.players === 1;
  // Each of two players has the touches that begin in their own half.
  const touch = input.touches.find(({ from }) => isAlone || from[0] < 0 === isFirst);
  if (touch) {
    const spot = new Vector3(touch.at[0], 0, touch.at[1]);
    return { run: toward(situation.at, spot), kick: isBehindBall(situation) };
  }
  const own = <Key>(first: Key, second: Key) =>
    isAlone ? [first, second] : [isFirst ? first : second];
  const [x, z] = steering(input, ...own(pads.WASD, pads.ARROWS));
  return { run: new Vector3(x, 0, z).normalize(), kick: isHeld(input, ...own("Space", "Enter")) };
}

/** A striker who runs round behind the ball and shoots at `aim`, a z on the goal line. */
export function strikerMove(situation: Situation, aim: number): Move {
  const { at, ball, attack } = situation;
  const shot = flat(new Vector3(attack * LENGTH, 0, aim).subtract(ball)).normalize();
  const offset = flat(at.subtract(ball));
  const lineUp = -offset.normalizeToNew().dot(shot);
  const aside = Vector3.Cross(Vector3.Up(), shot);
  const detour = aside.scale(Math.sign(offset.dot(aside)) * (lineUp < 0.2 ? 1.4 : 0));
  const spot = ball.subtract(shot.scale(lineUp > 0.8 ? 0.3 : 1.3)).add(detour);
  // By the boards there may be no room behind the ball, so any kick that is not backward will do.
  return { run: toward(at, spot).scale(0.8), kick: lineUp > -0.1 };
}

/** A keeper who shadows the ball, a little too slowly, and clears what comes near. */
export function keeperMove(situation: Situation): Move {
  const { at, ball, attack } = situation;
  const spot = new Vector3(-attack * (LENGTH - 0.9), 0, clamp(ball.z * 0.6, MOUTH - 1));
  return { run: toward(at, spot).scale(0.25), kick: isBehindBall(situation) };
}
