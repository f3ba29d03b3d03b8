/** Numbers in [0, 1) from a 32-bit linear congruential generator, the same for the same seed. */
export function createRandom(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** A point `[x, z]`, spread evenly over a disc around the origin. */
export function pointInDisc(random, radius) {
  const [distance, angle] = [radius * Math.sqrt(random()), 2 * Math.PI * random()];
  return [distance * Math.cos(angle), distance * Math.sin(angle)];
}
