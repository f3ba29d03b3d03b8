import { is, prop, type Checked } from "../props.ts";

export const goalProps = {
  enabled: prop(is.flag, true, "Whether it scores."),
  ballEntity: prop(is.text, "", "The id of the ball that it watches."),
  ballTag: prop(is.text, "", "It also watches every ball with this tag."),
  ownerEntity: prop(is.text, "", "Who gets the points."),
  center: prop(is.vector, [0, 1, 0], "The middle of the box."),
  size: prop(is.size, [2, 2, 2], "The full width, height and depth of the box."),
  entry: prop(
    is.oneOf("any", "+x", "-x", "+y", "-y", "+z", "-z"),
    "any",
    "Only a ball that comes in through the face it meets going this way scores.",
  ),
  wholeBall: prop(is.flag, false, "Moves the entry face inward by the ball's radius."),
  points: prop(is.number, 1, "Points for each goal."),
  cooldown: prop(is.nonNegative, 2, "Seconds before the same ball can score here again."),
  resetBallOnScore: prop(is.flag, true, "Whether a ball that scores is put back at once."),
  resetPosition: prop(is.vector, [0, 2, 0], "Where it is put."),
};

export type GoalProps = Checked<typeof goalProps>;
