import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { isHeld, type Input, type Kit } from "../game.ts";
import { PIVOT } from "./flipper.ts";

export interface Controls {
  left: boolean;
  right: boolean;
  plunger: boolean;
}

export function readControls(input: Input): Controls {
  const isTouched = (side: number) => input.touches.some(({ from }) => from[0] * side > 0);
  return {
    left: isHeld(input, "ArrowLeft", "KeyA") || isTouched(-1),
    right: isHeld(input, "ArrowRight", "KeyD") || isTouched(1),
    plunger: isHeld(input, "Space", "ArrowDown", "KeyS") || input.touches.length > 0,
  };
}

/** A player who flips when a ball is about to reach a flipper, each time at another spot on it. */
export function createBot({
  field,
  random,
}: Kit): (balls: PhysicsBody[], pull: number) => Controls {
  const hands = [-1, 1].map((side) => ({ side, flippedAt: -1, reach: 1.2 }));
  let strength = 0.7;

  return (balls, pull) => {
    const [left, right] = hands.map((hand) => {
      const since = Math.abs(field.time - hand.flippedAt);
      if (since < 0.4) return since < 0.18;
      const isDue = balls.some((ball) => {
        const { position } = ball.transformNode;
        if (position.z > PIVOT.z + 2) return false;
        const soon = position.add(ball.getLinearVelocity().scale(0.03));
        const across = soon.x * hand.side;
        return across > -0.1 && across < hand.reach && soon.z < PIVOT.z + 0.5;
      });
      if (isDue) Object.assign(hand, { flippedAt: field.time, reach: random(0.8, 1.6) });
      return isDue;
    });
    const plunger = pull < strength;
    if (!plunger) strength = random(0.3, 1);
    return { left, right, plunger };
  };
}
