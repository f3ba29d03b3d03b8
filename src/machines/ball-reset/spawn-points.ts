import { lengthOf, unsigned, type Vec3 } from "../vec3.ts";
import type { BallResetProps } from "./props.ts";

/** The point inside the boundary that is nearest to where the ball left. */
export function edgePoint(props: BallResetProps, [x, , z]: Vec3): Vec3 {
  const inside = (value: number, boundary: number): number => {
    const limit = Math.max(0, boundary - props.edgeInset);
    return unsigned(Math.max(-limit, Math.min(limit, value)));
  };
  return [inside(x, props.boundaryX), props.resetY, inside(z, props.boundaryZ)];
}

/**
 * Where the ball comes back after fall number `fall` into the hole. Saved games depend on every
 * bit of this, so it never changes, and it avoids sine and cosine, which differ between engines:
 * it draws points in a square until one lies in the unit disc, and takes that one's direction.
 */
export function circlePoint(props: BallResetProps, fall: number): Vec3 {
  const [centerX, , centerZ] = props.centerHolePosition;
  let state = scramble(scramble(props.seed) ^ ((props.seed % 1) * 2 ** 32)) + fall;
  const draw = (): number => (state = scramble(state)) / 2 ** 31;
  for (;;) {
    const [x, z] = [draw(), draw()];
    const length = lengthOf(x, 0, z);
    if (length === 0 || length > 1) continue;
    const scale = props.edgeSpawnRadius / length;
    return [centerX + x * scale, props.resetY, centerZ + z * scale];
  }
}

/** Mixes the bits of a signed 32-bit integer, with MurmurHash3's constants. */
function scramble(value: number): number {
  let bits = ((value | 0) + 0x9e3779b9) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}
