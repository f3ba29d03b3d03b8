import type { Vec3 } from "../machines/vec3.ts";

/** An entity, as the adapter that tracks its handle sees it. */
export interface Tracked<Handle = unknown> {
  readonly id: string;
  /** Its components, checked and with their defaults filled in. */
  readonly components: Readonly<Record<string, unknown>>;
  /** Whether it has a zone that follows its mesh, as a bumper has. */
  readonly carriesZones: boolean;
  /** Says that the mesh may have moved, or come back into play. The next step reads it. */
  moved(): void;
  /** Says that a ball's body bounced off this entity's. */
  struckBy(ball: Handle): void;
  /** Says that the mesh is out of play. Said in mid-step, it holds for the rest of that step too. */
  leftPlay(): void;
  /** Says that the handle is gone for good, so that `findHandle` is asked for another. */
  lost(): void;
}

/**
 * How a playfield reads and moves meshes. A handle is whatever the renderer calls one. Only the
 * first two methods are needed.
 *
 * @example
 * const adapter: Adapter<Sprite> = {
 *   findHandle: (id) => sprites.get(id),
 *   getMeshWorldPosition: (sprite, out) => sprite.position.toArray(out),
 *   setMeshPosition: (sprite, x, y, z) => sprite.position.set(x, y, z),
 * };
 */
export interface Adapter<Handle = unknown> {
  /** Writes x, y and z to `out[0]`, `out[1]` and `out[2]`. */
  getMeshWorldPosition(handle: Handle, out: Vec3): unknown;
  /** Moves the mesh to a world position, and its body with it. */
  setMeshPosition(handle: Handle, x: number, y: number, z: number): unknown;

  /** A body's velocity in units a second, or undefined if there is no body. */
  getVelocity?(handle: Handle): Vec3 | undefined;
  setVelocity?(handle: Handle, x: number, y: number, z: number): unknown;
  /** A body's angular velocity in radians a second, or undefined if there is no body. */
  getSpin?(handle: Handle): Vec3 | undefined;
  setSpin?(handle: Handle, x: number, y: number, z: number): unknown;
  /** A ball's diameter in world units, or undefined if the mesh has no size. */
  getDiameter?(handle: Handle): number | undefined;
  isInPlay?(handle: Handle): boolean;
  /** Called by `restore`. */
  setInPlay?(handle: Handle, isInPlay: boolean): unknown;

  /** Whether a handle from `meshprimitive.created` is one that the other methods can take. */
  accepts?(handle: unknown): boolean;
  /** Finds the game's own mesh. It is asked at each step for a ball or zone that has none. */
  findHandle?(id: string): Handle | undefined;
  /** Builds a mesh for an entity that has a MeshPrimitive, or that is moved while it has no mesh. */
  createHandle?(entity: Tracked<Handle>): Handle | undefined;
  /** Removes what `createHandle` built. */
  destroyHandle?(handle: Handle): void;
  /** Called when a handle is bound. The function that it returns is called when that ends. */
  track?(handle: Handle, entity: Tracked<Handle>): (() => void) | undefined;
  /** Promises that `track` calls `moved()`. Without it, every zone's mesh is read at every step. */
  reportsMoves?: boolean;
  /**
   * Reads many meshes in one loop, which is faster. It writes the position of `handles[i]` to `out`
   * from `3 * i` on, or else adds `i` to `unread`, as it must for a gap or a mesh that is out of play.
   */
  readPositions?(
    handles: readonly (Handle | undefined)[],
    out: Float64Array,
    unread: number[],
  ): void;
  /** Called at the start of each step. */
  beforeStep?(): void;
}

/** An event on the bus. */
export interface BusEvent {
  type: string;
  payload: object;
}

/** Where a world's events and complaints go. None of these may throw. */
export interface Publisher {
  publish(event: BusEvent): void;
  /** A mesh left play in mid-step, which a recording needs to know. */
  noteExit(id: string, isLost: boolean): void;
  warn(message: string): void;
  fail(error: unknown): void;
}
