// Counts transitions from what real actors were sent, with none of the generator's code.
import { createActor } from "xstate";
import { sentDuring } from "./scene.ts";

function transitionsOf(state) {
  return [
    ...Object.values(state.on).flat(),
    ...(state.always ?? []),
    ...Object.values(state.states).flatMap(transitionsOf),
  ];
}

/** Runs the paths, each on a playfield from `open`. Gives the transitions that none of them took. */
export function coverage(machine, paths, open) {
  const all = transitionsOf(machine.root);
  const taken = new Set();
  for (const path of paths) {
    using field = open();
    const { input, sent } = sentDuring(path, field);
    const inspect = (seen) => seen._transitions?.forEach((transition) => taken.add(transition));
    const shadow = createActor(machine, { input, inspect }).start();
    for (const event of sent) shadow.send(event);
  }
  const missed = all.filter((transition) => !taken.has(transition));
  return {
    total: all.length,
    missed: missed.map(({ source, eventType }) => `${source.id} ${eventType}`),
  };
}
