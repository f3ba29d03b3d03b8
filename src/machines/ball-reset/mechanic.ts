import { GoalEvents } from "../goal/events.ts";
import { builtIn } from "../mechanic.ts";
import { ballResetMemory } from "./destination.ts";
import { ballResetEvents, BallResetInputEvents } from "./events.ts";
import { ballResetMachine } from "./machine.ts";
import { ballResetProps } from "./props.ts";
import { warnings } from "./warnings.ts";
import { markers, zones } from "./zones.ts";

export const ballReset = builtIn({
  name: "BallReset",
  props: ballResetProps,
  check: ({ minY, maxY }) => ({ minY: minY > maxY && `must not exceed maxY (${maxY})` }),
  events: ballResetEvents,
  inputs: {
    [BallResetInputEvents.REQUEST]: { target: "entityId", mustExist: true },
    [BallResetInputEvents.GOAL_SCORED]: { target: "triggerEntityId" },
    [GoalEvents.BALL_RESET]: { target: "entityId" },
  },
  machine: ballResetMachine,
  memory: ballResetMemory,
  phase: "sample",
  zones,
  markers,
  warnings,
  model: {
    tunes: ({ cooldown, centerHoleRadius, boundaryX, stuckAfter }) => [
      cooldown < 0.1 && { cooldown: 1 },
      centerHoleRadius === 0 && { centerHoleRadius: boundaryX / 4 },
      stuckAfter === null && { stuckAfter: 60 },
    ],
  },
});
