// An adapter with all that a physics engine adds, for random games to play with.
import { createMemoryAdapter, createPlayfield } from "playfield";

export function createWithBodies(scene, options) {
  const adapter = {
    ...createMemoryAdapter(),
    track: (handle, entity) => void (handle.entity = entity),
    isInPlay: (handle) => !handle.isHidden,
    getVelocity: (handle) => handle.velocity ?? [0, 0, 0],
    setVelocity: (handle, ...velocity) => (handle.velocity = velocity),
  };
  return createPlayfield(scene, { ...options, adapter });
}

/** What an engine does to a mesh, unseen by the playfield. Other adapters' meshes ignore it. */
export const engineCommands = {
  fly(field, id, to, seconds) {
    const from = field.position(id);
    const velocity = to.map((part, axis) => (part - from[axis]) / seconds);
    if (velocity.every(Number.isFinite)) field.handle(id).velocity = velocity;
    field.move(id, to);
  },
  bounce(field, id, ballId) {
    if (field.has(ballId)) field.handle(id).entity.struckBy(field.handle(ballId));
  },
  hide(field, id, isHidden) {
    Object.assign(field.handle(id), { isHidden }).entity.moved();
  },
  rebind(field, entityId, [x, y, z]) {
    field.bus.emit("meshprimitive.created", { entityId, handle: { x, y, z } });
  },
};
