import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { pads, steering, type Field, type Game, type Input } from "../game.ts";

const PUSH = 16;
const WALK = 6;

/** The entities that a rule watches, or could: by tag, by a Goal's name for them, or by BallReset. */
function ballsOf(field: Field): string[] {
  const entities = Object.entries(field.scene().entities);
  const watched = new Set(entities.map(([, { components }]) => components?.Goal?.ballEntity));
  return entities
    .filter(
      ([id, each]) => each.tags?.includes("ball") || each.components?.BallReset || watched.has(id),
    )
    .map(([id]) => id)
    .filter((id) => field.handle(id));
}

function directionFrom({ x, z }: Vector3, input: Input): Vector3 {
  const [touch] = input.touches;
  const [across, along] = touch
    ? [touch.at[0] - x, touch.at[1] - z]
    : steering(input, pads.WASD, pads.ARROWS);
  return new Vector3(across, 0, along).normalize();
}

/** Runs any scene file. The visitor pushes its balls about, whether or not they have bodies. */
export const sandbox: Game = {
  gravity: [0, -9.81, 0],
  step: 1 / 120,
  start({ field }) {
    const balls = ballsOf(field).map((id) => ({ id, home: field.position(id) }));
    return {
      state: {},
      update(dt, input) {
        if (!input || input.keys.size + input.touches.length === 0) return;
        for (const { id } of balls) {
          const { position, physicsBody: body } = field.handle(id)!;
          const way = directionFrom(position, input);
          if (body) body.setLinearVelocity(body.getLinearVelocity().add(way.scale(PUSH * dt)));
          else field.move(id, position.add(way.scale(WALK * dt)).asArray());
        }
      },
      restart() {
        if (field.time > 0) for (const { id, home } of balls) field.teleport(id, home);
      },
      readouts: () => Object.entries(field.scores()).map(([label, value]) => ({ label, value })),
      result: () => undefined,
    };
  },
};
