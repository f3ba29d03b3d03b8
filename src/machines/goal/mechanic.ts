import { builtIn } from "../mechanic.ts";
import { missingTag } from "../missing-tag.ts";
import { scoreProps } from "../score/props.ts";
import type { Vec3 } from "../vec3.ts";
import { didYouMean, show } from "../wording.ts";
import { goalEvents, GoalInputEvents } from "./events.ts";
import { goalMachine, goalMemory } from "./machine.ts";
import { goalProps } from "./props.ts";

export const goal = builtIn({
  name: "Goal",
  props: goalProps,
  check: ({ wholeBall, entry }) => ({
    wholeBall: wholeBall && entry === "any" && 'needs an entry, such as "+z"',
  }),
  events: goalEvents,
  inputs: { [GoalInputEvents.RESET]: { target: "entityId" } },
  machine: goalMachine,
  memory: goalMemory,
  zones: ({ center, size, ballEntity, ballTag, entry, wholeBall }) => {
    const corner = (side: number): Vec3 => center.map((v, i) => v + (side * size[i]) / 2) as Vec3;
    return [
      {
        name: "box",
        shape: { kind: "box", min: corner(-1), max: corner(1) },
        ballId: ballEntity,
        ballTag,
        inset: wholeBall && entry !== "any" ? entry : undefined,
      },
    ];
  },
  model: { tunes: ({ cooldown }) => [cooldown < 0.1 && { cooldown: 1 }] },
  markers: ({ resetBallOnScore, resetPosition }) =>
    resetBallOnScore ? [{ name: "resetPosition", position: resetPosition }] : [],
  *warnings({ props: { ballEntity, ballTag, ownerEntity, points } }, scene) {
    if (ballEntity && !scene.hasSeen({ id: ballEntity }) && scene.hasSettled()) {
      yield `its ballEntity ${show(ballEntity)} has not appeared. Add an entity or a node of that name.${didYouMean(ballEntity, scene.ids())}`;
    }
    if (ballTag) yield* missingTag(ballTag, scene);
    const [score] = scene.all({ name: "Score", props: scoreProps });
    if (score && points !== 0 && !ownerEntity) {
      yield `it has points but no owner, so ${show(score.id)} credits nobody. Set ownerEntity, or set points to 0.`;
    }
  },
});
