import type { AnyStateNode, StateValue } from "xstate";
import type { Vec3 } from "../../../machines/vec3.ts";

export const GREY: Vec3 = [0.55, 0.55, 0.55];

/** Green, yellow, pink, blue, orange and violet. */
const PALETTE: Vec3[] = [
  [0.2, 1, 0.5],
  [1, 0.9, 0.1],
  [1, 0.3, 0.6],
  [0.3, 0.7, 1],
  [1, 0.55, 0.1],
  [0.7, 0.5, 1],
];

/** The first colour is the initial state's alone. The other states take the rest in the chart's order. */
export function colorOf(root: AnyStateNode, value: StateValue | undefined): Vec3 {
  const place = value === undefined ? 0 : placeOf(root, value);
  return PALETTE[place === 0 ? 0 : 1 + ((place - 1) % (PALETTE.length - 1))];
}

function placeOf(parent: AnyStateNode, value: StateValue): number {
  if (parent.type === "parallel") {
    const regions = Object.entries(value as Record<string, StateValue>);
    return Math.max(0, ...regions.map(([key, inner]) => placeOf(parent.states[key], inner)));
  }
  const key = typeof value === "string" ? value : Object.keys(value)[0];
  const others = Object.values(parent.states).filter(
    (state) => !parent.initial.target.includes(state) && !isPassing(state),
  );
  return others.findIndex((state) => state.key === key) + 1;
}

/** No machine is ever seen in such a state, so it needs no colour. */
function isPassing({ always = [] }: AnyStateNode): boolean {
  return always.some(({ guard, target }) => !guard && target);
}
