import { is, prop, type Checked } from "../props.ts";

export const bumperProps = {
  enabled: prop(is.flag, true, "Whether it scores."),
  points: prop(is.number, 100, "Points for each hit."),
  ownerEntity: prop(is.text, "Player", "Who gets the points."),
  hitRadius: prop(is.nonNegative, 1.4, "A ball whose centre comes this close hits."),
  releaseRadius: prop(is.nonNegative, 1.9, "It must get this far away to hit again."),
  plane: prop(is.oneOf("xz", "xy", "yz"), "xz", "The plane in which distance is measured."),
  height: prop(
    is.orNull(is.nonNegative),
    null,
    "Only a ball within half of this, across the plane, counts. Null for no limit.",
  ),
};

export type BumperProps = Checked<typeof bumperProps>;
