import { is, prop, type Checked } from "../props.ts";

export const ballResetProps = {
  enabled: prop(is.flag, true, "Whether it resets the ball."),
  defaultPosition: prop(is.vector, [0, 1, 0], "Where the ball goes when no other place is given."),
  velocity: prop(is.vector, [0, 0, 0], "The ball is served with this on each respawn."),
  cooldown: prop(is.nonNegative, 0.5, "Seconds between one reset and the next."),
  minY: prop(is.number, -5, "A ball below this is out."),
  maxY: prop(is.number, 20, "A ball above this is out."),
  boundaryX: prop(is.nonNegative, 35, "A ball whose |x| exceeds this is out."),
  boundaryZ: prop(is.nonNegative, 35, "A ball whose |z| exceeds this is out."),
  respawnAt: prop(
    is.oneOf("edge", "default"),
    "edge",
    "Whether a ball that is out comes back near where it left, or at defaultPosition.",
  ),
  edgeInset: prop(is.nonNegative, 2, "How far inside the boundary it comes back."),
  resetY: prop(is.number, 1, "The height at which it comes back, from the edge or the hole."),
  centerHoleRadius: prop(is.nonNegative, 0, "The radius of the hole, or 0 for none."),
  centerHolePosition: prop(is.vector, [0, 0, 0], "The middle of the hole."),
  centerHoleMaxY: prop(is.number, 1, "A ball over the hole has fallen in at this height or lower."),
  edgeSpawnRadius: prop(is.nonNegative, 10, "It comes back this far from the middle of the hole."),
  seed: prop(is.number, 1, "Chooses the points on that circle."),
  resetOnGoal: prop(is.flag, true, "Whether a goal resets the ball."),
  goalDelay: prop(
    is.orNull(is.nonNegative),
    null,
    "Seconds from a goal to its reset. Null to use cooldown.",
  ),
  stuckAfter: prop(
    is.orNull(is.positive),
    null,
    "Seconds after which a ball that stays at one spot is reset. Null for never.",
  ),
};

export type BallResetProps = Checked<typeof ballResetProps>;
