import { GoalEvents } from "../goal/events.ts";
import { builtIn } from "../mechanic.ts";
import { show } from "../wording.ts";
import { scoreEvents, ScoreInputEvents } from "./events.ts";
import { scoreMachine, scoreMemory } from "./machine.ts";
import { scoreProps } from "./props.ts";

export const score = builtIn({
  name: "Score",
  props: scoreProps,
  check: ({ minScore, maxScore }) => ({
    minScore:
      (minScore ?? -Infinity) > (maxScore ?? Infinity) && `must not exceed maxScore (${maxScore})`,
  }),
  events: scoreEvents,
  inputs: {
    [ScoreInputEvents.ADD]: {},
    [ScoreInputEvents.RESET_REQUEST]: {},
    [GoalEvents.SCORE_ADDED]: {},
  },
  machine: scoreMachine,
  memory: scoreMemory,
  *warnings({ id }, scene) {
    const [first] = scene.all({ name: "Score", props: scoreProps });
    if (first.id !== id) {
      yield `${show(first.id)} has a Score too, and each announces every point. Keep one.`;
    }
  },
});
