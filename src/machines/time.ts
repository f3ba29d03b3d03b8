/** Seconds forgiven, so that thirty steps of 1/60 make half a second despite rounding. */
const ROUNDING = 1e-6;

/**
 * Whether a wait that lasts until `deadline` is over at `time`. Both are game time, in seconds.
 *
 * @example
 * const guards = { isReady: ({ context, event }) => isOver(context.readyAt, event.time) };
 */
export function isOver(deadline: number, time: number): boolean {
  return time >= deadline - ROUNDING;
}
