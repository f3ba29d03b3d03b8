/** Keeps a ball from trusting the very last of a distance, which rounding may have overstated. */
export const CAUTION = 0.999;

/**
 * What was found along a path. The clearance travels in here, not as a result, because V8 would
 * box that, and a quiet step must not allocate.
 */
export class Search<Item> {
  /** The items that the path may touch. */
  readonly near: Item[] = [];
  /** How far its end is, at least, from all the others. */
  clearance = Infinity;
}
