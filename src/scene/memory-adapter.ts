import type { Adapter } from "../actors/ports.ts";
import { setVec3 } from "../machines/vec3.ts";
import type { StageComponents } from "./stage-props.ts";

/** A mesh that is only numbers. Nothing moves it but the playfield's own calls. */
export interface MemoryHandle {
  x: number;
  y: number;
  z: number;
}

/**
 * The adapter that `createPlayfield` uses unless it is given another.
 *
 * @example
 * const memory = createMemoryAdapter();
 * const adapter = { ...memory, isInPlay: (handle) => handle.y > -100 };
 */
export function createMemoryAdapter(): Adapter<MemoryHandle> {
  return {
    reportsMoves: true,
    createHandle({ components }) {
      const [x, y, z] = (components as StageComponents).MeshPrimitive?.position ?? [NaN, NaN, NaN];
      return { x, y, z };
    },
    getMeshWorldPosition: (handle, out) => setVec3(out, handle.x, handle.y, handle.z),
    setMeshPosition(handle, x, y, z) {
      handle.x = x;
      handle.y = y;
      handle.z = z;
    },
  };
}
