import { builtIn } from "../mechanic.ts";
import { missingTag } from "../missing-tag.ts";
import type { Shape } from "../zones.ts";
import { bumperEvents } from "./events.ts";
import { bumperMachine } from "./machine.ts";
import { bumperProps } from "./props.ts";

const BALL_TAG = "ball";

export const bumper = builtIn({
  name: "Bumper",
  props: bumperProps,
  events: bumperEvents,
  machine: bumperMachine,
  memory: {},
  followsMesh: true,
  zones: ({ hitRadius, releaseRadius, plane, height }) => {
    const ring = (radius: number): Shape => {
      const shape = { kind: "cylinder", center: [0, 0, 0], radius, plane } satisfies Shape;
      if (height === null) return shape;
      // The release margin holds across the plane too, so a ball bobbing at the top cannot chatter.
      const reach = height / 2 + Math.max(0, radius - hitRadius);
      return { ...shape, low: -reach, high: reach };
    };
    return [
      { name: "ring", shape: ring(hitRadius), release: ring(releaseRadius), ballTag: BALL_TAG },
    ];
  },
  warnings: (_, scene) => missingTag(BALL_TAG, scene),
});
