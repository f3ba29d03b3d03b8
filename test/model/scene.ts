import { ball, bumper, net, score } from "../support/entities.ts";

/** One of each mechanic, with default props. */
export const everyMechanic = {
  Ball: ball([0, 1, 0], { BallReset: {} }),
  Net: net(),
  Post: bumper([5, 1, 0]),
  Board: score(),
};

/** The events that a real actor is sent while a path runs. */
export function sentDuring(path, field) {
  const sent = [];
  const actor = field.actor(path.entities[0], path.mechanic);
  const input = { id: path.entities[0], props: field.props(path.entities[0], path.mechanic) };
  actor.system.inspect((seen) => {
    if (
      seen.actorRef === actor &&
      seen.type === "@xstate.event" &&
      !seen.event.type.startsWith("xstate.")
    ) {
      sent.push(structuredClone(seen.event));
    }
  });
  path.run(field);
  return { input, sent };
}
