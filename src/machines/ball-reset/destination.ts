import { is, type Checked } from "../props.ts";
import type { BallSampled, Identity } from "../protocol.ts";
import { distance, type Vec3 } from "../vec3.ts";
import { reset, type Reset } from "./events.ts";
import type { BallResetProps } from "./props.ts";
import { circlePoint, edgePoint } from "./spawn-points.ts";

export const ballResetMemory = {
  totalResets: is.count,
  holeFalls: is.count,
  /** When the cooldown ends. */
  readyAt: is.number,
  /** When the queued reset is due, and the position that its request gave. */
  dueAt: is.number,
  requested: is.orNull(is.vector),
  last: is.orNull(is.object(reset)),
};

export type Context = Identity<BallResetProps> & Checked<typeof ballResetMemory>;

/** Where a reset for `reason` puts the ball. */
export function destination(context: Context, reason: Reset["reason"], ball: BallSampled): Vec3 {
  const { props, last } = context;
  if (reason === "request") return context.requested ?? props.defaultPosition;
  if (reason === "centerHole") return circlePoint(props, context.holeFalls);
  if (reason === "goal" || reason === "stuck" || !ball.position) return props.defaultPosition;
  if (props.respawnAt === "default") return props.defaultPosition;
  const edge = edgePoint(props, ball.position);
  const hasNoFloor =
    reason === "minY" && last?.reason === "minY" && distance(edge, last.position) <= ball.diameter;
  return hasNoFloor ? props.defaultPosition : edge;
}
