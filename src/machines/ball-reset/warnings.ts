import { goalProps } from "../goal/props.ts";
import type { SceneView } from "../mechanic.ts";
import type { Identity } from "../protocol.ts";
import type { Vec3 } from "../vec3.ts";
import { show } from "../wording.ts";
import type { BallResetProps } from "./props.ts";
import { boundsOf, holeOf } from "./zones.ts";

const AGAIN = "so the ball would be reset again and again";

export function* warnings(
  { id, props }: Identity<BallResetProps>,
  scene: SceneView,
): Generator<string> {
  const hole = holeOf(props);
  const bounds = boundsOf(props);
  const hazardAt = (point: Vec3): string | undefined => {
    if (hole && scene.covers(hole, point)) return `is in the hole, ${AGAIN}. Move it clear.`;
    if (scene.covers(bounds, point)) return undefined;
    return `is out of bounds, ${AGAIN}. Move it in, or widen the bounds.`;
  };

  const { defaultPosition, resetY, minY, maxY, goalDelay } = props;
  const atHome = hazardAt(defaultPosition);
  if (atHome) yield `defaultPosition ${show(defaultPosition)} ${atHome}`;
  if ((hole || props.respawnAt === "edge") && (resetY < minY || resetY > maxY)) {
    yield `resetY ${resetY} is out of bounds. Set it between minY ${minY} and maxY ${maxY}.`;
  } else if (hole) {
    const [x, , z] = props.centerHolePosition;
    for (const reach of [props.edgeSpawnRadius, -props.edgeSpawnRadius]) {
      const onCircle = hazardAt([x + reach, resetY, z]) ?? hazardAt([x, resetY, z + reach]);
      if (onCircle) yield `the circle of edgeSpawnRadius ${props.edgeSpawnRadius} ${onCircle}`;
    }
  }

  const delay = props.resetOnGoal ? (goalDelay ?? 0) : 0;
  const goals = scene.watching({ name: "Goal", props: goalProps }, id);
  for (const goal of goals) {
    const { resetBallOnScore, resetPosition, cooldown } = goal.props;
    if (resetBallOnScore) {
      const atSpot = hazardAt(resetPosition);
      if (atSpot) yield `resetPosition ${show(resetPosition)} of Goal ${show(goal.id)} ${atSpot}`;
    } else if (delay > cooldown) {
      yield `goalDelay ${delay} outlasts the cooldown ${cooldown} of Goal ${show(goal.id)}, so the ball can score twice before it is put back. Raise that cooldown to ${delay}.`;
    }
  }
  if (delay > 0 && goals.length > 0 && goals.every((goal) => goal.props.resetBallOnScore)) {
    yield `goalDelay does nothing, because Goal ${show(goals[0].id)} puts the ball back at once. Set its resetBallOnScore to false.`;
  }
}
